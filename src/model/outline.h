/* What a puzzle's values can be while it is partly filled in: their bounds, their last digits, and
 * what those tell the functions that read digits. */
#ifndef CRYPTA_MODEL_OUTLINE_H
#define CRYPTA_MODEL_OUTLINE_H

#include "model/evaluate.h"

/* An unknown is known where its extremes agree. These leave the arena as they found it. */
Bounds bounds_within(Arena *arena, const Extremes *extremes, const Expr *expr);

static inline Truth truth_of_range(Interval truth) {
    return truth.high == 0 ? TRUTH_FALSE : truth.low == 1 ? TRUTH_TRUE : TRUTH_TOO_LARGE;
}

/* The digits of an expression, with room for LONGEST_SPELLING. Fails if it is never a whole number
 * from 0 up. */
bool spell_within(Arena *arena, const Extremes *extremes, const Expr *expr, Spelling *spelling);

#endif
