/* Which arguments are puzzles, pieces of one, or files. */
#ifndef CRYPTA_CLI_OPERANDS_H
#define CRYPTA_CLI_OPERANDS_H

#include "cli/options.h"

#include <crypta/crypta.h>

typedef struct {
    bool is_file; /* "-" is standard input */
    const char *text;
} Operand;

/* Whether an operand by itself is a file, and not a puzzle. */
bool names_file(const char *text);

/* Takes the operand at `*next` and moves on; false if there is none. Joined pieces live in
 * `storage` until the next call. */
bool next_operand_of(const CommandLine *line, size_t *next, crypta_buffer *storage,
                     Operand *operand);

/* Whether it only asks to solve some arguments, and is all ASCII. */
bool reads_only_ascii(const CommandLine *line);

#endif
