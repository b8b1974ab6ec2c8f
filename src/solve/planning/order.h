/* The order in which the unknowns are searched. */
#ifndef CRYPTA_SOLVE_PLANNING_ORDER_H
#define CRYPTA_SOLVE_PLANNING_ORDER_H

#include "solve/lowering/system.h"

typedef struct {
    size_t count;
    Symbol *unknowns;
    double estimate;   /* of the nodes in all */
    bool uses_columns; /* `strides` is filled in */
    uint32_t *strides; /* by unknown: the lead weight's gcd with a power of the base */
} Order;

#endif
