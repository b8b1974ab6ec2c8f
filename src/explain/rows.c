#include "explain/rows.h"

#include "explain/clues.h"
#include "explain/names.h"
#include "layout/layout.h"
#include "layout/words.h"

/* The word without its last `count` digits, or 0 if that leaves none. */
static const Expr *head_of(Arena *arena, const Expr *word, size_t count) {
    static const Symbol zero = WRITTEN;
    if (!word || count >= word->length)
        return expr_word(arena, &zero, 1);
    return slice(arena, word, count, word->length - count);
}

static Symbol symbol_or_zero(const Expr *word, size_t place) {
    return place < word->length ? symbol_in_column(word, place) : WRITTEN;
}

static void add_product_row(Board *board, size_t row) {
    Arena *arena = board->arena;
    const Working *working = &board->puzzle->working;
    const Expr *digit = slice(arena, working->multiplier, working->rows[row].shift, 1);
    add_clue(board, CLUE_PRODUCT_ROW,
             expr_pair(arena, expr_pair(arena, working->operand, OP_MULTIPLY, digit), OP_EQUAL,
                       working->rows[row].word),
             name_of_row(arena, row));
}

/* With P for the digits before it, the digit D takes away (20 * P + D) * D. */
static void add_root_row(Board *board, size_t row) {
    Arena *arena = board->arena;
    const Expr *root = board->puzzle->working.multiplier;
    const Row *own = &board->puzzle->working.rows[row];
    size_t place = own->shift / 2;
    const Expr *digit = slice(arena, root, place, 1), *factor = digit;
    if (place + 1 < root->length) {
        const Expr *doubled = expr_pair(arena, expr_count(arena, 2 * (size_t)board->base),
                                        OP_MULTIPLY, head_of(arena, root, place + 1));
        factor = expr_around(arena, EXPR_GROUP, expr_pair(arena, doubled, OP_ADD, digit));
    }
    Clue *clue = add_clue(
        board, CLUE_OF_ROWS,
        expr_pair(arena, expr_pair(arena, factor, OP_MULTIPLY, digit), OP_EQUAL, own->word),
        name_of_row(arena, row));
    add_column_of_square(board, clue, symbol_in_column(root, place),
                         symbol_in_column(own->word, 0));
}

static void add_brought_down(Board *board, Symbol above, Symbol below, size_t row) {
    Arena *arena = board->arena;
    const Symbol *pair = arena_copy(arena, (Symbol[]){below, above}, 2 * sizeof *pair);
    if (pair && above != below)
        add_clue(
            board, CLUE_BROUGHT_DOWN,
            expr_pair(arena, expr_word(arena, pair, 1), OP_EQUAL, expr_word(arena, pair + 1, 1)),
            name_of_row(arena, row));
}

/* What is left is less than the divisor, or at most twice the root so far. */
static void add_limit_of_rest(Board *board, const Expr *rest, size_t shift, size_t row) {
    Arena *arena = board->arena;
    const Working *working = &board->puzzle->working;
    const Expr *limit = working->operand
                            ? working->operand
                            : expr_pair(arena, expr_count(arena, 2), OP_MULTIPLY,
                                        head_of(arena, working->multiplier, shift / 2));
    add_clue(board, CLUE_OF_ROWS,
             expr_pair(arena, rest, working->operand ? OP_LESS : OP_AT_MOST, limit),
             title_with_row(arena, "the remainder in", row));
}

/* `left` ends `left_shift` columns from the units, and the row is taken away from it. */
static void add_subtraction(Board *board, const Expr *left, size_t left_shift, size_t row) {
    Arena *arena = board->arena;
    const Working *working = &board->puzzle->working;
    const Row *taken = &working->rows[row], *rest = taken + 1;
    const Expr *difference = head_of(arena, rest->word, taken->shift - rest->shift);
    add_clue(board, CLUE_OF_ROWS,
             expr_pair(arena,
                       expr_pair(arena, head_of(arena, left, taken->shift - left_shift),
                                 OP_SUBTRACT, taken->word),
                       OP_EQUAL, difference),
             title_with_row(arena, "subtracting", row));
    for (size_t shift = rest->shift; shift < taken->shift; shift++)
        add_brought_down(board,
                         shift < left_shift ? symbol_or_zero(working->total, shift)
                                            : symbol_or_zero(left, shift - left_shift),
                         symbol_or_zero(rest->word, shift - rest->shift), row + 1);
    add_limit_of_rest(board, difference, taken->shift, row + 1);
    if (row + 2 == working->row_count && taken->shift)
        add_limit_of_rest(board, rest->word, 0, row + 1);
}

static void add_steps(Board *board) {
    const Working *working = &board->puzzle->working;
    size_t left_shift = working->rows[0].shift;
    const Expr *left = head_of(board->arena, working->total, left_shift);
    for (size_t row = 0; left && row < working->row_count; row += 2) {
        (working->operand ? add_product_row : add_root_row)(board, row);
        add_subtraction(board, left, left_shift, row);
        left = working->rows[row + 1].word;
        left_shift = working->rows[row + 1].shift;
    }
}

void add_clues_of_rows(Board *board) {
    const Working *working = &board->puzzle->working;
    if (working->layout != &multiplication_layout) {
        add_steps(board);
        return;
    }
    for (size_t row = 0; row < working->row_count; row++)
        add_product_row(board, row);
    add_total_of_rows(board, working);
}
