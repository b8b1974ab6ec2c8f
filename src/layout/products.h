/* The rows that each belong to one digit of a multiplier, a quotient or a root, and what they say.
 */
#ifndef CRYPTA_LAYOUT_PRODUCTS_H
#define CRYPTA_LAYOUT_PRODUCTS_H

#include "layout/method.h"

/* The operand times the multiplier's digit in that place. */
Expr *multiple_of_operand(Arena *arena, const Working *working, size_t place);

/* Gives the working these words as its rows, unshifted and with room for one more. */
bool copy_rows(Arena *arena, Working *working, const DrawnRow *rows, size_t count);

/* A row of a working on one line: a word, perhaps with its padding. */
bool is_row_on_line(const Expr *expr);
Row row_from_line(const Expr *expr);
Expr *row_on_line(Arena *arena, const Row *row, bool is_padded);

/* Whether some product is filled out with other symbols than the digit 0. */
bool has_padding(const Working *working);

/* Each row is its digit's product, and exactly the zeros have no row or a row of zeros. */
void require_products(Puzzle *puzzle, Working *working, const Method *method);

/* The product of that place as a word in digits; null if the digit is 0. */
Expr *work_out_product(const Filling *filling, const Working *working, const Method *method,
                       size_t place);

/* The row with its padding if `is_filled`, and otherwise shifted. */
Entry row_entry(Arena *arena, const Row *row, bool is_filled);

#endif
