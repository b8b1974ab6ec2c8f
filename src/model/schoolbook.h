/* Long multiplication and division, as conditions over their words. */
#ifndef CRYPTA_MODEL_SCHOOLBOOK_H
#define CRYPTA_MODEL_SCHOOLBOOK_H

#include "model/puzzle.h"

/* Requires that the schoolbook method writes exactly the working's rows. The shifts of the rows
 * that are products are distinct, and less than the multiplier's length. */
void puzzle_require_working(Puzzle *puzzle, const Working *working);

/* That the rows of a multiplication add up to its total. The other conditions imply it. */
const Condition *sum_of_rows(Arena *arena, const Working *working);

/* The one equation that sums the working up. */
Expr *working_statement(Arena *arena, const Working *working);

/* Whether the statement is a long multiplication on one line: A*B = ROW+ROW = TOTAL. */
bool recognize_long_multiplication(Arena *arena, const Expr *statement, Working *working);

#endif
