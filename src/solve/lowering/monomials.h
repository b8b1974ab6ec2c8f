/* An expression multiplied out into words and products of two words. */
#ifndef CRYPTA_SOLVE_LOWERING_MONOMIALS_H
#define CRYPTA_SOLVE_LOWERING_MONOMIALS_H

#include "model/expr.h"

typedef struct Monomial Monomial;
struct Monomial {
    int64_t times;
    const Expr *words[2]; /* in the puzzle's base; the written digit 1 where there is no factor */
    Monomial *next;
};

/* `left` minus `right`. Null if that is no such sum, if memory ran out, or if `size`, which
 * counts the products of digits in all sums so far, passes two million. */
Monomial *multiply_out(const Expr *left, const Expr *right, unsigned base, uint64_t *size,
                       Arena *arena);

#endif
