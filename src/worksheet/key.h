/* A puzzle's answer, for the teacher. */
#ifndef CRYPTA_WORKSHEET_KEY_H
#define CRYPTA_WORKSHEET_KEY_H

#include "worksheet/problem.h"

/* It follows open_section. */
void print_key(Buffer *out, const Problem *problem);

#endif
