/* The puzzles of all the operands, one after another. */
#ifndef CRYPTA_CLI_INPUT_H
#define CRYPTA_CLI_INPUT_H

#include "cli/operands.h"

#include <stdio.h>

typedef struct {
    crypta_source source;
    const char *name; /* of its file, for messages; it outlives the input */
    const char *file; /* the same, if it is from a named file; otherwise null */
    bool by_hand;     /* an argument, or typed at a terminal */
    int failure;      /* if not 0, the errno with which the file failed, and there is no source */
} Item;

/* Start from {} with a command line. */
typedef struct {
    const CommandLine *line;
    bool by_lines; /* a file holds a puzzle and an answer on each line */
    bool keeps_tags;
    size_t next;
    bool started;
    crypta_buffer joined;
    FILE *file;
    Item from_file;
    crypta_reader *reader;
} Input;

/* Returns false at the end; without `may_wait`, also where it would have to read or open anything.
 * The item's text lasts until the next call. */
bool input_next(Input *input, bool may_wait, Item *item);
void input_close(Input *input);

/* Appends a file, or standard input for "-", or complains. A terminal is shown the prompt.
 * It stops just past the limit, which the library then names. */
bool read_whole(const char *path, const char *prompt, size_t limit, crypta_buffer *text);
const char *input_name(const char *path);

#endif
