/* The rows of a drawing, with the place of each symbol on the page. */
#ifndef CRYPTA_PARSE_ROWS_H
#define CRYPTA_PARSE_ROWS_H

#include "parse/scanner.h"

typedef struct {
    Expr *word;
    const uint32_t *columns; /* where each symbol ends */
    const char *place;
    uint32_t indent; /* where its first symbol starts */
    Operator before; /* the sign in front of the word, or OP_NONE */
    Operator after;
    bool below_rule;  /* a rule line or an = comes before it */
    bool is_divisor;  /* a division bracket follows it on its line */
    bool is_quotient; /* a '(' comes before it, as in AB)CDE(FG */
    bool has_lower_case;
    bool has_upper_case;
} DrawnRow;

typedef struct {
    Scanner scanner;
    DrawnRow *rows;
    size_t row_count;
} Drawing;

/* Reads every word of the scanner's text, in reading order. */
bool read_rows(Drawing *drawing);

#endif
