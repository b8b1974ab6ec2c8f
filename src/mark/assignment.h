/* The answers that name their letters: `S = 9` and `SEND = 9567`. */
#ifndef CRYPTA_MARK_ASSIGNMENT_H
#define CRYPTA_MARK_ASSIGNMENT_H

#include "mark/reading.h"

/* The word on the left of an assignment. */
typedef struct {
    const char *end;      /* of the `=` after it; NULL if no assignment can be due */
    const char *stranger; /* the first letter that the puzzle lacks */
    const Symbol *symbols;
    size_t length;
    bool has_cross; /* after its start, where it may be a times sign */
} Target;

/* Looks ahead. The symbols last until the next call, unless the assignment is read. */
Target target_due(const Reading *reading);

/* Returns false after an error. */
bool read_assignment(Reading *reading, const Target *target);

#endif
