/* What a search does with single nodes: exact checks, and leaves. */
#ifndef CRYPTA_SOLVE_SEARCHING_VISIT_H
#define CRYPTA_SOLVE_SEARCHING_VISIT_H

#include "solve/searching/confirm.h"
#include "solve/searching/task.h"

enum { ROW_BYTES = 8192 };

typedef struct {
    Searcher *searcher;
    Progress progress;
    const Plan *plan;
    Block *blocks;
    size_t last_level;
    bool traced;
    bool in_doubt;   /* some node has passed a check that was too large to decide */
    uint8_t *digits; /* room for a filling */
    uint8_t *rows;   /* room for ROW_BYTES, and two fillings more */
    Sieve sieve;
    Confirmer confirmer;
} Search;

/* The sieve's callback; `context` is the search. */
bool check_exactly(void *context, CheckKind kind, const Check *check, size_t level, uint32_t link);

/* Lists or counts a block at the last level. Returns false when the search has ended. */
bool reach_leaves(Search *search, const Block *block);

#endif
