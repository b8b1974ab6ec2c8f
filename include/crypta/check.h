/* Marking someone's answer to a puzzle. */
#ifndef CRYPTA_CHECK_H
#define CRYPTA_CHECK_H

#include <crypta/print.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    CRYPTA_RIGHT,   /* it is a solution */
    CRYPTA_PARTIAL, /* it leaves digits out, and is true of some solution */
    CRYPTA_WRONG
} crypta_verdict;

/* The solver owns the strings, until its next use. */
typedef struct {
    crypta_verdict verdict;
    const char *rule;   /* the name of what a wrong answer breaks, such as "column"; or NULL */
    const char *reason; /* in plain words, which keep the solution secret; "" if it is right */
    size_t column;      /* of the sum that is broken, from 1 for the units; or 0 */
    size_t row;         /* of the working that is broken, from 1 at the top; or 0 */
} crypta_mark;

/* Marks an answer such as "9567+1085=10652" or "S=9,E=5", which is UTF-8. Only the timeout and the
 * threads of `request` count, and it may be NULL. A wrong answer is no failure. An unreadable one
 * is, and the error has its place in the answer. */
CRYPTA_API bool crypta_check(crypta_solver *solver, const crypta_puzzle *puzzle, const char *answer,
                             size_t size, const crypta_request *request, crypta_mark *mark,
                             crypta_error *error);

/* One line of text or JSON. The answer's `line` goes into JSON, unless it is 0. */
CRYPTA_API void crypta_print_mark(crypta_buffer *out, const crypta_puzzle *puzzle,
                                  const crypta_source *answer, const crypta_request *request,
                                  const crypta_mark *mark);

/* For a line with a puzzle, a tab and an answer: parses the puzzle into `puzzle`, marks the answer
 * and prints the mark. An error has its place in the line. */
CRYPTA_API bool crypta_check_line(crypta_solver *solver, crypta_puzzle *puzzle,
                                  const crypta_source *line, const crypta_request *request,
                                  crypta_buffer *out, crypta_mark *mark, crypta_error *error);

/* A reader that cuts a stream into such lines. It passes over empty lines, comments and headings.
 */
CRYPTA_API crypta_reader *crypta_line_reader_new(void);

#ifdef __cplusplus
}
#endif
#endif
