/* Where a puzzle's words go when it is set in columns, as on paper. */
#ifndef CRYPTA_DRAW_LAYOUT_H
#define CRYPTA_DRAW_LAYOUT_H

#include "model/puzzle.h"

/* Cells are counted from the right. A line is a word or, without one, a rule. */
typedef struct {
    const Expr *word;
    const Expr *divisor; /* stands in the margin, before a bracket */
    Operator sign;       /* or this does */
    size_t shift;        /* empty cells on its right */
    size_t length;
} LayoutLine;

typedef struct {
    LayoutLine *lines; /* NULL if the puzzle has no such form, or if memory ran out */
    size_t line_count;
    size_t width; /* in cells, without the margin */
    const Expr *divisor;
} Layout;

Layout lay_out(const Puzzle *puzzle, Arena *arena);

/* How a sign is drawn in the margin. */
const char *margin_sign(Operator sign);

#endif
