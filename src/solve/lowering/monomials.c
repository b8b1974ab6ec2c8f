#include "solve/lowering/monomials.h"

#include "layout/words.h"
#include "model/evaluate.h"

/* Together these keep the total of a column far within 64 bits. */
enum { MOST_DIGIT_PRODUCTS = 1 << 21, LARGEST_TIMES = 1 << 20 };

enum { LONGEST_NUMBER = 1000 }; /* a longer one takes long to put into another base */

static const Symbol digit_one = WRITTEN + 1;
static const Expr one = {.kind = EXPR_WORD, .length = 1, .symbols = &digit_one};

typedef struct {
    Arena *arena;
    unsigned base;
    uint64_t *size; /* in products of digits, of all that has been made */
    Monomial *first;
} Sum;

static bool add_monomial(Sum *sum, int64_t times, const Expr *a, const Expr *b) {
    if (!a || magnitude_of(times) > LARGEST_TIMES ||
        (*sum->size += (uint64_t)a->length * b->length) > MOST_DIGIT_PRODUCTS)
        return false;
    Monomial monomial = {times, {a, b}, sum->first};
    return (sum->first = arena_copy(sum->arena, &monomial, sizeof monomial)) != nullptr;
}

static bool add_product(Sum *sum, const Monomial *a, const Monomial *b, int sign) {
    const Expr *all[] = {a->words[0], a->words[1], b->words[0], b->words[1]};
    const Expr *words[COUNT_OF(all)] = {&one, &one};
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(all); i++)
        if (all[i] != &one)
            words[count++] = all[i];
    return count <= 2 && add_monomial(sum, a->times * b->times * sign, words[0], words[1]);
}

/* A short constant becomes the coefficient, so that 2 * A * B has only two words. */
static bool add_word(Sum *sum, const Expr *word, int sign) {
    enum { LONGEST_COEFFICIENT = 2 };
    Filling filling = {.arena = sum->arena, .base = sum->base};
    if (word->kind == EXPR_BASED)
        return false;
    if (word->length <= LONGEST_COEFFICIENT && is_written(word->symbols[0]) &&
        is_written(word->symbols[word->length - 1]))
        return add_monomial(sum, evaluate_word(&filling, word).value * sign, &one, &one);
    if (word->kind == EXPR_NUMBER && sum->base != 10)
        word = word->length > LONGEST_NUMBER
                   ? nullptr
                   : word_for(sum->arena, evaluate_word(&filling, word), sum->base);
    return add_monomial(sum, sign, word, &one);
}

static bool add(void *context, const Expr *expr, int sign);

static Monomial *monomials_of(const Sum *outer, const Expr *expr) {
    Sum sum = {outer->arena, outer->base, outer->size, nullptr};
    return each_addend(expr, 1, add, &sum) ? sum.first : nullptr;
}

static bool add_products(Sum *sum, const Monomial *left, const Monomial *right, int sign) {
    for (const Monomial *a = left; a; a = a->next)
        for (const Monomial *b = right; b; b = b->next)
            if (!add_product(sum, a, b, sign))
                return false;
    return left && right;
}

static bool is_square(const Sum *sum, const Expr *expr) {
    const Monomial *exponent =
        is_pair(expr, OP_POWER) ? monomials_of(sum, expr->first->next) : nullptr;
    return exponent && !exponent->next && exponent->words[0] == &one && exponent->times == 2;
}

static bool add(void *context, const Expr *expr, int sign) {
    Sum *sum = context;
    if (!expr->first)
        return add_word(sum, expr, sign);
    if (expr->kind != EXPR_PRODUCT && !is_square(sum, expr))
        return false;
    const Monomial *product = monomials_of(sum, expr->first);
    if (expr->kind == EXPR_POWER)
        return add_products(sum, product, product, sign);
    for (const Expr *factor = expr->first->next;; factor = factor->next) {
        Sum partial = {sum->arena, sum->base, sum->size, nullptr};
        if (factor->join != OP_MULTIPLY)
            return false;
        if (!factor->next)
            return add_products(sum, product, monomials_of(sum, factor), sign);
        if (!add_products(&partial, product, monomials_of(sum, factor), 1))
            return false;
        product = partial.first;
    }
}

Monomial *multiply_out(const Expr *left, const Expr *right, unsigned base, uint64_t *size,
                       Arena *arena) {
    Sum sum = {.arena = arena, .base = base};
    sum.size = size;
    return each_addend(left, 1, add, &sum) && each_addend(right, -1, add, &sum) ? sum.first
                                                                                : nullptr;
}
