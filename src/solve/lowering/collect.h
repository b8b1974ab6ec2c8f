/* Multiplying out a polynomial and collecting like terms. A long sum of products has few of them.
 */
#ifndef CRYPTA_SOLVE_LOWERING_COLLECT_H
#define CRYPTA_SOLVE_LOWERING_COLLECT_H

#include "solve/lowering/system.h"

/* An equal constraint on the same unknowns with a much shorter program; or else the one given. */
const Constraint *collect_terms(const Constraint *constraint, const System *system, Arena *arena);

#endif
