#include "model/evaluate.h"

#include "base/error.h"
#include "base/number_theory.h"

Integer evaluate_word(const Filling *filling, const Expr *word) {
    unsigned base = word->kind == EXPR_NUMBER ? 10 : filling->base;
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

Value apply_operator(Arena *arena, Value left, Operator op, Value right) {
    switch (op) {
    case OP_ADD:
        return value_add(arena, left, right);
    case OP_SUBTRACT:
        return value_add(arena, left, value_negate(right));
    case OP_MULTIPLY:
        return value_multiply(arena, left, right);
    case OP_DIVIDE:
        return value_divide(arena, left, right);
    case OP_FLOOR_DIVIDE:
        return value_floor_divide(arena, left, right);
    case OP_MODULO:
        return value_modulo(arena, left, right);
    default:
        return value_power(arena, left, right);
    }
}

static Value evaluate_operands(const Filling *filling, const Expr *first) {
    ArenaMark mark = arena_mark(filling->arena);
    Value result = evaluate(filling, first);
    for (const Expr *operand = first->next; operand; operand = operand->next) {
        result = apply_operator(filling->arena, result, operand->join, evaluate(filling, operand));
        values_keep(filling->arena, mark, &result, 1);
    }
    return result;
}

Value evaluate(const Filling *filling, const Expr *expr) {
    switch (expr->kind) {
    case EXPR_WORD:
    case EXPR_NUMBER:
        return value_of(evaluate_word(filling, expr));
    case EXPR_NEGATION:
        return value_negate(evaluate(filling, expr->first));
    case EXPR_FACTORIAL:
        return value_factorial(filling->arena, evaluate(filling, expr->first));
    case EXPR_SQRT:
        return value_root(filling->arena, evaluate(filling, expr->first), 2);
    default:
        return evaluate_operands(filling, expr->first);
    }
}

static Truth truth_of(bool holds) {
    return holds ? TRUTH_TRUE : TRUTH_FALSE;
}

static Truth predicate_truth(Arena *arena, Operator test, Value value) {
    if (value.kind == VALUE_VAST || value.kind == VALUE_UNKNOWN)
        return TRUTH_TOO_LARGE;
    if (!value_is_integer(value))
        return TRUTH_FALSE;
    if (test == OP_PRIME)
        return truth_of(integer_is_prime(arena, value.top));
    if (test == OP_ODD || test == OP_EVEN)
        return truth_of(integer_is_odd(value.top) == (test == OP_ODD));
    Integer root;
    return truth_of(integer_root(arena, value.top, test == OP_SQUARE ? 2 : 3, &root));
}

static Truth relation_truth(Arena *arena, Value left, Operator test, Value right) {
    int order;
    if (left.kind == VALUE_EXACT && right.kind == VALUE_EXACT) {
        order = value_compare(arena, left, right);
    } else {
        Value gap = value_add(arena, left, value_negate(right));
        if (gap.kind != VALUE_VAST)
            return gap.kind == VALUE_UNDEFINED ? TRUTH_FALSE : TRUTH_TOO_LARGE;
        order = integer_sign(gap.top);
    }
    if (order == 0)
        return truth_of(test == OP_EQUAL || test == OP_AT_MOST || test == OP_AT_LEAST);
    if (order < 0)
        return truth_of(test == OP_UNEQUAL || test == OP_LESS || test == OP_AT_MOST);
    return truth_of(test == OP_UNEQUAL || test == OP_GREATER || test == OP_AT_LEAST);
}

Truth condition_truth(const Filling *filling, const Condition *condition) {
    Arena *arena = filling->arena;
    ArenaMark mark = arena_mark(arena);
    Value left = evaluate(filling, condition->left);
    Truth truth = condition->right ? relation_truth(arena, left, condition->test,
                                                    evaluate(filling, condition->right))
                                   : predicate_truth(arena, condition->test, left);
    arena_release(arena, mark);
    return truth;
}

void mark_unknowns(const Expr *expr, bool *used) {
    if (!expr)
        return;
    for (size_t i = 0; i < expr->length; i++)
        if (!is_written(expr->symbols[i]))
            used[expr->symbols[i]] = true;
    for (const Expr *operand = expr->first; operand; operand = operand->next)
        mark_unknowns(operand, used);
}

bool has_one_unknown(const Puzzle *puzzle, const Condition *condition, size_t *unknown) {
    bool used[MAX_UNKNOWNS] = {false};
    mark_unknowns(condition->left, used);
    mark_unknowns(condition->right, used);
    size_t count = 0;
    for (size_t i = 0; i < puzzle->unknown_count; i++)
        if (used[i] && !count++)
            *unknown = i;
    return count == 1;
}

bool filter_digits(const Filling *filling, const Condition *condition, size_t unknown,
                   DigitSet *digits) {
    uint8_t trial[MAX_UNKNOWNS];
    memcpy(trial, filling->digits, sizeof trial);
    DigitSet kept = 0;
    for (DigitSet left = *digits; left; left &= left - 1) {
        trial[unknown] = (uint8_t)lowest_bit(left);
        Truth truth = condition_truth(&(Filling){filling->arena, filling->base, trial}, condition);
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
