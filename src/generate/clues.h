/* Giving away a few letters, so that a puzzle has one solution and the grade that is wanted. */
#ifndef CRYPTA_GENERATE_CLUES_H
#define CRYPTA_GENERATE_CLUES_H

#include "generate/checker.h"

/* Replaces the checker's puzzle with one that suits the recipe, and that has the fewest clues. The
 * seed chooses among those. */
bool add_fewest_clues(Checker *checker, uint64_t seed);

#endif
