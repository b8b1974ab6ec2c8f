/* The last tests of every kind of puzzle, and its record. */
#ifndef CRYPTA_GENERATE_OFFER_H
#define CRYPTA_GENERATE_OFFER_H

#include "generate/checker.h"

typedef struct {
    bool is_known_unique;
    const uint32_t *words; /* that were chosen for it */
    size_t word_count;
} Origin;

/* Appends the checker's puzzle to its output, perhaps with clues, if the recipe wants it. */
bool offer_puzzle(Checker *checker, const Origin *origin);

#endif
