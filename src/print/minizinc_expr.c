#include "print/minizinc_expr.h"

#include "print/minizinc_digits.h"

#include <assert.h>

static constexpr int MOST_EXPONENTS = 1000;

typedef Code Whole;
typedef Translator WholeContext;
#define whole_apply code_apply

#include "model/fractions.h"

static Code whole(Translator *translator, Fraction a) {
    return code_is(a.bottom, 1)
               ? a.top
               : code_obstacle(translator, "it needs a fraction where MiniZinc has only integers");
}

/* For operations that have no value on a fraction. */
static Code required_whole(Translator *translator, Fraction a) {
    if (code_is(a.bottom, 1))
        return a.top;
    Code rest = code_apply(translator, a.top, OP_MODULO, a.bottom);
    require_relation(translator, rest, OP_EQUAL, whole_zero);
    return code_apply(translator, a.top, OP_FLOOR_DIVIDE, a.bottom);
}

/* The caller must keep the result's bottom from being 0. */
static Fraction raised(Translator *translator, Fraction base, int64_t exponent) {
    if (exponent < 0)
        return raised(translator, upside_down(base), -exponent);
    Code top = code_power(translator, base.top, exponent);
    return (Fraction){top, code_power(translator, base.bottom, exponent)};
}

static Fraction fixed_power(Translator *translator, Fraction base, Fraction exponent) {
    int64_t count = (int64_t)exponent.top.range.low, degree = (int64_t)exponent.bottom.range.low;
    int64_t common = (int64_t)gcd_of(magnitude_of(count), magnitude_of(degree));
    common = degree < 0 ? -common : common;
    if (degree / common > MAX_ROOT_DEGREE)
        return over_one(whole(translator, exponent));
    if (degree != common)
        base.top = code_root(translator, whole(translator, base), degree / common);
    return raised(translator, base, count / common);
}

/* MiniZinc's `pow` has no bounds and no fractions, so the power is looked up in a table. */
static Fraction varying_power(Translator *translator, Fraction base, Code exponent) {
    double span = exponent.range.high - exponent.range.low + 1;
    size_t count = (size_t)smaller(span, MOST_EXPONENTS);
    Code *tops = ARENA_NEW(&translator->arena, Code, 2 * count);
    if (!tops)
        return base;
    Code *bottoms = tops + count;
    for (size_t i = 0; i < count; i++) {
        Fraction entry = raised(translator, base, (int64_t)exponent.range.low + (int64_t)i);
        tops[i] = entry.top;
        bottoms[i] = entry.bottom;
    }
    if (span > MOST_EXPONENTS)
        code_obstacle(translator, "an exponent in it has more than 1,000 values");
    Code index =
        code_apply(translator, exponent, OP_SUBTRACT, code_number(translator, exponent.range.low));
    Code top = code_entry(translator, tops, count, index);
    return (Fraction){top, code_entry(translator, bottoms, count, index)};
}

/* What the functions that operators.def names are given. One that tests makes a requirement, and
 * its result is not used. */
typedef struct {
    Translator *translator;
    Operator op;
    Fraction a, b;
    const Expr *operands; /* in place of `a` and `b`, if it reads digits or takes conditions */
} Call;

static Fraction translate(Translator *translator, const Expr *expr);

static Fraction export_arithmetic(Call call) {
    return fraction_apply(call.translator, call.a, call.op, call.b);
}

static Fraction export_quotient(Call call) {
    require_nonzero(call.translator, call.b.top);
    return fraction_apply(call.translator, call.a, OP_MULTIPLY, upside_down(call.b));
}

static Fraction export_power(Call call) {
    Translator *translator = call.translator;
    /* An exponent that divides by 0 has already failed a requirement. */
    if (code_is(call.b.bottom, 0))
        return call.a;
    Fraction result = code_is_fixed(call.b.top) && code_is_fixed(call.b.bottom)
                          ? fixed_power(translator, call.a, call.b)
                          : varying_power(translator, call.a, whole(translator, call.b));
    require_nonzero(translator, result.bottom);
    return result;
}

static Fraction export_negation(Call call) {
    return (Fraction){code_negate(call.translator, call.a.top), call.a.bottom};
}

static Fraction export_factorial(Call call) {
    return over_one(code_factorial(call.translator, required_whole(call.translator, call.a)));
}

static Fraction export_root(Call call) {
    return over_one(
        code_root(call.translator, whole(call.translator, call.a), operators[call.op].second));
}

static Fraction export_abs(Call call) {
    Code top = code_abs(call.translator, call.a.top);
    return (Fraction){top, code_abs(call.translator, call.a.bottom)};
}

/* Multiplies out, so that the tops are in the order of the fractions. The product of the bottoms is
 * then their common denominator, and is positive. */
static void make_comparable(Translator *translator, Fraction *a, Fraction *b) {
    cross_multiply(translator, a, b);
    if (smaller(a->bottom.range.low, b->bottom.range.low) < 0) {
        a->bottom = b->bottom = code_apply(translator, a->bottom, OP_MULTIPLY, b->bottom);
        cross_multiply(translator, a, b);
    }
}

static Fraction export_extreme(Call call) {
    make_comparable(call.translator, &call.a, &call.b);
    Code top = code_apply(call.translator, call.a.top, call.op, call.b.top);
    return (Fraction){top, code_apply(call.translator, call.a.bottom, OP_MULTIPLY, call.b.bottom)};
}

static Fraction export_over_wholes(Call call) {
    Code a = required_whole(call.translator, call.a), b = required_whole(call.translator, call.b);
    return over_one(code_apply(call.translator, a, call.op, b));
}

static Fraction export_comparison(Call call) {
    if (has_trait(call.op, IF_LESS) == has_trait(call.op, IF_GREATER))
        cross_multiply(call.translator, &call.a, &call.b);
    else
        make_comparable(call.translator, &call.a, &call.b);
    require_relation(call.translator, call.a.top, call.op, call.b.top);
    return call.a;
}

static Fraction export_prime(Call call) {
    require_prime(call.translator, required_whole(call.translator, call.a));
    return call.a;
}

static Fraction export_is_power(Call call) {
    call.a = over_one(required_whole(call.translator, call.a));
    return export_root(call);
}

static Fraction export_parity(Call call) {
    require_parity(call.translator, required_whole(call.translator, call.a),
                   code_is(call.b.top, 1));
    return call.a;
}

/* A number is triangular if 8 times it, plus 1, is a square. */
static Fraction export_triangular(Call call) {
    Translator *translator = call.translator;
    Code a = required_whole(translator, call.a);
    a = code_apply(translator, code_number(translator, 8), OP_MULTIPLY, a);
    return over_one(code_root(translator, code_apply(translator, a, OP_ADD, whole_one), 2));
}

static Digits digits_in(Translator *translator, const Expr *operand) {
    while (operand->kind == EXPR_GROUP && !operand->is_whole_number)
        operand = operand->first;
    if (shows_its_digits(translator, operand))
        return digits_of_word(translator, operand);
    return digits_of_value(translator, required_whole(translator, translate(translator, operand)));
}

static Fraction export_digit_sum(Call call) {
    return over_one(code_digit_sum(call.translator, digits_in(call.translator, call.operands)));
}

static Fraction export_length(Call call) {
    return over_one(code_length(call.translator, digits_in(call.translator, call.operands)));
}

static Fraction export_reverse(Call call) {
    return over_one(code_reverse(call.translator, digits_in(call.translator, call.operands)));
}

static Fraction export_concat(Call call) {
    Code value = whole_zero;
    for (const Expr *operand = call.operands; operand; operand = operand->next)
        value = code_append(call.translator, value, digits_in(call.translator, operand));
    return over_one(value);
}

static Fraction export_palindrome(Call call) {
    Digits digits = digits_in(call.translator, call.operands);
    require(call.translator, truth_of_palindrome(call.translator, digits));
    return call.a;
}

/* Calls the helper of the same name, with `separator` between the operands' lists of digits. */
static Fraction test_digit_lists(Call call, const char *separator) {
    Translator *translator = call.translator;
    const char *text = JOINED(translator, operators[call.op].text, "(");
    for (const Expr *operand = call.operands; operand; operand = operand->next)
        text = JOINED(translator, text, digit_list(translator, digits_in(translator, operand)),
                      operand->next ? separator : ")");
    translator->uses[HELPER_DIGIT_TESTS] = true;
    Code truth = open_truth(text, BINDS_AS_ATOM);
    /* The helpers count with `bool2int`, which is not safe to negate. */
    if (translator->scope.is_nested)
        truth =
            truth_of_relation(translator, code_of_truth(translator, truth), OP_EQUAL, whole_one);
    require(translator, truth);
    return call.a;
}

static Fraction export_anagram(Call call) {
    return test_digit_lists(call, ", ");
}

static Fraction export_over_all_digits(Call call) {
    return test_digit_lists(call, " ++ ");
}

static Code nested_truth(Translator *translator, const Expr *condition) {
    Scope outer = begin_test(translator);
    translate(translator, condition);
    return end_test(translator, outer);
}

static Fraction export_not(Call call) {
    require(call.translator,
            truth_not(call.translator, nested_truth(call.translator, call.operands)));
    return call.a;
}

static Fraction export_connective(Call call) {
    Translator *translator = call.translator;
    Code truth = nested_truth(translator, call.operands);
    for (const Expr *operand = call.operands->next; operand; operand = operand->next)
        truth = (call.op == OP_AND ? truth_and : truth_or)(translator, truth,
                                                           nested_truth(translator, operand));
    require(translator, truth);
    return call.a;
}

static Fraction export_count(Call call) {
    Translator *translator = call.translator;
    Code count = whole_zero;
    for (const Expr *operand = call.operands; operand; operand = operand->next)
        count = code_apply(translator, count, OP_ADD,
                           code_of_truth(translator, nested_truth(translator, operand)));
    return over_one(count);
}

static Fraction export_call(Call call) {
    static Fraction (*const functions[])(Call) = {
#define ROW(name, text, kind, second, traits, value, bounds, lower, minizinc)                      \
    [OP_##name] = (minizinc),
#include "model/operators.def"
    };
    assert(functions[call.op]);
    return functions[call.op](call);
}

/* The node's own operator, or the one that ties its first two operands. */
static Operator operator_of(const Expr *expr) {
    if (expr->kind == EXPR_LIST)
        return expr->first->join;
    return expr->op || !expr->first->next ? expr->op : expr->first->next->join;
}

static Fraction translate_operation(Translator *translator, const Expr *expr, Operator op) {
    Fraction second = over_one(code_number(translator, operators[op].second));
    if (has_trait(op, READS_DIGITS | TAKES_CONDITIONS))
        return export_call((Call){translator, op, second, second, expr->first});
    Fraction result = translate(translator, expr->first);
    if (expr->op)
        return export_call((Call){translator, op, result, second, nullptr});
    for (const Expr *operand = expr->first->next; operand && !translator->obstacle;
         operand = operand->next)
        result = export_call(
            (Call){translator, operand->join, result, translate(translator, operand), nullptr});
    return result;
}

static Fraction translate(Translator *translator, const Expr *expr) {
    if (translator->obstacle)
        return over_one(whole_one);
    if (expr->is_whole_number)
        return over_one(code_whole_number(translator, expr));
    if (!expr->first)
        return over_one(code_word(translator, expr));
    Operator op = operator_of(expr);
    Fraction result = translate_operation(translator, expr, op);
    if (translator->obstacle && !translator->culprit && is_call(op))
        translator->culprit = op;
    return result;
}

static void forget_obstacle(Translator *translator) {
    translator->obstacle = nullptr;
    translator->culprit = OP_NONE;
}

bool translate_condition(Translator *translator, const Expr *condition) {
    size_t start = translator->out->size;
    forget_obstacle(translator);
    /* A range is its variable's domain, so it only has to fit. */
    translate(translator, condition->is_range ? side_of(condition->first, 0) : condition);
    if (translator->obstacle)
        translator->out->size = start;
    return !translator->obstacle;
}

const char *translate_goal(Translator *translator, const Expr *goal) {
    forget_obstacle(translator);
    Code value = whole(translator, translate(translator, goal));
    return translator->obstacle ? nullptr : value.text;
}
