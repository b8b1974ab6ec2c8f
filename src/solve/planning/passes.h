/* The passes of the planner. plan.c lists them in the order in which they run. */
#ifndef CRYPTA_SOLVE_PLANNING_PASSES_H
#define CRYPTA_SOLVE_PLANNING_PASSES_H

#include "solve/planning/planner.h"

/* symmetry.c */
Pass set_aside_free_unknowns, gather_twins, order_twins;

/* order.c */
Pass sort_heaviest_first, estimate_nodes, choose_effort, close_low_columns, tighten_domains,
    search_orders;

/* digit_sum.c */
Pass note_digit_sum, lighten_weights, close_by_digit_sum;

/* other_engines.c */
Pass ask_early, take_offer, offer_backtracking, offer_lattice, offer_narrowing;

#endif
