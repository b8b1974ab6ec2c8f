/* A message in digits, read back as the letters of a solution. */
#ifndef CRYPTA_PRINT_DECODE_H
#define CRYPTA_PRINT_DECODE_H

#include "draw/line.h"

/* The pen has the solution, and crypta_can_decode has passed the message. */
void print_decoded(const Pen *pen, const char *message);

/* `S`; or `?` if no letter has the digit, and `[S/E]` if several have. */
void print_letters_for(const Pen *pen, unsigned digit);

#endif
