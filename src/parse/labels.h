/* What may stand before a puzzle and is no part of it: numbering, bullets and captions. */
#ifndef CRYPTA_PARSE_LABELS_H
#define CRYPTA_PARSE_LABELS_H

#include "parse/glyph.h"

/* Each takes the start of a line's text, and returns the end of the label, or null. */

/* `32.`, `a)`, `(iv)`, `Q1.`, `[2]` */
const char *match_numbering(const char *at, const char *end);

/* Any `>` that quotes the line in a mail or a forum. Without one, it returns `at`. */
const char *skip_quote_marks(const char *at, const char *end);

/* A dash, a plus, a star, a quoting `>` or a dot of any shape, with a space after it. */
const char *match_bullet(const char *at, const char *end);

/* Words and a colon that cannot be a division: `Puzzle 1:` */
const char *match_caption(const char *at, const char *end);

/* The same, wherever the text before the colon has no sign. `is_certain` tells which it is. */
const char *match_any_caption(const char *at, const char *end, bool *is_certain);

/* A word that brings in a condition: `where`, `given that` */
const char *match_connective(const char *at, const char *end);

#endif
