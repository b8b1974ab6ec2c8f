/* Long division, and short division, which is a plain equation. */
#include "layout/steps.h"

#include <assert.h>

static const Method method = {"long division", "quotient", 2, 1, multiple_of_operand};

static const DrawnRow *row_in_role(const Sheet *sheet, Role role) {
    for (const DrawnRow *row = sheet->rows; row < sheet->rows + sheet->row_count; row++)
        if (row->role == role)
            return row;
    return nullptr;
}

static bool read_short_division(Sheet *sheet, Working *working) {
    Arena *arena = &sheet->scanner->puzzle->arena;
    Operator sign =
        takes_other_reading(sheet->scanner, DOUBT_REMAINDER) ? OP_FLOOR_DIVIDE : OP_DIVIDE;
    working->layout = &column_layout;
    working->statements = expr_pair(arena, expr_pair(arena, working->total, sign, working->operand),
                                    OP_EQUAL, working->multiplier);
    return working->statements != nullptr;
}

static bool read_drawn(Sheet *sheet, Working *working) {
    enum { HEAD = 3 };
    const DrawnRow *rows = sheet->rows, *divisor = row_in_role(sheet, ROLE_DIVISOR);
    if (!divisor)
        return true;
    assert(rows);
    const DrawnRow *next = divisor + 2;
    if (next < rows + sheet->row_count && divisor == rows && next->role == ROLE_DIVISOR)
        return fail_divisor_on_right(sheet->scanner, next->place);
    const DrawnRow *dividend = row_in_role(sheet, ROLE_DIVIDEND);
    const DrawnRow *quotient = row_in_role(sheet, ROLE_RESULT);
    if (!quotient && divisor > rows)
        quotient = rows;
    else if (!quotient && sheet->row_count == HEAD)
        quotient = &rows[2];
    if (!quotient || quotient >= rows + HEAD || dividend >= rows + HEAD || divisor >= rows + HEAD ||
        quotient->before || quotient->after || quotient->role == ROLE_DIVISOR ||
        quotient->word->length > dividend->word->length)
        return FAIL_AT_ROW(sheet, rows,
                           "a long division has its quotient, then DIVISOR ) DIVIDEND, then the "
                           "rows that are taken away; start a title with #");
    *working = (Working){.layout = &division_layout,
                         .operand = divisor->word,
                         .multiplier = quotient->word,
                         .total = dividend->word};
    return sheet->row_count == HEAD
               ? read_short_division(sheet, working)
               : read_drawn_steps(sheet, rows + HEAD, dividend, working, &method);
}

static bool read_line(Scanner *scanner, Expr *first, Working *working) {
    Expr *quotient = result_before_steps(first);
    if (!quotient || !is_pair_of_words(first->first, OP_DIVIDE))
        return true;
    Expr *dividend = first->first->first;
    *working = (Working){.operand = dividend->next, .multiplier = quotient, .total = dividend};
    bool is_read = read_steps_on_line(scanner, first, working, &method);
    working->layout = working->last_statement ? &division_layout : nullptr;
    return is_read;
}

static void work_out_division(const Filling *filling, const Expr *calculation, Working *working) {
    if (!is_pair_of_words(calculation, OP_DIVIDE))
        return;
    *working = (Working){.layout = &division_layout,
                         .operand = calculation->first->next,
                         .total = calculation->first};
    Integer divisor = evaluate_word(filling, working->operand);
    if (!divisor.value)
        return;
    Division division =
        integer_divide(filling->arena, evaluate_word(filling, working->total), divisor);
    working->multiplier = word_for(filling->arena, division.quotient, filling->base);
    work_out_steps(filling, working, &method);
}

static void state(Puzzle *puzzle, Working *working) {
    Arena *arena = &puzzle->arena;
    Expr *division = expr_pair(arena, working->total, OP_DIVIDE, working->operand);
    state_steps(puzzle, working, &method, division);
    working->summary =
        is_written_zero(remainder_of(working))
            ? expr_pair(arena, division, OP_EQUAL, working->multiplier)
            : sum_up_steps(arena, working,
                           expr_pair(arena, working->operand, OP_MULTIPLY, working->multiplier));
}

static void draw(Figure *figure, Arena *arena, const Puzzle *puzzle, const Working *working) {
    enum { DIVISOR, BRACKET, WORDS, FIELD_COUNT };
    if (!start_figure_of_steps(figure, FIELD_COUNT, arena, puzzle, working, &method))
        return;
    figure_add_line(figure);
    figure_put(figure, WORDS, word_entry(working->multiplier, 0));
    figure_add_line(figure);
    figure_put(figure, WORDS, (Entry){.length = working->total->length});
    figure_add_line(figure);
    figure_put(figure, DIVISOR, word_entry(working->operand, 0));
    figure_put(figure, BRACKET, (Entry){.sign = ")"});
    figure_put(figure, WORDS, word_entry(working->total, 0));
    draw_steps(figure, WORDS, arena, puzzle, working);
}

const Layout division_layout = {read_drawn, read_line, work_out_division, state, draw};
