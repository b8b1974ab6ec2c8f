/* Truths in MiniZinc, and what becomes of those that must hold. */
#ifndef CRYPTA_PRINT_MINIZINC_LOGIC_H
#define CRYPTA_PRINT_MINIZINC_LOGIC_H

#include "print/minizinc_text.h"

static const Code never_true = {"false", BINDS_AS_ATOM, {0, 0}, 0};
static const Code always_true = {"true", BINDS_AS_ATOM, {1, 1}, 1};

static inline Code open_truth(const char *text, Binding binding) {
    return (Code){text, binding, {0, 1}, 1};
}

Code truth_not(Translator *translator, Code a);
Code truth_and(Translator *translator, Code a, Code b);
Code truth_or(Translator *translator, Code a, Code b);

/* Writes a constraint in any scope. A nested one may only define a new variable by it, which must
 * then have one value for every filling. */
void constrain(Translator *translator, Code truth);

/* Writes a constraint, or in a nested scope adds to what its test needs. */
void require(Translator *translator, Code truth);

/* Starts a nested scope, and returns the one around it. */
Scope begin_test(Translator *translator);

/* Returns whether all that was required since `begin_test` holds. */
Code end_test(Translator *translator, Scope outer);

#endif
