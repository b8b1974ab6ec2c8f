/* What a filled-in puzzle comes to, exactly. This defines the language; the search only prunes. */
#ifndef CRYPTA_MODEL_EVALUATE_H
#define CRYPTA_MODEL_EVALUATE_H

#include "model/memo.h"
#include "model/puzzle.h"

typedef struct {
    Arena *arena; /* for large values */
    unsigned base;
    const uint8_t *digits; /* one for each unknown */
} Filling;

typedef struct {
    unsigned base;
    uint8_t *digits[2]; /* the least, then the most */
} Extremes;

typedef enum { TRUTH_FALSE, TRUTH_TRUE, TRUTH_TOO_LARGE } Truth;

Integer evaluate_word(const Filling *filling, const Expr *word);

/* It is exact below EXACT_LIMIT. */
Interval word_range(const Expr *word, const Extremes *extremes);

/* The same, widened by any rounding. */
Bounds word_bounds(const Expr *word, const Extremes *extremes);

/* The memo may be null. */
Value evaluate_with(Memo *memo, const Filling *filling, const Expr *expr);
Value evaluate(const Filling *filling, const Expr *expr);

static inline Truth truth_of_value(Value test) {
    return test.kind != VALUE_EXACT ? TRUTH_TOO_LARGE : test.top.value ? TRUTH_TRUE : TRUTH_FALSE;
}

/* One false condition decides, even if another is too large. */
static inline Truth truth_of_both(Truth a, Truth b) {
    return a == TRUTH_TRUE || b == TRUTH_FALSE ? b : a;
}

/* These leave the arena as they found it. */
Truth condition_truth_with(Memo *memo, const Filling *filling, const Expr *condition);
Truth condition_truth(const Filling *filling, const Expr *condition);

/* Keeps the digits of `unknown` for which a condition on it alone holds. If some value is too
 * large, it returns false and keeps them all. `trial` has the digits of the other unknowns. */
bool filter_digits(Arena *arena, unsigned base, uint8_t *trial, const Expr *condition,
                   size_t unknown, DigitSet *digits);

bool fail_value_too_large(crypta_error *error);

#endif
