/* Random systems of conditions, with their solutions by brute force. The trees are evaluated
 * here, on the library's exact numbers, which have tests of their own. */
#ifndef CRYPTA_TESTS_RANDOM_SYSTEM_H
#define CRYPTA_TESTS_RANDOM_SYSTEM_H

#include "brute_force.h"

typedef struct {
    crypta_rules rules;
    Buffer text, goal, solutions;
    bool met_undefined, met_negative, met_huge;
} RandomSystem;

/* `choose` gives a number below its bound. Returns false if the draw is unfit to test. */
bool draw_system(RandomSystem *system, unsigned (*choose)(void *context, unsigned bound),
                 void *context);
void free_system(RandomSystem *system);

#endif
