#include "model/operators.h"

#include "model/expr.h"

const OperatorRow operators[OP_COUNT] = {
    [OP_NONE] = {.text = ""},
#define ROW(name, text, kind, second, traits, value, bounds, lowering, minizinc)                   \
    [OP_##name] = {text, kind, second, traits, value, bounds},
#include "model/operators.def"
};

Value apply_operator(Arena *arena, Value a, Operator op, Value b) {
    Value result = operators[op].value(arena, a, b);
    if (has_trait(op, IS_TEST) && result.kind == VALUE_UNDEFINED)
        return value_of_truth(false);
    if (operators[op].kind == EXPR_CHAIN && result.kind == VALUE_EXACT)
        return value_of_truth(has_trait(op, trait_for_sign((double)result.top.value)));
    return result;
}

Bounds apply_to_bounds(Bounds a, Operator op, Bounds b) {
    if (interval_is_empty(a.range) || interval_is_empty(b.range))
        return has_trait(op, IS_TEST) ? bounds_of_point(0) : (Bounds){NO_VALUES, false, true};
    Bounds result = operators[op].bounds(a, b);
    if (operators[op].kind == EXPR_CHAIN) {
        unsigned signs = trait_for_sign(result.range.low) | trait_for_sign(result.range.high) |
                         (interval_has_zero(result.range) ? IF_EQUAL : 0);
        result.range = (Interval){!(signs & ~(unsigned)operators[op].traits), has_trait(op, signs)};
    }
    if (!has_trait(op, IS_TEST))
        result.partial |= a.partial || b.partial;
    else if (a.partial || b.partial)
        result.range.low = 0;
    return result;
}
