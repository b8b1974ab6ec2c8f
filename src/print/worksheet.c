/* A printable page of puzzles, and their key. */
#include "base/error.h"
#include "base/unicode.h"
#include "draw/line.h"
#include "layout/layout.h"
#include "print/explanation.h"
#include "solve/solver.h"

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

static void print_digit_list(Buffer *out, const char *lead, DigitSet digits) {
    for (DigitSet left = digits; left; left &= left - 1)
        buffer_format(out, "%s%u%s", left == digits ? lead : ", ", lowest_bit(left),
                      is_single(left) ? "." : "");
}

static bool limits_plain_blanks(const crypta_rules *rules) {
    for (size_t i = 0; rules->blanks && i < rules->blank_count; i++)
        if (rules->blanks[i].digits && rules->blanks[i].symbol && *rules->blanks[i].symbol == '?')
            return true;
    return false;
}

static void print_instructions(Buffer *out, const crypta_rules *rules) {
    buffer_text(out, "<p>Write a digit in each box, so that the arithmetic is right. A letter is "
                     "the same digit throughout its puzzle");
    buffer_text(out, rules->repeats ? "." : ", and different letters are different digits.");
    buffer_text(out, limits_plain_blanks(rules) ? "" : " A box with no letter may hold any digit.");
    buffer_text(out,
                rules->blanks_unlike_letters ? " But no such box has the digit of a letter." : "");
    buffer_text(out, rules->leading_zeros ? "" : " No number of two or more digits starts with 0.");
    buffer_text(out, rules->no_lone_zero ? " A letter by itself is not 0." : "");
    if (rules->base && rules->base != 10)
        buffer_format(out, " The numbers are in base %u.", rules->base);
    print_digit_list(out, " Use only the digits ", rules->digits);
    for (size_t i = 0; rules->blanks && i < rules->blank_count; i++) {
        const crypta_blank *blank = &rules->blanks[i];
        if (!blank->symbol || !blank->digits)
            continue;
        buffer_text(out, *blank->symbol == '?' ? " A box with no letter" : " Each box marked ");
        print_title(out, *blank->symbol == '?' ? "" : blank->symbol);
        print_digit_list(out, " holds its own choice of ", blank->digits);
    }
    buffer_text(out, "</p>\n");
}

void crypta_worksheet_open(crypta_buffer *out, const char *title, const crypta_rules *rules) {
    if (!out || !title) {
        fail_buffer(out);
        return;
    }
    buffer_text(out, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                     "<meta name=\"viewport\" content=\"width=device-width\">\n<title>");
    print_title(out, title);
    buffer_format(out, "</title>\n<style>\n%s</style>\n</head>\n<body>\n<h1>", style);
    print_title(out, title);
    buffer_text(out, "</h1>\n");
    print_instructions(out, rules ? rules : &(const crypta_rules){0});
}

void crypta_worksheet_open_key(crypta_buffer *out) {
    if (out)
        buffer_text(out, "<div class=\"key\">\n<h1>Answer key</h1>\n");
}

void crypta_worksheet_close(crypta_buffer *out) {
    if (out)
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
    const char *name = named ? symbol_name(&(Pen){.puzzle = pen->puzzle}, symbol) : NULL;
    if (name && *name != '?') {
        buffer_text(pen->out, "<b>");
        print_escaped(pen->out, name);
        buffer_text(pen->out, "</b>");
    }
    if (pen->digits && !is_written(symbol) &&
        (pen->puzzle->unknowns[symbol].is_place || digits_pass_base(&pen->puzzle->rules)))
        draw_value(pen, symbol, true);
    else if (pen->digits || is_written(symbol))
        print_digit(pen->out, symbol_digit(symbol, pen->digits));
    buffer_text(pen->out, "</span>");
}

static size_t cells_in(const Figure *figure, size_t field) {
    return figure->widths[field] ? figure->widths[field] : 1;
}

static void print_entry(const Pen *pen, const Entry *entry, size_t cells) {
    size_t start = cells - entry->shift - entry->length, stride = entry->is_spread ? 2 : 1;
    for (size_t cell = 0; cell < cells; cell++) {
        bool is_inside = cell >= start && cell - start < entry->length;
        buffer_text(pen->out, is_inside && !entry->word ? "<td class=\"on\">" : "<td>");
        if (is_inside && entry->word && (cell - start) % stride == 0)
            print_cell(pen, entry->word->symbols[(cell - start) / stride], true);
    }
    if (entry->sign)
        buffer_text(pen->out, *entry->sign == '-' ? "&minus;" : entry->sign);
}

static bool is_ruled(const Figure *figure, size_t line) {
    for (size_t field = 0; field < figure->field_count; field++)
        if (entry_at(figure, line, field)->word || entry_at(figure, line, field)->sign)
            return false;
    return true;
}

static void print_table(const Pen *pen, const Figure *figure) {
    Buffer *out = pen->out;
    size_t cells = 0;
    for (size_t field = 0; field < figure->field_count; field++)
        cells += cells_in(figure, field);
    buffer_format(out, "<table style=\"--cells: %lu\">\n", (unsigned long)cells);
    for (size_t line = 0; line < figure->line_count; line++) {
        buffer_text(out, is_ruled(figure, line) ? "<tr class=\"rule\">" : "<tr>");
        if (figure->is_rule[line])
            print_entry(pen, &(Entry){.length = (uint32_t)cells}, cells);
        for (size_t field = 0; !figure->is_rule[line] && field < figure->field_count; field++)
            print_entry(pen, entry_at(figure, line, field), cells_in(figure, field));
        buffer_byte(out, '\n');
    }
    buffer_text(out, "</table>\n");
}

/* The line as drawn with zeros, and a box at each slot. */
static void print_line(const Pen *pen, const Expr *statements) {
    static const uint8_t zeros[MAX_UNKNOWNS];
    Buffer text = {0}, slots = {0};
    draw_statements(&(Pen){.out = &text, .puzzle = pen->puzzle, .digits = zeros, .slots = &slots},
                    statements);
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
        } else if (strchr("_{}", text.data[at])) {
            buffer_text(pen->out, text.data[at] == '{'   ? "<sub>"
                                  : text.data[at] == '}' ? "</sub>"
                                                         : "");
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
    const Unknown **letters = malloc((puzzle->unknown_count + 1) * sizeof(const Unknown *));
    pen->out->failed |= !letters;
    if (!letters)
        return;
    size_t count = 0;
    for (size_t i = 0; i < puzzle->unknown_count; i++)
        if (is_named(puzzle, i))
            letters[count++] = &puzzle->unknowns[i];
    qsort(letters, count, sizeof(const Unknown *), compare_names);
    buffer_text(pen->out, "<p class=\"grid\">");
    for (size_t i = 0; i < count; i++) {
        buffer_format(pen->out, "<span>%s", letters[i]->name);
        print_cell(pen, (Symbol)(letters[i] - puzzle->unknowns), false);
        buffer_text(pen->out, "</span>");
    }
    buffer_text(pen->out, "</p>\n");
    free(letters);
}

static void open_section(const Pen *pen, const Figure *figure, size_t number, bool explained) {
    Buffer *out = pen->out;
    const Puzzle *puzzle = pen->puzzle;
    Buffer heading = {0};
    if (figure->entries && !puzzle->blank_count && !puzzle->drawn && puzzle->text_size <= 36)
        draw_line(&(Pen){.out = &heading, .puzzle = puzzle});
    for (const Expr *given = *puzzle->givens; given; given = given->next) {
        buffer_text(&heading, given == *puzzle->givens ? "  Given: " : "; ");
        draw_expr(&(Pen){.out = &heading, .puzzle = puzzle}, given);
    }
    buffer_format(out, "<section%s>\n<h2>%lu. ", explained ? " class=\"explained\"" : "",
                  (unsigned long)number);
    print_escaped(out, buffer_string(&heading));
    buffer_text(out, "</h2>\n");
    out->failed |= heading.failed;
    crypta_buffer_free(&heading);
    if (figure->entries)
        print_table(pen, figure);
    if (!figure->entries || figure->conditions)
        print_line(pen, figure->entries ? figure->conditions : puzzle->statements);
    print_grid(pen);
}

static void print_steps(Buffer *out, const Puzzle *puzzle, const crypta_explanation *explanation) {
    if (puzzle->working.row_count) {
        buffer_text(out, "<pre>");
        print_escaped(out, explanation->figure);
        buffer_text(out, "</pre>\n");
    }
    buffer_format(out, "<p class=\"note\">Difficulty %u of 5. ", explanation->difficulty);
    print_escaped(out, explanation->notation);
    buffer_text(out, "</p>\n<ol>\n");
    for (size_t i = 0; i < explanation->step_count; i++) {
        const crypta_step *step = &explanation->steps[i];
        buffer_format(out, "<li style=\"padding-left: %umm\">", 5 * shown_depth(step));
        print_escaped(out, step->text);
        buffer_format(out, "%s\n", closing_mark(step));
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

static bool add_puzzle(Buffer *puzzles, Buffer *key, Solver *solver, const Puzzle *puzzle,
                       size_t number, bool explained, bool *solvable, crypta_error *error) {
    Answer answer = {.width = puzzle->unknown_count};
    crypta_search search = {
        .limit = CRYPTA_SORTED_SOLUTIONS, .on_solutions = keep_first, .context = &answer};
    crypta_result result;
    crypta_explanation *explanation = NULL;
    if (!crypta_solve(solver, puzzle, &search, &result, error) ||
        (result.timed_out && !fail_exhausted(solver, error)) ||
        (explained && !(explanation = crypta_explain(solver, puzzle, 0, error))))
        return false;
    Arena arena = {0};
    Figure figure = lay_out(puzzle, &arena);
    size_t starts[] = {puzzles->size, key->size};
    open_section(&(Pen){.out = puzzles, .puzzle = puzzle}, &figure, number, false);
    buffer_text(puzzles, "</section>\n");
    open_section(
        &(Pen){.out = key, .puzzle = puzzle, .digits = answer.found ? answer.digits : NULL},
        &figure, number, explained);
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
    if (solvable)
        *solvable = answer.found;
    if (!failed)
        return true;
    puzzles->size = starts[0];
    key->size = starts[1];
    return fail_no_memory(error);
}

bool crypta_worksheet_add_within(crypta_buffer *puzzles, crypta_buffer *key, crypta_solver *solver,
                                 const crypta_puzzle *puzzle, size_t number, bool explained,
                                 double timeout, bool *solvable, crypta_error *error) {
    error = ERROR_OR_SPARE(error);
    if (!check_present(puzzles && key, "a buffer", error) || !check_puzzle(puzzle, error) ||
        !check_present(solver, "the solver", error) || !check_timeout(timeout, error))
        return false;
    Deadline outer = tighten_deadline(&solver->deadline, timeout);
    bool added = add_puzzle(puzzles, key, solver, puzzle, number, explained, solvable, error);
    solver->deadline = outer;
    return added;
}

bool crypta_worksheet_add(crypta_buffer *puzzles, crypta_buffer *key, crypta_solver *solver,
                          const crypta_puzzle *puzzle, size_t number, bool explained,
                          bool *solvable, crypta_error *error) {
    return crypta_worksheet_add_within(puzzles, key, solver, puzzle, number, explained, 0, solvable,
                                       error);
}
