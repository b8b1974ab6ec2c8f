/* What a search by narrowing would cost, from seeded random walks down it. */
#ifndef CRYPTA_SOLVE_NARROWING_ESTIMATE_H
#define CRYPTA_SOLVE_NARROWING_ESTIMATE_H

#include "solve/narrowing/network.h"

typedef struct {
    bool is_counting;
    uint64_t limit;  /* on the solutions that are wanted; 0 for none */
    bool is_careful; /* a few plain walks tend to give far too little */
    double hopeless; /* an effort past which the figure does not matter */
} Estimating;

/* In a state's units of effort. */
double estimate_narrowing(const Network *network, Estimating how, Arena *scratch);

#endif
