/* The lead equation, worked out level by level for the kernels. */
#ifndef CRYPTA_SOLVE_PLANNING_LEVELS_H
#define CRYPTA_SOLVE_PLANNING_LEVELS_H

#include "solve/planning/level.h"
#include "solve/planning/order.h"

/* Level 0 is the root and level count + 1 the leaves: each has just the digit 0, and stands for
 * no unknown. */
typedef struct {
    size_t first_narrow; /* blocks from this level on fit 32-bit lanes */
    Level *at;
} Levels;

/* Returns false if the equation has no solution, by its range or its last columns. */
bool levels_build(Levels *levels, const System *system, const Order *order);

/* The same, but a residual leaves out the columns that are done, and so fits a lane sooner. */
bool levels_build_dropping(Levels *levels, const System *system, const Order *order);

#endif
