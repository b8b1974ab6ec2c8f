#include "layout/products.h"

Expr *multiple_of_operand(Arena *arena, const Working *working, size_t place) {
    return expr_pair(arena, working->operand, OP_MULTIPLY,
                     slice(arena, working->multiplier, place, 1));
}

bool copy_rows(Arena *arena, Working *working, const DrawnRow *rows, size_t count) {
    working->rows = ARENA_NEW(arena, Row, count + 1);
    working->row_count = count;
    for (size_t i = 0; working->rows && i < count; i++)
        working->rows[i] = (Row){.word = rows[i].word};
    return working->rows != nullptr;
}

bool is_row_on_line(const Expr *expr) {
    return expr->kind == EXPR_WORD || expr->kind == EXPR_PADDED;
}

Row row_from_line(const Expr *expr) {
    if (expr->kind != EXPR_PADDED)
        return (Row){.word = (Expr *)expr};
    return (Row){expr->first, expr->length,
                 is_run_of(expr->symbols, expr->length, WRITTEN) ? nullptr : expr->symbols};
}

Expr *row_on_line(Arena *arena, const Row *row, bool is_padded) {
    if (!is_padded)
        return row->word;
    const Expr *filled = extended(arena, row->word, row->padding, row->shift);
    Expr *padded = filled ? expr_around(arena, EXPR_PADDED, row->word) : nullptr;
    if (padded) {
        padded->symbols = filled->symbols + row->word->length;
        padded->length = row->shift;
    }
    return padded;
}

bool has_padding(const Working *working) {
    for (size_t i = 0; i < working->row_count; i++)
        if (working->rows[i].padding)
            return true;
    return false;
}

static bool may_be_all_ones(const Puzzle *puzzle, const Expr *word) {
    Symbol letter = WRITTEN + 1;
    for (const Symbol *symbol = word->symbols; symbol < word->symbols + word->length; symbol++) {
        if (!may_be_equal(puzzle, *symbol, WRITTEN + 1) || !may_be_equal(puzzle, *symbol, letter))
            return false;
        letter = !is_written(*symbol) && is_distinct(puzzle, *symbol) ? *symbol : letter;
    }
    return true;
}

/* An operand of ones would make every row a run of its own digit. */
static bool may_multiply_by_ones(const Puzzle *puzzle, const Working *working,
                                 const Method *method) {
    for (const Row *row = working->rows; row < working->rows + working->row_count;
         row += method->step) {
        Symbol digit = symbol_in_column(working->multiplier, row->shift),
               last = symbol_in_column(row->word, 0);
        if (row->word->length != working->operand->length || !may_be_equal(puzzle, digit, last))
            return false;
    }
    return may_be_all_ones(puzzle, working->operand);
}

/* Some people write a row for a zero too. A row is taken as one only if it can be nothing else. */
static bool is_row_of_zeros(const Puzzle *puzzle, const Working *working, const Expr *word,
                            size_t place, bool may_be_ones) {
    const Expr *operand = working->operand;
    Symbol digit = symbol_in_column(working->multiplier, place);
    if (digit == WRITTEN || is_written_zero(word))
        return true;
    if (puzzle->rules.leading_zeros)
        return false;
    bool is_too_short = word->length == 1 &&
                        (operand ? operand->length > 1 : place + 1 < working->multiplier->length);
    return is_too_short || (operand && !may_be_ones && !is_written(digit) &&
                            is_run_of(word->symbols, word->length, digit));
}

static Expr *require_of_symbol(Puzzle *puzzle, const Symbol *symbol, Operator test) {
    Arena *arena = &puzzle->arena;
    return puzzle_require(puzzle, expr_word(arena, symbol, 1), test, expr_decimal(arena, "0", 1));
}

void require_products(Puzzle *puzzle, Working *working, const Method *method) {
    const Expr *multiplier = working->multiplier;
    const Row **rows = ARENA_ZEROED(&puzzle->arena, const Row *, multiplier->length);
    bool may_be_ones = working->operand && may_multiply_by_ones(puzzle, working, method);
    for (size_t i = 0; rows && i < working->row_count; i += method->step)
        rows[working->rows[i].shift / method->stride] = &working->rows[i];
    for (size_t place = 0; rows && place < multiplier->length; place++) {
        const Row *row = rows[place];
        bool is_zero = !row || is_row_of_zeros(puzzle, working, row->word, place, may_be_ones);
        Expr *digit =
            require_of_symbol(puzzle, &multiplier->symbols[multiplier->length - 1 - place],
                              is_zero ? OP_EQUAL : OP_GREATER);
        if (digit)
            digit->is_seen_in_rows = !row || !is_zero;
        if (!row)
            continue;
        row->word->may_start_with_zero = is_zero;
        puzzle_require(puzzle, method->product(&puzzle->arena, working, place), OP_EQUAL,
                       row->word);
        for (size_t i = 0; row->padding && i < row->shift; i++)
            if (row->padding[i] != WRITTEN && (!i || row->padding[i] != row->padding[i - 1]))
                require_of_symbol(puzzle, &row->padding[i], OP_EQUAL);
    }
}

Expr *work_out_product(const Filling *filling, const Working *working, const Method *method,
                       size_t place) {
    if (!symbol_digit(symbol_in_column(working->multiplier, place), filling->digits))
        return nullptr;
    const Expr *product = method->product(filling->arena, working, place);
    return product ? word_for(filling->arena, evaluate(filling, product).top, filling->base)
                   : nullptr;
}

Entry row_entry(Arena *arena, const Row *row, bool is_filled) {
    const Expr *filled = is_filled ? extended(arena, row->word, row->padding, row->shift) : nullptr;
    return filled ? word_entry(filled, 0) : word_entry(row->word, row->shift);
}
