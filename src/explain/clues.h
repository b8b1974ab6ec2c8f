/* Putting a condition on the board, with its columns if it is a sum or a short product. */
#ifndef CRYPTA_EXPLAIN_CLUES_H
#define CRYPTA_EXPLAIN_CLUES_H

#include "explain/board.h"

/* Returns null if the board is full, which only makes an explanation stop short, or if memory
 * has run out. The title may be null. */
Clue *add_clue(Board *board, ClueKind kind, const Expr *condition, const char *title);

/* The product of a long multiplication, whose columns add up its rows. */
void add_total_of_rows(Board *board, const Working *working);

/* Gives the newest clue one column: `digit` times itself ends in `result`. */
void add_column_of_square(Board *board, Clue *clue, Symbol digit, Symbol result);

#endif
