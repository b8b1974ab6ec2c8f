/* A layout as text, in a form that the parser reads back. */
#ifndef CRYPTA_DRAW_COLUMNS_H
#define CRYPTA_DRAW_COLUMNS_H

#include "draw/layout.h"
#include "draw/line.h"

/* Draws with the pen's letters or digits. No newline follows the last line. */
void draw_columns(const Pen *pen, const Layout *layout);

/* Draws the letters on the left and the pen's digits on the right. */
void draw_columns_side_by_side(const Pen *pen, const Layout *layout);

#endif
