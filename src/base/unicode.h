/* Characters and lines of UTF-8 text. */
#ifndef CRYPTA_BASE_UNICODE_H
#define CRYPTA_BASE_UNICODE_H

#include "base/characters.h"

/* Reads the character at `at`, which is before `end`, and returns its size in bytes.
 * A byte that starts none gives NOT_A_CHARACTER and size 1. */
size_t decode_character(const char *at, const char *end, uint32_t *code);

/* Writes at most LONGEST_CHARACTER bytes and returns how many. */
size_t encode_character(uint32_t code, char *out);

bool locale_is_utf8(void);
bool is_ascii(const char *text, size_t size);

size_t character_count(const char *at, const char *end);

/* The greatest size up to `size` that cuts no character. `text[size]` must be readable. */
size_t whole_characters(const char *text, size_t size);

/* The columns that text takes on a terminal. Without `width`, a character takes one. */
size_t display_width(const char *at, const char *end, int (*width)(uint32_t));

/* Where the line at `at` stops: at LF, CR or `end`. */
const char *line_end(const char *at, const char *end);

/* The start of the line after one that stops at `stop`. */
const char *next_line(const char *stop, const char *end);

#endif
