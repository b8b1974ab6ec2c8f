/* What a long division and a square root share: a product is taken away, digits are brought down
 * to what is left, and so on to the remainder. */
#ifndef CRYPTA_LAYOUT_STEPS_H
#define CRYPTA_LAYOUT_STEPS_H

#include "layout/products.h"

/* The readers here fill in a working that has its operand, multiplier and total. */

/* The steps are the sheet's rows from `first` on. They are lined up under `total`. */
bool read_drawn_steps(Sheet *sheet, const DrawnRow *first, const DrawnRow *total, Working *working,
                      const Method *method);

/* `-ROW = ROW`, where a written 0 is quoted if digits are letters. The statement may be null. */
bool is_step_by_itself(const Expr *statement);

/* The word after the first `=` of a statement that may have steps after it; otherwise null. */
Expr *result_before_steps(const Expr *statement);

/* Reads `... = Q; - P = R; - P = R` or `... = Q - P = R - P = R`. It sets `last_statement` only
 * if the text is that. */
bool read_steps_on_line(Scanner *scanner, Expr *first, Working *working, const Method *method);

/* The working's statements are `calculation = multiplier` and the steps. If the working has an
 * operand, what each step leaves is less than that. */
void state_steps(Puzzle *puzzle, Working *working, const Method *method, const Expr *calculation);

/* The rows, for a working whose other words have digits. */
void work_out_steps(const Filling *filling, Working *working, const Method *method);

/* Makes room for three lines and the steps. Returns false if they cannot be drawn. */
bool start_figure_of_steps(Figure *figure, size_t field_count, Arena *arena, const Puzzle *puzzle,
                           const Working *working, const Method *method);

/* Adds the lines under the total, in that field. */
void draw_steps(Figure *figure, size_t field, Arena *arena, const Puzzle *puzzle,
                const Working *working);

static inline const Expr *remainder_of(const Working *working) {
    return working->rows[working->row_count - 1].word;
}

/* `product = total`, with the remainder added unless it is written as 0. */
Expr *sum_up_steps(Arena *arena, const Working *working, const Expr *product);

#endif
