/* A beam search for the order of unknowns with the fewest estimated nodes. */
#ifndef CRYPTA_SOLVE_PLANNING_BEAM_H
#define CRYPTA_SOLVE_PLANNING_BEAM_H

#include "solve/lowering/system.h"

/* Rearranges `unknowns`, which holds all that the constraints have, if some order beats the
 * estimate. Returns false if memory ran out. */
bool beam_search(Symbol *unknowns, size_t count, double *estimate, const System *system,
                 const Constraint *constraints, Arena *arena);

#endif
