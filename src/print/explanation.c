/* An explanation as text or JSON. */
#include "print/json.h"

#include <crypta/explain.h>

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

static void print_json(Buffer *out, const Puzzle *puzzle, const crypta_explanation *explanation,
                       const char *file, size_t line) {
    json_open(out, file, line);
    json_puzzle(out, puzzle);
    buffer_format(out, ",\"difficulty\":%u", explanation->difficulty);
    if (count_letters(puzzle) < puzzle->unknown_count)
        print_field(out, ",\"figure\":", explanation->figure);
    print_field(out, ",\"notation\":", explanation->notation);
    buffer_text(out, ",\"steps\":[");
    for (size_t i = 0; i < explanation->step_count; i++) {
        const crypta_step *step = &explanation->steps[i];
        print_field(out, i ? ",{\"rule\":" : "{\"rule\":", step->rule);
        print_field(out, ",\"text\":", step->text);
        buffer_text(out, ",\"depth\":");
        buffer_number(out, step->depth);
        print_candidates(out, puzzle, step->candidates, false);
        if (count_letters(puzzle) < puzzle->unknown_count)
            print_candidates(out, puzzle, step->candidates, true);
        buffer_byte(out, '}');
    }
    print_field(out, "],\"conclusion\":", explanation->conclusion);
    buffer_text(out, "}\n");
}

void crypta_print_explanation(crypta_buffer *out, const crypta_puzzle *puzzle,
                              const crypta_explanation *explanation, bool json, size_t line) {
    crypta_print_explanation_from(out, puzzle, explanation, json, NULL, line);
}

void crypta_print_explanation_from(crypta_buffer *out, const crypta_puzzle *puzzle,
                                   const crypta_explanation *explanation, bool json,
                                   const char *file, size_t line) {
    if (!out || !explanation || !check_puzzle(puzzle, &(crypta_error){0})) {
        fail_buffer(out);
        return;
    }
    if (json) {
        print_json(out, puzzle, explanation, file, line);
        return;
    }
    buffer_format(out, "%s\nDifficulty %u of 5.\n%s\n\n", explanation->figure,
                  explanation->difficulty, explanation->notation);
    for (size_t i = 0; i < explanation->step_count; i++) {
        buffer_format(out, "%3lu. ", (unsigned long)i + 1);
        for (unsigned depth = explanation->steps[i].depth; depth; depth--)
            buffer_text(out, "|  ");
        buffer_text(out, explanation->steps[i].text);
        buffer_byte(out, '\n');
    }
    if (*explanation->conclusion)
        buffer_format(out, "\n%s\n", explanation->conclusion);
}
