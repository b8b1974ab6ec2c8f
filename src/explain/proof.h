/* A chain of steps, with suppositions where the ladder runs out, and nothing that is not needed. */
#ifndef CRYPTA_EXPLAIN_PROOF_H
#define CRYPTA_EXPLAIN_PROOF_H

#include "explain/ladder.h"

typedef struct Link Link;

typedef struct {
    Link *links;
    size_t count;
} Chain;

/* A use of a rule; or, if it has a refutation, the supposition that a variable has a value. */
struct Link {
    Use use;
    Chain refutation;
    int variable;
    DigitSet value;
};

typedef struct {
    Ladder ladder;
    Arena *arena;
    const DigitSet *in_solutions; /* by variable: values that it is no use to suppose */
    uint64_t effort_limit;
} Prover;

/* What a chain must reach: a contradiction if NULL; otherwise no more than these values for each
 * unknown, and each single one settled. */
typedef const DigitSet *Goal;

Knowledge *copy_knowledge(const Prover *prover, const Knowledge *known);

/* Finds a chain from `start` to the goal. Without one, it returns false and gives the steps that
 * need no supposing. With `exhaustive`, those go on for as long as they tell anything. */
bool prove(Prover *prover, const Knowledge *start, Goal goal, bool exhaustive, Chain *chain);

/* Drops the links that the goal does not need. */
void trim(Prover *prover, const Knowledge *start, Goal goal, Chain *chain);

/* Runs one link again. */
Outcome follow(Prover *prover, Knowledge *known, const Link *link);

/* As the reader counts them. */
size_t count_steps(Chain chain);

#endif
