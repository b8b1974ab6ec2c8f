/* Forms that crypta does not read, but knows well enough to refuse once and by name. */
#ifndef CRYPTA_PARSE_FOREIGN_H
#define CRYPTA_PARSE_FOREIGN_H

#include "parse/scanner.h"

/* The traits that say whether the line starts LaTeX or JSON that goes on in the next, or ends it.
 */
unsigned foreign_traits(const char *at, const char *end);

/* Fails if the scanner's text is a LaTeX environment, JSON or a table. */
bool check_not_foreign(const Scanner *scanner);

#endif
