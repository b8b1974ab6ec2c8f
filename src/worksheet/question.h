/* A puzzle as the pupil gets it. */
#ifndef CRYPTA_WORKSHEET_QUESTION_H
#define CRYPTA_WORKSHEET_QUESTION_H

#include "worksheet/problem.h"

/* Both follow open_section. */
void print_question(Buffer *out, const Problem *problem);
void print_heading(Buffer *out, const Problem *problem);

#endif
