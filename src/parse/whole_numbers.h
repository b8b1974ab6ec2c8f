/* `N in 1..999`, and the letters that such a range makes whole numbers. */
#ifndef CRYPTA_PARSE_WHOLE_NUMBERS_H
#define CRYPTA_PARSE_WHOLE_NUMBERS_H

#include "parse/expression.h"

/* The end of a range with its letter, if one is at `at`; otherwise null. It sets the number's
 * bounds, which are INT64_MAX in size if they have too many digits. */
const char *match_range(const char *at, const char *end, WholeNumber *number);

/* The start of the first range with its letter; or null. */
const char *find_range(const char *at, const char *end);

/* Notes the ranges from the scanner's place to its end, since a letter may come before its own. */
bool declare_whole_numbers(Scanner *scanner);

/* These return null after an error. The range at `at` has been declared. */
Expr *parse_range(Parser *parser, const char *at);

/* The word itself, or the whole number that it is. It was read from `place`, when the puzzle had
 * `known` unknowns. */
Expr *as_whole_number(Parser *parser, Expr *word, const char *place, size_t known);

#endif
