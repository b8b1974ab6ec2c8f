/* A printable page of puzzles, and their key. */
#include "base/error.h"
#include "base/unicode.h"
#include "draw/layout.h"
#include "draw/line.h"

#include <crypta/explain.h>
#include <stdlib.h>

static const char style[] =
    "@page { margin: 15mm }\n"
    "body { font: 11pt/1.35 sans-serif; color: #000; max-width: 178mm; margin: 0 auto }\n"
    "h1 { font-size: 20pt; margin: 4mm 0 1mm; overflow-wrap: anywhere }\n"
    "h2 { font-size: 11pt; margin: 0 0 2mm }\n"
    ".key { break-before: page }\n"
    "section { display: inline-block; vertical-align: top; box-sizing: border-box; min-width: "
    "49%;\n"
    "  max-width: 100%; padding: 4mm 4mm 3mm 0; break-inside: avoid }\n"
    "section.explained { display: block; break-inside: auto }\n"
    "table { border-spacing: 0; break-inside: avoid; --cell: min(7mm, 160mm / var(--cells) - 1mm) "
    "}\n"
    "td { padding: .4mm; text-align: center; white-space: nowrap; font-size: calc(var(--cell) * "
    ".6) }\n"
    "tr.rule td { padding: 0; height: 1.2mm } tr.rule td.on { background: none; border-bottom: "
    ".5mm solid }\n"
    "tr.rule + tr td { padding-top: 1.4mm }\n"
    ".cell { display: inline-block; position: relative; vertical-align: middle; text-align: "
    "center;\n"
    "  box-sizing: border-box; width: var(--cell, 7mm); height: calc(var(--cell, 7mm) * 1.15);\n"
    "  line-height: calc(var(--cell, 7mm) * 1.15) }\n"
    ".box { border: .2mm solid #666; -webkit-print-color-adjust: exact }\n"
    ".box b { position: absolute; left: .5mm; top: .5mm; font-size: 70%; line-height: 1 }\n"
    ".key .box b { font-size: 45%; font-weight: normal; color: #555 }\n"
    ".key .cell { --cell: min(6mm, 160mm / var(--cells, 1) - 1mm) }\n"
    ".line, .grid { margin: 3mm 0 0 } .line { line-height: 10mm } .line > span { white-space: "
    "nowrap }\n"
    ".grid > span { display: inline-block; text-align: center; margin-bottom: 1mm; font-size: 10pt "
    "}\n"
    ".grid .cell { display: block; margin-right: -.2mm }\n"
    "ol { font-size: 9pt; padding-left: 8mm } .note { font-size: 9pt; margin: 2mm 0 }\n"
    "pre { font-size: 9pt }\n";

static void print_escaped_byte(Buffer *out, char byte) {
    if (byte == '&' || byte == '<' || byte == '>')
        buffer_text(out, byte == '&' ? "&amp;" : byte == '<' ? "&lt;" : "&gt;");
    else if (byte == '"')
        buffer_text(out, "&quot;");
    else
        buffer_byte(out, byte);
}

static void print_escaped(Buffer *out, const char *text) {
    for (; *text; text++)
        print_escaped_byte(out, *text);
}

/* Unlike the library's own text, a title may not be UTF-8. */
static void print_title(Buffer *out, const char *text) {
    for (const char *end = text + strlen(text); text < end;) {
        uint32_t code;
        const char *next = text + decode_character(text, end, &code);
        if (code == NOT_A_CHARACTER || code < ' ') {
            buffer_text(out, code < ' ' ? " " : "&#xFFFD;");
            text = next;
        }
        while (text < next)
            print_escaped_byte(out, *text++);
    }
}

static void print_instructions(Buffer *out, const crypta_rules *rules) {
    buffer_text(out, "<p>Write a digit in each box, so that the arithmetic is right. A letter is "
                     "the same digit throughout its puzzle");
    buffer_text(out, rules->repeats ? "." : ", and different letters are different digits.");
    buffer_text(out, " A box with no letter may hold any digit.");
    buffer_text(out, rules->leading_zeros ? "" : " No number of two or more digits starts with 0.");
    buffer_text(out, rules->no_lone_zero ? " A letter by itself is not 0." : "");
    if (rules->base && rules->base != 10)
        buffer_format(out, " The numbers are in base %u.", rules->base);
    for (DigitSet left = rules->digits; left; left &= left - 1)
        buffer_format(out, "%s%u%s", left == rules->digits ? " Use only the digits " : ", ",
                      lowest_bit(left), is_single(left) ? "." : "");
    buffer_text(out, "</p>\n");
}

void crypta_worksheet_open(crypta_buffer *out, const char *title, const crypta_rules *rules) {
    buffer_text(out, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                     "<meta name=\"viewport\" content=\"width=device-width\">\n<title>");
    print_title(out, title);
    buffer_format(out, "</title>\n<style>\n%s</style>\n</head>\n<body>\n<h1>", style);
    print_title(out, title);
    buffer_text(out, "</h1>\n");
    print_instructions(out, rules ? rules : &(const crypta_rules){0});
}

void crypta_worksheet_open_key(crypta_buffer *out) {
    buffer_text(out, "<div class=\"key\">\n<h1>Answer key</h1>\n");
}

void crypta_worksheet_close(crypta_buffer *out) {
    buffer_text(out, "</div>\n</body>\n</html>\n");
}

static void print_digit(Buffer *out, unsigned digit) {
    if (digit < NAMED_DIGITS)
        buffer_byte(out, digit_character(digit));
    else
        buffer_number(out, digit);
}

/* An unknown's box has its letter in the corner, and in the key its digit. */
static void print_cell(const Pen *pen, Symbol symbol, bool named) {
    buffer_text(pen->out,
                is_written(symbol) ? "<span class=\"cell\">" : "<span class=\"cell box\">");
    if (named && !is_written(symbol) && !is_blank(&pen->puzzle->unknowns[symbol]))
        buffer_format(pen->out, "<b>%s</b>", pen->puzzle->unknowns[symbol].name);
    if (pen->digits || is_written(symbol))
        print_digit(pen->out, symbol_digit(symbol, pen->digits));
    buffer_text(pen->out, "</span>");
}

static void print_cells(const Pen *pen, const Expr *word, size_t before, size_t after) {
    for (size_t i = 0; i < before + (word ? word->length : 0) + after; i++) {
        buffer_text(pen->out, "<td>");
        if (word && i >= before && i - before < word->length)
            print_cell(pen, word->symbols[i - before], true);
    }
}

static void print_table(const Pen *pen, const Layout *layout) {
    Buffer *out = pen->out;
    size_t margin = layout->divisor ? layout->divisor->length : 0,
           cells = margin + 1 + layout->width;
    buffer_format(out, "<table style=\"--cells: %lu\">\n", (unsigned long)cells);
    for (const LayoutLine *line = layout->lines; line < layout->lines + layout->line_count;
         line++) {
        size_t indent = layout->width - line->shift - line->length;
        buffer_text(out, line->word ? "<tr>" : "<tr class=\"rule\">");
        if (line->word) {
            print_cells(pen, line->divisor, line->divisor ? 0 : margin, 0);
            buffer_format(out, "<td>%s",
                          line->divisor               ? ")"
                          : line->sign == OP_SUBTRACT ? "&minus;"
                                                      : margin_sign(line->sign));
            print_cells(pen, line->word, indent, line->shift);
        }
        for (size_t cell = 0; !line->word && cell < cells; cell++)
            buffer_text(out, !line->length || (cell > margin + indent && cell < cells - line->shift)
                                 ? "<td class=\"on\">"
                                 : "<td>");
        buffer_byte(out, '\n');
    }
    buffer_text(out, "</table>\n");
}

/* The line as drawn with zeros, and a box at each slot. */
static void print_line(const Pen *pen) {
    static const uint8_t zeros[MAX_UNKNOWNS];
    Buffer text = {0}, slots = {0};
    draw_line(&(Pen){&text, pen->puzzle, zeros, &slots});
    pen->out->failed |= text.failed || slots.failed;
    buffer_text(pen->out, "<p class=\"line\"><span>");
    for (size_t at = 0, used = 0; at < text.size && !pen->out->failed; at++) {
        Slot slot = {UINT32_MAX, 0};
        if (used < slots.size)
            memcpy(&slot, slots.data + used, sizeof slot);
        if (slot.offset == at) {
            print_cell(pen, (Symbol)slot.unknown, true);
            used += sizeof slot;
        } else if (text.data[at] == ' ' || text.data[at] == '*') {
            buffer_text(pen->out, text.data[at] == ' ' ? "</span> <span>" : "&times;");
        } else {
            print_escaped_byte(pen->out, text.data[at]);
        }
    }
    buffer_text(pen->out, "</span></p>\n");
    crypta_buffer_free(&text);
    crypta_buffer_free(&slots);
}

static int compare_names(const void *a, const void *b) {
    return strcmp((*(const Unknown *const *)a)->name, (*(const Unknown *const *)b)->name);
}

/* In any order but the alphabet's, the grid could give digits away. */
static void print_grid(const Pen *pen) {
    const Puzzle *puzzle = pen->puzzle;
    const Unknown *letters[MAX_UNKNOWNS];
    size_t count = 0;
    for (size_t i = 0; i < puzzle->unknown_count; i++)
        if (!is_blank(&puzzle->unknowns[i]))
            letters[count++] = &puzzle->unknowns[i];
    qsort(letters, count, sizeof(const Unknown *), compare_names);
    buffer_text(pen->out, "<p class=\"grid\">");
    for (size_t i = 0; i < count; i++) {
        buffer_format(pen->out, "<span>%s", letters[i]->name);
        print_cell(pen, (Symbol)(letters[i] - puzzle->unknowns), false);
        buffer_text(pen->out, "</span>");
    }
    buffer_text(pen->out, "</p>\n");
}

static void open_section(const Pen *pen, const Layout *layout, size_t number, bool explained) {
    Buffer *out = pen->out;
    const Puzzle *puzzle = pen->puzzle;
    Buffer heading = {0};
    if (layout->lines && !puzzle->blank_count && !puzzle->drawn && puzzle->text_size <= 36)
        draw_line(&(Pen){.out = &heading, .puzzle = puzzle});
    for (const Condition *given = *puzzle->givens; given; given = given->next) {
        buffer_text(&heading, given == *puzzle->givens ? "  Given: " : "; ");
        draw_condition(&(Pen){.out = &heading, .puzzle = puzzle}, given);
    }
    buffer_format(out, "<section%s>\n<h2>%lu. ", explained ? " class=\"explained\"" : "",
                  (unsigned long)number);
    print_escaped(out, buffer_string(&heading));
    buffer_text(out, "</h2>\n");
    out->failed |= heading.failed;
    crypta_buffer_free(&heading);
    if (layout->lines)
        print_table(pen, layout);
    else
        print_line(pen);
    print_grid(pen);
}

static void print_steps(Buffer *out, const Puzzle *puzzle, const crypta_explanation *explanation) {
    if (puzzle->blank_count) {
        buffer_text(out, "<pre>");
        print_escaped(out, explanation->figure);
        buffer_text(out, "</pre>\n");
    }
    buffer_format(out, "<p class=\"note\">Difficulty %u of 5. ", explanation->difficulty);
    print_escaped(out, explanation->notation);
    buffer_text(out, "</p>\n<ol>\n");
    for (size_t i = 0; i < explanation->step_count; i++) {
        buffer_format(out, "<li style=\"padding-left: %umm\">", 5 * explanation->steps[i].depth);
        print_escaped(out, explanation->steps[i].text);
        buffer_byte(out, '\n');
    }
    buffer_text(out, "</ol>\n");
}

typedef struct {
    size_t width;
    uint8_t digits[MAX_UNKNOWNS];
    bool found;
} Answer;

static bool keep_first(void *context, const uint8_t *digits, size_t count) {
    Answer *answer = context;
    if (count && !answer->found)
        memcpy(answer->digits, digits, answer->width);
    answer->found = true;
    return true;
}

bool crypta_worksheet_add(crypta_buffer *puzzles, crypta_buffer *key, crypta_solver *solver,
                          const crypta_puzzle *puzzle, size_t number, bool explained,
                          bool *solvable, crypta_error *error) {
    Answer answer = {.width = puzzle->unknown_count};
    crypta_search search = {
        .limit = CRYPTA_SORTED_SOLUTIONS, .on_solutions = keep_first, .context = &answer};
    crypta_result result;
    crypta_explanation *explanation = NULL;
    if (!crypta_solve(solver, puzzle, &search, &result, error) ||
        (explained && !(explanation = crypta_explain(solver, puzzle, 0, error))))
        return false;
    Arena arena = {0};
    Layout layout = lay_out(puzzle, &arena);
    size_t starts[] = {puzzles->size, key->size};
    open_section(&(Pen){.out = puzzles, .puzzle = puzzle}, &layout, number, false);
    buffer_text(puzzles, "</section>\n");
    open_section(&(Pen){key, puzzle, answer.found ? answer.digits : NULL, NULL}, &layout, number,
                 explained);
    if (!result.count)
        buffer_text(key, "<p class=\"note\">This puzzle has no solution.</p>\n");
    else if (result.count > 1)
        buffer_format(key, "<p class=\"note\">This is one of %s%s solutions.</p>\n",
                      result.complete ? "" : "at least ", result.exact_count);
    if (explanation)
        print_steps(key, puzzle, explanation);
    buffer_text(key, "</section>\n");
    bool failed = arena.failed || puzzles->failed || key->failed;
    crypta_explanation_free(explanation);
    arena_free(&arena);
    *solvable = answer.found;
    if (!failed)
        return true;
    puzzles->size = starts[0];
    key->size = starts[1];
    return fail_no_memory(error);
}
