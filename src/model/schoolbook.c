#include "model/schoolbook.h"

/* The `length` symbols of a word that end `shift` columns from its units. */
static Expr *slice(Arena *arena, const Expr *word, size_t shift, size_t length) {
    return expr_word(arena, word->symbols + word->length - shift - length, length);
}

/* `word` with `count` more symbols after it: those at `more`, or else zeros. */
static Expr *extended(Arena *arena, const Expr *word, const Symbol *more, size_t count) {
    Symbol *symbols = word ? ARENA_NEW(arena, Symbol, word->length + count) : NULL;
    if (!symbols)
        return NULL;
    for (size_t i = 0; i < word->length; i++)
        symbols[i] = word->symbols[i];
    for (size_t i = 0; i < count; i++)
        symbols[word->length + i] = more ? more[i] : WRITTEN;
    return expr_word(arena, symbols, word->length + count);
}

/* Each row is the operand times a digit of the multiplier; exactly the zeros have no row. */
static void require_products(Puzzle *puzzle, const Working *working) {
    Arena *arena = &puzzle->arena;
    const Expr *zero = expr_decimal(arena, "0", 1);
    const Expr **products = ARENA_ZEROED(arena, const Expr *, working->multiplier->length);
    if (!products)
        return;
    size_t step = working->method == METHOD_DIVISION ? 2 : 1;
    for (size_t i = 0; i < working->row_count; i += step)
        products[working->rows[i].shift] = working->rows[i].word;
    for (size_t shift = 0; shift < working->multiplier->length; shift++) {
        const Expr *digit = slice(arena, working->multiplier, shift, 1);
        puzzle_require(puzzle, digit, products[shift] ? OP_GREATER : OP_EQUAL, zero);
        if (products[shift])
            puzzle_require(puzzle, expr_pair(arena, working->operand, OP_MULTIPLY, digit), OP_EQUAL,
                           products[shift]);
    }
}

static void require_subtractions(Puzzle *puzzle, const Working *working) {
    Arena *arena = &puzzle->arena;
    const Expr *dividend = working->total;
    size_t first_shift = working->rows[0].shift;
    const Expr *left = slice(arena, dividend, first_shift, dividend->length - first_shift);
    for (size_t i = 0; i + 1 < working->row_count; i += 2) {
        const Row *taken = &working->rows[i], *rest = taken + 1;
        size_t brought = taken->shift - rest->shift;
        const Symbol *down = dividend->symbols + dividend->length - taken->shift;
        puzzle_require(puzzle, expr_pair(arena, left, OP_SUBTRACT, taken->word), OP_LESS,
                       working->operand);
        puzzle_require(puzzle,
                       expr_pair(arena, extended(arena, left, down, brought), OP_SUBTRACT,
                                 extended(arena, taken->word, NULL, brought)),
                       OP_EQUAL, rest->word);
        left = rest->word;
    }
    if (working->rows[working->row_count - 2].shift)
        puzzle_require(puzzle, left, OP_LESS, working->operand);
}

/* No condition is implied by the others, which would mislead the planner's estimates. */
void puzzle_require_working(Puzzle *puzzle, const Working *working) {
    Arena *arena = &puzzle->arena;
    require_products(puzzle, working);
    if (working->method == METHOD_DIVISION)
        require_subtractions(puzzle, working);
    else
        puzzle_require(puzzle, expr_pair(arena, working->operand, OP_MULTIPLY, working->multiplier),
                       OP_EQUAL, working->total);
}

const Condition *sum_of_rows(Arena *arena, const Working *working) {
    Expr *first = NULL;
    for (size_t i = working->row_count; i--;) {
        Expr *row = extended(arena, working->rows[i].word, NULL, working->rows[i].shift);
        if (!row)
            return NULL;
        row->join = i ? OP_ADD : OP_NONE;
        row->next = first;
        first = row;
    }
    Condition sum = {OP_EQUAL, expr_around(arena, EXPR_SUM, first), working->total, NULL};
    return arena_copy(arena, &sum, sizeof sum);
}

Expr *working_statement(Arena *arena, const Working *working) {
    const Expr *last = working->rows[working->row_count - 1].word;
    if (working->method == METHOD_DIVISION && last->length == 1 && last->symbols[0] == WRITTEN)
        return expr_pair(arena, expr_pair(arena, working->total, OP_DIVIDE, working->operand),
                         OP_EQUAL, working->multiplier);
    Expr *left = expr_pair(arena, working->operand, OP_MULTIPLY, working->multiplier);
    if (working->method == METHOD_DIVISION)
        left = expr_pair(arena, left, OP_ADD, last);
    return expr_pair(arena, left, OP_EQUAL, working->total);
}

/* How many operands there are, if all are words tied by `join`; otherwise 0. */
static size_t count_words(const Expr *expr, Operator join) {
    size_t count = 0;
    for (const Expr *word = expr->first; word; word = word->next, count++)
        if (word->kind != EXPR_WORD || (count && word->join != join))
            return 0;
    return count;
}

bool recognize_long_multiplication(Arena *arena, const Expr *statement, Working *working) {
    const Expr *product = statement->first, *sum = product->next, *total = sum ? sum->next : NULL;
    if (!total || total->next || total->kind != EXPR_WORD || sum->join != OP_EQUAL ||
        total->join != OP_EQUAL || count_words(product, OP_MULTIPLY) != 2)
        return false;
    const Expr *operand = product->first, *multiplier = operand->next;
    if (sum->kind != EXPR_SUM || count_words(sum, OP_ADD) != multiplier->length)
        return false;
    Row *rows = ARENA_NEW(arena, Row, multiplier->length);
    uint32_t count = 0;
    for (const Expr *word = sum->first; word; word = word->next, count++) {
        if (!rows || word->length < operand->length || word->length > operand->length + 1)
            return false;
        rows[count] = (Row){word, count};
    }
    *working = (Working){METHOD_MULTIPLICATION, operand, multiplier, total, rows, count};
    return true;
}
