/* A puzzle with a box for each digit. */
#ifndef CRYPTA_WORKSHEET_BOXES_H
#define CRYPTA_WORKSHEET_BOXES_H

#include "worksheet/problem.h"

/* Its figure, and then whatever stands on a line. */
void print_boxes(Buffer *out, const Problem *problem);

/* A digit as a pupil writes it: one character, or in decimal if the base has too few of those. */
void print_digit(Buffer *out, const Puzzle *puzzle, unsigned digit);

bool writes_decimals(const Puzzle *puzzle);

#endif
