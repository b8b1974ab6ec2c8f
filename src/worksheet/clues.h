/* Conditions such as `M = 1`, which a sheet shows by filling in boxes. */
#ifndef CRYPTA_WORKSHEET_CLUES_H
#define CRYPTA_WORKSHEET_CLUES_H

#include "worksheet/problem.h"

/* Sets the problem's clues, statements and givens. */
void take_out_clues(Problem *problem);

/* A copy of the list without its clues, which are added to the problem's. */
Expr *without_clues(Problem *problem, const Expr *list);

#endif
