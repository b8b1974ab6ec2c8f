/* The ways in which a few unknowns can meet a condition, and what follows from them. */
#ifndef CRYPTA_EXPLAIN_FITS_H
#define CRYPTA_EXPLAIN_FITS_H

#include "explain/move.h"

enum { MOST_LISTED = 8 };

/* Start from {} with the unknowns. */
typedef struct {
    size_t count;
    int unknowns[MOST_TRIED];
    size_t fit_count;
    DigitSet used[MOST_TRIED];
    uint8_t listed[MOST_LISTED][MOST_TRIED];
} Fits;

/* Returns false, and adds nothing, if two letters would share a digit. */
bool add_fit(const Board *board, Fits *fits, const uint8_t *digits);

/* Whether some digit is in no fit, or there is no fit at all. */
bool fits_tell(const Move *move, const Fits *fits);

/* Whether a step can show them all. */
bool can_list(const Board *board, const Fits *fits);

/* `A = 2 and B = 5`, `(A, B) is (2, 5) or (4, 7)`, `nothing fits` */
void say_fits(const Move *move, const Fits *fits);

/* Narrows the unknowns, and notes that the step has listed them. */
Outcome conclude_from_fits(Move *move, const Fits *fits);

#endif
