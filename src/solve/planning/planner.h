/* What the passes of the planner share. */
#ifndef CRYPTA_SOLVE_PLANNING_PLANNER_H
#define CRYPTA_SOLVE_PLANNING_PLANNER_H

#include "solve/planning/plan.h"

#include <assert.h>

typedef struct {
    Plan *plan;
    System *system;
    Arena *arena, *scratch;
    bool is_counting;
    uint64_t limit;
    double boldness;      /* as in Tuning */
    bool *is_constrained; /* by more than the lead equation, or by being listed */
    Order order;
    bool has_order;
    bool is_sorted;      /* the order is heaviest first */
    bool is_order_final; /* the weights now depend on it */
    bool is_worth_refining;
    bool is_worth_planning; /* by a search among orders */
    bool uses_every_digit;
    bool uses_sieve;
    const Columnwise *by_columns; /* Null until an engine needs it */
    double cost;                  /* that another engine must beat */
    bool is_done;
} Planner;

/* A pass changes no solution, and returns whether it has done anything. */
typedef bool Pass(Planner *planner);

/* Whether the search is expected to visit more nodes than that. */
static inline bool expects_more_than(const Planner *planner, double nodes) {
    return planner->order.estimate * planner->boldness > nodes;
}

/* For a pass that moves unknowns. */
static inline Order *order_to_change(Planner *planner) {
    assert(!planner->is_order_final);
    return &planner->order;
}

#endif
