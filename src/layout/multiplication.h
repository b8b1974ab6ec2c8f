/* Long multiplication. */
#ifndef CRYPTA_LAYOUT_MULTIPLICATION_H
#define CRYPTA_LAYOUT_MULTIPLICATION_H

#include "layout/layout.h"

/* That the rows add up to the total. The other conditions imply it. */
const Expr *sum_of_rows(Arena *arena, const Working *working);

#endif
