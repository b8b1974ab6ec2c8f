/* The steps of a search that narrows digit sets after each choice. */
#ifndef CRYPTA_SOLVE_NARROWING_NARROW_H
#define CRYPTA_SOLVE_NARROWING_NARROW_H

#include "model/evaluate.h"
#include "solve/narrowing/state.h"

enum { NO_UNKNOWN = UINT16_MAX };

/* These run the rules until none is waiting. They return false if there is no solution, or memory
 * ran out. `prefix` may be null; otherwise it has a digit or ANY_DIGIT for each unknown. */
bool narrow_from_start(State *state, const uint8_t *prefix);
bool narrow_to_digit(State *state, Symbol unknown, unsigned digit);

/* The one to try next, or NO_UNKNOWN if all are set that are searched. */
Symbol choose_unknown(State *state);

/* Then this fills in the state's digits, and says whether they are a solution, but for any lone
 * blanks that are still open. */
Truth complete_filling(State *state);

#endif
