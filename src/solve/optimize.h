/* Finding the best value of a goal. */
#ifndef CRYPTA_SOLVE_OPTIMIZE_H
#define CRYPTA_SOLVE_OPTIMIZE_H

#include "solve/solver.h"

typedef struct {
    bool found;
    bool timed_out;
    uint64_t nodes;
    uint8_t *digits; /* a solution that has it */
    const Expr *is_best;
} Optimum;

/* Only the deadline and node limit of `limits` count. The optimum lives in `solver->results`,
 * and the text of its value in `solver->best`. */
bool optimize(Solver *solver, const Puzzle *puzzle, const Task *limits, const crypta_runner *runner,
              Optimum *optimum, crypta_error *error);

#endif
