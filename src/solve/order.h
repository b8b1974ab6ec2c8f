/* Choosing the order of the unknowns, by estimating the nodes that each order would visit. */
#ifndef CRYPTA_SOLVE_ORDER_H
#define CRYPTA_SOLVE_ORDER_H

#include "solve/system.h"

typedef struct {
    size_t count;
    uint8_t unknowns[MAX_UNKNOWNS];
    double estimate;   /* of the nodes in all */
    bool is_planned;   /* by the beam search; otherwise letters that are alike stand together */
    bool uses_columns; /* `strides` is filled in */
    uint32_t strides[MAX_UNKNOWNS]; /* by unknown: the lead weight's gcd with a power of the base */
    bool has_digit_sum;
} Order;

/* Rearranges `order->unknowns`. It spends time in proportion to the search that it expects.
 * It may rewrite the lead equation, and narrow domains, without changing the solutions. Returns
 * false if memory ran out. */
bool choose_order(Order *order, System *system, Arena *arena);

/* Changes the weights to suit the order, which must be final. */
void close_by_digit_sum(const Order *order, System *system);

#endif
