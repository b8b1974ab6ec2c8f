/* Puzzles that are drawn in columns. */
#ifndef CRYPTA_PARSE_DRAWING_H
#define CRYPTA_PARSE_DRAWING_H

#include "model/puzzle.h"

/* Whether the text has several lines, with a rule line or an = before a total among them. */
bool is_drawing(const char *text, size_t size);

bool parse_drawing(Puzzle *puzzle, const char *text, size_t size, crypta_error *error);

#endif
