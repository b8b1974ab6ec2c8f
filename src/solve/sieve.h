/* The sieve runs a level's checks on the nodes that a step has just made. */
#ifndef CRYPTA_SOLVE_SIEVE_H
#define CRYPTA_SOLVE_SIEVE_H

#include "solve/block.h"
#include "solve/schedule.h"

/* One search's working memory for it. */
typedef struct {
    const Schedule *schedule;
    Block *blocks;
    size_t column_size;
    double **columns; /* by level: its columns, one after another, each indexed by id */

    /* The nodes that have passed so far. */
    size_t count;
    size_t capacity;
    uint32_t *links;
    uint32_t *places; /* in the block */
    DigitSet *choices;
    int32_t *starts, *stops; /* scratch */
    DigitSet *below;         /* digits_below, as a table */
    double *scratch;         /* two arrays for each of a program's slots, and two more */

    /* Runs a check in big numbers on one node. */
    bool (*check_exactly)(void *context, CheckKind kind, const Check *check, size_t level,
                          uint32_t link);
    void *context;
} Sieve;

/* Drops the nodes from `first` on that fail, narrows the others' choices, and fills their columns.
 */
typedef void Sift(Sieve *sieve, size_t level, size_t first);

#endif
