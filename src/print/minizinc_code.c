#include "print/minizinc_code.h"

static constexpr double LARGEST_INTEGER = 2147483646.0; /* Gecode's */

static constexpr int LARGEST_FACTORIAL = 12;

/* MiniZinc lists every value of a domain that has a hole, so a wide one must not get any. That is
 * why the helpers divide by `abs(b)`, and why `!=`, or an `=` that could be negated, may be written
 * as two inequalities. */
static constexpr int LARGEST_WITH_HOLE = 1000;

static Code too_large(Translator *translator) {
    return code_obstacle(translator, "a value in it can pass the 32 bits of MiniZinc's solvers");
}

Code code_number(Translator *translator, double value) {
    if (absolute(value) > LARGEST_INTEGER)
        return too_large(translator);
    Buffer text = {};
    buffer_format(&text, value < 0 ? "(%ld)" : "%ld", (long)value);
    return (Code){kept_text(translator, &text), BINDS_AS_ATOM, {value, value}, absolute(value)};
}

/* What has one value is written as that value, so MiniZinc never computes with constants. */
static Code checked(Translator *translator, Code code) {
    if (interval_size(code.range) > LARGEST_INTEGER)
        return too_large(translator);
    return code_is_fixed(code) ? code_number(translator, code.range.low) : code;
}

Code code_variable(Translator *translator, Interval range) {
    if (interval_is_empty(range)) {
        require(translator, never_true);
        return whole_one;
    }
    Code code = checked(translator, (Code){"", BINDS_AS_ATOM, range, interval_size(range)});
    if (code_is_fixed(code))
        return code;
    Buffer name = {};
    buffer_format(&name, "value%u", ++translator->value_count);
    code.text = kept_text(translator, &name);
    buffer_format(translator->out, "var %ld..%ld: %s;\n", (long)range.low, (long)range.high,
                  code.text);
    return code;
}

static Code named(Translator *translator, const char *text, Interval range) {
    Code code = code_variable(translator, range);
    if (!code_is_fixed(code))
        constrain(translator,
                  open_truth(JOINED(translator, code.text, " = ", text), BINDS_AS_RELATION));
    return code;
}

static Code code_named(Translator *translator, Code a) {
    return named(translator, a.text, a.range);
}

Code code_of_truth(Translator *translator, Code truth) {
    return named(translator, JOINED(translator, "bool2int(", truth.text, ")"), truth.range);
}

/* MiniZinc multiplies out and gathers terms, so large numbers can arise where the values are
 * small, as in (ABCDE - 99999) * 99999. It does not look inside a variable. */
static void name_if_past_limit(Translator *translator, double reach, Code *a, Code *b) {
    if (reach <= LARGEST_INTEGER)
        return;
    *a = code_named(translator, *a);
    *b = code_named(translator, *b);
}

static Code code_unknown(Translator *translator, size_t unknown, Interval range) {
    Buffer name = {};
    print_variable(&name, translator->puzzle, unknown);
    return checked(translator, (Code){kept_text(translator, &name), BINDS_AS_ATOM, range,
                                      interval_size(range)});
}

Code code_symbol(Translator *translator, Symbol symbol) {
    Interval range = {symbol_digit(symbol, translator->extremes.digits[0]),
                      symbol_digit(symbol, translator->extremes.digits[1])};
    return is_written(symbol) ? code_number(translator, range.low)
                              : code_unknown(translator, symbol, range);
}

Code code_whole_number(Translator *translator, const Expr *group) {
    const Puzzle *puzzle = translator->puzzle;
    const Expr *places = group;
    while (places->first)
        places = places->first;
    const WholeNumber *number = whole_number_named(puzzle, &puzzle->unknowns[places->symbols[0]]);
    return code_unknown(translator, number->first,
                        (Interval){(double)number->least, (double)number->most});
}

Code code_word(Translator *translator, const Expr *word) {
    Interval range = word_range(word, &translator->extremes);
    if (range.high > LARGEST_INTEGER)
        return too_large(translator);
    /* Leading zeros are left out, because their place values can be of any size. */
    size_t first = 0;
    while (first + 1 < word->length &&
           !symbol_digit(word->symbols[first], translator->extremes.digits[1]))
        first++;
    if (first + 1 == word->length)
        return code_symbol(translator, word->symbols[first]);
    bool has_own_base = word->kind == EXPR_BASED;
    Buffer text = {};
    buffer_format(&text, has_own_base ? "word_in(%u, [" : "word([", (unsigned)word->base);
    for (size_t i = first; i < word->length; i++) {
        Symbol symbol = word->symbols[i];
        buffer_text(&text, i > first ? ", " : "");
        if (is_written(symbol))
            buffer_number(&text, symbol - WRITTEN);
        else
            print_variable(&text, translator->puzzle, symbol);
    }
    buffer_text(&text, "])");
    Code code =
        checked(translator, (Code){kept_text(translator, &text), BINDS_AS_ATOM, range, range.high});
    translator->uses[has_own_base ? HELPER_WORD_IN : HELPER_WORD] |= !code_is_fixed(code);
    return code;
}

Code code_negate(Translator *translator, Code a) {
    const char *text = JOINED(translator, "(-", text_bound_as(translator, a, BINDS_AS_ATOM), ")");
    return checked(translator, (Code){text, BINDS_AS_ATOM, {-a.range.high, -a.range.low}, a.reach});
}

static Interval range_of(Code a, Operator op, Code b) {
    return apply_to_bounds(whole_bounds(a.range), op, whole_bounds(b.range)).range;
}

static double reach_of(Code a, Operator op, Code b) {
    return op == OP_MULTIPLY ? a.reach * b.reach : a.reach + b.reach;
}

static Code polynomial(Translator *translator, Code a, Operator op, Code b) {
    bool product = op == OP_MULTIPLY;
    if (code_is(b, product ? 1 : 0))
        return a;
    if (op != OP_SUBTRACT && code_is(a, product ? 1 : 0))
        return b;
    name_if_past_limit(translator, reach_of(a, op, b), &a, &b);
    Binding binding = product ? BINDS_AS_PRODUCT : BINDS_AS_SUM;
    return checked(translator, (Code){infix_text(translator, a, operators[op].text, binding, b),
                                      binding, range_of(a, op, b), reach_of(a, op, b)});
}

/* In a nested scope, 1 stands in for a divisor of 0. */
static Code required_divisor(Translator *translator, Code a) {
    require_nonzero(translator, a);
    if (!translator->scope.is_nested || !interval_has_zero(a.range))
        return a;
    Code is_zero =
        code_of_truth(translator, truth_of_relation(translator, a, OP_EQUAL, whole_zero));
    Interval range = {a.range.low < 0 ? a.range.low : 1, larger(a.range.high, 1)};
    return named(translator, polynomial(translator, a, OP_ADD, is_zero).text, range);
}

static Code divide_down(Translator *translator, Code a, Operator op, Code b) {
    bool modulo = op == OP_MODULO;
    b = required_divisor(translator, b);
    Interval range = range_of(a, op, b);
    /* MiniZinc's own operators round toward zero. */
    if (a.range.low >= 0 && b.range.low >= 0)
        return named(translator,
                     infix_text(translator, a, modulo ? "mod" : "div", BINDS_AS_PRODUCT, b), range);
    /* The helpers add the divisor to a remainder, and take a remainder from the dividend. */
    name_if_past_limit(translator, a.reach + 2 * b.reach, &a, &b);
    if (a.reach + 2 * b.reach > LARGEST_INTEGER)
        return too_large(translator);
    translator->uses[HELPER_FLOOR] = true;
    return named(
        translator,
        JOINED(translator, modulo ? "floor_mod(" : "floor_div(", a.text, ", ", b.text, ")"), range);
}

Code code_abs(Translator *translator, Code a) {
    if (a.range.low >= 0)
        return a;
    return named(translator, JOINED(translator, "abs(", a.text, ")"),
                 range_of(a, OP_ABS, whole_zero));
}

static Code extreme(Translator *translator, Code a, Operator op, Code b) {
    return named(translator, JOINED(translator, operators[op].text, "(", a.text, ", ", b.text, ")"),
                 range_of(a, op, b));
}

/* Both are from 0 up. Euclid's method is slowest on Fibonacci numbers, and may start with a swap.
 */
static Code common_divisor(Translator *translator, Code a, Code b) {
    int64_t steps = 1, most = (int64_t)smaller(a.range.high, b.range.high);
    for (int64_t low = 1, high = 2; low <= most; high += low, low = high - low)
        steps++;
    translator->uses[HELPER_EUCLID] = true;
    const char *step_count = code_number(translator, (double)steps).text;
    return named(translator,
                 JOINED(translator, "euclid(", a.text, ", ", b.text, ", ", step_count, ")"),
                 range_of(a, OP_GCD, b));
}

static Code gcd_or_lcm(Translator *translator, Code a, Operator op, Code b) {
    a = code_abs(translator, a);
    b = code_abs(translator, b);
    Code common = common_divisor(translator, a, b);
    if (op == OP_GCD)
        return common;
    Code divisor = extreme(translator, common, OP_MAX, whole_one);
    return polynomial(translator, divide_down(translator, a, OP_FLOOR_DIVIDE, divisor), OP_MULTIPLY,
                      b);
}

Code code_apply(Translator *translator, Code a, Operator op, Code b) {
    if (is_polynomial(op))
        return polynomial(translator, a, op, b);
    if (op == OP_MIN || op == OP_MAX)
        return extreme(translator, a, op, b);
    if (op == OP_GCD || op == OP_LCM)
        return gcd_or_lcm(translator, a, op, b);
    return divide_down(translator, a, op, b);
}

Code code_power(Translator *translator, Code base, int64_t exponent) {
    /* The powers of -1, 0 and 1 repeat, and any other base soon meets an obstacle. */
    if (interval_size(base.range) <= 1 && exponent > 2)
        exponent = 2 - exponent % 2;
    Code result = whole_one;
    for (; exponent && !translator->obstacle; exponent--)
        result = polynomial(translator, result, OP_MULTIPLY, base);
    return result;
}

/* Makes `root` the root of `a` rounded down, or the nearest to that in its range. */
static void define_rounded_root(Translator *translator, Code root, Code a, int64_t degree) {
    Code least = code_number(translator, root.range.low),
         most = code_number(translator, root.range.high);
    Code next = extreme(translator, polynomial(translator, root, OP_ADD, whole_one), OP_MIN, most);
    Code fits = truth_of_relation(translator, code_power(translator, root, degree), OP_AT_MOST, a);
    Code is_last =
        truth_of_relation(translator, code_power(translator, next, degree), OP_GREATER, a);
    constrain(translator,
              truth_or(translator, truth_of_relation(translator, root, OP_EQUAL, least), fits));
    constrain(translator,
              truth_or(translator, truth_of_relation(translator, root, OP_EQUAL, most), is_last));
}

Code code_root(Translator *translator, Code a, int64_t degree) {
    Code root =
        code_variable(translator, range_of(a, OP_ROOT, code_number(translator, (double)degree)));
    if (translator->scope.is_nested && !code_is_fixed(root))
        define_rounded_root(translator, root, a, degree);
    require_relation(translator, code_power(translator, root, degree), OP_EQUAL, a);
    return root;
}

Code code_entry(Translator *translator, const Code *table, size_t count, Code index) {
    if (count == 1)
        return table[0];
    Interval range = table[0].range;
    for (size_t i = 1; i < count; i++)
        range = (Interval){smaller(range.low, table[i].range.low),
                           larger(range.high, table[i].range.high)};
    const char *entries = array_text(translator, table, count);
    Code place = polynomial(translator, index, OP_ADD, whole_one);
    return named(translator, JOINED(translator, entries, "[", place.text, "]"), range);
}

Code required_natural(Translator *translator, Code a) {
    if (a.range.low >= 0)
        return a;
    require_relation(translator, a, OP_AT_LEAST, whole_zero);
    return extreme(translator, a, OP_MAX, whole_zero);
}

Code code_factorial(Translator *translator, Code a) {
    if (a.range.high > LARGEST_FACTORIAL)
        return too_large(translator);
    a = required_natural(translator, a);
    Code table[LARGEST_FACTORIAL + 1];
    table[0] = whole_one;
    size_t last = (size_t)a.range.high;
    for (size_t n = 1; n <= last; n++)
        table[n] = code_number(translator, table[n - 1].range.low * (double)n);
    return code_is_fixed(a) ? table[last] : code_entry(translator, table, last + 1, a);
}

static Code compared(Translator *translator, Code a, Operator test, Code b) {
    return (Code){infix_text(translator, a, operators[test].text, BINDS_AS_RELATION, b),
                  BINDS_AS_RELATION, range_of(a, test, b), 1};
}

static Code relation(Translator *translator, Code a, Operator test, Code b, bool may_be_negated) {
    name_if_past_limit(translator, a.reach + b.reach, &a, &b);
    bool wide = larger(interval_size(a.range), interval_size(b.range)) > LARGEST_WITH_HOLE;
    if (wide && test == OP_UNEQUAL)
        return truth_or(translator, compared(translator, a, OP_LESS, b),
                        compared(translator, a, OP_GREATER, b));
    if (wide && test == OP_EQUAL && may_be_negated)
        return truth_and(translator, compared(translator, a, OP_AT_MOST, b),
                         compared(translator, a, OP_AT_LEAST, b));
    return compared(translator, a, test, b);
}

Code truth_of_relation(Translator *translator, Code a, Operator test, Code b) {
    return relation(translator, a, test, b, true);
}

void constrain_equal(Translator *translator, Code a, Code b) {
    constrain(translator, relation(translator, a, OP_EQUAL, b, false));
}

void require_relation(Translator *translator, Code a, Operator test, Code b) {
    require(translator, relation(translator, a, test, b, translator->scope.is_nested));
}

void require_nonzero(Translator *translator, Code a) {
    if (interval_has_zero(a.range))
        require_relation(translator, a, OP_UNEQUAL, whole_zero);
}

void require_prime(Translator *translator, Code a) {
    translator->uses[HELPER_PRIME] = true;
    Code most = code_number(translator, a.range.high);
    require(translator,
            open_truth(JOINED(translator, "prime(", a.text, ", ", most.text, ")"), BINDS_AS_ATOM));
}

void require_parity(Translator *translator, Code a, bool is_odd) {
    const char *text = JOINED(translator, text_bound_as(translator, a, BINDS_AS_PRODUCT),
                              is_odd ? " mod 2 != 0" : " mod 2 = 0");
    require(translator, open_truth(text, BINDS_AS_RELATION));
}
