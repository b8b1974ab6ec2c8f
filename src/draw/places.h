/* What people call the columns of a sum. Column 0 is the units. */
#ifndef CRYPTA_DRAW_PLACES_H
#define CRYPTA_DRAW_PLACES_H

#include "base/buffer.h"

/* `tens`; null for a column that goes by its number. */
const char *place_name(unsigned base, size_t column);

/* `the tens column`, or `column 8 from the right`; `noun` stands for the word "column". */
void draw_place(Buffer *out, unsigned base, size_t column, const char *noun);

#endif
