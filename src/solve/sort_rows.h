/* Putting solutions in ascending order of their digits. */
#ifndef CRYPTA_SOLVE_SORT_ROWS_H
#define CRYPTA_SOLVE_SORT_ROWS_H

#include <stddef.h>
#include <stdint.h>

enum { ROW_PADDING = 16 };

/* Writes up to CRYPTA_SORTED_SOLUTIONS rows to `sorted`. Both arrays have ROW_PADDING bytes to
 * spare after their rows. */
void sort_rows(const uint8_t *rows, size_t count, size_t width, unsigned base, uint8_t *sorted);

#endif
