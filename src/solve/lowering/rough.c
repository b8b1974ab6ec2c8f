#include "solve/lowering/rough.h"

#include "base/modular.h"
#include "base/scaled.h"
#include "model/outline.h"

/* Two numbers that differ are seldom alike modulo a large prime. */
static constexpr double LARGE_PRIME = 1125899906842597.0;

enum { NO_RESIDUE = -1, EFFORT_OF_AN_OPERATION = 32, LONGEST_FACTORIAL = 1 << 15 };

typedef struct {
    Scaled size;
    int64_t residue; /* if it has one, the value is defined and whole */
} Rough;

typedef struct {
    Arena *arena;
    const Extremes *extremes;
    bool is_one_filling;
} Inputs;

static const Modulus no_modulus = {0, 0};

/* Member by member, since a copy of a structure that was just built stalls the processor. */
static void set_range(Scaled *a, double low, double high) {
    a->bounds.range.low = low;
    a->bounds.range.high = high;
    a->bounds.whole = true;
    a->bounds.partial = a->is_log = false;
    a->shift = 0;
}

static void set_point(Scaled *a, double value) {
    set_range(a, value, value);
}

/* Most values are small and whole, and need no bounds. */
static bool apply_to_points(Scaled *a, Operator op, const Scaled *b) {
    if (!is_small_whole(a) || !is_small_whole(b))
        return false;
    double left = a->bounds.range.low, right = b->bounds.range.low, result;
    if (is_polynomial(op)) {
        result = op == OP_ADD ? left + right : op == OP_SUBTRACT ? left - right : left * right;
    } else if (op == OP_ABS) {
        result = absolute(left);
    } else if (right != 0 && (op == OP_DIVIDE || op == OP_FLOOR_DIVIDE || op == OP_MODULO)) {
        double quotient = floor_small(left / right), rest = left - quotient * right;
        result = op == OP_MODULO ? rest : op == OP_FLOOR_DIVIDE || rest == 0 ? quotient : UNBOUNDED;
    } else {
        return false;
    }
    if (absolute(result) >= EXACT_LIMIT)
        return false;
    set_point(a, result);
    return true;
}

static void apply_to_sizes(Scaled *a, Operator op, const Scaled *b) {
    /* An operator that is not here has its plain bounds. */
    static ScaledOperation *const operations[OP_COUNT] = {[OP_ADD] = scaled_add,
                                                          [OP_SUBTRACT] = scaled_subtract,
                                                          [OP_MULTIPLY] = scaled_multiply,
                                                          [OP_DIVIDE] = scaled_divide,
                                                          [OP_FLOOR_DIVIDE] = scaled_floor_divide,
                                                          [OP_MODULO] = scaled_modulo,
                                                          [OP_POWER] = scaled_power,
                                                          [OP_NEGATE] = scaled_multiply,
                                                          [OP_FACTORIAL] = scaled_factorial,
                                                          [OP_ROOT] = scaled_root,
                                                          [OP_ABS] = scaled_abs};
    if (apply_to_points(a, op, b))
        return;
    bool partial = a->bounds.partial || b->bounds.partial;
    if (operations[op] && !interval_is_empty(a->bounds.range) &&
        !interval_is_empty(b->bounds.range) && operations[op](a, b))
        a->bounds.partial |= partial;
    else
        *a = scaled_of(apply_to_bounds(flattened(a), op, flattened(b)));
}

static void take_residue_of_point(Rough *a, Modulus modulus) {
    if (!modulus.value || a->residue != NO_RESIDUE || !is_small_whole(&a->size))
        return;
    double value = a->size.bounds.range.low;
    a->residue = wrap_residue(
        (int64_t)value - (int64_t)round_small(value * modulus.inverse) * modulus.value, modulus);
}

static int64_t factorial_residue(const Inputs *inputs, int64_t n, Modulus modulus) {
    if (n >= modulus.value)
        return 0;
    if (n > LONGEST_FACTORIAL || !arena_spend(inputs->arena, 4 * (size_t)n))
        return NO_RESIDUE;
    /* Three factors fit in one multiplication. */
    int64_t result = modulus.value > 1;
    for (; n > 1 && result; n -= 3)
        result = multiply_residues(result, n > 2 ? n * (n - 1) * (n - 2) : n, modulus);
    return result;
}

static bool is_count(const Scaled *a) {
    return is_small_whole(a) && a->bounds.range.low >= 0;
}

static int64_t residue_after(const Inputs *inputs, const Rough *a, Operator op, const Rough *b,
                             Modulus modulus) {
    if (op == OP_FACTORIAL && is_count(&a->size))
        return factorial_residue(inputs, (int64_t)a->size.bounds.range.low, modulus);
    if (a->residue == NO_RESIDUE)
        return NO_RESIDUE;
    if (op == OP_POWER && is_count(&b->size))
        return raise_residue(a->residue, (uint64_t)b->size.bounds.range.low, modulus);
    if (op == OP_NEGATE)
        return wrap_residue(-a->residue, modulus);
    if (!is_polynomial(op) || b->residue == NO_RESIDUE)
        return NO_RESIDUE;
    return op == OP_MULTIPLY
               ? multiply_residues(a->residue, b->residue, modulus)
               : wrap_residue(a->residue + (op == OP_ADD ? b->residue : -b->residue), modulus);
}

static void apply(const Inputs *inputs, Rough *a, Operator op, const Rough *b, Modulus modulus) {
    arena_spend(inputs->arena, EFFORT_OF_AN_OPERATION);
    a->residue = modulus.value ? residue_after(inputs, a, op, b, modulus) : NO_RESIDUE;
    apply_to_sizes(&a->size, op, &b->size);
    take_residue_of_point(a, modulus);
}

/* Reads a run of symbols from `*at` on that stays under EXACT_LIMIT, and returns their place value.
 */
static inline int64_t read_digits(const Expr *word, int64_t base, const uint8_t *digits, size_t *at,
                                  int64_t *value) {
    size_t most = base <= 16 ? 12 : 8;
    size_t end = *at + most < word->length ? *at + most : word->length;
    int64_t place = 1, sum = 0;
    for (size_t i = *at; i < end; i++, place *= base)
        sum = sum * base + symbol_digit(word->symbols[i], digits);
    *at = end;
    *value = sum;
    return place;
}

static int64_t word_residue(const Expr *word, int64_t base, const uint8_t *digits,
                            Modulus modulus) {
    int64_t residue = 0, value;
    for (size_t at = 0; at < word->length;) {
        int64_t place = read_digits(word, base, digits, &at, &value);
        residue = wrap_residue(multiply_residues(residue, place, modulus) +
                                   multiply_residues(modulus.value > 1, value, modulus),
                               modulus);
    }
    return residue;
}

static inline void rough_word(const Inputs *inputs, const Expr *word, Modulus modulus, Rough *out) {
    const Extremes *extremes = inputs->extremes;
    int64_t base = base_of(word, extremes->base), least, most;
    size_t read = 0;
    read_digits(word, base, extremes->digits[0], &read, &least);
    most = least;
    if (!inputs->is_one_filling)
        read_digits(word, base, extremes->digits[1], &(size_t){}, &most);
    bool is_long = read < word->length;
    set_range(&out->size, (double)least, (double)(most + is_long));
    out->residue = NO_RESIDUE;
    take_residue_of_point(out, modulus);
    if (!is_long)
        return;
    scale_by_power(&out->size, (unsigned)base, word->length - read);
    if (modulus.value && arena_spend(inputs->arena, word->length))
        out->residue = word_residue(word, base, extremes->digits[0], modulus);
}

static void rough_expr(const Inputs *inputs, const Expr *expr, Modulus modulus, Rough *out);

static void rough_operand(const Inputs *inputs, const Expr *expr, Modulus modulus, Rough *out) {
    expr = ungrouped(expr);
    if (expr->first)
        rough_expr(inputs, expr, modulus, out);
    else
        rough_word(inputs, expr, modulus, out);
}

/* Takes the operands from `operand` up to the next remainder, and that too. Those before a
 * remainder are needed modulo its divisor. Returns the operand that comes next. */
static const Expr *rough_run(const Inputs *inputs, const Expr *operand, bool is_first,
                             Modulus modulus, Rough *out) {
    const Expr *end = is_first ? operand->next : operand;
    while (end && end->join != OP_MODULO)
        end = end->next;
    Rough divisor, other;
    Modulus own = modulus;
    if (end) {
        rough_operand(inputs, end, no_modulus, &divisor);
        double value = divisor.size.bounds.range.low;
        own = inputs->is_one_filling && is_small_whole(&divisor.size) && value > 0
                  ? modulus_of(value)
                  : no_modulus;
    }
    if (is_first) {
        rough_operand(inputs, operand, own, out);
        operand = operand->next;
    } else {
        take_residue_of_point(out, own);
    }
    for (; operand != end; operand = operand->next) {
        rough_operand(inputs, operand, operand->join == OP_POWER ? no_modulus : own, &other);
        apply(inputs, out, operand->join, &other, own);
    }
    if (!end)
        return nullptr;
    if (out->residue != NO_RESIDUE)
        set_point(&out->size, (double)out->residue);
    else
        apply_to_sizes(&out->size, OP_MODULO, &divisor.size);
    out->residue = NO_RESIDUE;
    return end->next;
}

static bool is_moderate(const Expr *expr) {
    enum { LONGEST_WORD = 12 };
    bool is_so = expr->length <= LONGEST_WORD && !has_trait(expr->op, IS_STEEP);
    for (const Expr *operand = expr->first; operand && is_so; operand = operand->next)
        is_so =
            (operand == expr->first || !has_trait(operand->join, IS_STEEP)) && is_moderate(operand);
    return is_so;
}

/* Bounds cannot tell whether the root of a fraction exists. */
static void work_out(const Inputs *inputs, const Expr *expr, Rough *out) {
    const Extremes *extremes = inputs->extremes;
    ArenaMark mark = arena_mark(inputs->arena);
    Value value = evaluate(&(Filling){inputs->arena, extremes->base, extremes->digits[0]}, expr);
    arena_release(inputs->arena, mark);
    if (value.kind == VALUE_UNDEFINED)
        out->size = scaled_of((Bounds){NO_VALUES, false, true});
    out->size.bounds.partial = value.kind != VALUE_EXACT;
}

/* With a modulus, it also finds the residue if it can. */
static void rough_expr(const Inputs *inputs, const Expr *expr, Modulus modulus, Rough *out) {
    if (has_trait(expr->op, READS_DIGITS)) {
        *out = (Rough){scaled_of(bounds_within(inputs->arena, inputs->extremes, expr)), NO_RESIDUE};
        take_residue_of_point(out, modulus);
    } else if (expr->op) {
        Rough second = {.residue = NO_RESIDUE};
        set_point(&second.size, operators[expr->op].second);
        rough_operand(inputs, expr->first, modulus, out);
        apply(inputs, out, expr->op, &second, modulus);
        if (inputs->is_one_filling && out->size.bounds.partial && is_moderate(expr))
            work_out(inputs, expr, out);
    } else {
        for (const Expr *operand = expr->first; operand;)
            operand = rough_run(inputs, operand, operand == expr->first, modulus, out);
        take_residue_of_point(out, modulus);
    }
}

static Truth truth_of(Bounds a, Operator test, Bounds b) {
    return truth_of_range(apply_to_bounds(a, test, b).range);
}

static Truth rough_predicate(const Inputs *inputs, const Expr *condition) {
    Operator test = condition->op;
    bool is_parity = inputs->is_one_filling && (test == OP_ODD || test == OP_EVEN);
    Rough value;
    rough_operand(inputs, condition->first, is_parity ? modulus_of(2) : no_modulus, &value);
    if (value.residue != NO_RESIDUE)
        return value.residue == operators[test].second ? TRUTH_TRUE : TRUTH_FALSE;
    Bounds bounds = flattened(&value.size);
    /* Plain bounds cannot tell a tiny fraction from 0. */
    if (is_positive(&value.size) && bounds.range.high < 1)
        return TRUTH_FALSE;
    return truth_of(bounds, test, bounds_of_point(operators[test].second));
}

Truth rough_truth(Arena *arena, const Extremes *extremes, const Expr *condition) {
    Inputs inputs = {arena, extremes, extremes->digits[0] == extremes->digits[1]};
    if (is_simple_test(condition) && condition->op)
        return rough_predicate(&inputs, condition);
    if (!is_comparison(condition)) {
        Rough truth;
        rough_operand(&inputs, condition, no_modulus, &truth);
        return truth_of_range(flattened(&truth.size).range);
    }
    Operator test = test_of(condition);
    Rough left, right;
    rough_operand(&inputs, side_of(condition, 0), no_modulus, &left);
    rough_operand(&inputs, side_of(condition, 1), no_modulus, &right);
    if (is_small_whole(&left.size) && is_small_whole(&right.size))
        return has_trait(test,
                         trait_for_sign(left.size.bounds.range.low - right.size.bounds.range.low))
                   ? TRUTH_TRUE
                   : TRUTH_FALSE;
    if (!is_unscaled(&left.size) || !is_unscaled(&right.size))
        scale_alike(&left.size, &right.size);
    Truth truth = truth_of(left.size.bounds, test, right.size.bounds);
    if (truth != TRUTH_TOO_LARGE || !inputs.is_one_filling ||
        (test != OP_EQUAL && test != OP_UNEQUAL))
        return truth;
    rough_operand(&inputs, side_of(condition, 0), modulus_of(LARGE_PRIME), &left);
    if (left.residue == NO_RESIDUE)
        return truth;
    rough_operand(&inputs, side_of(condition, 1), modulus_of(LARGE_PRIME), &right);
    if (right.residue == NO_RESIDUE || right.residue == left.residue)
        return truth;
    return test == OP_EQUAL ? TRUTH_FALSE : TRUTH_TRUE;
}
