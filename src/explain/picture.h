/* The puzzle as an explanation draws it. */
#ifndef CRYPTA_EXPLAIN_PICTURE_H
#define CRYPTA_EXPLAIN_PICTURE_H

#include "explain/notes.h"

/* As it was set, with the names of its rows. With notes, it is filled in and set in columns. */
void draw_picture(Buffer *out, const Board *board, const Notes *notes);

#endif
