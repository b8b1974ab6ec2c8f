/* The rule that no blank has the digit of a letter, as conditions. */
#ifndef CRYPTA_SOLVE_LOWERING_UNLIKE_H
#define CRYPTA_SOLVE_LOWERING_UNLIKE_H

#include "solve/lowering/system.h"

/* For a system with `kept_apart`. `arena->failed` tells of failure. */
void require_blanks_unlike(System *system, Arena *arena);

#endif
