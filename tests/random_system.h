/* Random systems of conditions, with their solutions by a brute force that shares no code with the
 * library's evaluator. */
#ifndef CRYPTA_TESTS_RANDOM_SYSTEM_H
#define CRYPTA_TESTS_RANDOM_SYSTEM_H

#include "random_tree.h"

/* The rules point into it, so it must stay where it was drawn. */
typedef struct {
    crypta_rules rules;
    Buffer text, given, goal, solutions;
    const char *givens[1];
    Meetings meetings;           /* over all of its fillings */
    uint64_t nodes[PLACE_KINDS]; /* a bit for each that stands there */
} RandomSystem;

/* These return false if the draw is unfit to test. The first keeps to arithmetic, relations and
 * the predicates on one number; the second draws on the whole language. */
bool draw_system(RandomSystem *system, Choose *choose, void *context);
bool draw_phrased_system(RandomSystem *system, Choose *choose, void *context);
void free_system(RandomSystem *system);

#endif
