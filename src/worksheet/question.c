#include "worksheet/question.h"

#include "base/unicode.h"
#include "draw/line.h"
#include "explain/grade.h"
#include "layout/layout.h"
#include "parse/glyph.h"
#include "worksheet/boxes.h"
#include "worksheet/html.h"
#include "worksheet/page_data.h"
#include "worksheet/tags.h"

#include <stdlib.h>

/* With more, a table of letters against digits would be larger than its puzzle. */
enum { LARGEST_TABLE = 16, LONGEST_NAME = 44 };

static const char *name_of_working(const Layout *layout) {
    return layout == &multiplication_layout ? "Long multiplication"
           : layout == &division_layout     ? "Long division"
           : layout == &root_layout         ? "Square root"
           : layout == &grid_layout         ? "Grid: across and down"
                                            : "";
}

/* A short sum of words is its own name, and reads better on a line than in boxes. */
static void print_name(Buffer *out, const Problem *problem) {
    const Puzzle *puzzle = problem->puzzle;
    Buffer name = {};
    if (problem->figure.entries && !puzzle->blank_count && !puzzle->working.row_count &&
        !problem->statements->next)
        draw_expr(&(Pen){.out = &name, .puzzle = puzzle}, problem->statements);
    name.size =
        character_count(buffer_string(&name), buffer_string(&name) + name.size) > LONGEST_NAME
            ? 0
            : name.size;
    buffer_text(&name, name_of_working(puzzle->working.layout));
    buffer_text(out, "<bdi>");
    html_arithmetic(out, buffer_string(&name));
    buffer_text(out, "</bdi>");
    out->failed |= name.failed;
    crypta_buffer_free(&name);
}

void print_heading(Buffer *out, const Problem *problem) {
    print_name(out, problem);
    if (problem->grade) {
        buffer_format(out,
                      " <span class=\"grade\" role=\"img\" aria-label=\"difficulty %u of %d\">",
                      problem->grade, HARDEST);
        for (unsigned star = 1; star <= HARDEST; star++)
            buffer_text(out, star <= problem->grade ? "&#x2605;" : "&#x2606;");
        buffer_text(out, "</span>");
    }
    if (problem->features & HAS_POINTS)
        buffer_format(out, " <span class=\"points\">%lu point%s</span>",
                      (unsigned long)problem->points, problem->points == 1 ? "" : "s");
    buffer_text(out, "</h2>\n");
}

static void print_givens(Buffer *out, const Problem *problem) {
    Buffer text = {};
    if (!problem->givens)
        return;
    draw_statements(&(Pen){.out = &text, .puzzle = problem->puzzle}, problem->givens);
    buffer_text(out, "<p class=\"note\">Given: <bdi>");
    html_take(out, &text);
    buffer_text(out, "</bdi></p>\n");
}

static int compare_names(const void *a, const void *b) {
    return strcmp((*(const Unknown *const *)a)->name, (*(const Unknown *const *)b)->name);
}

static void print_row_of_digits(Buffer *out, const Problem *problem, size_t unknown) {
    const Puzzle *puzzle = problem->puzzle;
    unsigned clue = problem->clues[unknown];
    buffer_text(out, "<tr><th>");
    html_string(out, puzzle->unknowns[unknown].name);
    for (DigitSet left = puzzle->rules.digits; left; left &= left - 1) {
        buffer_text(out, clue == lowest_bit(left) ? "<td class=\"clue\">" : "<td>");
        if (clue == NO_CLUE || clue == lowest_bit(left))
            print_digit(out, puzzle, lowest_bit(left));
    }
    buffer_byte(out, '\n');
}

/* In any order but the alphabet's, the letters could give digits away. */
static void print_letters(Buffer *out, const Problem *problem) {
    const Puzzle *puzzle = problem->puzzle;
    const Unknown *letters[LARGEST_TABLE];
    size_t count = count_letters(puzzle);
    if (!count || count > LARGEST_TABLE || bit_count(puzzle->rules.digits) > LARGEST_TABLE)
        return;
    for (size_t i = 0, found = 0; found < count; i++)
        if (is_digit_letter(&puzzle->unknowns[i]))
            letters[found++] = &puzzle->unknowns[i];
    qsort(letters, count, sizeof(const Unknown *), compare_names);
    buffer_text(out, "<table class=\"grid\">\n");
    for (size_t i = 0; i < count; i++)
        print_row_of_digits(out, problem, (size_t)(letters[i] - puzzle->unknowns));
    buffer_text(out, "</table>\n");
}

static void print_message(Buffer *out, const Problem *problem) {
    const char *end = problem->message + problem->message_size;
    buffer_text(out, "<p class=\"message\"><span class=\"note\">Message</span><span>");
    for (const char *at = problem->message, *start = at; at < end; start = at) {
        int unknown = scan_message(problem->puzzle, &at, end);
        if (unknown >= 0) {
            buffer_text(out, "<span class=\"coded\"><span class=\"cell box\"></span>");
            print_digit(out, problem->puzzle, first_solution(problem)[unknown]);
            buffer_text(out, "</span>");
        } else if (glyph_at(start, end).kind == GLYPH_SPACE) {
            buffer_text(out, "</span> <span>");
        } else {
            buffer_text(out, "<span class=\"mark\">");
            html_user_text(out, start, (size_t)(at - start));
            buffer_text(out, "</span>");
        }
    }
    buffer_text(out, "</span></p>\n");
}

void print_question(Buffer *out, const Problem *problem) {
    print_heading(out, problem);
    print_givens(out, problem);
    buffer_format(out, "<div class=\"work\"%s>\n",
                  problem->features & RUNS_RIGHT_TO_LEFT ? " dir=\"rtl\"" : "");
    buffer_text(out, "<div class=\"sum\">\n");
    print_boxes(out, problem);
    if (problem->sheet->interactive)
        buffer_text(out, "<p class=\"status\" role=\"status\" dir=\"ltr\"></p>\n");
    buffer_text(out, "</div>\n");
    print_letters(out, problem);
    if (problem->message && problem->count)
        print_message(out, problem);
    buffer_text(out, "</div>\n");
    if (problem->sheet->interactive) {
        buffer_text(out, "<p><button class=\"hint\">Hint</button> <button class=\"clear\">Start "
                         "again</button></p>\n"
                         "<ol class=\"hints\" aria-live=\"polite\"></ol>\n");
        print_page_data(out, problem);
    }
    buffer_text(out, "</section>\n");
}
