/* Everything that a search needs and does not change. Threads share one. */
#ifndef CRYPTA_SOLVE_PLANNING_PLAN_H
#define CRYPTA_SOLVE_PLANNING_PLAN_H

#include "solve/lattice/lattice.h"
#include "solve/narrowing/network.h"
#include "solve/planning/levels.h"
#include "solve/planning/schedule.h"
#include "solve/planning/tuning.h"

typedef enum {
    ENGINE_BACKTRACKING,
    ENGINE_MERGING,
    ENGINE_LATTICE,
    ENGINE_NARROWING,
    ENGINE_COUNT
} EngineId;

typedef struct {
    const System *system;
    bool impossible; /* then it has no levels and no schedule */
    EngineId engine;
    size_t count; /* of the levels that have an unknown; for another engine, the deepest cut into
                     parts */
    double estimate;

    /* When counting, a leaf stands for many solutions. How many may depend on whether it has
     * left the digit 0 free, which is the index here. */
    Integer leaf_worth[2];

    PassSet passes_used;

    /* What the engines run on. Merging has the levels of backtracking. */
    const Lattice *lattice;
    const Network *network;
    Schedule schedule;
    const Symbol *unknowns; /* by level, from 1 */
    Levels levels;
} Plan;

/* With `is_counting`, solutions that follow from others by symmetry are not searched for.
 * `limit` is as in a task. It lowers the system, and may rewrite the lead equation. Returns false
 * if memory ran out. */
bool plan_build(Plan *plan, System *system, bool is_counting, uint64_t limit, Tuning tuning,
                Arena *arena, Arena *scratch);

#endif
