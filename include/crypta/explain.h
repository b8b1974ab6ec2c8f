/* Solving as a person would. */
#ifndef CRYPTA_EXPLAIN_H
#define CRYPTA_EXPLAIN_H

#include <crypta/solve.h>
#include <crypta/worksheet.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A borrow is a carry below 0. */
typedef struct {
    int least, most;
} crypta_carry;

typedef struct {
    const char *rule;
    const char *text;
    unsigned depth;              /* how many suppositions it stands in */
    const uint64_t *candidates;  /* by unknown: bit d is set if digit d is still possible */
    const crypta_carry *carries; /* out of each column, from the units; see `carry_count` */
    const unsigned *columns;     /* that it reads, in rising order; 1 is the units */
    size_t column_count;
    const char *calculation; /* that has those columns, where the puzzle has several; else NULL */
    const char *nudge;       /* where to look for it, without its result */
    const char *figure;      /* at a main turn, the puzzle as filled in so far; else NULL */
} crypta_step;

/* It owns all that it refers to. */
typedef struct {
    const char *figure;   /* the puzzle, with the names that the steps give its rows */
    const char *notation; /* what the reader needs before the first step */
    const crypta_step *steps;
    size_t step_count;
    const char *conclusion; /* "" for one that stops short */
    unsigned difficulty;    /* from 1 to 5, of the whole explanation */
    bool solvable;
    size_t work;        /* that the difficulty counts; 0 if there was too much */
    size_t carry_count; /* the columns, if the puzzle has just one calculation in columns */
    const char *nudge;  /* one sentence on where to look after what was given */
} crypta_explanation;

/* How far an explanation goes beyond what was given. A limit of 0 is none. */
typedef struct {
    size_t letters; /* as `hint` for crypta_explain */
    size_t steps;
    double timeout; /* after this many seconds, it fails with CRYPTA_TIMED_OUT */
} crypta_extent;

/* With a `hint` above 0, it stops once that many letters beyond the given ones are settled,
 * unless there is no solution. Returns NULL after an error. */
CRYPTA_API crypta_explanation *crypta_explain(crypta_solver *solver, const crypta_puzzle *puzzle,
                                              size_t hint, crypta_error *error);
CRYPTA_API crypta_explanation *crypta_explain_within(crypta_solver *solver,
                                                     const crypta_puzzle *puzzle,
                                                     const crypta_extent *extent,
                                                     crypta_error *error);
CRYPTA_API void crypta_explanation_free(crypta_explanation *explanation);

/* `line` goes into JSON, unless it is 0. */
CRYPTA_API void crypta_print_explanation(crypta_buffer *out, const crypta_puzzle *puzzle,
                                         const crypta_explanation *explanation, bool json,
                                         size_t line);

/* {0} prints the steps as text. */
typedef struct {
    bool json;
    bool only_nudge;
    bool figures;     /* text shows the puzzle as filled in at the main turns */
    const char *file; /* for JSON, the name of the puzzle's file; or NULL */
    size_t line;      /* for JSON, unless it is 0 */
} crypta_explanation_style;

CRYPTA_API void crypta_print_explanation_as(crypta_buffer *out, const crypta_puzzle *puzzle,
                                            const crypta_explanation *explanation,
                                            const crypta_explanation_style *style);

#ifdef __cplusplus
}
#endif
#endif
