/* The symbols that the rules make blanks, and the digits that each may be. */
#ifndef CRYPTA_PARSE_BLANKS_H
#define CRYPTA_PARSE_BLANKS_H

#include "model/puzzle.h"
#include "parse/glyph.h"

/* Checks the rules' blanks, and keeps them in the puzzle. */
bool declare_blanks(Puzzle *puzzle, const crypta_rules *rules, crypta_error *error);

/* Null if the rules do not name the glyph. */
const BlankKind *declared_kind(const Puzzle *puzzle, Glyph glyph);

/* The `blank_kind` of a blank that is written so. One that the rules do not name is a `?`. */
uint8_t blank_kind_of(const Puzzle *puzzle, Glyph glyph);

#endif
