/* Logic, ranges and functions of digits, put in the plain terms that the engines are best at. */
#ifndef CRYPTA_SOLVE_LOWERING_REWRITE_H
#define CRYPTA_SOLVE_LOWERING_REWRITE_H

#include "solve/lowering/system.h"

/* Replaces the system's conditions, and may narrow its domains and make unknowns distinct. No
 * solution changes. `arena->failed` tells of failure. */
void rewrite_phrases(System *system, Arena *arena);

#endif
