/* What the plan tells the kernels about one unknown. */
#ifndef CRYPTA_SOLVE_PLANNING_LEVEL_H
#define CRYPTA_SOLVE_PLANNING_LEVEL_H

#include "model/expr.h"

enum {
    NARROW_BASE = 31, /* up to this base, a set of digits is positive in a 32-bit lane */
    PACKED_BASE = 16  /* and up to this one, two sets share the lane */
};

/* The lead equation is turned, level by level, so that a node's residual r is never negative and
 * digit d is possible when 0 <= r - weight * d <= span. */
typedef struct {
    uint64_t weight;
    uint64_t span;
    uint64_t flip, offset; /* a child's residual is ((r - weight * d) ^ flip) + offset */
    DigitSet domain;
    DigitSet takes;     /* every bit if its digit is closed to later letters; otherwise none */
    DigitSet unordered; /* no bit if its digit must exceed the one before; otherwise every bit */

    /* The column test: r is a multiple of `stride`, and r - weight * d must be one of
     * stride * period. So d is (r / stride * inverse) modulo period, plus one of `multiples`. */
    DigitSet multiples;
    uint32_t stride, period, inverse;

    /* With `drops_column`, r - weight * d is divided by the period on its way to the child. That is
     * exact, so it takes a shift and a product with the inverse of the period's odd part. */
    bool drops_column;
    uint8_t drop_shift;
    uint64_t drop_inverse;

    /* Fixed-point forms of the two divisions; 0 where 32 bits are too few. */
    uint32_t reciprocal, shift;
    uint32_t fraction, rounding;
} Level;

#endif
