#include "solve/lowering/stand_in.h"

#include "base/number_theory.h"

typedef struct {
    Memo *memo;
    const Filling *filling;
    bool is_for_prime;
    uint32_t period; /* of the exponents */
    Integer product;
} StandIn;

/* A prime's exponent is 1, so a larger one stays larger. */
static uint32_t lessened(const StandIn *stand_in, Integer exponent) {
    uint32_t least = stand_in->is_for_prime && !integer_is(exponent, 1) ? 2 : 1;
    uint32_t rest = integer_residue(exponent, stand_in->period);
    return rest < least ? rest + stand_in->period : rest;
}

static bool only_multiplies(const Expr *expr) {
    const Expr *operand = expr->kind == EXPR_PRODUCT ? expr->first->next : expr;
    while (operand && operand != expr && operand->join == OP_MULTIPLY)
        operand = operand->next;
    return !operand || expr->kind == EXPR_GROUP;
}

static bool has_steep_factor(const StandIn *stand_in, const Expr *expr) {
    bool has_any = expr->kind == EXPR_POWER || (expr->op == OP_FACTORIAL && stand_in->is_for_prime);
    for (const Expr *factor = only_multiplies(expr) ? expr->first : nullptr; factor && !has_any;
         factor = factor->next)
        has_any = has_steep_factor(stand_in, factor);
    return has_any;
}

/* Multiplies the stand-in by a power of the expression. Fails unless all its factors are whole. */
static bool take_factors(StandIn *stand_in, const Expr *expr, uint32_t exponent) {
    Arena *arena = stand_in->filling->arena;
    if (only_multiplies(expr)) {
        const Expr *factor = expr->first;
        while (factor && take_factors(stand_in, factor, exponent))
            factor = factor->next;
        return !factor;
    }
    bool is_factorial = expr->op == OP_FACTORIAL && stand_in->is_for_prime;
    const Expr *part = expr->kind == EXPR_POWER ? expr->first->next
                       : is_factorial           ? expr->first
                                                : expr;
    Value value = evaluate_with(stand_in->memo, stand_in->filling, part);
    if (!value_is_integer(value) || (part != expr && integer_sign(value.top) <= 0))
        return false;
    if (expr->kind == EXPR_POWER)
        return take_factors(
            stand_in, expr->first,
            lessened(stand_in, integer_of((int64_t)lessened(stand_in, value.top) * exponent)));
    /* 1! and 2! are themselves, and the rest have several factors. */
    if (is_factorial && integer_compare(value.top, integer_of(2)) > 0)
        value.top = integer_of(6);
    stand_in->product =
        integer_multiply(arena, stand_in->product, integer_power(arena, value.top, exponent));
    return integer_bits(stand_in->product) <= MAX_VALUE_BITS;
}

Truth truth_by_stand_in(Memo *memo, const Filling *filling, const Expr *condition) {
    Operator test = condition->op;
    StandIn stand_in = {memo, filling, test == OP_PRIME, test == OP_CUBE ? 3 : 2, integer_of(1)};
    if ((test != OP_PRIME && test != OP_SQUARE && test != OP_CUBE) ||
        !has_steep_factor(&stand_in, condition->first))
        return TRUTH_TOO_LARGE;
    ArenaMark mark = arena_mark(filling->arena);
    Truth truth = TRUTH_TOO_LARGE;
    if (take_factors(&stand_in, condition->first, 1))
        truth = truth_of_value(apply_operator(filling->arena, value_of(stand_in.product), test,
                                              value_of(integer_of(operators[test].second))));
    arena_release(filling->arena, mark);
    return truth;
}
