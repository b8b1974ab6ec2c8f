/* How hard a chain is, from 1 to 5. */
#ifndef CRYPTA_EXPLAIN_GRADE_H
#define CRYPTA_EXPLAIN_GRADE_H

#include "explain/proof.h"

enum { HARDEST = 5 };

/* For a grade below the hardest. */
size_t most_work_within(unsigned grade);

/* For a proof whose length is in steps. */
unsigned grade_of(Proof proof);

#endif
