#include "print/minizinc_digits.h"

/* The stand-in for when memory has run out. */
static const Digits lone_zero = {&whole_zero, 1, 1};

static double base_in(const Translator *translator) {
    return translator->puzzle->rules.base;
}

bool shows_its_digits(const Translator *translator, const Expr *expr) {
    const Puzzle *puzzle = translator->puzzle;
    if (expr->first || base_of(expr, puzzle->rules.base) != puzzle->rules.base)
        return false;
    for (const Symbol *symbol = expr->symbols; symbol < expr->symbols + expr->length; symbol++)
        if (symbol_digit(*symbol, translator->extremes.digits[1]) >= puzzle->rules.base)
            return false;
    return true;
}

Digits digits_of_word(Translator *translator, const Expr *word) {
    Code *columns = ARENA_NEW(&translator->arena, Code, word->length);
    if (!columns)
        return lone_zero;
    Digits digits = {columns, 1, 1};
    for (size_t i = 0; i < word->length; i++) {
        columns[i] = code_symbol(translator, symbol_in_column(word, i));
        digits.count = columns[i].range.high > 0 ? i + 1 : digits.count;
        digits.least_length = columns[i].range.low > 0 ? i + 1 : digits.least_length;
    }
    return digits;
}

/* The number that the first `count` columns make, as they stand or backwards. */
static Code value_of_columns(Translator *translator, Digits digits, size_t count, bool backwards) {
    Code value = whole_zero;
    for (size_t i = 0; i < count && !translator->obstacle; i++) {
        size_t power = count - 1 - i;
        Code place =
            code_power(translator, code_number(translator, base_in(translator)), (int64_t)power);
        Code term =
            code_apply(translator, digits.columns[backwards ? i : power], OP_MULTIPLY, place);
        value = code_apply(translator, value, OP_ADD, term);
    }
    return value;
}

Digits digits_of_value(Translator *translator, Code value) {
    value = required_natural(translator, value);
    Code *columns = ARENA_NEW(&translator->arena, Code, LONGEST_SPELLING);
    if (!columns)
        return lone_zero;
    Digits digits = {columns, 0, 1};
    Bounds base = bounds_of_point(base_in(translator)), rest = whole_bounds(value.range);
    do {
        columns[digits.count++] = code_variable(translator, bounds_modulo(rest, base).range);
        digits.least_length = rest.range.low > 0 ? digits.count : digits.least_length;
        rest = bounds_floor_divide(rest, base);
    } while (rest.range.high > 0);
    Code spelled = value_of_columns(translator, digits, digits.count, false);
    if (!code_is_fixed(value))
        constrain_equal(translator, spelled, value);
    return digits;
}

static Code sum_of(Translator *translator, const Code *terms, size_t count) {
    Code sum = whole_zero;
    for (size_t i = 0; i < count && !translator->obstacle; i++)
        sum = code_apply(translator, sum, OP_ADD, terms[i]);
    return sum;
}

Code code_digit_sum(Translator *translator, Digits digits) {
    return sum_of(translator, digits.columns, digits.count);
}

/* For each column, 1 if it is a leading zero and otherwise 0. Null if memory has run out. */
static Code *leading_zeros(Translator *translator, Digits digits) {
    Code *flags = ARENA_NEW(&translator->arena, Code, digits.count), flag = whole_one;
    for (size_t i = digits.count; flags && i--;) {
        /* A digit is below the flag before it only if both it and all before it are 0. */
        if (i < digits.least_length) {
            flag = whole_zero;
        } else {
            Code is_leading = truth_of_relation(translator, digits.columns[i], OP_LESS, flag);
            flag = code_of_truth(translator, is_leading);
        }
        flags[i] = flag;
    }
    return flags;
}

/* It is at most `count - least_length`. */
static Code count_leading_zeros(Translator *translator, Digits digits) {
    const Code *flags = leading_zeros(translator, digits);
    return flags ? sum_of(translator, flags, digits.count) : whole_zero;
}

Code code_length(Translator *translator, Digits digits) {
    Code zeros = count_leading_zeros(translator, digits);
    return code_apply(translator, code_number(translator, (double)digits.count), OP_SUBTRACT,
                      zeros);
}

typedef Code AtLength(Translator *translator, Digits digits, size_t length);

/* Works it out for each length that the number can have, and picks the right one. */
static Code by_length(Translator *translator, Digits digits, AtLength *at_length) {
    size_t count = digits.count - digits.least_length + 1;
    Code *table = ARENA_NEW(&translator->arena, Code, count);
    if (!table)
        return whole_one;
    for (size_t zeros = 0; zeros < count; zeros++)
        table[zeros] = at_length(translator, digits, digits.count - zeros);
    return code_entry(translator, table, count, count_leading_zeros(translator, digits));
}

static Code reversed_at(Translator *translator, Digits digits, size_t length) {
    return value_of_columns(translator, digits, length, true);
}

Code code_reverse(Translator *translator, Digits digits) {
    return by_length(translator, digits, reversed_at);
}

static Code shift_at(Translator *translator, Digits, size_t length) {
    return code_power(translator, code_number(translator, base_in(translator)), (int64_t)length);
}

Code code_append(Translator *translator, Code front, Digits digits) {
    if (!code_is(front, 0))
        front = code_apply(translator, front, OP_MULTIPLY, by_length(translator, digits, shift_at));
    return code_apply(translator, front, OP_ADD,
                      value_of_columns(translator, digits, digits.count, false));
}

Code truth_of_palindrome(Translator *translator, Digits digits) {
    Code zeros = count_leading_zeros(translator, digits), any = never_true;
    for (size_t length = digits.least_length; length <= digits.count; length++) {
        Code all = truth_of_relation(translator, zeros, OP_EQUAL,
                                     code_number(translator, (double)(digits.count - length)));
        for (size_t i = 0; i < length / 2 && !translator->obstacle; i++) {
            Code high = digits.columns[length - 1 - i];
            all = truth_and(translator, all,
                            truth_of_relation(translator, high, OP_EQUAL, digits.columns[i]));
        }
        any = truth_or(translator, any, all);
    }
    return any;
}

const char *digit_list(Translator *translator, Digits digits) {
    const Code *flags = leading_zeros(translator, digits);
    Code *entries = ARENA_NEW(&translator->arena, Code, digits.count);
    if (!flags || !entries)
        return "";
    for (size_t i = 0; i < digits.count; i++)
        entries[digits.count - 1 - i] =
            code_apply(translator, digits.columns[i], OP_SUBTRACT, flags[i]);
    return array_text(translator, entries, digits.count);
}
