/* The search for a short chain. */
#ifndef CRYPTA_EXPLAIN_PROOF_H
#define CRYPTA_EXPLAIN_PROOF_H

#include "explain/chain.h"

typedef struct {
    Chain chain;
    size_t length; /* in steps or in words, as the prover has it; or NO_PROOF */
} Proof;

typedef struct Remembered Remembered;

typedef struct {
    Ladder ladder;
    Arena *arena;          /* for the chains */
    uint64_t effort_limit; /* past it, a search keeps the best that it has */
    Buffer *text;          /* with one, length is in words */
    Remembered *memory;
} Prover;

/* The chain that a patient reader finds: every step that tells anything, and then a split on the
 * most promising unknown. Its length is in steps, and it fails if that would pass `most_length`. */
Proof prove_plainly(Prover *prover, const Notes *start, Goal goal, size_t most_length);

/* The shortest chain that it finds, which may be `known`; that may be null. Its length is in
 * words.
 */
Proof prove_briefly(Prover *prover, const Notes *start, Goal goal, const Chain *known,
                    size_t most_length);

/* The steps that need no split, for as long as they tell anything. */
Chain deduce_all(Prover *prover, const Notes *start);

#endif
