/* The whole argument for a puzzle, before it is put in words. */
#ifndef CRYPTA_EXPLAIN_ARGUMENT_H
#define CRYPTA_EXPLAIN_ARGUMENT_H

#include "explain/proof.h"

#include <crypta/solve.h>

enum { LISTED_SOLUTIONS = 12, COUNTED_SOLUTIONS = 100000 };

typedef struct {
    Board *board;
    Notes *start;
    Prover prover;
    Chain chain;
    bool proven; /* the chain reaches the end, with no need of the solver */
    unsigned difficulty;
    size_t work; /* the steps of the first chain that was found, or 0 if none was */

    /* What the solver found. It guides the suppositions, but is never given as a reason. */
    uint64_t count; /* up to COUNTED_SOLUTIONS */
    DigitSet in_solutions[MAX_EXPLAINED];
    uint8_t listed[LISTED_SOLUTIONS][MAX_EXPLAINED];
} Argument;

/* It lives in the arena. Whether or not this succeeds, call argument_end afterwards. */
bool argue(Argument *argument, crypta_solver *solver, const Puzzle *puzzle, Arena *arena,
           crypta_error *error);
void argument_end(Argument *argument);

/* Whether memory or time ran out. */
bool has_failed(const Argument *argument);

/* Cuts the chain down to what settles `count` unknowns beyond the given ones. Returns how many it
 * falls short by. */
size_t cut_to_hint(Argument *argument, size_t count);

/* The difficulty alone, though any above `hardest` may be given as the highest; 0 after an error.
 */
unsigned grade_puzzle(crypta_solver *solver, const Puzzle *puzzle, unsigned hardest, Arena *arena,
                      crypta_error *error);

#endif
