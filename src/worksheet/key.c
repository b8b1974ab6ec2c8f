#include "worksheet/key.h"

#include "draw/columns.h"
#include "layout/layout.h"
#include "print/decode.h"
#include "print/explanation.h"
#include "worksheet/boxes.h"
#include "worksheet/html.h"
#include "worksheet/question.h"

#define MIDDLE_DOT "\xC2\xB7"

static void print_solution(Buffer *out, const Problem *problem) {
    Buffer text = {};
    Pen pen = {.out = &text, .puzzle = problem->puzzle, .digits = first_solution(problem)};
    if (problem->figure.entries && shows_working(problem->puzzle)) {
        draw_figure_or_line(&pen, &problem->figure);
        /* A grid's first rule is only there for the reader of a stream. */
        const char *drawing = buffer_string(&text);
        buffer_text(out, "<pre>");
        html_string(out, drawing + (problem->figure.is_rule[0] ? strcspn(drawing, "\n") : 0));
        buffer_text(out, "</pre>\n");
    } else {
        draw_statements(&pen, problem->statements);
        buffer_text(out, "<p class=\"solution\">");
        html_arithmetic(out, buffer_string(&text));
        buffer_text(out, "</p>\n");
    }
    out->failed |= text.failed;
    crypta_buffer_free(&text);
}

/* The letters in the order of their digits, first as a word and then as a list to mark from. */
static void print_key_word(Buffer *out, const Problem *problem) {
    Buffer word = {}, list = {}, letters = {};
    Pen pen = {.out = &letters, .puzzle = problem->puzzle, .digits = first_solution(problem)};
    for (DigitSet left = problem->puzzle->rules.digits; left; left &= left - 1) {
        letters.size = 0;
        print_letters_for(&pen, lowest_bit(left));
        bool is_used = *buffer_string(&letters) != '?';
        buffer_text(&word, is_used ? buffer_string(&letters) : MIDDLE_DOT);
        if (!is_used)
            continue;
        buffer_repeat(&list, ' ', list.size > 0);
        keep_in_order(&list, buffer_string(&letters));
        buffer_byte(&list, '=');
        print_digit(&list, problem->puzzle, lowest_bit(left));
    }
    buffer_text(out, "<p>");
    html_take(out, &list);
    buffer_format(out, "</p>\n<p>Key word: <bdo class=\"word\" dir=\"%s\">",
                  problem->features & RUNS_RIGHT_TO_LEFT ? "rtl" : "ltr");
    html_take(out, &word);
    buffer_text(out, "</bdo></p>\n");
    out->failed |= letters.failed;
    crypta_buffer_free(&letters);
}

static void print_in_order(Buffer *out, const char *before, const char *english,
                           const char *after) {
    Buffer text = {};
    keep_in_order(&text, english);
    buffer_text(out, before);
    html_take(out, &text);
    buffer_text(out, after);
}

static void print_steps(Buffer *out, const Puzzle *puzzle, const crypta_explanation *explanation) {
    if (puzzle->working.row_count)
        print_in_order(out, "<pre>", explanation->figure, "</pre>\n");
    print_in_order(out, "<p class=\"note\">", explanation->notation, "</p>\n<ol>\n");
    for (const crypta_step *step = explanation->steps;
         step < explanation->steps + explanation->step_count; step++) {
        buffer_format(out, "<li style=\"--depth: %u\">", shown_depth(step));
        print_in_order(out, "", step->text, closing_mark(step));
        buffer_byte(out, '\n');
    }
    buffer_text(out, "</ol>\n");
}

void print_key(Buffer *out, const Problem *problem) {
    print_heading(out, problem);
    if (problem->count)
        print_solution(out, problem);
    if (problem->count && problem->features & HAS_LETTERS)
        print_key_word(out, problem);
    if (problem->count && problem->message) {
        buffer_text(out, "<p>Message: <bdi>");
        html_user_text(out, problem->message, problem->message_size);
        buffer_text(out, "</bdi></p>\n");
    }
    if (!problem->count)
        buffer_text(out, "<p class=\"note\">This puzzle has no solution.</p>\n");
    else if (problem->count > 1)
        buffer_format(out, "<p class=\"note\">This is one of %s%lu solutions.</p>\n",
                      problem->is_complete ? "" : "at least ", (unsigned long)problem->count);
    if (problem->explanation)
        print_steps(out, problem->puzzle, problem->explanation);
    buffer_text(out, "</section>\n");
}
