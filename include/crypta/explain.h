/* Solving as a person would, and worksheets. */
#ifndef CRYPTA_EXPLAIN_H
#define CRYPTA_EXPLAIN_H

#include <crypta/solve.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    const char *rule;
    const char *text;
    unsigned depth;             /* how many suppositions it stands in */
    const uint64_t *candidates; /* by unknown: bit d is set if digit d is still possible */
} crypta_step;

/* It owns all that it refers to. */
typedef struct {
    const char *figure;   /* the puzzle as the steps name it: blanks have small letters */
    const char *notation; /* what the reader needs before the first step */
    const crypta_step *steps;
    size_t step_count;
    const char *conclusion; /* "" for a hint that stops short */
    unsigned difficulty;    /* from 1 to 5, of the whole explanation */
    bool solvable;
} crypta_explanation;

/* With a `hint` above 0, it stops once that many letters beyond the given ones are settled,
 * unless there is no solution. Returns NULL after an error. */
CRYPTA_API crypta_explanation *crypta_explain(crypta_solver *solver, const crypta_puzzle *puzzle,
                                              size_t hint, crypta_error *error);

/* The same, but after `timeout` seconds, unless that is 0, it fails with CRYPTA_TIMED_OUT. */
CRYPTA_API crypta_explanation *crypta_explain_within(crypta_solver *solver,
                                                     const crypta_puzzle *puzzle, size_t hint,
                                                     double timeout, crypta_error *error);
CRYPTA_API void crypta_explanation_free(crypta_explanation *explanation);

/* `line` goes into JSON, unless it is 0. */
CRYPTA_API void crypta_print_explanation(crypta_buffer *out, const crypta_puzzle *puzzle,
                                         const crypta_explanation *explanation, bool json,
                                         size_t line);

/* The same, with the name of the puzzle's file for JSON, unless that is NULL. */
CRYPTA_API void crypta_print_explanation_from(crypta_buffer *out, const crypta_puzzle *puzzle,
                                              const crypta_explanation *explanation, bool json,
                                              const char *file, size_t line);

/* A worksheet is one HTML page, in this order: its opening, the puzzles, the opening of its key,
 * the answers, and its end. `title` is plain text. */
CRYPTA_API void crypta_worksheet_open(crypta_buffer *out, const char *title,
                                      const crypta_rules *rules);
CRYPTA_API void crypta_worksheet_open_key(crypta_buffer *out);
CRYPTA_API void crypta_worksheet_close(crypta_buffer *out);

/* Appends the puzzle to `puzzles` and its answer to `key`, or after an error nothing. */
CRYPTA_API bool crypta_worksheet_add(crypta_buffer *puzzles, crypta_buffer *key,
                                     crypta_solver *solver, const crypta_puzzle *puzzle,
                                     size_t number, bool explained, bool *solvable,
                                     crypta_error *error);

/* The same, but after `timeout` seconds, unless that is 0, it fails with CRYPTA_TIMED_OUT. */
CRYPTA_API bool crypta_worksheet_add_within(crypta_buffer *puzzles, crypta_buffer *key,
                                            crypta_solver *solver, const crypta_puzzle *puzzle,
                                            size_t number, bool explained, double timeout,
                                            bool *solvable, crypta_error *error);

#ifdef __cplusplus
}
#endif
#endif
