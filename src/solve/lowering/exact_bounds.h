/* Interval arithmetic in big numbers, for values whose middle columns, or whose size, doubles
 * cannot see. */
#ifndef CRYPTA_SOLVE_LOWERING_EXACT_BOUNDS_H
#define CRYPTA_SOLVE_LOWERING_EXACT_BOUNDS_H

#include "solve/lowering/constraint.h"

/* Whether an equation or inequality can still hold, with each unknown in its range of digits.
 * Leaves the arena as it found it. */
bool exact_bounds_allow(const Constraint *constraint, const uint8_t *least, const uint8_t *most,
                        Arena *arena);

/* Whether an equation can hold for one filling. Forms give the values of long words much sooner
 * than their digits do. Leaves the arena as it found it. */
bool exact_value_allows(const Constraint *constraint, const uint8_t *digits, Arena *arena);

#endif
