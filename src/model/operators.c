#include "model/operators.h"

#include "model/expr.h"

const OperatorRow operators[OP_COUNT] = {
    [OP_NONE] = {.text = ""},
#define ROW(name, text, kind, second, traits, value, bounds, lowering, minizinc)                   \
    [OP_##name] = {text, kind, second, traits, value, bounds, nullptr, nullptr},
#define DIGIT_ROW(name, text, traits, spelled, respell, lowering, minizinc)                        \
    [OP_##name] = {text, EXPR_CALL, 0, (traits) | READS_DIGITS, nullptr, nullptr, spelled, respell},
#include "model/operators.def"
};

static Bounds bounds_without_operand(Operator op) {
    return has_trait(op, IS_TEST) ? bounds_of_point(0) : (Bounds){NO_VALUES, false, true};
}

static Bounds with_partial_operand(Bounds result, Operator op) {
    if (has_trait(op, IS_TEST))
        result.range.low = 0;
    else
        result.partial = true;
    return result;
}

Bounds apply_to_spellings(Operator op, const Spelling *operands, size_t count, bool partial,
                          unsigned base) {
    if (!operands)
        return bounds_without_operand(op);
    Bounds result = whole_bounds(operators[op].spelled(operands, count, base));
    return partial ? with_partial_operand(result, op) : result;
}

Value apply_to_digits(Arena *arena, Operator op, const Value *operands, size_t count,
                      unsigned base) {
    size_t bits = 0;
    bool is_too_large = false;
    for (const Value *each = operands; each < operands + count; each++) {
        bool is_whole = value_is_integer(*each);
        if (each->top.value < 0 || (!is_whole && value_not_whole(*each).kind == VALUE_UNDEFINED))
            return has_trait(op, IS_TEST) ? value_of_truth(false)
                                          : (Value){.kind = VALUE_UNDEFINED};
        bits += integer_bits(each->top);
        is_too_large |= !is_whole || (operators[op].respell && bits > MAX_VALUE_BITS);
    }
    Spelling *spellings = is_too_large ? nullptr : ARENA_NEW(arena, Spelling, count);
    for (size_t i = 0; spellings && i < count; i++)
        spell_integer(&spellings[i], arena, operands[i].top, base);
    if (!spellings || arena->failed)
        return (Value){.kind = VALUE_UNKNOWN};
    return value_of(operators[op].respell
                        ? operators[op].respell(arena, spellings, count, base)
                        : integer_of((int64_t)operators[op].spelled(spellings, count, base).low));
}

Value apply_operator(Arena *arena, Value a, Operator op, Value b) {
    if (has_trait(op, READS_DIGITS))
        return apply_to_digits(arena, op, &a, 1, (unsigned)b.top.value);
    Value result = operators[op].value(arena, a, b);
    if (has_trait(op, IS_TEST) && result.kind == VALUE_UNDEFINED)
        return value_of_truth(false);
    if (operators[op].kind == EXPR_CHAIN && result.kind == VALUE_EXACT)
        return value_of_truth(has_trait(op, trait_for_sign((double)result.top.value)));
    return result;
}

Bounds apply_to_bounds(Bounds a, Operator op, Bounds b) {
    if (interval_is_empty(a.range) || interval_is_empty(b.range))
        return bounds_without_operand(op);
    if (has_trait(op, READS_DIGITS)) {
        uint8_t digits[LONGEST_SPELLING];
        Spelling spelling = {.digits = digits};
        unsigned base = (unsigned)b.range.low;
        return apply_to_spellings(op, spell_range(&spelling, a.range, base) ? &spelling : nullptr,
                                  1, may_lack_digits(a), base);
    }
    Bounds result = operators[op].bounds(a, b);
    if (operators[op].kind == EXPR_CHAIN) {
        unsigned signs = trait_for_sign(result.range.low) | trait_for_sign(result.range.high) |
                         (interval_has_zero(result.range) ? IF_EQUAL : 0);
        result.range = (Interval){!(signs & ~(unsigned)operators[op].traits), has_trait(op, signs)};
    }
    return a.partial || b.partial ? with_partial_operand(result, op) : result;
}
