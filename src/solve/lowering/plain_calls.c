#include "solve/lowering/plain_calls.h"

#include "model/evaluate.h"

#include <assert.h>

static DigitSet digits_of(Symbol symbol, const DigitSet *domains) {
    return is_written(symbol) ? only_digit(symbol - WRITTEN) : domains[symbol];
}

PlainWord plain_word(const Speller *speller, const Expr *operand) {
    const DigitSet *domains = speller->domains;
    unsigned base = speller->base;
    const Expr *word = ungrouped(operand);
    if (word->first || base_of(word, base) != base ||
        digits_of(word->symbols[0], domains) & ~digits_below(base))
        return (PlainWord){};
    PlainWord plain = {word->symbols, word->length, false};
    for (; plain.length > 1 && digits_of(*plain.symbols, domains) == 1; plain.length--)
        plain.symbols++;
    plain.may_be_shorter = plain.length > 1 && digits_of(*plain.symbols, domains) & 1;
    return plain;
}

static Expr *sum_of_digits(Arena *arena, PlainWord word) {
    Expr *first = nullptr;
    for (size_t i = word.length; i--;)
        first =
            expr_copy(arena, expr_word(arena, word.symbols + i, 1), i ? OP_ADD : OP_NONE, first);
    return word.length > 1 ? expr_around(arena, EXPR_GROUP, expr_around(arena, EXPR_SUM, first))
                           : first;
}

static Expr *reversed(Arena *arena, PlainWord word) {
    Symbol *symbols = ARENA_NEW(arena, Symbol, word.length);
    for (size_t i = 0; symbols && i < word.length; i++)
        symbols[i] = word.symbols[word.length - 1 - i];
    return symbols ? expr_word(arena, symbols, word.length) : nullptr;
}

static Expr *ends_alike(Arena *arena, PlainWord word) {
    Expr *first = nullptr;
    for (size_t i = word.length > 1 ? word.length / 2 : 1; i--;) {
        const Expr *mirrored = expr_word(arena, word.symbols + word.length - 1 - i, 1);
        first = expr_copy(
            arena, expr_pair(arena, expr_word(arena, word.symbols + i, 1), OP_EQUAL, mirrored),
            i ? OP_AND : OP_NONE, first);
    }
    return expr_around(arena, word.length > 3 ? EXPR_ALL : EXPR_GROUP, first);
}

PlainWord joined_word(const Speller *speller, const Expr *call) {
    size_t length = 0;
    for (const Expr *operand = call->first; operand; operand = operand->next) {
        PlainWord word = plain_word(speller, operand);
        length += word.length;
        if (!word.symbols || word.may_be_shorter || length > CRYPTA_MAX_WORD_LENGTH)
            return (PlainWord){};
    }
    Symbol *symbols = ARENA_NEW(speller->arena, Symbol, length), *end = symbols;
    for (const Expr *operand = call->first; symbols && operand; operand = operand->next) {
        PlainWord word = plain_word(speller, operand);
        for (size_t i = 0; i < word.length; i++)
            *end++ = word.symbols[i];
    }
    return (PlainWord){symbols, length, false};
}

/* The digits of a word are in plain sight, so what reads them is linear. */
static const Expr *without_call(const Speller *speller, const Expr *call) {
    Arena *arena = speller->arena;
    PlainWord word =
        call->op == OP_CONCAT ? joined_word(speller, call) : plain_word(speller, call->first);
    if (!word.symbols || (word.may_be_shorter && call->op != OP_DIGIT_SUM))
        return call;
    switch (call->op) {
    case OP_DIGIT_SUM:
        return sum_of_digits(arena, word);
    case OP_LENGTH:
        return expr_count(speller->arena, word.length);
    case OP_REVERSE:
        return reversed(arena, word);
    case OP_CONCAT:
        return expr_word(arena, word.symbols, word.length);
    case OP_PALINDROME:
        return ends_alike(arena, word);
    default:
        return call;
    }
}

static bool is_polynomial_of_words(const Expr *expr) {
    bool is_so = !expr->op || expr->op == OP_NEGATE;
    for (const Expr *operand = expr->first; operand && is_so; operand = operand->next)
        is_so = (!operand->join || is_polynomial(operand->join)) && is_polynomial_of_words(operand);
    return is_so;
}

/* The least number with that many digits, or with more. */
static Expr *least_of_length(const Speller *speller, size_t length) {
    return length > 1 ? expr_pair(speller->arena, expr_count(speller->arena, speller->base),
                                  OP_POWER, expr_count(speller->arena, length - 1))
                      : expr_count(speller->arena, 0);
}

/* To compare a length with a small number is to bound the value. */
static const Expr *without_length(const Speller *speller, const Expr *comparison) {
    Arena *arena = speller->arena;
    const Expr *call = side_of(comparison, 0), *limit = side_of(comparison, 1);
    assert(limit);
    Operator test = limit->join;
    if (call->op != OP_LENGTH || test == OP_UNEQUAL || limit->first || limit->length > 2 ||
        !is_written(limit->symbols[0]) || !is_written(symbol_in_column(limit, 0)) ||
        !is_polynomial_of_words(call->first))
        return comparison;
    size_t length = (size_t)evaluate_word(&(Filling){.base = speller->base}, limit).value;
    size_t least = has_trait(test, IF_LESS) ? 0 : length + !has_trait(test, IF_EQUAL);
    const Expr *low = expr_pair(arena, call->first, OP_AT_LEAST, least_of_length(speller, least));
    const Expr *past = least_of_length(speller, length + has_trait(test, IF_EQUAL));
    return has_trait(test, IF_GREATER)
               ? low
               : expr_pair(arena, low, OP_AND, expr_pair(arena, call->first, OP_LESS, past));
}

const Expr *without_plain_calls(const Speller *speller, const Expr *expr) {
    enum { EFFORT_OF_A_NODE = 32 };
    Arena *arena = speller->arena;
    if (!arena_spend(arena, EFFORT_OF_A_NODE + expr->length))
        return nullptr;
    if (!expr->first)
        return expr;
    Expr *copy = expr_copy(arena, expr, OP_NONE, nullptr), **link = copy ? &copy->first : nullptr;
    bool has_changed = false;
    for (const Expr *operand = expr->first; link && operand; operand = operand->next) {
        const Expr *simple = without_plain_calls(speller, operand);
        has_changed |= simple != operand;
        *link = expr_copy(arena, simple, operand->join, nullptr);
        link = *link ? &(*link)->next : nullptr;
    }
    if (!link)
        return nullptr;
    expr = has_changed ? copy : expr;
    if (is_comparison(expr))
        return without_length(speller, expr);
    return has_trait(expr->op, READS_DIGITS) ? without_call(speller, expr) : expr;
}
