/* Counting a sum level by level, with equal nodes merged. Where blanks or repeats make many
 * fillings lead to the same residual, this takes time in the columns and not in the solutions. */
#ifndef CRYPTA_SOLVE_MERGE_H
#define CRYPTA_SOLVE_MERGE_H

#include "solve/block.h"
#include "solve/system.h"

/* `levels` has the root and `count` more. `worth` is as in a plan. Returns false, having soon
 * given up, if too few nodes merge. */
bool count_by_merging(const System *system, const Level *levels, size_t count,
                      const Integer worth[2], Arena *arena, Integer *total);

#endif
