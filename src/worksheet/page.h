/* What stands round a sheet's puzzles. */
#ifndef CRYPTA_WORKSHEET_PAGE_H
#define CRYPTA_WORKSHEET_PAGE_H

#include "worksheet/problem.h"

/* `features` and `points` are those of all its puzzles. */
void open_page(Buffer *out, const crypta_sheet *sheet, unsigned features, uint64_t points);
void open_key(Buffer *out);
void close_page(Buffer *out, bool is_interactive);

/* A question or an answer goes on from the number in its heading. */
void open_section(Buffer *out, size_t number, const char *attributes);

#endif
