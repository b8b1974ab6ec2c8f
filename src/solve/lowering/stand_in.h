/* Whether a product of powers is a prime, a square or a cube does not change when its exponents
 * lose a multiple of 2 or 3. So a small number can stand in for a huge one. */
#ifndef CRYPTA_SOLVE_LOWERING_STAND_IN_H
#define CRYPTA_SOLVE_LOWERING_STAND_IN_H

#include "model/evaluate.h"

/* TRUTH_TOO_LARGE unless the condition is such a test of such a product. It leaves the arena as it
 * found it. */
Truth truth_by_stand_in(Memo *memo, const Filling *filling, const Expr *condition);

#endif
