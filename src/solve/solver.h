/* The solver's memory, and the one way in which its clients inside the library search. */
#ifndef CRYPTA_SOLVE_SOLVER_H
#define CRYPTA_SOLVE_SOLVER_H

#include "solve/searching/engines.h"
#include "solve/values.h"

typedef struct crypta_solver Solver;
struct crypta_solver {
    Searcher searcher;
    Tuning tuning;
    Arena arena;   /* for the system and the plan */
    Arena results; /* for what outlives one search */
    Buffer held;   /* solutions that wait to be sorted */
    Buffer text;
    ValueTable values;
    System system;
    Plan plan;
};

/* Plans and runs `task`, whose plan it sets, on the puzzle with one more condition, or NULL. */
bool solver_search(Solver *solver, const Puzzle *puzzle, const Expr *extra, Task *task,
                   const crypta_runner *runner, Rendering *rendering, Tally *tally,
                   crypta_error *error);

/* An empty system for the caller to fill; NULL if memory ran out. */
System *solver_start_system(Solver *solver, const crypta_rules *rules, size_t capacity);

/* Whether that system has exactly one solution. It adds to `nodes`, and sets the error if memory
 * runs out. */
bool solver_is_unique(Solver *solver, uint64_t *nodes, crypta_error *error);

#endif
