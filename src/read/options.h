/* The parts of a puzzle that come from its rules. */
#ifndef CRYPTA_READ_OPTIONS_H
#define CRYPTA_READ_OPTIONS_H

#include "model/puzzle.h"

/* Notes the whole numbers that the givens declare. It comes before `parse_options`, and before any
 * text that may use them. */
bool declare_in_givens(Puzzle *puzzle, const crypta_rules *rules, crypta_error *error);

/* Adds the givens, the goal and the shown expressions of `rules`, and settles the digits. */
bool parse_options(Puzzle *puzzle, const crypta_rules *rules, crypta_error *error);

#endif
