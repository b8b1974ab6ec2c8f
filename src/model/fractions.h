/* Clearing fractions, written once. The includer first defines what its whole numbers are: the
 * types Whole and WholeContext, the constant `whole_one`, and `whole_apply` for + - * // and %. */
#ifndef CRYPTA_MODEL_FRACTIONS_H
#define CRYPTA_MODEL_FRACTIONS_H

#include "model/operators.h"

/* The includer must keep `bottom` from being 0. It may be negative. */
typedef struct {
    Whole top, bottom;
} Fraction;

static inline Fraction over_one(Whole top) {
    return (Fraction){top, whole_one};
}

static inline Fraction upside_down(Fraction a) {
    return (Fraction){a.bottom, a.top};
}

/* Gives each the top that it would have over the product of their bottoms. */
static inline void cross_multiply(WholeContext *context, Fraction *a, Fraction *b) {
    a->top = whole_apply(context, a->top, OP_MULTIPLY, b->bottom);
    b->top = whole_apply(context, b->top, OP_MULTIPLY, a->bottom);
}

static inline Fraction fraction_apply(WholeContext *context, Fraction a, Operator op, Fraction b) {
    if (op != OP_MULTIPLY)
        cross_multiply(context, &a, &b);
    Whole top = whole_apply(context, a.top, op, b.top);
    if (op == OP_FLOOR_DIVIDE)
        return over_one(top);
    return (Fraction){top, whole_apply(context, a.bottom, OP_MULTIPLY, b.bottom)};
}

#endif
