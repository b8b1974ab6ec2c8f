/* The one way in which a plan is run, whichever engine it names. */
#ifndef CRYPTA_SOLVE_SEARCHING_ENGINES_H
#define CRYPTA_SOLVE_SEARCHING_ENGINES_H

#include "solve/searching/parts.h"

/* The listener gets the rows in an order that depends only on the task. `rendering` may be null.
 * The tally refers to the plan and the searcher. */
void run_task(Searcher *searcher, const Task *task, const crypta_runner *runner,
              Rendering *rendering, Tally *tally);

#endif
