/* What an interactive sheet's script knows of a puzzle. solving.js describes each field. */
#ifndef CRYPTA_WORKSHEET_PAGE_DATA_H
#define CRYPTA_WORKSHEET_PAGE_DATA_H

#include "worksheet/problem.h"

/* As JSON in a script element. */
void print_page_data(Buffer *out, const Problem *problem);

#endif
