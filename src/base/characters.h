/* What the system knows of characters past ASCII. characters_libc.c asks libc, under the host's
 * LC_CTYPE. characters_windows.c asks Windows, whose libc misreads bytes that are not UTF-8. */
#ifndef CRYPTA_BASE_CHARACTERS_H
#define CRYPTA_BASE_CHARACTERS_H

#include <stddef.h>
#include <stdint.h>

enum { NOT_A_CHARACTER = 0x110000, LONGEST_CHARACTER = 4 };

typedef enum { LETTER_NO, LETTER_YES, LETTER_CANNOT_TELL } LetterClass;

/* Reads the first character of `size` bytes. Returns its size, or 0 if they start none. */
size_t system_decode(const char *text, size_t size, uint32_t *code);

/* Writes at most LONGEST_CHARACTER bytes and returns how many. */
size_t system_encode(uint32_t code, char *out);

LetterClass system_letter_class(uint32_t code);
uint32_t system_capital(uint32_t letter);

#endif
