/* Telling a condition under a drawing from the next puzzle. */
#ifndef CRYPTA_READ_CONDITIONS_H
#define CRYPTA_READ_CONDITIONS_H

#include "parse/lines.h"

enum { LETTER_SET_WORDS = 16 };

/* It may hold letters that were not added, which only ever keeps lines together. */
typedef struct {
    uint64_t bits[LETTER_SET_WORDS];
} LetterSet;

void add_letters(LetterSet *letters, const Line *line);

/* Only the letters that have a range on the line. */
void add_whole_numbers(LetterSet *letters, const Line *line);

/* A line with one stray letter counts too, and so does any that only gives a letter its digit. Then
 * the slip is reported, and the drawing is not solved without it. A line that something sets apart
 * counts only if it has no arithmetic. */
bool is_condition_on(const LetterSet *letters, const Line *line, bool is_apart);

#endif
