#include "print/minizinc_code.h"

#include <stdarg.h>

#define LARGEST_INTEGER 2147483646.0 /* Gecode's */

enum { LONGEST_TEXT = 20000, LARGEST_FACTORIAL = 12 };

/* MiniZinc lists every value of a domain that has a hole, so a wide one must not get any. That is
 * why the helpers divide by `abs(b)`, and why `!=` may be written as `<` or `>`. */
enum { LARGEST_WITH_HOLE = 1000 };

static const char *const helpers[HELPER_COUNT] = {
    [HELPER_WORD] = "function var int: word(array[int] of var int: digits) =\n"
                    "  sum(i in index_set(digits))(digits[i] * pow(base, length(digits) - i));\n",
    [HELPER_FLOOR] =
        "function var int: floor_mod(var int: a, var int: b) = (a mod abs(b) + b) mod abs(b);\n"
        "function var int: floor_div(var int: a, var int: b) =\n"
        "  (a - floor_mod(a, b)) div abs(b) * (1 - 2 * bool2int(b < 0));\n",
    [HELPER_PRIME] =
        "predicate prime(var int: a, int: most) =\n"
        "  a > 1 /\\ forall(d in 2..46340 where d * d <= most)(a = d \\/ a mod d != 0);\n",
};

static const Code zero = {"0", BINDS_AS_ATOM, {0, 0}, 0};

void print_helpers(const Translator *translator) {
    for (Helper helper = 0; helper < HELPER_COUNT; helper++)
        if (translator->uses[helper])
            buffer_format(translator->out, "\n%s", helpers[helper]);
}

void print_variable(Buffer *out, const Puzzle *puzzle, size_t unknown) {
    const Unknown *named = &puzzle->unknowns[unknown];
    if (named->name_size == 1 && named->name[0] >= 'A')
        buffer_text(out, named->name);
    else
        buffer_format(out, "%s%u", is_blank(named) ? "blank" : "letter", (unsigned)unknown + 1);
}

Code code_obstacle(Translator *translator, const char *reason) {
    if (!translator->obstacle)
        translator->obstacle = reason;
    return whole_one;
}

static Code too_large(Translator *translator) {
    return code_obstacle(translator, "a value in it can pass the 32 bits of MiniZinc's solvers");
}

static const char *kept(Translator *translator, Buffer *text) {
    Arena *arena = &translator->arena;
    if (text->size > LONGEST_TEXT)
        code_obstacle(translator, "it is too long, and not a sum");
    buffer_byte(text, '\0');
    arena->failed |= text->failed;
    bool wanted = !text->failed && !translator->obstacle;
    const char *copy = wanted ? arena_copy(arena, text->data, text->size) : NULL;
    crypta_buffer_free(text);
    return copy ? copy : "";
}

/* The pieces, up to a NULL, one after another. */
static const char *joined(Translator *translator, const char *first, ...) {
    Buffer text = {0};
    va_list pieces;
    va_start(pieces, first);
    for (const char *piece = first; piece; piece = va_arg(pieces, const char *))
        buffer_text(&text, piece);
    va_end(pieces);
    return kept(translator, &text);
}

#define JOINED(translator, ...) joined(translator, __VA_ARGS__, (const char *)NULL)

static const char *bound_as(Translator *translator, Code code, Binding binding) {
    return code.binding >= binding ? code.text : JOINED(translator, "(", code.text, ")");
}

static void require(Translator *translator, const char *text) {
    buffer_text(translator->out, JOINED(translator, "constraint ", text, ";\n"));
}

Code code_number(Translator *translator, double value) {
    if (absolute(value) > LARGEST_INTEGER)
        return too_large(translator);
    Buffer text = {0};
    buffer_format(&text, value < 0 ? "(%ld)" : "%ld", (long)value);
    return (Code){kept(translator, &text), BINDS_AS_ATOM, {value, value}, absolute(value)};
}

/* What has one value is written as that value, so MiniZinc never computes with constants. */
static Code checked(Translator *translator, Code code) {
    if (interval_size(code.range) > LARGEST_INTEGER)
        return too_large(translator);
    return code_is_fixed(code) ? code_number(translator, code.range.low) : code;
}

static Code new_variable(Translator *translator, Interval range) {
    if (interval_is_empty(range)) {
        require(translator, "false");
        return whole_one;
    }
    Code code = checked(translator, (Code){"", BINDS_AS_ATOM, range, interval_size(range)});
    if (code_is_fixed(code))
        return code;
    Buffer name = {0};
    buffer_format(&name, "value%u", ++translator->value_count);
    code.text = kept(translator, &name);
    buffer_format(translator->out, "var %ld..%ld: %s;\n", (long)range.low, (long)range.high,
                  code.text);
    return code;
}

static Code named(Translator *translator, const char *text, Interval range) {
    Code code = new_variable(translator, range);
    if (!code_is_fixed(code))
        require(translator, JOINED(translator, code.text, " = ", text));
    return code;
}

/* MiniZinc multiplies out and gathers terms, so large numbers can arise where the values are
 * small, as in (ABCDE - 99999) * 99999. It does not look inside a variable. */
static void name_if_past_limit(Translator *translator, double reach, Code *a, Code *b) {
    if (reach <= LARGEST_INTEGER)
        return;
    *a = named(translator, a->text, a->range);
    *b = named(translator, b->text, b->range);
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
    bool several = first + 1 < word->length;
    Buffer text = {0};
    buffer_text(&text, several ? "word([" : "");
    for (size_t i = first; i < word->length; i++) {
        Symbol symbol = word->symbols[i];
        buffer_text(&text, i > first ? ", " : "");
        if (is_written(symbol))
            buffer_number(&text, symbol - WRITTEN);
        else
            print_variable(&text, translator->puzzle, symbol);
    }
    buffer_text(&text, several ? "])" : "");
    Code code =
        checked(translator, (Code){kept(translator, &text), BINDS_AS_ATOM, range, range.high});
    translator->uses[HELPER_WORD] |= several && !code_is_fixed(code);
    return code;
}

Code code_negate(Translator *translator, Code a) {
    const char *text = JOINED(translator, "(-", bound_as(translator, a, BINDS_AS_ATOM), ")");
    return checked(translator, (Code){text, BINDS_AS_ATOM, {-a.range.high, -a.range.low}, a.reach});
}

static const char *infix(Translator *translator, Code a, const char *sign, Binding binding,
                         Code b) {
    const char *left = bound_as(translator, a, binding);
    return JOINED(translator, left, " ", sign, " ", bound_as(translator, b, binding + 1));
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
    if (product && code_is(a, 1))
        return b;
    name_if_past_limit(translator, reach_of(a, op, b), &a, &b);
    Binding binding = product ? BINDS_AS_PRODUCT : BINDS_AS_SUM;
    return checked(translator, (Code){infix(translator, a, operators[op].text, binding, b), binding,
                                      range_of(a, op, b), reach_of(a, op, b)});
}

static Code divide_down(Translator *translator, Code a, Operator op, Code b) {
    bool modulo = op == OP_MODULO;
    Interval range = range_of(a, op, b);
    require_nonzero(translator, b);
    /* MiniZinc's own operators round toward zero. */
    if (a.range.low >= 0 && b.range.low >= 0)
        return named(translator, infix(translator, a, modulo ? "mod" : "div", BINDS_AS_PRODUCT, b),
                     range);
    /* The helpers add the divisor to a remainder, and take a remainder from the dividend. */
    name_if_past_limit(translator, a.reach + 2 * b.reach, &a, &b);
    if (a.reach + 2 * b.reach > LARGEST_INTEGER)
        return too_large(translator);
    translator->uses[HELPER_FLOOR] = true;
    return named(
        translator,
        JOINED(translator, modulo ? "floor_mod(" : "floor_div(", a.text, ", ", b.text, ")"), range);
}

Code code_apply(Translator *translator, Code a, Operator op, Code b) {
    return op == OP_FLOOR_DIVIDE || op == OP_MODULO ? divide_down(translator, a, op, b)
                                                    : polynomial(translator, a, op, b);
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

Code code_root(Translator *translator, Code a, int64_t degree) {
    Code root =
        new_variable(translator, range_of(a, OP_ROOT, code_number(translator, (double)degree)));
    require_relation(translator, code_power(translator, root, degree), OP_EQUAL, a);
    return root;
}

Code code_call(Translator *translator, Operator op, Code a) {
    return named(translator, JOINED(translator, operators[op].text, "(", a.text, ")"),
                 range_of(a, op, code_number(translator, operators[op].second)));
}

Code code_entry(Translator *translator, const Code *table, size_t count, Code index) {
    Interval range = table[0].range;
    Buffer text = {0};
    for (size_t i = 0; i < count; i++) {
        range = (Interval){smaller(range.low, table[i].range.low),
                           larger(range.high, table[i].range.high)};
        buffer_text(&text, i ? ", " : "[");
        buffer_text(&text, table[i].text);
    }
    const char *entries = kept(translator, &text);
    Code place = polynomial(translator, index, OP_ADD, whole_one);
    return named(translator, JOINED(translator, entries, "][", place.text, "]"), range);
}

Code code_factorial(Translator *translator, Code a) {
    if (a.range.high > LARGEST_FACTORIAL)
        return too_large(translator);
    if (a.range.low < 0)
        require_relation(translator, a, OP_AT_LEAST, zero);
    Code table[LARGEST_FACTORIAL + 1];
    table[0] = whole_one;
    size_t last = (size_t)larger(a.range.high, 0);
    for (size_t n = 1; n <= last; n++)
        table[n] = code_number(translator, table[n - 1].range.low * (double)n);
    return code_is_fixed(a) ? table[last] : code_entry(translator, table, last + 1, a);
}

void require_relation(Translator *translator, Code a, Operator test, Code b) {
    name_if_past_limit(translator, a.reach + b.reach, &a, &b);
    bool wide = larger(interval_size(a.range), interval_size(b.range)) > LARGEST_WITH_HOLE;
    if (test == OP_UNEQUAL && wide)
        require(translator,
                JOINED(translator, a.text, " < ", b.text, " \\/ ", a.text, " > ", b.text));
    else
        require(translator, JOINED(translator, a.text, " ", operators[test].text, " ", b.text));
}

void require_nonzero(Translator *translator, Code a) {
    if (interval_has_zero(a.range))
        require_relation(translator, a, OP_UNEQUAL, zero);
}

void require_prime(Translator *translator, Code a) {
    translator->uses[HELPER_PRIME] = true;
    Code most = code_number(translator, a.range.high);
    require(translator, JOINED(translator, "prime(", a.text, ", ", most.text, ")"));
}

void require_parity(Translator *translator, Code a, bool is_odd) {
    require(translator, JOINED(translator, bound_as(translator, a, BINDS_AS_PRODUCT),
                               is_odd ? " mod 2 != 0" : " mod 2 = 0"));
}
