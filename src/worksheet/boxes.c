#include "worksheet/boxes.h"

#include "draw/line.h"
#include "worksheet/html.h"

bool writes_decimals(const Puzzle *puzzle) {
    return digits_pass_base(&puzzle->rules) || puzzle->digit_bound > NAMED_DIGITS;
}

void print_digit(Buffer *out, const Puzzle *puzzle, unsigned digit) {
    if (writes_decimals(puzzle))
        buffer_number(out, digit);
    else
        buffer_byte(out, digit_character(digit));
}

/* An unknown's box has its letter in the corner. */
static void print_box(Buffer *out, const Problem *problem, Symbol symbol) {
    const Puzzle *puzzle = problem->puzzle;
    const char *name = symbol_name(&(Pen){.puzzle = puzzle}, symbol);
    unsigned clue = problem->clues[symbol];
    bool is_named = *name != '?';
    buffer_format(out, "<span class=\"cell box%s\">%s",
                  clue != NO_CLUE                     ? " clue"
                  : puzzle->unknowns[symbol].is_place ? " whole"
                                                      : "",
                  is_named ? "<b>" : "");
    html_string(out, is_named ? name : "");
    buffer_text(out, is_named ? "</b>" : "");
    if (clue != NO_CLUE) {
        print_digit(out, puzzle, clue);
    } else if (problem->sheet->interactive) {
        buffer_format(out, "<input data-unknown=\"%u\" aria-label=\"", (unsigned)symbol);
        html_string(out, is_named ? name : "blank");
        buffer_text(out, "\">");
    }
    buffer_text(out, "</span>");
}

static void print_cell(Buffer *out, const Problem *problem, Symbol symbol) {
    if (!is_written(symbol)) {
        print_box(out, problem, symbol);
        return;
    }
    buffer_text(out, "<span class=\"cell\">");
    print_digit(out, problem->puzzle, symbol - WRITTEN);
    buffer_text(out, "</span>");
}

static size_t cells_in(const Figure *figure, size_t field) {
    return figure->widths[field] ? figure->widths[field] : 1;
}

static void print_entry(Buffer *out, const Problem *problem, const Entry *entry, size_t cells) {
    size_t start = cells - entry->shift - entry->length, stride = entry->is_spread ? 2 : 1;
    for (size_t cell = 0; cell < cells; cell++) {
        bool is_inside = cell >= start && cell - start < entry->length;
        buffer_text(out, entry->sign && cell + 1 == cells ? "<td class=\"sign\">"
                         : is_inside && !entry->word      ? "<td class=\"on\">"
                                                          : "<td>");
        if (is_inside && entry->word && (cell - start) % stride == 0)
            print_cell(out, problem, entry->word->symbols[(cell - start) / stride]);
    }
    if (entry->sign)
        html_arithmetic(out, entry->sign);
}

static bool is_ruled(const Figure *figure, size_t line) {
    for (size_t field = 0; field < figure->field_count; field++)
        if (entry_at(figure, line, field)->word || entry_at(figure, line, field)->sign)
            return false;
    return true;
}

/* Nothing is carried into the units, and the first cell is the sign's. */
static void print_carries(Buffer *out, const Problem *problem, size_t cells) {
    buffer_text(out, "<tr class=\"carries\"><td>");
    for (size_t cell = 1; cell < cells; cell++) {
        buffer_text(out, cell + 1 == cells ? "<td>" : "<td><span>");
        if (cell + 1 < cells)
            buffer_text(out, problem->sheet->interactive
                                 ? "<input aria-label=\"carry\" tabindex=\"-1\"></span>"
                                 : "</span>");
    }
    buffer_byte(out, '\n');
}

static void print_table(Buffer *out, const Problem *problem) {
    const Figure *figure = &problem->figure;
    size_t cells = 0, rows = 0;
    for (size_t field = 0; field < figure->field_count; field++)
        cells += cells_in(figure, field);
    for (size_t line = 0; line < figure->line_count; line++)
        rows += !is_ruled(figure, line);
    buffer_format(out, "<table class=\"figure\" style=\"--cells: %lu; --rows: %lu\">\n",
                  (unsigned long)cells, (unsigned long)rows);
    if (problem->features & HAS_CARRIES)
        print_carries(out, problem, cells);
    /* A grid's first rule is only there for the reader of a stream. */
    for (size_t line = figure->is_rule[0]; line < figure->line_count; line++) {
        buffer_text(out, is_ruled(figure, line) ? "<tr class=\"rule\">" : "<tr>");
        if (figure->is_rule[line])
            print_entry(out, problem, &(Entry){.length = (uint32_t)cells}, cells);
        for (size_t field = 0; !figure->is_rule[line] && field < figure->field_count; field++)
            print_entry(out, problem, entry_at(figure, line, field), cells_in(figure, field));
        buffer_byte(out, '\n');
    }
    buffer_text(out, "</table>\n");
}

/* The line as drawn with zeros, and a box at each slot. */
static void print_line(Buffer *out, const Problem *problem, const Expr *statements) {
    static const uint8_t zeros[MAX_UNKNOWNS];
    Buffer text = {}, slots = {};
    draw_statements(
        &(Pen){.out = &text, .puzzle = problem->puzzle, .digits = zeros, .slots = &slots},
        statements);
    out->failed |= text.failed || slots.failed;
    buffer_text(out, "<p class=\"line\"><span>");
    for (size_t at = 0, used = 0; at < text.size && !out->failed; at++) {
        Slot slot = {UINT32_MAX, 0};
        if (used < slots.size)
            memcpy(&slot, slots.data + used, sizeof slot);
        if (slot.offset == at) {
            print_box(out, problem, (Symbol)slot.unknown);
            used += sizeof slot;
        } else if (text.data[at] == ' ') {
            buffer_text(out, "</span> <span>");
        } else if (strchr("_{}", text.data[at])) {
            buffer_text(out, text.data[at] == '{' ? "<sub>" : text.data[at] == '}' ? "</sub>" : "");
        } else {
            html_arithmetic(out, (char[]){text.data[at], '\0'});
        }
    }
    buffer_text(out, "</span></p>\n");
    crypta_buffer_free(&text);
    crypta_buffer_free(&slots);
}

void print_boxes(Buffer *out, const Problem *problem) {
    const Figure *figure = &problem->figure;
    if (figure->entries)
        print_table(out, problem);
    if (!figure->entries || figure->conditions)
        print_line(out, problem, figure->entries ? figure->conditions : problem->statements);
}
