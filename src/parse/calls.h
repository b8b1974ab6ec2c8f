/* Functions and predicates: their names, and what they take. */
#ifndef CRYPTA_PARSE_CALLS_H
#define CRYPTA_PARSE_CALLS_H

#include "parse/expression.h"

/* The function or predicate whose name, with a parenthesis after it, is at `at`; or OP_NONE. */
Operator function_at(const char *at, const char *end);

static inline bool predicate_at(const char *at, const char *end) {
    return is_predicate(function_at(at, end));
}

/* What is between a '(' that has been read and its ')', as a call of the function at `name`. */
Expr *parse_operands(Parser *parser, Operator op, const char *name);

/* Reports a word that has a bracket straight after it. */
bool fail_call(const Scanner *scanner, const char *name);

#endif
