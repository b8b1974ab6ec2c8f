#include "print/minizinc_expr.h"

enum { MOST_EXPONENTS = 1000 };

typedef Code Whole;
typedef Translator WholeContext;
#define whole_apply code_apply

#include "model/fractions.h"

static Code whole(Translator *translator, Fraction a) {
    return code_is(a.bottom, 1)
               ? a.top
               : code_obstacle(translator, "it needs a fraction where MiniZinc has only integers");
}

/* For places where a value that is not whole is no solution. */
static Code required_whole(Translator *translator, Fraction a) {
    if (code_is(a.bottom, 1))
        return a.top;
    Code rest = code_apply(translator, a.top, OP_MODULO, a.bottom);
    require_relation(translator, rest, OP_EQUAL, code_number(translator, 0));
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

/* What the functions that operators.def names are given. One that tests writes a constraint, and
 * its result is not used. */
typedef struct {
    Translator *translator;
    Operator op;
    Fraction a, b;
} Call;

static Fraction export_arithmetic(Call call) {
    return fraction_apply(call.translator, call.a, call.op, call.b);
}

static Fraction export_quotient(Call call) {
    require_nonzero(call.translator, call.b.top);
    return fraction_apply(call.translator, call.a, OP_MULTIPLY, upside_down(call.b));
}

static Fraction export_power(Call call) {
    Translator *translator = call.translator;
    /* An exponent that divides by 0 has already left the model with no solution. */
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
    Code top = code_call(call.translator, call.op, call.a.top);
    return (Fraction){top, code_call(call.translator, call.op, call.a.bottom)};
}

static Fraction export_comparison(Call call) {
    Translator *translator = call.translator;
    Fraction a = call.a, b = call.b;
    cross_multiply(translator, &a, &b);
    /* Multiplying out keeps an order only if the common denominator is positive. */
    if (has_trait(call.op, IF_LESS) != has_trait(call.op, IF_GREATER) &&
        smaller(a.bottom.range.low, b.bottom.range.low) < 0) {
        a.bottom = b.bottom = code_apply(translator, a.bottom, OP_MULTIPLY, b.bottom);
        cross_multiply(translator, &a, &b);
    }
    require_relation(translator, a.top, call.op, b.top);
    return a;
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

static Fraction export_refused(Call call) {
    return over_one(code_obstacle(call.translator, operators[call.op].text));
}
#define export_extreme export_refused
#define export_gcd export_refused
#define export_lcm export_refused
#define export_count export_refused
#define export_digit_sum export_refused
#define export_length export_refused
#define export_reverse export_refused
#define export_concat export_refused
#define export_triangular export_refused
#define export_palindrome export_refused
#define export_anagram export_refused
#define export_distinct export_refused
#define export_pandigital export_refused
#define export_not export_refused
#define export_connective export_refused

static Fraction translate(Translator *translator, const Expr *expr) {
    static Fraction (*const functions[])(Call) = {
#define ROW(name, text, kind, second, traits, value, bounds, lower, minizinc)                      \
    [OP_##name] = (minizinc),
#include "model/operators.def"
    };
    if (!expr->first)
        return over_one(code_word(translator, expr));
    Fraction result = translate(translator, expr->first);
    if (expr->op) {
        Fraction second = over_one(code_number(translator, operators[expr->op].second));
        return functions[expr->op]((Call){translator, expr->op, result, second});
    }
    for (const Expr *operand = expr->first->next; operand && !translator->obstacle;
         operand = operand->next)
        result = functions[operand->join](
            (Call){translator, operand->join, result, translate(translator, operand)});
    return result;
}

bool translate_condition(Translator *translator, const Expr *condition) {
    size_t start = translator->out->size;
    translator->obstacle = NULL;
    translate(translator, condition);
    if (translator->obstacle)
        translator->out->size = start;
    return !translator->obstacle;
}

const char *translate_goal(Translator *translator, const Expr *goal) {
    translator->obstacle = NULL;
    Code value = whole(translator, translate(translator, goal));
    return translator->obstacle ? NULL : value.text;
}
