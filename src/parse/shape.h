/* What a line looks like, whatever the rules. That decides where one puzzle ends and the next
 * starts, and whether a puzzle is drawn. */
#ifndef CRYPTA_PARSE_SHAPE_H
#define CRYPTA_PARSE_SHAPE_H

#include <stddef.h>

typedef enum {
    LINE_EMPTY,
    LINE_COMMENT,
    LINE_HEADING, /* or a fence, or a label by itself */
    LINE_WHOLE,   /* has a relation or a predicate: a puzzle, or the end of a wrapped one */
    LINE_RULE,
    LINE_DOTS,  /* only dots or stars: a row of blanks, or a rule in a drawing that has no other */
    LINE_TOTAL, /* one word, with = before it, or after it for the total on the next line */
    LINE_OPEN,  /* ends in a binary operator: wrapped, or a row of a drawing */
    LINE_ROW,   /* may be a row of a drawing */
    LINE_STRAY  /* can be nothing, such as a title */
} LineKind;

enum {
    HAS_SIGN = 1 << 0,     /* a row with an operator at one end */
    HAS_TIMES = 1 << 1,    /* which may be times */
    HAS_BRACKET = 1 << 2,  /* of a division or a root */
    HAS_OPERATOR = 1 << 3, /* between two words */
    HAS_DIVISION = 1 << 4, /* or a root */
    HAS_REMARK = 1 << 5,   /* a row or a rule with other words beside it */
    HAS_LABEL = 1 << 6,
    HAS_DOTS = 1 << 7,
    IS_SIGNS = 1 << 8,     /* may be a grid's row of signs */
    IS_EQUALS = 1 << 9,    /* all of which are = */
    IS_PRODUCT = 1 << 10,  /* a row that may also be a product, such as AB*C */
    IS_OPTIONAL = 1 << 11, /* a label or a comment, unless a drawing needs it as a row */
    STARTS_WITH_PLUS = 1 << 12,
    STARTS_WITH_MINUS = 1 << 13,
    STARTS_WITH_RELATION = 1 << 14,
    ENDS_OPEN = 1 << 15, /* in an operator or a relation */
    ENDS_WITH_SEMICOLON = 1 << 16,
    IS_SEPARATOR = 1 << 17, /* signs as in `* * *` */
    OPENS_LATEX = 1 << 18,  /* which goes on in the next line */
    CLOSES_LATEX = 1 << 19,
    OPENS_JSON = 1 << 20,
    CLOSES_JSON = 1 << 21,
    IS_NUMBERED = 1 << 22,
    IS_STEPS = 1 << 23, /* its only signs start it or follow a semicolon: `- A = B; - C = D` */
    STARTS_WITH_TIMES = 1 << 24, /* other than a star or a dot */
    STARTS_WITH_OR = 1 << 25,
    ENDS_IN_LOGIC = 1 << 26
};

typedef struct {
    LineKind kind;
    unsigned traits;
    size_t symbols;
} LineShape;

/* A line that is not empty, from its start to its end. */
typedef struct {
    const char *at, *end;
    LineShape shape;
} Line;

static inline bool is_signs_of_grid(const LineShape *shape) {
    return (shape->traits & (IS_SIGNS | IS_SEPARATOR)) == IS_SIGNS;
}

#endif
