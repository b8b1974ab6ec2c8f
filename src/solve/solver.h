/* The solver's memory, and the one way in which its clients inside the library search. */
#ifndef CRYPTA_SOLVE_SOLVER_H
#define CRYPTA_SOLVE_SOLVER_H

#include "solve/searching/engines.h"
#include "solve/values.h"

typedef struct crypta_solver Solver;
struct crypta_solver {
    Searcher searcher;
    Tuning tuning;
    Deadline deadline; /* of the public call in hand; calls within it can only tighten it */
    Arena arena;       /* for the system and the plan */
    Arena results;     /* for what outlives one search */
    Buffer held;       /* solutions that wait to be sorted */
    Buffer text;
    Buffer best; /* the text of the goal's value */
    ValueTable values;
    System system;
    Plan plan;
};

/* For tasks and arenas: null if there is none. */
static inline const Deadline *deadline_of(const Solver *solver) {
    return solver->deadline.is_set ? &solver->deadline : nullptr;
}

bool check_timeout(double timeout, crypta_error *error);

/* Sets the error for an arena that has failed, by whether the time is up. */
bool fail_exhausted(const Solver *solver, crypta_error *error);

/* Plans and runs `task`, whose plan it sets, on the puzzle with one more condition, or null. */
bool solver_search(Solver *solver, const Puzzle *puzzle, const Expr *extra, Task *task,
                   const crypta_runner *runner, Rendering *rendering, Tally *tally,
                   crypta_error *error);

/* An empty system for the caller to fill; null if memory ran out. */
System *solver_start_system(Solver *solver, const crypta_rules *rules, size_t capacity);

/* Whether that system has exactly one solution. It adds to `nodes`, and sets the error if memory
 * runs out. */
bool solver_is_unique(Solver *solver, uint64_t *nodes, crypta_error *error);

#endif
