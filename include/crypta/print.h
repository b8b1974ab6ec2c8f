/* Results as text and JSON, in the formats of the command line. */
#ifndef CRYPTA_PRINT_H
#define CRYPTA_PRINT_H

#include <crypta/solve.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Text is appended to `text`, which the caller owns. If `sink.write` is set, a long text is passed
 * to it in pieces, as records of kind 0, and only the rest stays in `text`. */
typedef struct {
    crypta_buffer text;
    crypta_sink sink;
} crypta_output;

typedef enum { CRYPTA_LIST, CRYPTA_COUNT, CRYPTA_UNIQUE } crypta_question;

/* {0} lists every solution as text. */
typedef struct {
    crypta_rules rules;
    crypta_question question;
    uint64_t limit;
    double timeout;
    crypta_runner runner;
    bool json;
    bool columns;
    bool colour;
    bool remarks;       /* text may say what only a further search can tell */
    bool other_rules;   /* without `remarks`, text may still name rules that give a solution */
    const char *file;   /* the name of the source's file, for JSON; or NULL */
    const char *decode; /* digits that crypta_answer writes in each solution's letters; or NULL */
} crypta_request;

/* Whether the request lists solutions, and its `decode` has only digits of its base, spaces and
 * punctuation. crypta_answer checks this too; a host may ask first, to report a fault only once. */
CRYPTA_API bool crypta_can_decode(const crypta_request *request, crypta_error *error);

/* Parses the source into `puzzle`, solves it and prints the answer. After a failure, the output
 * holds whatever had already been passed on, and the caller should report the error. */
CRYPTA_API bool crypta_answer(crypta_solver *solver, crypta_puzzle *puzzle,
                              const crypta_source *source, const crypta_request *request,
                              crypta_output *output, crypta_result *result, crypta_error *error);

/* What stands in a failed puzzle's place among the answers: a JSON error, an `error` line in a
 * count, or nothing. */
CRYPTA_API void crypta_print_failure(crypta_buffer *out, const crypta_source *source,
                                     const crypta_request *request, const crypta_error *error);

/* `NAME:LINE:COLUMN: message`, and the line with a caret under the place. */
CRYPTA_API void crypta_print_error(crypta_buffer *out, const char *name,
                                   const crypta_source *source, const crypta_request *request,
                                   const crypta_error *error);

/* Text that parses as the same puzzle, with no newline at its end. With `digits`, the filled-in
 * calculation instead. With `columns`, a drawing if the puzzle has one. */
CRYPTA_API void crypta_print_puzzle(crypta_buffer *out, const crypta_puzzle *puzzle,
                                    const uint8_t *digits, bool columns);

/* A stand-alone MiniZinc model, or with `data` a data file for the generic model of sums.
 * Fails, with the reason, if MiniZinc's 32-bit solvers cannot hold the puzzle. */
CRYPTA_API bool crypta_export(crypta_buffer *out, const crypta_puzzle *puzzle, bool data,
                              crypta_error *error);

#ifdef __cplusplus
}
#endif
#endif
