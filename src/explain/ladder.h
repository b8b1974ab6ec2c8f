/* The rules in order of difficulty, and the search for the easiest that makes progress. */
#ifndef CRYPTA_EXPLAIN_LADDER_H
#define CRYPTA_EXPLAIN_LADDER_H

#include "explain/move.h"

/* Enough to run a rule again in the same way. */
typedef struct {
    uint16_t rung;
    uint16_t site;
    int32_t detail;
} Use;

typedef struct {
    const Board *board;
    Arena scratch;
    uint64_t effort;     /* rules run, the slow ones counted many times */
    uint64_t *fruitless; /* by rung and site: a hash of what was known when it last found nothing */
    size_t most_sites;
} Ladder;

/* Returns false if memory ran out. Afterwards free `scratch`. */
bool ladder_start(Ladder *ladder, const Board *board);

/* Applies the easiest rule that tells anything. */
Outcome climb(Ladder *ladder, Knowledge *known, Use *use);

/* `text` may be NULL. */
Outcome use_again(Ladder *ladder, Knowledge *known, Use use, Buffer *text);

const char *rung_name(Use use);

/* Whether the step ties two letters together, as in N = E + 1. */
bool states_relation(Use use);
bool restates_given(const Board *board, Use use);

/* 1 for a rule that reads off one column or letter, 2 for one that takes more thought. */
unsigned rung_grade(Use use);

#endif
