#include "layout/words.h"

Expr *slice(Arena *arena, const Expr *word, size_t shift, size_t length) {
    return word ? expr_word(arena, word->symbols + word->length - shift - length, length) : nullptr;
}

Expr *extended(Arena *arena, const Expr *word, const Symbol *more, size_t count) {
    Symbol *symbols = word ? ARENA_NEW(arena, Symbol, word->length + count) : nullptr;
    if (!symbols)
        return nullptr;
    for (size_t i = 0; i < word->length; i++)
        symbols[i] = word->symbols[i];
    for (size_t i = 0; i < count; i++)
        symbols[word->length + i] = more ? more[i] : WRITTEN;
    return expr_word(arena, symbols, word->length + count);
}

Expr *word_for(Arena *arena, Integer value, unsigned base) {
    size_t length;
    const uint8_t *digits = integer_to_digits(arena, value, base, &length);
    Symbol *symbols = ARENA_NEW(arena, Symbol, length);
    if (!digits || !symbols)
        return nullptr;
    for (size_t i = 0; i < length; i++)
        symbols[i] = (Symbol)(WRITTEN + digits[length - 1 - i]);
    Expr *word = expr_word(arena, symbols, length);
    return value.value < 0 ? expr_unary(arena, OP_NEGATE, word) : word;
}

bool is_run_of(const Symbol *symbols, size_t length, Symbol symbol) {
    while (length && symbols[length - 1] == symbol)
        length--;
    return !length;
}

bool may_be_equal(const Puzzle *puzzle, Symbol a, Symbol b) {
    if (a == b || is_written(a) != is_written(b))
        return true;
    return !is_written(a) && !(is_distinct(puzzle, a) && is_distinct(puzzle, b));
}

bool is_pair_of_words(const Expr *expr, Operator join) {
    return is_pair(expr, join) && expr->first->kind == EXPR_WORD &&
           expr->first->next->kind == EXPR_WORD;
}

void put_in_brackets(Arena *arena, Expr *sum) {
    Expr *inner = expr_around(arena, EXPR_SUM, sum->first);
    if (inner)
        *sum = (Expr){.kind = EXPR_GROUP, .join = sum->join, .first = inner, .next = sum->next};
}

void add_operand(Arena *arena, Operands *operands, Operator join, const Expr *operand) {
    Expr *copy = operand ? arena_copy(arena, operand, sizeof *operand) : nullptr;
    if (!copy)
        return;
    copy->join = (uint8_t)(operands->last ? join : OP_NONE);
    copy->next = nullptr;
    *(operands->last ? &operands->last->next : &operands->first) = copy;
    operands->last = copy;
}

Expr *join_operands(Arena *arena, const Operands *operands, ExprKind kind) {
    return operands->first == operands->last ? operands->first
                                             : expr_around(arena, kind, operands->first);
}
