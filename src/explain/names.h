/* What an explanation calls the rows of a drawing, the blanks, and the places of whole numbers. */
#ifndef CRYPTA_EXPLAIN_NAMES_H
#define CRYPTA_EXPLAIN_NAMES_H

#include "explain/board.h"

/* Fills in the board's names and positions. */
void name_unknowns(Board *board);

/* These live in the arena, and are null if memory ran out. Rows count from 0. */
const char *name_of_row(Arena *arena, size_t row);
const char *title_with_row(Arena *arena, const char *words, size_t row);

typedef struct {
    const char *operand, *multiplier, *total;
} Roles;

/* The names of the words of a working that has rows. */
const Roles *roles_in(const Working *working);

#endif
