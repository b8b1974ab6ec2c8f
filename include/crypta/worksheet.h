/* Worksheets: one HTML page of puzzles, to be printed with its key or filled in on a screen. */
#ifndef CRYPTA_WORKSHEET_H
#define CRYPTA_WORKSHEET_H

#include <crypta/solve.h>

#ifdef __cplusplus
extern "C" {
#endif

/* {0} is a printed sheet. Strings are borrowed for the call. */
typedef struct {
    const char *title; /* plain text; NULL for the usual one */
    crypta_rules rules;
    bool explained; /* the key has the explanations */
    bool easiest_first;
    bool interactive; /* it has hints instead of a key */
    double timeout;   /* for each puzzle, in seconds; 0 for none */
} crypta_sheet;

/* A reader that gives each puzzle with the `# message:` and `# points:` lines straight under it,
 * and with those straight above it that follow no other puzzle. */
CRYPTA_API crypta_reader *crypta_sheet_reader_new(void);

/* Parses the source into `puzzle`, and appends an entry for it, or after an error nothing. Several
 * buffers of entries may be joined. `solutions` gets 0, 1, or 2 for more; it may be NULL. */
CRYPTA_API bool crypta_sheet_add(crypta_buffer *entries, crypta_solver *solver,
                                 crypta_puzzle *puzzle, const crypta_source *source,
                                 const crypta_sheet *sheet, unsigned *solutions,
                                 crypta_error *error);

/* Appends the page. The entries are those that this process made for the same sheet. */
CRYPTA_API void crypta_sheet_print(crypta_buffer *out, const crypta_buffer *entries,
                                   const crypta_sheet *sheet);

/* A printed sheet can also be written as its puzzles come, with no messages or points. It has, in
 * this order: its opening, the puzzles, the opening of its key, the answers, and its end. */
CRYPTA_API void crypta_worksheet_open(crypta_buffer *out, const char *title,
                                      const crypta_rules *rules);
CRYPTA_API void crypta_worksheet_open_key(crypta_buffer *out);
CRYPTA_API void crypta_worksheet_close(crypta_buffer *out);

/* Appends the puzzle to `puzzles` and its answer to `key`, or after an error nothing. */
CRYPTA_API bool crypta_worksheet_add(crypta_buffer *puzzles, crypta_buffer *key,
                                     crypta_solver *solver, const crypta_puzzle *puzzle,
                                     size_t number, bool explained, bool *solvable,
                                     crypta_error *error);

#ifdef __cplusplus
}
#endif
#endif
