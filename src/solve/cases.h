/* Some puzzles are far easier case by case: by the branch of an `or` that holds, by the length of a
 * number whose digits are read, or by the digit of a letter that no blank may have. */
#ifndef CRYPTA_SOLVE_CASES_H
#define CRYPTA_SOLVE_CASES_H

#include "solve/lowering/system.h"

/* The cases of one puzzle share no solution, and between them have all. */
typedef struct {
    const Expr *conditions;
    const DigitSet *domains;
} Case;

typedef struct {
    size_t count;       /* of the cases; 0 if there is no way to divide */
    const Expr *choice; /* a condition that is an `or`; or null */
    Symbol unknown;     /* otherwise, this has each of its digits in turn, */
    bool is_by_zero;    /* or is first 0 and then any other */
} Divide;

/* The whole puzzle as a case. `arena->failed` tells of failure, here and below. */
Case whole_case(const Puzzle *puzzle, Arena *arena);

Divide find_divide(const Puzzle *puzzle, Case whole);
Case case_at(const Puzzle *puzzle, Case whole, Divide divide, size_t index, Arena *arena);

#endif
