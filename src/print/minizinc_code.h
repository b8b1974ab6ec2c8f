/* Integer expressions in MiniZinc, each with its range, that stay within 32 bits.
 *
 * MiniZinc bounds sums and products at least as tightly as we do. It bounds other operations
 * loosely, and forgets that they can be undefined when it has no use for their value. So each of
 * those gets a variable with our range, and what it needs is a requirement of its own. In a nested
 * scope, the variable has a stand-in value where the requirement fails. */
#ifndef CRYPTA_PRINT_MINIZINC_CODE_H
#define CRYPTA_PRINT_MINIZINC_CODE_H

#include "print/minizinc_logic.h"

Code code_number(Translator *translator, double value);
Code code_symbol(Translator *translator, Symbol symbol);
Code code_word(Translator *translator, const Expr *word);
Code code_whole_number(Translator *translator, const Expr *group);

/* A new variable, which the caller must define. */
Code code_variable(Translator *translator, Interval range);

/* 1 or 0. It is a variable, because MiniZinc 2.6 lets a `bool2int` in a negated inequality be 0
 * when its condition holds. */
Code code_of_truth(Translator *translator, Code truth);

Code code_negate(Translator *translator, Code a);
Code code_abs(Translator *translator, Code a);

/* `op` adds, subtracts, multiplies, or is `//`, `%`, min, max, gcd or lcm. */
Code code_apply(Translator *translator, Code a, Operator op, Code b);

/* `exponent` is from 0 up, and `degree` is from 2 to MAX_ROOT_DEGREE. */
Code code_power(Translator *translator, Code base, int64_t exponent);
Code code_root(Translator *translator, Code a, int64_t degree);
Code code_factorial(Translator *translator, Code a);

/* The entry at `index`, counted from 0. The index's range must lie within the table. */
Code code_entry(Translator *translator, const Code *table, size_t count, Code index);

/* Requires that `a` is from 0 up. The result's range is so too. */
Code required_natural(Translator *translator, Code a);

Code truth_of_relation(Translator *translator, Code a, Operator test, Code b);
void constrain_equal(Translator *translator, Code a, Code b);
void require_relation(Translator *translator, Code a, Operator test, Code b);
void require_nonzero(Translator *translator, Code a);
void require_prime(Translator *translator, Code a);
void require_parity(Translator *translator, Code a, bool is_odd);

#endif
