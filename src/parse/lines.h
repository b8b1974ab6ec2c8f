/* What a line looks like, which decides where one puzzle ends and the next starts. */
#ifndef CRYPTA_PARSE_LINES_H
#define CRYPTA_PARSE_LINES_H

#include "parse/glyph.h"

typedef enum {
    LINE_EMPTY,
    LINE_COMMENT,
    LINE_WHOLE, /* has a relation or a predicate: a puzzle, or the end of a wrapped one */
    LINE_RULE,
    LINE_DOTS,  /* only dots or stars: a row of blanks, or a rule in a drawing that has no other */
    LINE_TOTAL, /* one word, with = before it, or after it for the total on the next line */
    LINE_OPEN,  /* ends in a binary operator: wrapped, or a row of a drawing */
    LINE_ROW,   /* may be a row of a drawing */
    LINE_STRAY  /* can be nothing, such as a title */
} LineKind;

/* The line is from `at` to `end`, without its line end. */
LineKind classify_line(const char *at, const char *end);

/* A rule line may have the column's sign at one end, apart from it. */
typedef struct {
    Glyph sign;  /* of kind GLYPH_END if there is none */
    size_t runs; /* of three or more strokes */
} RuleLine;

RuleLine read_rule_line(const char *at, const char *end);

/* Whether the line starts with list numbering. */
bool is_numbered(const char *at, const char *end);

/* The end of the line, less any comment. */
const char *before_comment(const char *at, const char *end);

#endif
