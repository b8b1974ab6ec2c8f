/* The sieve runs a level's checks on the nodes that a step has just made. */
#ifndef CRYPTA_SOLVE_KERNELS_SIEVE_H
#define CRYPTA_SOLVE_KERNELS_SIEVE_H

#include "solve/kernels/block.h"
#include "solve/planning/schedule.h"

/* An optional check that prunes next to nothing sits out more and more batches. */
typedef struct {
    uint8_t length, left;
} Rest;

/* One search's working memory for it. */
typedef struct {
    const Schedule *schedule;
    Block *blocks;
    size_t column_size;
    uint64_t **columns; /* by level: its columns, one after another, each indexed by id */

    size_t capacity; /* of the arrays below: the most nodes that one step makes */
    double *scratch; /* two arrays for each of a program's slots */
    uint64_t *words;
    int32_t *entries; /* of a table */
    void *allowed;    /* a kernel's lanes: the digits that a check leaves each node */

    Rest *rests; /* by optional check */

    /* Runs a check in big numbers on one node. */
    bool (*check_exactly)(void *context, CheckKind kind, const Check *check, size_t level,
                          uint32_t link);
    void *context;
} Sieve;

/* Drops the nodes from `first` on that fail, narrows the others' choices, and fills their columns.
 */
typedef void Sift(Sieve *sieve, size_t level, size_t first);

#endif
