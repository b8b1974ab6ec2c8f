/* Conditions and goals, whose values are fractions, in terms of MiniZinc's integers. */
#ifndef CRYPTA_PRINT_MINIZINC_EXPR_H
#define CRYPTA_PRINT_MINIZINC_EXPR_H

#include "print/minizinc_code.h"

/* Writes the condition's constraints. If there is an obstacle, it writes nothing and fails. */
bool translate_condition(Translator *translator, const Expr *condition);

/* Writes the constraints under which the goal has a value, and returns the text of that value,
 * which lives in the translator's arena. Null if there is an obstacle. */
const char *translate_goal(Translator *translator, const Expr *goal);

#endif
