/* A sum, column by column: how often each unknown counts in each. */
#ifndef CRYPTA_MODEL_COLUMNS_H
#define CRYPTA_MODEL_COLUMNS_H

#include "model/puzzle.h"

/* A word, and how many times it is added on the left of the equation, or taken away. */
typedef struct {
    const Expr *word;
    int32_t times;
} Addend;

typedef struct {
    Addend *addends; /* Null if the condition is no such sum, or if memory ran out */
    size_t count;
    size_t width; /* of the longest word */
} ColumnSum;

/* For an equation that adds and subtracts words, or small written multiples of them. */
ColumnSum column_sum_of(const Puzzle *puzzle, const Expr *condition, Arena *arena);

/* Sets a weight for each unknown, and returns what the written digits add. Column 0 is the units.
 */
int64_t column_weights(const ColumnSum *sum, size_t column, size_t unknown_count, int64_t *weights);

#endif
