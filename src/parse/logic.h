/* The grammar of comparisons, and of `not`, `and` and `or`. */
#ifndef CRYPTA_PARSE_LOGIC_H
#define CRYPTA_PARSE_LOGIC_H

#include "parse/expression.h"

/* A number, or a chain of comparisons. */
Expr *parse_chain(Parser *parser);

/* A number or a condition. A chain of more than two sides is marked as nested, unless it is the
 * whole, or one of the operands of an `and` that is the whole. */
Expr *parse_logic(Parser *parser);

/* The same within brackets, where every such chain is nested. */
Expr *parse_nested(Parser *parser);

/* Whether the text starts with a word of the language that is no function, and no operand either.
 */
bool keyword_at(const char *at, const char *end);

#endif
