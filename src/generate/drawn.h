/* Puzzles of the drawn kinds, which are calculations in a key's letters. */
#ifndef CRYPTA_GENERATE_DRAWN_H
#define CRYPTA_GENERATE_DRAWN_H

#include "generate/offer.h"

/* Offers a puzzle from the random calculation that has this number. */
bool offer_calculation(Checker *checker, uint64_t number);

/* The checker's puzzle is a product of two words. It offers their long multiplication. */
bool offer_long_multiplication(Checker *checker, const Origin *origin);

#endif
