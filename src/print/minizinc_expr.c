#include "print/minizinc_expr.h"

#include "draw/line.h"
#include "model/evaluate.h"
#include "solve/interval.h"

#include <stdarg.h>

#define LARGEST_INTEGER 2147483646.0 /* Gecode's */

enum { LONGEST_TEXT = 20000, LARGEST_UNROLLED_POWER = 31 };

typedef enum { BINDS_AS_SUM, BINDS_AS_PRODUCT, BINDS_AS_ATOM } Binding;

typedef struct {
    const char *text;
    Binding binding;
    Interval range;
} Code;

/* MiniZinc has no fractions, so each value is two integers. */
typedef struct {
    Code top, bottom;
} Fraction;

typedef struct {
    Translator *translator;
    const char *guards; /* ` /\ divisor != 0` for each divisor that may be */
} Translation;

static const Code one = {"1", BINDS_AS_ATOM, {1, 1}};

static bool is_one(Code code) {
    return !strcmp(code.text, "1");
}

static Code obstacle(Translation *translation, const char *reason) {
    if (!translation->translator->obstacle)
        translation->translator->obstacle = reason;
    return one;
}

static const char *kept(Translation *translation, Buffer *text) {
    Arena *arena = &translation->translator->arena;
    if (text->size > LONGEST_TEXT)
        obstacle(translation, "it is too long, and not a sum");
    buffer_byte(text, '\0');
    arena->failed |= text->failed;
    bool wanted = !text->failed && !translation->translator->obstacle;
    const char *copy = wanted ? arena_copy(arena, text->data, text->size) : NULL;
    crypta_buffer_free(text);
    return copy ? copy : "";
}

/* The pieces, up to a NULL, one after another. */
static const char *joined(Translation *translation, const char *first, ...) {
    Buffer text = {0};
    va_list pieces;
    va_start(pieces, first);
    for (const char *piece = first; piece; piece = va_arg(pieces, const char *))
        buffer_text(&text, piece);
    va_end(pieces);
    return kept(translation, &text);
}

#define JOINED(translation, ...) joined(translation, __VA_ARGS__, (const char *)NULL)

static Code checked(Translation *translation, const char *text, Binding binding, Interval range) {
    if (interval_size(range) > LARGEST_INTEGER)
        return obstacle(translation, "a value in it can pass the 32 bits of MiniZinc's solvers");
    return (Code){text, binding, range};
}

static const char *bound_as(Translation *translation, Code code, Binding binding) {
    return code.binding >= binding ? code.text : JOINED(translation, "(", code.text, ")");
}

static Code infix(Translation *translation, Code a, const char *sign, Calculation calculation,
                  Code b) {
    Binding binding = calculation <= CALC_SUBTRACT ? BINDS_AS_SUM : BINDS_AS_PRODUCT;
    const char *left = bound_as(translation, a, binding);
    const char *text = JOINED(translation, left, sign, bound_as(translation, b, binding + 1));
    return checked(translation, text, binding, interval_apply(calculation, a.range, b.range, true));
}

static Code call(Translation *translation, const char *name, Code a, Calculation calculation,
                 Code b) {
    const char *text = JOINED(translation, name, "(", a.text, ", ", b.text, ")");
    return checked(translation, text, BINDS_AS_ATOM,
                   interval_apply(calculation, a.range, b.range, true));
}

static Code times(Translation *translation, Code a, Code b) {
    return is_one(a) ? b : is_one(b) ? a : infix(translation, a, " * ", CALC_MULTIPLY, b);
}

static Code whole(Translation *translation, Fraction fraction) {
    return is_one(fraction.bottom)
               ? fraction.top
               : obstacle(translation, "it needs a fraction where MiniZinc has only integers");
}

void print_variable(Buffer *out, const Puzzle *puzzle, size_t unknown) {
    const Unknown *named = &puzzle->unknowns[unknown];
    if (named->name_size == 1 && named->name[0] >= 'A')
        buffer_text(out, named->name);
    else
        buffer_format(out, "%s%u", is_blank(named) ? "blank" : "letter", (unsigned)unknown + 1);
}

static Code translate_word(Translation *translation, const Expr *word) {
    const Puzzle *puzzle = translation->translator->puzzle;
    double base = word->kind == EXPR_NUMBER ? 10 : puzzle->rules.base;
    Interval range = {0, 0};
    Buffer text = {0};
    bool constant = true;
    buffer_text(&text, word->length > 1 ? "word([" : "");
    for (size_t i = 0; i < word->length; i++) {
        Symbol symbol = word->symbols[i];
        DigitSet digits =
            is_written(symbol) ? only_digit(symbol - WRITTEN) : allowed_digits(puzzle, symbol);
        digits += !digits;
        range = (Interval){range.low * base + lowest_bit(digits),
                           range.high * base + highest_bit(digits)};
        constant &= is_written(symbol);
        buffer_text(&text, i ? ", " : "");
        if (is_written(symbol))
            buffer_number(&text, symbol - WRITTEN);
        else
            print_variable(&text, puzzle, symbol);
    }
    buffer_text(&text, word->length > 1 ? "])" : "");
    if (constant) {
        text.size = 0;
        buffer_number(&text, (uint64_t)smaller(range.low, LARGEST_INTEGER));
    }
    translation->translator->uses[HELPER_WORD] |= !constant && word->length > 1;
    return checked(translation, kept(translation, &text), BINDS_AS_ATOM, range);
}

static Fraction inverse(Translation *translation, Fraction a) {
    if (interval_has_zero(a.top.range))
        translation->guards =
            JOINED(translation, translation->guards, " /\\ ", a.top.text, " != 0");
    return (Fraction){a.bottom, a.top};
}

static Code root(Translation *translation, Code a, Code degree) {
    translation->translator->uses[HELPER_ROOT] = true;
    return call(translation, "exact_root", a, CALC_ROOT, degree);
}

static bool is_fixed(Code code, double least, double most) {
    return code.range.low == code.range.high && code.range.low >= least && code.range.low <= most;
}

static Code unrolled_power(Translation *translation, Code base, double exponent) {
    if (exponent == 0) /* a base that is undefined must still fail */
        return infix(translation, times(translation, base, (Code){"0", BINDS_AS_ATOM, {0, 0}}),
                     " + ", CALC_ADD, one);
    Code result = one;
    for (int i = 0; i < (int)exponent; i++)
        result = times(translation, result, base);
    return result;
}

static Fraction power(Translation *translation, Fraction base, Fraction exponent) {
    if (is_fixed(exponent.top, -LARGEST_UNROLLED_POWER, LARGEST_UNROLLED_POWER) &&
        (is_one(exponent.bottom) || (is_one(exponent.top) && is_fixed(exponent.bottom, 2, 3)))) {
        double count = exponent.top.range.low;
        if (!is_one(exponent.bottom))
            base.top = root(translation, whole(translation, base), exponent.bottom);
        if (count < 0)
            base = inverse(translation, base);
        Code top = unrolled_power(translation, base.top, absolute(count));
        return (Fraction){top, is_one(base.bottom)
                                   ? one
                                   : unrolled_power(translation, base.bottom, absolute(count))};
    }
    Code raised = whole(translation, base), count = whole(translation, exponent);
    if (count.range.low < 0)
        obstacle(translation, "an exponent in it can be negative");
    return (Fraction){call(translation, "pow", raised, CALC_POWER, count), one};
}

static Fraction divide_down(Translation *translation, Fraction a, Operator op, Fraction b) {
    Code top = whole(translation, a), bottom = whole(translation, b);
    Calculation calculation = op == OP_MODULO ? CALC_MODULO : CALC_FLOOR_DIVIDE;
    if (top.range.low >= 0 && bottom.range.low >= 0)
        return (Fraction){
            infix(translation, top, op == OP_MODULO ? " mod " : " div ", calculation, bottom), one};
    translation->translator->uses[HELPER_FLOOR] = true;
    checked(translation, "", BINDS_AS_ATOM,
            (Interval){0, interval_size(top.range) + 2 * interval_size(bottom.range)});
    return (Fraction){
        call(translation, op == OP_MODULO ? "floor_mod" : "floor_div", top, calculation, bottom),
        one};
}

static Fraction apply(Translation *translation, Fraction a, Operator op, Fraction b) {
    if (op == OP_POWER)
        return power(translation, a, b);
    if (op == OP_FLOOR_DIVIDE || op == OP_MODULO)
        return divide_down(translation, a, op, b);
    if (op == OP_DIVIDE)
        b = inverse(translation, b);
    Code top, bottom = times(translation, a.bottom, b.bottom);
    if (op == OP_ADD || op == OP_SUBTRACT) {
        Code left = times(translation, a.top, b.bottom),
             right = times(translation, b.top, a.bottom);
        top = op == OP_ADD ? infix(translation, left, " + ", CALC_ADD, right)
                           : infix(translation, left, " - ", CALC_SUBTRACT, right);
    } else {
        top = times(translation, a.top, b.top);
    }
    return (Fraction){top, bottom};
}

static Fraction translate(Translation *translation, const Expr *expr) {
    static const Code two = {"2", BINDS_AS_ATOM, {2, 2}};
    if (!expr->first)
        return (Fraction){translate_word(translation, expr), one};
    Fraction result = translate(translation, expr->first);
    Code top = result.top;
    if (expr->kind == EXPR_NEGATION)
        result.top =
            (Code){JOINED(translation, "(-", bound_as(translation, top, BINDS_AS_ATOM), ")"),
                   BINDS_AS_ATOM,
                   {-top.range.high, -top.range.low}};
    if (expr->kind == EXPR_SQRT)
        result.top = root(translation, whole(translation, result), two);
    if (expr->kind == EXPR_FACTORIAL) {
        translation->translator->uses[HELPER_FACTORIAL] = true;
        top = whole(translation, result);
        result.top =
            checked(translation, JOINED(translation, "factorial(", top.text, ")"), BINDS_AS_ATOM,
                    interval_apply(CALC_FACTORIAL, top.range, top.range, true));
    }
    for (const Expr *operand = expr->first->next; operand && !translation->translator->obstacle;
         operand = operand->next)
        result = apply(translation, result, operand->join, translate(translation, operand));
    return result;
}

static const char *translate_predicate(Translation *translation, Operator test, Code value) {
    Translator *translator = translation->translator;
    if (test == OP_ODD || test == OP_EVEN)
        return JOINED(translation, bound_as(translation, value, BINDS_AS_PRODUCT),
                      test == OP_ODD ? " mod 2 != 0" : " mod 2 = 0");
    translator->uses[test == OP_PRIME ? HELPER_PRIME : HELPER_ROOT] = true;
    if (test == OP_PRIME)
        return JOINED(translation, "prime(", value.text, ")");
    return JOINED(translation, "abs(exact_root(", value.text, test == OP_SQUARE ? ", 2)" : ", 3)",
                  ") >= 0");
}

static const char *translate_relation(Translation *translation, Fraction a, Operator test,
                                      Fraction b) {
    Code left = times(translation, a.top, b.bottom), right = times(translation, b.top, a.bottom);
    /* Multiplying out keeps an order only if the common denominator is positive. */
    if (test > OP_UNEQUAL && smaller(a.bottom.range.low, b.bottom.range.low) < 0) {
        Code common = times(translation, a.bottom, b.bottom);
        left = times(translation, left, common);
        right = times(translation, right, common);
    }
    return JOINED(translation, left.text, " ", operator_text(test), " ", right.text);
}

static const char *finished(Translation *translation, const char *text) {
    text = JOINED(translation, text, translation->guards);
    return translation->translator->obstacle ? NULL : text;
}

const char *translate_condition(Translator *translator, const Condition *condition) {
    Translation translation = {translator, ""};
    translator->obstacle = NULL;
    Fraction left = translate(&translation, condition->left);
    if (!condition->right)
        return finished(&translation, translate_predicate(&translation, condition->test,
                                                          whole(&translation, left)));
    Fraction right = translate(&translation, condition->right);
    return finished(&translation, translate_relation(&translation, left, condition->test, right));
}

const char *translate_goal(Translator *translator, const Expr *goal) {
    Translation translation = {translator, ""};
    translator->obstacle = NULL;
    Code value = whole(&translation, translate(&translation, goal));
    if (*translation.guards)
        obstacle(&translation, "it needs a fraction where MiniZinc has only integers");
    return finished(&translation, value.text);
}
