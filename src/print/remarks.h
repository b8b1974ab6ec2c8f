/* What text output adds under a count: why there is no solution, or how to make one unique. */
#ifndef CRYPTA_PRINT_REMARKS_H
#define CRYPTA_PRINT_REMARKS_H

#include "base/buffer.h"
#include "model/puzzle.h"

#include <crypta/print.h>

/* It writes nothing if no reason can be seen without a search. */
void print_plain_reason(Buffer *out, const Puzzle *puzzle);

/* These search again, within a small budget, and so use up the solver's last result. */
void print_looser_rule(Buffer *out, crypta_solver *solver, const crypta_source *source,
                       const crypta_rules *rules);
void print_setter_hints(Buffer *out, crypta_solver *solver, const Puzzle *puzzle);

#endif
