/* The last step of parsing, for clients that build a puzzle's statements themselves. */
#ifndef CRYPTA_PARSE_PARSE_H
#define CRYPTA_PARSE_PARSE_H

#include "model/puzzle.h"

/* Adds the givens, the goal and the shown expression of `rules`. */
bool parse_options(Puzzle *puzzle, const crypta_rules *rules, crypta_error *error);

#endif
