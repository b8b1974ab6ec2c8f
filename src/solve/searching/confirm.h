/* Deciding a condition for a node that has all of its unknowns, by the cheapest means that can. */
#ifndef CRYPTA_SOLVE_SEARCHING_CONFIRM_H
#define CRYPTA_SOLVE_SEARCHING_CONFIRM_H

#include "model/evaluate.h"
#include "solve/planning/plan.h"

typedef struct Ancestor Ancestor;

typedef struct {
    const Plan *plan;
    Arena *arena;
    Memo *memo;
    uint8_t *extremes; /* room for two fillings */
    Ancestor
        *ancestors; /* a cache of verdicts on whole subtrees, once there have been many nodes */
    uint64_t node_count;
    unsigned misses; /* how often in a row rough values have not decided */
} Confirmer;

/* It allocates from the arena, which fails if memory runs out. */
Confirmer confirmer_start(const Plan *plan, Arena *arena, Memo *memo);

/* The extremes of the fillings that keep the digits of the levels before `level`. They last until
 * the confirmer's next use. */
Extremes extremes_from(const Confirmer *confirmer, size_t level, const uint8_t *digits);

/* `digits` has the unknowns of the levels before `level`, which are all that the condition needs.
 */
Truth confirm(Confirmer *confirmer, const Constraint *constraint, size_t level, uint8_t *digits);

#endif
