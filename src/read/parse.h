/* Parsing, for clients that need more than crypta_parse. */
#ifndef CRYPTA_READ_PARSE_H
#define CRYPTA_READ_PARSE_H

#include "parse/scanner.h"

/* Like crypta_parse, but takes the other reading wherever one of those Doubts comes up. */
bool parse_puzzle(Puzzle *puzzle, const char *text, size_t size, const crypta_rules *rules,
                  unsigned other_readings, crypta_error *error);

/* Empties the puzzle, and reads an expression with no relation in it. Returns null after an
 * error.
 */
Expr *parse_calculation(Puzzle *puzzle, const char *text, size_t size, const crypta_rules *rules,
                        crypta_error *error);

#endif
