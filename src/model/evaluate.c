#include "model/evaluate.h"

#include "base/error.h"

#include <assert.h>

Integer evaluate_word(const Filling *filling, const Expr *word) {
    unsigned base = base_of(word, filling->base);
    if (word->length * bit_length(base - 1) <= SMALL_BITS) {
        int64_t value = 0;
        for (size_t i = 0; i < word->length; i++)
            value = value * base + symbol_digit(word->symbols[i], filling->digits);
        return integer_of(value);
    }
    uint8_t *digits = ARENA_NEW(filling->arena, uint8_t, word->length);
    if (!digits)
        return integer_of(0);
    for (size_t i = 0; i < word->length; i++)
        digits[i] = (uint8_t)symbol_digit(word->symbols[i], filling->digits);
    return integer_from_digits(filling->arena, digits, word->length, base);
}

Interval word_range(const Expr *word, const Extremes *extremes) {
    double base = base_of(word, extremes->base);
    Interval range = {0, 0};
    for (size_t i = 0; i < word->length; i++)
        range = (Interval){range.low * base + symbol_digit(word->symbols[i], extremes->digits[0]),
                           range.high * base + symbol_digit(word->symbols[i], extremes->digits[1])};
    return range;
}

Bounds word_bounds(const Expr *word, const Extremes *extremes) {
    Interval range = word_range(word, extremes);
    double margin = range.high < EXACT_LIMIT ? 0 : word->length * 0x1p-51;
    return whole_bounds((Interval){floor_of(smaller(range.low, 0x1p1000) * (1 - margin)),
                                   ceiling_of(range.high * (1 + margin))});
}

static Value evaluate_digit_call(Memo *memo, const Filling *filling, const Expr *call) {
    size_t count = 0;
    Value *operands = ARENA_NEW(filling->arena, Value, operand_count(call));
    for (const Expr *operand = call->first; operands && operand; operand = operand->next)
        operands[count++] = evaluate_with(memo, filling, operand);
    return operands ? apply_to_digits(filling->arena, call->op, operands, count, filling->base)
                    : value_of(integer_of(0));
}

/* Whether the operands so far settle an `and` or an `or`. */
static bool settles(const Expr *expr, Value so_far) {
    return (expr->kind == EXPR_ALL || expr->kind == EXPR_ANY) &&
           truth_of_value(so_far) == (expr->kind == EXPR_ANY ? TRUTH_TRUE : TRUTH_FALSE);
}

static Value apply(Memo *memo, Arena *arena, Value a, Operator op, Value b) {
    return memo ? apply_with_memo(memo, arena, a, op, b) : apply_operator(arena, a, op, b);
}

Value evaluate_with(Memo *memo, const Filling *filling, const Expr *expr) {
    enum { EFFORT_OF_AN_OPERATION = 64 };
    if (!arena_spend(filling->arena, EFFORT_OF_AN_OPERATION))
        return value_of(integer_of(0));
    if (!expr->first)
        return value_of(evaluate_word(filling, expr));
    assert(expr->kind != EXPR_CHAIN || !expr->first->next->next);
    if (has_trait(expr->op, READS_DIGITS))
        return evaluate_digit_call(memo, filling, expr);
    Arena *arena = filling->arena;
    ArenaMark mark = arena_mark(arena);
    Value result = evaluate_with(memo, filling, expr->first);
    if (expr->op)
        return apply(memo, arena, result, expr->op,
                     value_of(integer_of(operators[expr->op].second)));
    for (const Expr *operand = expr->first->next; operand && !settles(expr, result);
         operand = operand->next) {
        result = apply(memo, arena, result, operand->join, evaluate_with(memo, filling, operand));
        values_keep(arena, mark, &result, 1);
    }
    return result;
}

Value evaluate(const Filling *filling, const Expr *expr) {
    return evaluate_with(nullptr, filling, expr);
}

Truth condition_truth_with(Memo *memo, const Filling *filling, const Expr *condition) {
    ArenaMark mark = arena_mark(filling->arena);
    Truth truth = truth_of_value(evaluate_with(memo, filling, condition));
    arena_release(filling->arena, mark);
    return truth;
}

Truth condition_truth(const Filling *filling, const Expr *condition) {
    return condition_truth_with(nullptr, filling, condition);
}

bool filter_digits(Arena *arena, unsigned base, uint8_t *trial, const Expr *condition,
                   size_t unknown, DigitSet *digits) {
    DigitSet kept = 0;
    for (DigitSet left = *digits; left; left &= left - 1) {
        trial[unknown] = (uint8_t)lowest_bit(left);
        Truth truth = condition_truth(&(Filling){arena, base, trial}, condition);
        if (truth == TRUTH_TOO_LARGE)
            return false;
        kept |= truth == TRUTH_TRUE ? only_digit(trial[unknown]) : 0;
    }
    *digits = kept;
    return true;
}

bool fail_value_too_large(crypta_error *error) {
    return FAIL(error, CRYPTA_PAST_LIMIT,
                "a value passes the limit of 100,000 digits, and its size alone does not decide "
                "the puzzle");
}
