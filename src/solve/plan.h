/* Everything that a search needs and does not change. Threads share one. */
#ifndef CRYPTA_SOLVE_PLAN_H
#define CRYPTA_SOLVE_PLAN_H

#include "solve/levels.h"
#include "solve/schedule.h"

typedef struct {
    const System *system;
    bool impossible;
    size_t count; /* of the unknowns that are searched */
    double estimate;

    /* When counting, a leaf stands for many solutions. How many may depend on whether it has
     * left the digit 0 free, which is the index here. */
    Integer leaf_worth[2];

    Schedule schedule;
    uint8_t unknowns[MAX_UNKNOWNS + 2]; /* by level */
    Levels levels;
} Plan;

/* With `counting`, solutions that follow from others by symmetry are not searched for.
 * It may rewrite the lead equation. Returns false if memory ran out. */
bool plan_build(Plan *plan, System *system, bool counting, Arena *arena);

#endif
