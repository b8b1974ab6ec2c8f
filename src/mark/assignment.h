/* The answers that name their letters: `S = 9`, `S: 9`, `9 = S` and `SEND is 9567`. */
#ifndef CRYPTA_MARK_ASSIGNMENT_H
#define CRYPTA_MARK_ASSIGNMENT_H

#include "mark/reading.h"

/* The word that an assignment gives a value. */
typedef struct {
    const char *end;      /* of the word and its link; null if no assignment can be due */
    bool is_reversed;     /* the value comes first, as in `9 = S` */
    const char *stranger; /* the first letter that the puzzle lacks */
    const Symbol *symbols;
    size_t length;
    bool has_letter;
    bool has_cross; /* after its start, where it may be a times sign */
} Target;

/* Looks ahead. The symbols last until the next call, unless the assignment is read. */
Target target_due(const Reading *reading);

/* Returns false after an error. */
bool read_assignment(Reading *reading, const Target *target);

#endif
