#include "explain/board.h"

#include "explain/clues.h"
#include "explain/names.h"
#include "explain/rows.h"
#include "solve/lowering/plain_calls.h"

static bool is_written_out(const Expr *expr) {
    bool is_written_so_far = !expr->first;
    for (size_t i = 0; is_written_so_far && i < expr->length; i++)
        is_written_so_far = is_written(expr->symbols[i]);
    return is_written_so_far;
}

static size_t count_unknowns(const Board *board, const Expr *condition) {
    bool used[MAX_EXPLAINED] = {false};
    size_t count = 0;
    mark_unknowns(condition, used);
    for (size_t i = 0; i < board->unknown_count; i++)
        count += used[i];
    return count;
}

/* `D = 5`, `D > 5` or `SEND = 9567` beside other conditions, or an option on one letter. */
static bool is_given(const Board *board, const Expr *condition, bool is_option) {
    bool is_plain = is_comparison(condition) && side_of(condition, 0)->kind == EXPR_WORD &&
                    is_written_out(side_of(condition, 1)) && board->puzzle->conditions->next;
    size_t count = is_plain || is_option ? count_unknowns(board, condition) : 0;
    return count == 1 || (count && is_plain && test_of(condition) == OP_EQUAL);
}

static void add_each_part(Board *board, const Expr *condition, bool is_option) {
    condition = ungrouped(condition);
    if (condition->kind != EXPR_ALL)
        add_clue(board, is_given(board, condition, is_option) ? CLUE_GIVEN : CLUE_STATED, condition,
                 nullptr);
    for (const Expr *part = condition->first; condition->kind == EXPR_ALL && part;
         part = part->next)
        add_each_part(board, part, is_option);
}

/* A person writes the reverse of a word as a word, and its digit sum as a sum. */
static void add_condition(Board *board, const Expr *condition, bool is_option) {
    const Expr *plain =
        board->puzzle->has_phrases
            ? without_plain_calls(&(Speller){board->arena, board->domains, board->base}, condition)
            : condition;
    if (plain && plain != condition && board->restated_count < MAX_CLUES)
        board->restated[board->restated_count++] = (Restatement){condition, plain};
    if (plain)
        add_each_part(board, plain, is_option);
}

/* A drawing shows which digits are 0. That one is not needs no step. */
static void add_zero_rule(Board *board, const Expr *condition) {
    Symbol symbol = side_of(condition, 0)->symbols[0];
    bool is_zero = test_of(condition) == OP_EQUAL;
    if (!is_written(symbol) && !is_zero)
        board->domains[symbol] &= ~(DigitSet)1;
    else if (!is_written(symbol) || (symbol == WRITTEN) != is_zero)
        add_clue(board, is_zero ? CLUE_ZERO : CLUE_STATED, condition, nullptr);
}

static bool is_zero_rule(const Expr *condition) {
    const Expr *digit = side_of(condition, 0);
    return digit->kind == EXPR_WORD && digit->length == 1 &&
           side_of(condition, 1)->kind == EXPR_NUMBER;
}

static void add_conditions(Board *board) {
    const Puzzle *puzzle = board->puzzle;
    const Expr *each = puzzle->conditions;
    if (has_rows(puzzle)) {
        for (; each != *puzzle->working.conditions_end; each = each->next)
            if (is_zero_rule(each))
                add_zero_rule(board, each);
    }
    for (const Expr *given = *puzzle->givens; given; given = given->next)
        add_condition(board, given, true);
    if (has_rows(puzzle))
        add_clues_of_rows(board);
    for (; each != *puzzle->givens; each = each->next)
        add_condition(board, each, false);
}

Board *board_new(const Puzzle *puzzle, Arena *arena) {
    Board *board = ARENA_NEW(arena, Board, 1);
    if (!board)
        return nullptr;
    board->puzzle = puzzle;
    board->arena = arena;
    board->unknown_count = puzzle->unknown_count;
    board->clue_count = board->column_count = board->restated_count = 0;
    board->base = puzzle->rules.base;
    board->uses_every_digit =
        !puzzle->rules.repeats && count_letters(puzzle) == bit_count(puzzle->letter_digits);
    for (size_t i = 0; i < puzzle->unknown_count; i++) {
        board->is_exclusive[i] = is_distinct(puzzle, i);
        board->domains[i] = allowed_digits(puzzle, i);
    }
    name_unknowns(board);
    add_conditions(board);
    return arena->failed ? nullptr : board;
}
