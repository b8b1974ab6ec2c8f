/* What an engine is asked to do, and what it reports. */
#ifndef CRYPTA_SOLVE_SEARCHING_TASK_H
#define CRYPTA_SOLVE_SEARCHING_TASK_H

#include "model/evaluate.h"
#include "model/memo.h"
#include "solve/kernels/kernel.h"
#include "solve/planning/plan.h"

typedef enum {
    SEARCH_FINISHED,
    SEARCH_STOPPED, /* by its limit or its listener */
    SEARCH_TIMED_OUT,
    SEARCH_TOO_LARGE,
    SEARCH_NO_MEMORY, /* an arena failed, which past the deadline counts as a timeout */
    SEARCH_GAVE_UP    /* with nothing reported, for another engine to try */
} Ending;

typedef struct {
    const Plan *plan;
    const uint8_t *prefix; /* by unknown: the digits that the first `prefix_length` levels take */
    size_t prefix_length;
    size_t depth;             /* list the nodes that have set this many unknowns; 0 for solutions */
    uint64_t limit;           /* stop once this many solutions are known; 0 for all */
    uint64_t node_limit;      /* 0 for none */
    const Deadline *deadline; /* or null */
    bool listing;
    /* Gets rows of digits if listing, and now and then none. Returning false stops the search. */
    bool (*listen)(void *context, const uint8_t *rows, size_t count);
    void *context;
} Task;

typedef struct {
    Ending ending;
    uint64_t leaves[2]; /* indexed like the plan's leaf_worth */
    Integer worth[2];   /* the solutions that each of those stands for */
    Integer more;       /* solutions that were counted without leaves */
    uint64_t nodes;
} Tally;

/* Working memory. Start from {} with a kernel. */
typedef struct {
    const Kernel *kernel;
    Arena block_memory;
    Block *blocks;
    size_t block_count;
    size_t wide_count; /* of those that have memory for wide nodes too */
    Arena scratch;
    Arena sums; /* holds the `more` of its last tally */
    Memo memo;
} Searcher;

/* A way to search. */
typedef struct Engine Engine;
struct Engine {
    /* On one thread, for a possible plan. Call it through `run_engine`. */
    void (*run)(Searcher *searcher, const Task *task, Tally *tally);
    bool can_list; /* so it can also list nodes at a depth and follow a prefix, which makes parts */
    const Engine *fallback; /* if it may give up */
};

extern const Engine backtracking_engine, merging_engine, lattice_engine, narrowing_engine;

void searcher_free(Searcher *searcher);

/* With no leaves yet. */
static inline Tally tally_for(const Plan *plan) {
    return (Tally){.ending = SEARCH_FINISHED, .worth = {plan->leaf_worth[0], plan->leaf_worth[1]}};
}

/* What the searcher held from its last run is gone, and with it the numbers of that tally. */
static inline Tally run_engine(const Engine *engine, Searcher *searcher, const Task *task) {
    Tally tally = tally_for(task->plan);
    arena_reset(&searcher->scratch);
    arena_reset(&searcher->sums);
    searcher->scratch.deadline = task->deadline;
    engine->run(searcher, task, &tally);
    return tally;
}

enum { NODES_BETWEEN_POLLS = 1 << 16 };

/* A task in hand, as every engine keeps it. */
typedef struct {
    const Task *task;
    Tally *tally;
    uint64_t next_poll; /* in nodes */
} Progress;

static inline Progress progress_start(const Task *task, Tally *tally) {
    return (Progress){task, tally, task->deadline ? 0 : NODES_BETWEEN_POLLS};
}

/* Records the first reason to end, and returns false. */
bool end_search(const Progress *progress, Ending ending);

/* Polls the deadline, the node limit and the listener. */
bool poll_task(Progress *progress);

/* `effort` is work since the last call that the tally's nodes do not show, in nodes. */
static inline bool search_goes_on(Progress *progress, uint64_t effort) {
    progress->next_poll -= effort < progress->next_poll ? effort : progress->next_poll;
    return !progress->tally->ending &&
           (progress->tally->nodes < progress->next_poll || poll_task(progress));
}

/* Passes on solutions or prefixes, if the task lists them. Returns false if the search has ended.
 */
bool pass_rows(const Progress *progress, const uint8_t *rows, size_t count);

/* Ends the search, and returns false, if the tally has reached the task's limit. */
bool is_under_limit(const Progress *progress);

/* Counts and passes on one filling, if it is true. */
void pass_filling(const Progress *progress, const uint8_t *digits, Truth truth);

/* The solutions that a tally stands for, or UINT64_MAX if they are more. */
uint64_t tally_count(const Tally *tally);
Integer tally_exact_count(Arena *arena, const Tally *tally);

#endif
