/* Deciding a condition without big numbers: by bounds on the sizes of its values, and by their
 * residues. */
#ifndef CRYPTA_SOLVE_LOWERING_ROUGH_H
#define CRYPTA_SOLVE_LOWERING_ROUGH_H

#include "model/evaluate.h"

/* True or false if the condition is so for every filling between the extremes, and otherwise
 * TRUTH_TOO_LARGE. For one filling, pass the same digits as both. */
Truth rough_truth(Arena *arena, const Extremes *extremes, const Expr *condition);

#endif
