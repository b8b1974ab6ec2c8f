/* When counting, one leaf of the search can stand for many solutions. */
#include "base/number_theory.h"
#include "solve/planning/passes.h"

static void multiply_worth(Plan *plan, Arena *arena, Integer if_zero_taken, Integer if_zero_free) {
    plan->leaf_worth[0] = integer_multiply(arena, plan->leaf_worth[0], if_zero_taken);
    plan->leaf_worth[1] = integer_multiply(arena, plan->leaf_worth[1], if_zero_free);
}

/* Unknowns that nothing depends on are counted by formula, and not searched. */
bool set_aside_free_unknowns(Planner *planner) {
    const System *system = planner->system;
    Plan *plan = planner->plan;
    Arena *arena = planner->arena;
    Order *order = order_to_change(planner);
    uint32_t spare = bit_count(system->digits), any = 0, nonzero = 0;
    assert(!planner->has_order);
    planner->has_order = true;
    order->count = 0;
    for (size_t i = 0; i < system->unknown_count; i++) {
        DigitSet domain = system->domains[i];
        if (system->weights[i] || planner->is_constrained[i] ||
            (system->distinct[i] && (domain | 1) != (system->digits | 1))) {
            order->unknowns[order->count++] = (Symbol)i;
            spare -= system->distinct[i];
        } else if (system->distinct[i]) {
            *(domain == system->digits ? &any : &nonzero) += 1;
        } else {
            multiply_worth(plan, arena, integer_of(bit_count(domain)),
                           integer_of(bit_count(domain)));
        }
    }
    if (any || nonzero) {
        Integer rest = falling_factorial(arena, spare - nonzero, any);
        multiply_worth(plan, arena, rest, rest);
        multiply_worth(plan, arena, falling_factorial(arena, spare, nonzero),
                       falling_factorial(arena, spare - 1, nonzero));
    }
    return order->count < system->unknown_count;
}

/* Twins are letters that could swap their digits in any solution. */
static inline bool are_twins(const Planner *planner, size_t a, size_t b) {
    const System *system = planner->system;
    return system->weights[a] == system->weights[b] && system->domains[a] == system->domains[b] &&
           system->distinct[a] && system->distinct[b] && !planner->is_constrained[a] &&
           !planner->is_constrained[b];
}

/* Sorting leaves twins side by side, but a search among orders may part them. */
bool gather_twins(Planner *planner) {
    if (!planner->is_worth_planning)
        return false;
    Order *order = order_to_change(planner);
    Symbol *unknowns = order->unknowns;
    bool has_moved = false;
    for (size_t i = 0; i + 2 < order->count; i++)
        for (size_t j = i + 1; j < order->count; j++) {
            Symbol twin = unknowns[j];
            if (are_twins(planner, unknowns[i], twin)) {
                memmove(unknowns + i + 2, unknowns + i + 1, (j - i - 1) * sizeof *unknowns);
                unknowns[i + 1] = twin;
                has_moved |= j > i + 1;
                break;
            }
        }
    return has_moved;
}

/* Twins that stand side by side are searched in ascending order only. */
bool order_twins(Planner *planner) {
    Plan *plan = planner->plan;
    Level *levels = plan->levels.at;
    int64_t run = 1;
    bool has_any = false;
    assert(planner->is_order_final);
    for (size_t i = plan->count; i > 1; i--) {
        if (!are_twins(planner, plan->unknowns[i - 1], plan->unknowns[i])) {
            run = 1;
            continue;
        }
        levels[i].unordered = 0;
        levels[i - 1].domain &= digits_below(highest_bit(levels[i].domain | 1));
        run++;
        multiply_worth(plan, planner->arena, integer_of(run), integer_of(run));
        plan->estimate /= (double)run;
        has_any = true;
    }
    return has_any;
}
