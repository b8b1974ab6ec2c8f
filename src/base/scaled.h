/* Bounds that reach far past a double's range. A result holds every value that the operation can
 * give. */
#ifndef CRYPTA_BASE_SCALED_H
#define CRYPTA_BASE_SCALED_H

#include "base/interval.h"

/* The value lies in the range times 2^shift; or, with `is_log`, is 2 to that power. The flags of
 * the bounds always describe the value itself. */
typedef struct {
    Bounds bounds;
    double shift; /* whole; 0 unless the size is extreme */
    bool is_log;
} Scaled;

static inline bool is_unscaled(const Scaled *a) {
    return a->shift == 0 && !a->is_log;
}

static inline bool is_positive(const Scaled *a) {
    return a->is_log || a->bounds.range.low > 0;
}

/* Whether it is one known whole number that a double holds exactly. */
static inline bool is_small_whole(const Scaled *a) {
    return a->bounds.range.low == a->bounds.range.high && a->bounds.whole && !a->bounds.partial &&
           is_unscaled(a) && absolute(a->bounds.range.low) < EXACT_LIMIT;
}

Scaled scaled_of(Bounds bounds);

/* What plain bounds can say of it. */
Bounds flattened(const Scaled *a);

/* These match the operations in interval.h, for ranges that are not empty. Each changes `a` into
 * the result, or returns false and leaves it if plain bounds do as well. */
typedef bool ScaledOperation(Scaled *a, const Scaled *b);

ScaledOperation scaled_add, scaled_subtract, scaled_multiply, scaled_divide, scaled_floor_divide,
    scaled_modulo, scaled_power, scaled_factorial, scaled_root, scaled_abs;

/* Multiplies plain bounds from 0 up by base^exponent, where the exponent is under 2^20. */
void scale_by_power(Scaled *a, unsigned base, size_t exponent);

/* Changes the two into plain bounds that stand in the same order as their values. */
void scale_alike(Scaled *a, Scaled *b);

#endif
