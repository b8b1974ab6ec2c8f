/* What each kind of rule can tell. Each returns false if it cannot hold. */
#ifndef CRYPTA_SOLVE_NARROWING_RULES_H
#define CRYPTA_SOLVE_NARROWING_RULES_H

#include "solve/narrowing/state.h"

/* It is exact once the column's unknowns and its carry in are set. */
bool narrow_by_column(State *state, const LocalRule *rule);

/* It sees only a few digits below its column, so `complete_multiple` has the last word. */
bool narrow_by_multiple(State *state, const LocalRule *rule);

/* With the other unknowns in the state's digits, this works out the product's computed blanks. */
bool complete_multiple(State *state, const Columnwise *multiple);

#endif
