/* An explanation as text or JSON, and what a worksheet shares with its text. */
#ifndef CRYPTA_PRINT_EXPLANATION_H
#define CRYPTA_PRINT_EXPLANATION_H

#include <crypta/explain.h>

/* A case that takes one step is set in as far as the steps of a longer one. */
unsigned shown_depth(const crypta_step *step);

/* A cross, after a space, for the step at which a case fails; otherwise "". */
const char *closing_mark(const crypta_step *step);

#endif
