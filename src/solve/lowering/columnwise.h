/* A system's conditions column by column, for the engines that use what every column says. Unlike
 * forms, this needs no big numbers. */
#ifndef CRYPTA_SOLVE_LOWERING_COLUMNWISE_H
#define CRYPTA_SOLVE_LOWERING_COLUMNWISE_H

#include "solve/lowering/system.h"

/* times * x * y, where x is an unknown, and y is one too or the written digit 1. */
typedef struct {
    int64_t times;
    Symbol x, y;
} ColumnTerm;

/* The constant, the terms and the carry in add up to the base times the carry out. */
typedef struct {
    int64_t constant;
    ColumnTerm *terms;
    size_t term_count;
} Column;

typedef enum {
    BY_COLUMNS_EQUATION, /* the last carry is 0 */
    BY_COLUMNS_ORDER,    /* each column may leave a digit over, and the last carry is from 0 up */
    BY_COLUMNS_MULTIPLE, /* a word times one digit is a word */
    BY_COLUMNS_OTHER     /* only the evaluator can tell */
} ColumnwiseKind;

typedef struct Columnwise Columnwise;
struct Columnwise {
    ColumnwiseKind kind;
    const Expr *condition;

    Column *columns; /* units first */
    size_t width;
    bool has_products;

    const Expr *word, *product; /* of a multiple */
    Symbol digit;
    Columnwise *next;
};

/* A list that holds exactly when the conditions do. `arena->failed` tells of failure. */
const Columnwise *lower_by_columns(const System *system, Arena *arena);

#endif
