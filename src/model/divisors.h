/* Multiplying out the divisor of a whole side of an equation. */
#ifndef CRYPTA_MODEL_DIVISORS_H
#define CRYPTA_MODEL_DIVISORS_H

#include "model/expr.h"

/* `A = C * B` for `A / B = C`, which implies it. Otherwise, or if memory ran out, the condition. */
const Expr *clear_divisors(Arena *arena, const Expr *condition);

#endif
