#include "draw/layout.h"

static LayoutLine *add_line(Layout *layout, const Expr *word, size_t shift, size_t length) {
    LayoutLine *line = &layout->lines[layout->line_count++];
    *line = (LayoutLine){.word = word, .shift = shift, .length = length};
    if (shift + length > layout->width)
        layout->width = shift + length;
    return line;
}

static LayoutLine *add_word(Layout *layout, const Expr *word, size_t shift) {
    return add_line(layout, word, shift, word->length);
}

/* A rule of length 0 runs across the whole drawing, margin and all. */
static void add_total(Layout *layout, const Expr *total) {
    add_line(layout, NULL, 0, 0);
    add_word(layout, total, 0);
}

static void lay_out_multiplication(Layout *layout, const Working *working) {
    add_word(layout, working->operand, 0);
    add_word(layout, working->multiplier, 0)->sign = OP_MULTIPLY;
    add_line(layout, NULL, 0, 0);
    for (size_t i = 0; i < working->row_count; i++)
        add_word(layout, working->rows[i].word, working->rows[i].shift);
    add_total(layout, working->total);
}

static void lay_out_division(Layout *layout, const Working *working) {
    add_word(layout, working->multiplier, 0);
    add_line(layout, NULL, 0, working->total->length);
    layout->divisor = add_word(layout, working->total, 0)->divisor = working->operand;
    for (size_t i = 0; i < working->row_count; i++) {
        const Row *row = &working->rows[i];
        add_word(layout, row->word, row->shift);
        if (i % 2 == 0)
            add_line(layout, NULL, row->shift, row->word->length);
    }
}

/* How many rows the side makes, if it adds and subtracts words, or multiplies them; else 0. */
static size_t count_rows(const Expr *side) {
    size_t count = 0;
    if (side->kind != EXPR_SUM && side->kind != EXPR_PRODUCT)
        return 0;
    for (const Expr *word = side->first; word; word = word->next, count++)
        if (word->kind != EXPR_WORD || word->join > OP_MULTIPLY)
            return 0;
    return count;
}

static Layout lay_out_column(const Expr *statement, Arena *arena) {
    Layout layout = {0};
    const Expr *rows = statement->first, *total = rows->next;
    if (statement->next || !total || total->next || total->join != OP_EQUAL)
        return layout;
    if (rows->kind == EXPR_WORD) {
        total = rows;
        rows = rows->next;
    }
    size_t count = total->kind == EXPR_WORD ? count_rows(rows) : 0;
    if (!count || !(layout.lines = ARENA_NEW(arena, LayoutLine, count + 2)))
        return layout;
    for (const Expr *word = rows->first; word; word = word->next)
        add_word(&layout, word, 0)->sign = word->join;
    add_total(&layout, total);
    return layout;
}

Layout lay_out(const Puzzle *puzzle, Arena *arena) {
    const Working *working = &puzzle->working;
    if (working->method == METHOD_NONE)
        return lay_out_column(puzzle->statements, arena);
    Layout layout = {.lines = ARENA_NEW(arena, LayoutLine, 2 * working->row_count + 5)};
    if (layout.lines && working->method == METHOD_MULTIPLICATION)
        lay_out_multiplication(&layout, working);
    else if (layout.lines)
        lay_out_division(&layout, working);
    return layout;
}

const char *margin_sign(Operator sign) {
    return sign == OP_MULTIPLY ? "\xC3\x97" : sign ? operator_text(sign) : " ";
}
