/* What the rows of a long multiplication, a long division or a square root say, in the numbers that
 * are on the page. */
#ifndef CRYPTA_EXPLAIN_ROWS_H
#define CRYPTA_EXPLAIN_ROWS_H

#include "explain/board.h"

/* They stand for all the conditions of the puzzle's working but those on one digit. */
void add_clues_of_rows(Board *board);

static inline bool has_rows(const Puzzle *puzzle) {
    return puzzle->working.row_count > 0;
}

#endif
