#include "print/minizinc_helpers.h"

static const char *const helpers[HELPER_COUNT] = {
    [HELPER_WORD] = "function var int: word(array[int] of var int: digits) =\n"
                    "  sum(i in index_set(digits))(digits[i] * pow(base, length(digits) - i));\n",
    [HELPER_WORD_IN] =
        "function var int: word_in(int: radix, array[int] of var int: digits) =\n"
        "  sum(i in index_set(digits))(digits[i] * pow(radix, length(digits) - i));\n",
    [HELPER_FLOOR] =
        "function var int: floor_mod(var int: a, var int: b) = (a mod abs(b) + b) mod abs(b);\n"
        "function var int: floor_div(var int: a, var int: b) =\n"
        "  (a - floor_mod(a, b)) div abs(b) * (1 - 2 * bool2int(b < 0));\n",
    [HELPER_PRIME] =
        "predicate prime(var int: a, int: most) =\n"
        "  a > 1 /\\ forall(d in 2..46340 where d * d <= most)(a = d \\/ a mod d != 0);\n",
    [HELPER_EUCLID] =
        "% The gcd is the last remainder that is not 0.\n"
        "function var int: euclid(var int: a, var int: b, int: steps) =\n"
        "  if steps = 0 then a\n"
        "  else max(a * bool2int(b < 1), euclid(b, a mod max(b, 1), steps - 1)) endif;\n",
    [HELPER_DIGIT_TESTS] =
        "% In these lists, a leading zero is -1.\n"
        "function var int: uses(array[int] of var int: digits, int: digit) =\n"
        "  sum(each in digits)(bool2int(each = digit));\n"
        "predicate anagram(array[int] of var int: left, array[int] of var int: right) =\n"
        "  forall(digit in 0..base - 1)(uses(left, digit) = uses(right, digit));\n"
        "predicate distinct(array[int] of var int: digits) =\n"
        "  forall(digit in 0..base - 1)(uses(digits, digit) <= 1);\n"
        "predicate pandigital(array[int] of var int: digits) =\n"
        "  uses(digits, 0) <= 1 /\\ forall(digit in 1..base - 1)(uses(digits, digit) = 1);\n",
};

void print_helpers(Buffer *out, const bool uses[HELPER_COUNT]) {
    for (Helper helper = 0; helper < HELPER_COUNT; helper++)
        if (uses[helper])
            buffer_format(out, "\n%s", helpers[helper]);
}
