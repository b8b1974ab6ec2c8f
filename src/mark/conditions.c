/* Finding the first condition that an answer breaks, and saying how. */
#include "draw/places.h"
#include "layout/layout.h"
#include "layout/words.h"
#include "mark/marking.h"

#include <assert.h>

/* What a failed test says of its first operand. */
static const char *denial_of(Operator test) {
    static const char *const denials[OP_COUNT] = {[OP_EQUAL] = "is not",
                                                  [OP_UNEQUAL] = "is the same as",
                                                  [OP_LESS] = "is not less than",
                                                  [OP_AT_MOST] = "is more than",
                                                  [OP_GREATER] = "is not more than",
                                                  [OP_AT_LEAST] = "is less than",
                                                  [OP_PRIME] = "is not prime",
                                                  [OP_SQUARE] = "is not a square",
                                                  [OP_CUBE] = "is not a cube",
                                                  [OP_ODD] = "is not odd",
                                                  [OP_EVEN] = "is not even",
                                                  [OP_TRIANGULAR] = "is not a triangular number",
                                                  [OP_PALINDROME] = "is not a palindrome"};
    return denials[test];
}

/* The true value of a side is left unsaid, since it could be the solution's. */
static void tell_failure(const Marking *marking, const Expr *condition) {
    const char *denial = denial_of(test_of(condition));
    Filling filling = filling_of(marking);
    for (const Expr *side = condition->first; denial && side; side = side->next)
        if (side->first && evaluate(&filling, side).kind == VALUE_UNDEFINED) {
            tell(marking, "%a has no value", side);
            return;
        }
    if (!denial) {
        tell(marking, "%a is false", condition);
        return;
    }
    assert(condition->first);
    tell(marking, is_comparison(condition) ? "%a %s %a" : "%a %s", side_of(condition, 0), denial,
         side_of(condition, 1));
}

/* A drawing shows by its rows which digits of the multiplier, quotient or root are 0. */
static bool blame_digit_of_row(const Marking *marking, const Expr *condition) {
    const Expr *word = marking->puzzle->working.multiplier;
    tell(marking, "in %p, ", word);
    draw_place(marking->reason, marking->puzzle->rules.base,
               (size_t)(word->symbols + word->length - 1 - condition->first->symbols), "digit");
    return BREAKS(marking, "row",
                  test_of(condition) == OP_EQUAL ? " has no row, so it must be 0"
                                                 : " has a row, so it cannot be 0");
}

static bool is_digit_of_row(const Working *working, const Expr *condition) {
    for (size_t i = 0;
         condition->is_seen_in_rows && working->row_count && i < working->multiplier->length; i++)
        if (condition->first->symbols == working->multiplier->symbols + i)
            return true;
    return false;
}

static bool is_false(Marking *marking, const Expr *condition) {
    if (!is_filled_in(marking, condition))
        return false;
    Filling filling = filling_of(marking);
    Truth truth = condition_truth(&filling, condition);
    marking->is_too_large |= truth == TRUTH_TOO_LARGE;
    return truth == TRUTH_FALSE;
}

/* The conditions are not in the order of the rows, so the highest broken row is looked for. */
static bool keeps_rows(Marking *marking) {
    const Puzzle *puzzle = marking->puzzle;
    const Expr *broken = nullptr;
    size_t highest = SIZE_MAX;
    for (const Expr *condition = puzzle->conditions; condition; condition = condition->next) {
        if (is_digit_of_row(&puzzle->working, condition) && is_false(marking, condition))
            return blame_digit_of_row(marking, condition);
        size_t row = row_of_condition(puzzle, condition);
        if (row && row < highest && is_false(marking, condition)) {
            broken = condition;
            highest = row;
        }
    }
    if (!broken)
        return true;
    marking->mark->row = highest;
    tell(marking, test_of(broken) == OP_EQUAL ? "in row %n, " : "in row %n, too much is left: ",
         (int64_t)highest);
    tell_failure(marking, broken);
    return mark_wrong(marking, "row");
}

static const Expr *sum_of_rows(Arena *arena, const Working *working) {
    Operands rows = {};
    for (const Row *row = working->rows; row < working->rows + working->row_count; row++)
        add_operand(arena, &rows, OP_ADD, extended(arena, row->word, nullptr, row->shift));
    return expr_pair(arena, expr_around(arena, EXPR_SUM, rows.first), OP_EQUAL, working->total);
}

/* The total of a long multiplication is found by adding its rows. */
static bool keeps_total(const Marking *marking) {
    const Working *working = &marking->puzzle->working;
    if (working->layout != &multiplication_layout || working->row_count < 2 ||
        lacks_only_rows(marking))
        return true;
    const Expr *sum = sum_of_rows(marking->arena, working);
    return marking->arena->failed || check_columns(marking, sum, nullptr) != COLUMNS_WRONG;
}

static bool keeps_condition(Marking *marking, const Expr *condition) {
    bool is_alone = !marking->puzzle->conditions->next;
    ColumnVerdict columns = check_columns(marking, condition, is_alone ? nullptr : condition);
    if (columns != COLUMNS_UNDECIDED || !is_false(marking, condition))
        return columns != COLUMNS_WRONG;
    tell(marking, "%p is not true, since ", condition);
    tell_failure(marking, condition);
    return mark_wrong(marking, "condition");
}

bool keeps_conditions(Marking *marking) {
    const Puzzle *puzzle = marking->puzzle;
    bool is_kept = !puzzle->working.row_count || (keeps_rows(marking) && keeps_total(marking));
    for (const Expr *condition = puzzle->conditions; is_kept && condition;
         condition = condition->next)
        is_kept = row_of_condition(puzzle, condition) || keeps_condition(marking, condition);
    return is_kept;
}
