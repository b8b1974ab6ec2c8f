#include "model/divisors.h"

/* Null stands for 1. */
typedef const Expr *Whole;
typedef Arena WholeContext;
static const Expr *const whole_one = nullptr;

static const Expr *whole_apply(Arena *arena, const Expr *a, Operator op, const Expr *b) {
    if (b && a->kind == EXPR_SUM)
        a = expr_around(arena, EXPR_GROUP, expr_around(arena, EXPR_SUM, a->first));
    return b ? expr_pair(arena, a, op, b) : a;
}

#include "model/fractions.h"

static Fraction as_fraction(const Expr *side) {
    return is_pair(side, OP_DIVIDE) ? (Fraction){side->first, side->first->next} : over_one(side);
}

const Expr *clear_divisors(Arena *arena, const Expr *condition) {
    if (test_of(condition) != OP_EQUAL)
        return condition;
    Fraction left = as_fraction(side_of(condition, 0)), right = as_fraction(side_of(condition, 1));
    if (!left.bottom && !right.bottom)
        return condition;
    cross_multiply(arena, &left, &right);
    const Expr *cleared = expr_pair(arena, left.top, OP_EQUAL, right.top);
    return cleared ? cleared : condition;
}
