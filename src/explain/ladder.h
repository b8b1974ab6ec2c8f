/* The rules in order of difficulty, and the search for the easiest that makes progress. */
#ifndef CRYPTA_EXPLAIN_LADDER_H
#define CRYPTA_EXPLAIN_LADDER_H

#include "explain/move.h"

/* What a rule is used at, and so what it looks at. */
typedef enum { AT_UNKNOWN, AT_DIGIT, AT_COLUMN, AT_COLUMNS, AT_CLUE } Site;

/* What a step of the rule is good for. */
typedef enum {
    IS_ROUTINE, /* it is always worth taking */
    SETTLES,    /* it finds one digit, so outside a supposition it is routine too */
    DECIDES,    /* it settles something, or nearly */
    NARROWS,    /* it may not repay its words */
    NARROWS_ONE /* the same, at a column, and its details 2n and 2n + 1 narrow the unknown n */
} Yield;

typedef struct {
    const char *name;
    Rule *rule;
    Site site;
    unsigned
        grade; /* 0 for what the reader gave, 1 for a plain rule, 2 for one that takes thought */
    Yield yield;
    unsigned effort;   /* in about a tenth of a microsecond */
    const char *nudge; /* a question about the site */
} Rung;

/* Enough to run a rule again in the same way. */
typedef struct {
    uint8_t rung, skips;
    uint16_t site;
    int32_t detail;
} Use;

typedef struct {
    const Board *board;
    Arena scratch;
    uint64_t effort;
    uint64_t *fruitless; /* by rung and site: a hash of what was known when it last found nothing */
    size_t most_sites;
} Ladder;

/* Returns false if memory ran out. Afterwards free `scratch`. */
bool ladder_start(Ladder *ladder, const Board *board);

/* Applies the easiest rule that tells anything, of those whose yield is `last` or before it. */
Outcome climb(Ladder *ladder, Notes *notes, Yield last, Use *use);

/* The unknown is the one that the use narrows, or NOBODY. */
typedef void UseTaker(void *context, Use use, int unknown, const Notes *after);

/* Passes on each use of the rules with that yield, which is DECIDES or NARROWS_ONE. */
void each_use(Ladder *ladder, const Notes *notes, Yield yield, UseTaker *take, void *context);

/* The move needs its notes, and may have a text. The rest of it is filled in. */
Outcome use_again(Ladder *ladder, Use use, Move *move);

const Rung *rung_of(Use use);

#endif
