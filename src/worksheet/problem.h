/* All that a sheet shows of one puzzle. */
#ifndef CRYPTA_WORKSHEET_PROBLEM_H
#define CRYPTA_WORKSHEET_PROBLEM_H

#include "draw/figure.h"
#include "solve/solver.h"

#include <crypta/explain.h>

enum { NO_CLUE = UINT8_MAX, MOST_POINTS = 1000000 };

/* What a page has to say about some of its puzzles. */
enum {
    HAS_LETTERS = 1,
    HAS_BLANKS = 2,
    HAS_WHOLE_NUMBERS = 4,
    HAS_CLUES = 8,
    HAS_MESSAGE = 16,
    HAS_POINTS = 32,
    HAS_CARRIES = 64,
    HAS_GRADE = 128,
    HAS_ROOT = 256,
    RUNS_RIGHT_TO_LEFT = 512
};

typedef struct {
    const Puzzle *puzzle;
    const crypta_sheet *sheet;
    Arena arena;
    unsigned features;

    uint8_t *clues;      /* by unknown: the digit that the puzzle gives away, or NO_CLUE */
    Expr *statements;    /* the puzzle's, less its clues */
    Expr *givens;        /* the same */
    Figure figure;       /* its conditions have no clues either */
    const char *message; /* in the source, or null */
    size_t message_size;
    uint32_t points;

    Buffer solutions; /* all that were found on an interactive sheet; otherwise the first */
    uint64_t count;   /* up to CRYPTA_SORTED_SOLUTIONS */
    bool is_complete;
    unsigned grade;                  /* 0 if it cannot be explained */
    crypta_explanation *explanation; /* if the sheet needs one, and there is one */
} Problem;

/* Start with the puzzle and the sheet. The source may be null. Whether or not this succeeds,
 * call problem_free afterwards. */
bool problem_prepare(Problem *problem, Solver *solver, const crypta_source *source,
                     crypta_error *error);
void problem_free(Problem *problem);

/* Null if there is no solution. */
static inline const uint8_t *first_solution(const Problem *problem) {
    return problem->count ? (const uint8_t *)problem->solutions.data : nullptr;
}

#endif
