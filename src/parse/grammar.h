/* The grammar of one-line puzzles, and of the conditions and expressions in options. */
#ifndef CRYPTA_PARSE_GRAMMAR_H
#define CRYPTA_PARSE_GRAMMAR_H

#include "model/puzzle.h"

/* Each returns NULL after an error. Statements come as a list. */
Expr *parse_puzzle_line(Puzzle *puzzle, const char *text, size_t size, crypta_error *error);
Expr *parse_given(Puzzle *puzzle, const char *text, crypta_error *error);
Expr *parse_option_expression(Puzzle *puzzle, const char *text, crypta_error *error);

/* The predicate whose name, with a parenthesis after it, is at `at`; or OP_NONE. */
Operator predicate_at(const char *at, const char *end);

#endif
