/* The pieces of JSON that several printers share. */
#ifndef CRYPTA_PRINT_JSON_H
#define CRYPTA_PRINT_JSON_H

#include "base/buffer.h"
#include "model/puzzle.h"

/* With its quotes. The library's own text is UTF-8 in any locale, and needs no decoding. */
void json_string(Buffer *out, const char *text, size_t size);

/* The same for a user's text, in which bytes that are not UTF-8 become U+FFFD. */
void json_user_string(Buffer *out, const char *text, size_t size);

/* `{`, with `"file"` unless that is null, and `"line"` unless that is 0. */
void json_open(Buffer *out, const char *file, size_t line);

/* `"puzzle"`, `"given"` if there are givens, and `"base"`. */
void json_puzzle(Buffer *out, const Puzzle *puzzle);

/* `"error":{...}` */
void json_error(Buffer *out, const crypta_error *error);

#endif
