/* The rows of a long multiplication, a long division or a root. */
#include "layout/words.h"
#include "mark/marking.h"

/* A condition has its own copy of a row's word, which shares the symbols. */
static size_t row_of_word(const Working *working, const Expr *word) {
    for (size_t i = 0; word->length && i < working->row_count; i++)
        if (working->rows[i].word->symbols == word->symbols)
            return i + 1;
    return 0;
}

static size_t row_defined_by(const Working *working, const Expr *condition) {
    return condition && is_pair(condition, OP_EQUAL) && side_of(condition, 0)->first
               ? row_of_word(working, side_of(condition, 1))
               : 0;
}

/* A limit on what is left comes just before the subtraction that leaves it, or after them all. */
size_t row_of_condition(const Puzzle *puzzle, const Expr *condition) {
    const Working *working = &puzzle->working;
    if (!working->row_count || !is_comparison(condition))
        return 0;
    if (test_of(condition) == OP_EQUAL)
        return row_defined_by(working, condition);
    if (is_pair(side_of(condition, 0), OP_SUBTRACT))
        return row_defined_by(working, condition->next);
    return row_of_word(working, side_of(condition, 0));
}

static bool fill_row(Marking *marking, const Expr *row, const Expr *number) {
    if (number->kind != EXPR_WORD || number->length > row->length ||
        (number->length < row->length && !row->may_start_with_zero &&
         zero_rule_binds(&marking->puzzle->rules, row->length)))
        return false;
    for (size_t column = 0; column < row->length; column++) {
        Symbol symbol = symbol_in_column(row, column);
        unsigned digit = column < number->length
                             ? symbol_digit(symbol_in_column(number, column), marking->digits)
                             : 0;
        if (!is_symbol_known(marking, symbol))
            settle(marking, symbol, digit);
        else if (symbol_digit(symbol, marking->digits) != digit)
            return false;
    }
    return true;
}

static bool work_out_row(Marking *marking, const Expr *condition, size_t number) {
    const Row *row = &marking->puzzle->working.rows[number - 1];
    const Expr *calculation = side_of(condition, 0);
    for (size_t i = 0; row->padding && i < row->shift; i++)
        if (!is_symbol_known(marking, row->padding[i]))
            settle(marking, row->padding[i], 0);
    if (is_filled_in(marking, row->word) || !is_filled_in(marking, calculation))
        return true;
    Filling filling = filling_of(marking);
    const Expr *value = word_for(marking->arena, evaluate(&filling, calculation).top, filling.base);
    if (!value || fill_row(marking, row->word, value))
        return true;
    marking->mark->row = number;
    return BREAKS(marking, "row", "row %n would be %a, which is %a and does not fit %p",
                  (int64_t)number, calculation, value, row->word);
}

bool lacks_only_rows(const Marking *marking) {
    const Working *working = &marking->puzzle->working;
    if (!working->row_count || !is_filled_in(marking, working->total) ||
        !is_filled_in(marking, working->multiplier) ||
        (working->operand && !is_filled_in(marking, working->operand)))
        return false;
    for (const Expr *line = working->statements; line != working->last_statement->next;
         line = line->next)
        if (!is_filled_in(marking, line))
            return true;
    return false;
}

bool work_out_rows(Marking *marking) {
    const Working *working = &marking->puzzle->working;
    for (const Expr *condition = marking->puzzle->conditions; condition;
         condition = condition->next) {
        size_t row = row_defined_by(working, condition);
        if (row && !work_out_row(marking, condition, row))
            return false;
    }
    return true;
}
