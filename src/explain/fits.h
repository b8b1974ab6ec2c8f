/* The ways in which a few variables can meet a condition, and what follows from them. */
#ifndef CRYPTA_EXPLAIN_FITS_H
#define CRYPTA_EXPLAIN_FITS_H

#include "explain/move.h"

enum { MOST_TRIED = 6, MOST_LISTED = 8 };

/* Start from {0} with the variables. */
typedef struct {
    size_t count;
    int variables[MOST_TRIED];
    size_t fit_count;
    DigitSet used[MOST_TRIED];
    DigitSet used_if_shared[MOST_TRIED]; /* if letters could share a digit */
    uint8_t listed[MOST_LISTED][MOST_TRIED];
} Fits;

/* `bits` has each variable's value, as its place in the set. */
void add_fit(const Board *board, Fits *fits, const uint8_t *bits);

/* Whether some value is in no fit. */
bool fits_tell(const Move *move, const Fits *fits);

/* How many fillings there are to try. */
uint64_t count_trials(const Move *move, const Fits *fits);

/* Words the second sentence of a step, and narrows the variables. */
Outcome conclude_from_fits(const Move *move, const Fits *fits);

#endif
