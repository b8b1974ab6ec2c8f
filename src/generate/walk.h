/* Going through the candidates of one part, pruned by letters, lengths and values. */
#ifndef CRYPTA_GENERATE_WALK_H
#define CRYPTA_GENERATE_WALK_H

#include "generate/candidate.h"

/* A shuffled run takes one puzzle from every cell before it goes back for the others. */
typedef enum { TAKE_ALL, TAKE_FIRST, TAKE_OTHERS } Taking;

typedef struct {
    const Choice *first, *end;
} Choices;

/* Start from {} with a checker. */
typedef struct {
    Checker checker;
    Candidate candidate;
    uint32_t longest_with_weights;
    Taking taking;
    bool stopped;
    bool cell_has_puzzle;
    uint64_t effort; /* since the last report */
    const crypta_sink *sink;
    Arena memory;
    Choice *lists[MAX_POSITIONS]; /* by position: the words that still fit */
    Choices runs[2]; /* the cells in hand: a run of the pool for the first two open positions */
} Walk;

/* `part` counts from the shape's first. */
void walk_part(Walk *walk, const Shape *shape, uint64_t part);

#endif
