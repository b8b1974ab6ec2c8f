#include "print/explanation.h"

#include "print/json.h"

static bool is_whole_case(const crypta_step *step) {
    return !strcmp(step->rule, "case");
}

unsigned shown_depth(const crypta_step *step) {
    return step->depth + is_whole_case(step);
}

const char *closing_mark(const crypta_step *step) {
    return is_whole_case(step) || (step->depth && !strcmp(step->rule, "contradiction"))
               ? " \xE2\x9C\x97"
               : "";
}

static void print_digit_list(Buffer *out, DigitSet digits) {
    buffer_byte(out, '[');
    for (DigitSet left = digits; left; left &= left - 1) {
        buffer_repeat(out, ',', left != digits);
        buffer_number(out, lowest_bit(left));
    }
    buffer_byte(out, ']');
}

static void print_candidates(Buffer *out, const Puzzle *puzzle, const uint64_t *candidates,
                             bool blanks) {
    buffer_text(out, blanks ? ",\"blanks\":[" : ",\"candidates\":{");
    for (size_t i = 0, count = 0; i < puzzle->unknown_count; i++) {
        const Unknown *unknown = &puzzle->unknowns[i];
        if (is_digit_letter(unknown) == blanks)
            continue;
        buffer_repeat(out, ',', count++ > 0);
        if (!blanks) {
            json_string(out, unknown->name, unknown->name_size);
            buffer_byte(out, ':');
        }
        print_digit_list(out, candidates[i]);
    }
    buffer_byte(out, blanks ? ']' : '}');
}

static void print_field(Buffer *out, const char *before, const char *text) {
    buffer_text(out, before);
    json_string(out, text, strlen(text));
}

static void print_columns(Buffer *out, const crypta_step *step, size_t carry_count) {
    if (step->calculation)
        print_field(out, ",\"calculation\":", step->calculation);
    buffer_text(out, ",\"columns\":[");
    for (size_t i = 0; i < step->column_count; i++) {
        buffer_repeat(out, ',', i > 0);
        buffer_number(out, step->columns[i]);
    }
    buffer_text(out, carry_count ? "],\"carries\":[" : "");
    for (size_t i = 0; i < carry_count; i++)
        buffer_format(out, "%s[%d,%d]", i ? "," : "", step->carries[i].least,
                      step->carries[i].most);
    buffer_byte(out, ']');
}

static void print_json_steps(Buffer *out, const Puzzle *puzzle,
                             const crypta_explanation *explanation) {
    bool has_blanks = count_letters(puzzle) < puzzle->unknown_count;
    buffer_format(out, ",\"difficulty\":%u", explanation->difficulty);
    if (explanation->work)
        buffer_format(out, ",\"work\":%lu", (unsigned long)explanation->work);
    if (has_blanks || puzzle->working.row_count)
        print_field(out, ",\"figure\":", explanation->figure);
    print_field(out, ",\"notation\":", explanation->notation);
    buffer_text(out, ",\"steps\":[");
    for (size_t i = 0; i < explanation->step_count; i++) {
        const crypta_step *step = &explanation->steps[i];
        print_field(out, i ? ",{\"rule\":" : "{\"rule\":", step->rule);
        print_field(out, ",\"text\":", step->text);
        buffer_text(out, ",\"depth\":");
        buffer_number(out, step->depth);
        print_columns(out, step, explanation->carry_count);
        print_candidates(out, puzzle, step->candidates, false);
        if (has_blanks)
            print_candidates(out, puzzle, step->candidates, true);
        buffer_byte(out, '}');
    }
    print_field(out, "],\"conclusion\":", explanation->conclusion);
}

static void print_indented(Buffer *out, const char *figure) {
    for (const char *line = figure; *line; line += *line == '\n') {
        size_t size = strcspn(line, "\n");
        buffer_text(out, "\n        ");
        buffer_add(out, line, size);
        line += size;
    }
    buffer_text(out, "\n\n");
}

static void print_text(Buffer *out, const crypta_explanation *explanation, bool has_figures) {
    buffer_format(out, "%s\nDifficulty %u of 5.\n%s\n\n", explanation->figure,
                  explanation->difficulty, explanation->notation);
    for (size_t i = 0; i < explanation->step_count; i++) {
        const crypta_step *step = &explanation->steps[i];
        buffer_format(out, "%3lu. ", (unsigned long)i + 1);
        for (unsigned depth = shown_depth(step); depth; depth--)
            buffer_text(out, "|  ");
        buffer_format(out, "%s%s\n", step->text, closing_mark(step));
        if (has_figures && step->figure && i + 1 < explanation->step_count)
            print_indented(out, step->figure);
    }
    if (*explanation->conclusion)
        buffer_format(out, "%s%s\n", explanation->step_count ? "\n" : "", explanation->conclusion);
}

void crypta_print_explanation(crypta_buffer *out, const crypta_puzzle *puzzle,
                              const crypta_explanation *explanation, bool json, size_t line) {
    crypta_print_explanation_as(out, puzzle, explanation,
                                &(crypta_explanation_style){.json = json, .line = line});
}

void crypta_print_explanation_as(crypta_buffer *out, const crypta_puzzle *puzzle,
                                 const crypta_explanation *explanation,
                                 const crypta_explanation_style *style) {
    if (!out || !explanation || !style || !check_puzzle(puzzle, &(crypta_error){})) {
        fail_buffer(out);
    } else if (style->json) {
        json_open(out, style->file, style->line);
        json_puzzle(out, puzzle);
        if (style->only_nudge)
            print_field(out, ",\"nudge\":", explanation->nudge);
        else
            print_json_steps(out, puzzle, explanation);
        buffer_text(out, "}\n");
    } else if (style->only_nudge) {
        buffer_format(out, "%s\n", explanation->nudge);
    } else {
        print_text(out, explanation, style->figures);
    }
}
