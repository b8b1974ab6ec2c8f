/* Digits as the letters that stand for them in a solution. */
#ifndef CRYPTA_PRINT_DECODE_H
#define CRYPTA_PRINT_DECODE_H

#include "draw/line.h"

/* Fails unless the text has only digits that the puzzle may have, spaces and punctuation. */
bool check_code(const char *code, const Puzzle *puzzle, crypta_error *error);

/* For a code that was checked. */
void draw_decoded(const Pen *pen, const char *code);

/* `?` if no letter has the digit, and `[A/B]` if several do. */
void draw_letters_of_digit(const Pen *pen, unsigned digit);

#endif
