/* Random grids of nine numbers, in which every row and every column is an equation. */
#ifndef CRYPTA_GENERATE_GRIDS_H
#define CRYPTA_GENERATE_GRIDS_H

#include "base/buffer.h"
#include "base/random.h"

/* Appends one in digits, on one line. Its first two numbers are from those ranges. In a tiny base
 * there may be none. */
void draw_grid(Buffer *out, Random *random, unsigned base, NumberRange first, NumberRange second);

#endif
