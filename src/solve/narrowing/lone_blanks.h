/* Counting the ways to fill the lone blanks of sums, without trying each. */
#ifndef CRYPTA_SOLVE_NARROWING_LONE_BLANKS_H
#define CRYPTA_SOLVE_NARROWING_LONE_BLANKS_H

#include "solve/narrowing/state.h"

/* All other unknowns are set. The count is in the state's arena. */
Integer count_lone_fillings(State *state);

#endif
