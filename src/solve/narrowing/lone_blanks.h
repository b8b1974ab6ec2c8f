/* Counting the ways to fill the lone blanks of sums, without trying each. */
#ifndef CRYPTA_SOLVE_NARROWING_LONE_BLANKS_H
#define CRYPTA_SOLVE_NARROWING_LONE_BLANKS_H

#include "solve/narrowing/state.h"

size_t count_open_lone_blanks(const State *state);

/* All other unknowns are set. The count is in the state's arena. */
Integer count_lone_fillings(State *state);

#endif
