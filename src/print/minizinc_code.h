/* Integer expressions in MiniZinc, each with its range, that stay within 32 bits.
 *
 * MiniZinc bounds sums and products at least as tightly as we do. It bounds other operations
 * loosely, and forgets that they can be undefined when it has no use for their value. So each of
 * those gets a variable with our range, and what it needs is a constraint of its own. */
#ifndef CRYPTA_PRINT_MINIZINC_CODE_H
#define CRYPTA_PRINT_MINIZINC_CODE_H

#include "model/evaluate.h"

/* Definitions that a model needs only if it uses them. */
typedef enum { HELPER_WORD, HELPER_FLOOR, HELPER_PRIME, HELPER_COUNT } Helper;

typedef struct {
    const Puzzle *puzzle;
    Extremes extremes;
    Buffer *out; /* takes the declarations and constraints */
    Arena arena; /* holds the texts of expressions */
    unsigned value_count;
    bool uses[HELPER_COUNT];
    const char *obstacle; /* why what was last written is of no use */
} Translator;

/* A higher number binds more tightly. */
typedef enum { BINDS_AS_SUM = 1, BINDS_AS_PRODUCT = 2, BINDS_AS_ATOM = 3 } Binding;

typedef struct {
    const char *text;
    Binding binding;
    Interval range;
    double reach; /* bounds the coefficients and the constant, once it is multiplied out */
} Code;

static const Code whole_one = {"1", BINDS_AS_ATOM, {1, 1}, 1};

static inline bool code_is_fixed(Code code) {
    return code.range.low == code.range.high;
}

static inline bool code_is(Code code, double value) {
    return code_is_fixed(code) && code.range.low == value;
}

/* Records the first reason, and returns a stand-in so that the caller can go on. */
Code code_obstacle(Translator *translator, const char *reason);

Code code_number(Translator *translator, double value);
Code code_word(Translator *translator, const Expr *word);
Code code_negate(Translator *translator, Code a);

/* `op` adds, subtracts, multiplies, or is `//` or `%`. */
Code code_apply(Translator *translator, Code a, Operator op, Code b);

/* `exponent` is from 0 up, and `degree` is from 2 to MAX_ROOT_DEGREE. */
Code code_power(Translator *translator, Code base, int64_t exponent);
Code code_root(Translator *translator, Code a, int64_t degree);
Code code_factorial(Translator *translator, Code a);

/* For a function that MiniZinc has under the same name. */
Code code_call(Translator *translator, Operator op, Code a);

/* The entry at `index`, counted from 0. The constraints so far must keep it within the table. */
Code code_entry(Translator *translator, const Code *table, size_t count, Code index);

void require_relation(Translator *translator, Code a, Operator test, Code b);
void require_nonzero(Translator *translator, Code a);
void require_prime(Translator *translator, Code a);
void require_parity(Translator *translator, Code a, bool is_odd);

void print_variable(Buffer *out, const Puzzle *puzzle, size_t unknown);
void print_helpers(const Translator *translator);

#endif
