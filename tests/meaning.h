/* What each operator, function and predicate means, written from the manual. It shares only the
 * plain big integers with the library, so that a fault in the evaluator cannot hide here too. */
#ifndef CRYPTA_TESTS_MEANING_H
#define CRYPTA_TESTS_MEANING_H

#include "base/integer.h"

/* The name, and how it is written. A run from one name to another is drawn from as a group. */
#define EACH_NODE(ROW)                                                                             \
    ROW(WORD, "a word")                                                                            \
    ROW(BASED_WORD, "a word in its own base")                                                      \
    ROW(WHOLE_NUMBER, "a whole number")                                                            \
    ROW(ADD, "+")                                                                                  \
    ROW(SUBTRACT, "-")                                                                             \
    ROW(MULTIPLY, "*")                                                                             \
    ROW(DIVIDE, "/")                                                                               \
    ROW(FLOOR_DIVIDE, "//")                                                                        \
    ROW(MODULO, "%")                                                                               \
    ROW(POWER, "^")                                                                                \
    ROW(NEGATE, "-")                                                                               \
    ROW(FACTORIAL, "!")                                                                            \
    ROW(SQRT, "sqrt")                                                                              \
    ROW(ABS, "abs")                                                                                \
    ROW(MIN, "min")                                                                                \
    ROW(MAX, "max")                                                                                \
    ROW(GCD, "gcd")                                                                                \
    ROW(LCM, "lcm")                                                                                \
    ROW(DIGITSUM, "digitsum")                                                                      \
    ROW(LENGTH, "length")                                                                          \
    ROW(REVERSE, "reverse")                                                                        \
    ROW(CONCAT, "concat")                                                                          \
    ROW(COUNT, "count")                                                                            \
    ROW(EQUAL, "=")                                                                                \
    ROW(UNEQUAL, "!=")                                                                             \
    ROW(LESS, "<")                                                                                 \
    ROW(AT_MOST, "<=")                                                                             \
    ROW(GREATER, ">")                                                                              \
    ROW(AT_LEAST, ">=")                                                                            \
    ROW(PRIME, "prime")                                                                            \
    ROW(SQUARE, "square")                                                                          \
    ROW(CUBE, "cube")                                                                              \
    ROW(ODD, "odd")                                                                                \
    ROW(EVEN, "even")                                                                              \
    ROW(TRIANGULAR, "triangular")                                                                  \
    ROW(PALINDROME, "palindrome")                                                                  \
    ROW(ANAGRAM, "anagram")                                                                        \
    ROW(DISTINCT, "distinct")                                                                      \
    ROW(PANDIGITAL, "pandigital")                                                                  \
    ROW(NOT, "not")                                                                                \
    ROW(AND, "and")                                                                                \
    ROW(OR, "or")                                                                                  \
    ROW(CHAIN, "a chain")

#define NODE_NAME(name, text) NODE_##name,
typedef enum { EACH_NODE(NODE_NAME) NODE_KINDS } NodeKind;

const char *node_text(NodeKind node);

/* In lowest terms. A bottom of 0 stands for no value, and a condition is 1 or 0. */
typedef struct {
    Integer top, bottom;
} Number;

typedef struct {
    Arena arena;
    unsigned base;
    bool gave_up; /* on a value that is too large to test with; later results mean nothing */
} Calculator;

static inline Number number_of(Integer whole) {
    return (Number){whole, integer_of(1)};
}

static inline bool has_value(Number a) {
    return a.bottom.value != 0;
}

static inline bool is_whole(Number a) {
    return integer_is(a.bottom, 1);
}

static inline size_t number_bits(Number a) {
    return integer_bits(integer_compare(integer_abs(a.top), a.bottom) > 0 ? a.top : a.bottom);
}

/* Both have a value. */
int compare_numbers(Calculator *calculator, Number a, Number b);

/* For any node that has operands. Those of a chain are its comparisons. */
Number meaning_of(Calculator *calculator, NodeKind node, const Number *operands, size_t count);

#endif
