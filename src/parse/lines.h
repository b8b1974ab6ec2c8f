/* What a line looks like, which decides where one puzzle ends and the next starts. */
#ifndef CRYPTA_PARSE_LINES_H
#define CRYPTA_PARSE_LINES_H

#include "parse/glyph.h"

typedef enum {
    LINE_EMPTY,
    LINE_COMMENT,
    LINE_WHOLE, /* has a relation or a predicate: a puzzle, or the end of a wrapped one */
    LINE_RULE,
    LINE_TOTAL, /* starts with = */
    LINE_OPEN,  /* ends in a binary operator: wrapped, or a row of a drawing */
    LINE_ROW,   /* may be a row of a drawing */
    LINE_STRAY  /* can be nothing, such as a title */
} LineKind;

/* The line is from `at` to `end`, without its line end. */
LineKind classify_line(const char *at, const char *end);

/* The end of the line, less any comment. */
const char *before_comment(const char *at, const char *end);

#endif
