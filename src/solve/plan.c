#include "solve/plan.h"

#include "base/number_theory.h"
#include "solve/merge.h"

#define WORTH_MERGING 1e6

static void multiply_worth(Plan *plan, Arena *arena, Integer if_zero_taken, Integer if_zero_free) {
    plan->leaf_worth[0] = integer_multiply(arena, plan->leaf_worth[0], if_zero_taken);
    plan->leaf_worth[1] = integer_multiply(arena, plan->leaf_worth[1], if_zero_free);
}

/* Lists the unknowns to search. Those that nothing depends on are counted by formula. */
static void set_aside_free(Plan *plan, Order *order, const bool *constrained, Arena *arena) {
    const System *system = plan->system;
    uint32_t spare = bit_count(system->digits), any = 0, nonzero = 0;
    order->count = 0;
    for (size_t i = 0; i < system->unknown_count; i++) {
        DigitSet domain = system->domains[i];
        if (system->weights[i] || constrained[i] ||
            (system->distinct[i] && (domain | 1) != (system->digits | 1))) {
            order->unknowns[order->count++] = (uint8_t)i;
            spare -= system->distinct[i];
        } else if (system->distinct[i]) {
            *(domain == system->digits ? &any : &nonzero) += 1;
        } else {
            multiply_worth(plan, arena, integer_of(bit_count(domain)),
                           integer_of(bit_count(domain)));
        }
    }
    if (!any && !nonzero)
        return;
    Integer rest = falling_factorial(arena, spare - nonzero, any);
    multiply_worth(plan, arena, rest, rest);
    multiply_worth(plan, arena, falling_factorial(arena, spare, nonzero),
                   falling_factorial(arena, spare - 1, nonzero));
}

static inline bool are_twins(const System *system, const bool *constrained, size_t a, size_t b) {
    return system->weights[a] == system->weights[b] && system->domains[a] == system->domains[b] &&
           system->distinct[a] && system->distinct[b] && !constrained[a] && !constrained[b];
}

static void gather_twins(Order *order, const System *system, const bool *constrained) {
    uint8_t *unknowns = order->unknowns;
    for (size_t i = 0; i + 2 < order->count; i++)
        for (size_t j = i + 1; j < order->count; j++) {
            uint8_t twin = unknowns[j];
            if (are_twins(system, constrained, unknowns[i], twin)) {
                memmove(unknowns + i + 2, unknowns + i + 1, j - i - 1);
                unknowns[i + 1] = twin;
                break;
            }
        }
}

/* Letters that could swap digits are searched in ascending order only. */
static void order_twins(Plan *plan, const bool *constrained, Arena *arena) {
    Level *levels = plan->levels.at;
    int64_t run = 1;
    for (size_t i = plan->count; i > 1; i--) {
        if (!are_twins(plan->system, constrained, plan->unknowns[i - 1], plan->unknowns[i])) {
            run = 1;
            continue;
        }
        levels[i].unordered = 0;
        levels[i - 1].domain &= digits_below(highest_bit(levels[i].domain | 1));
        run++;
        multiply_worth(plan, arena, integer_of(run), integer_of(run));
        plan->estimate /= (double)run;
    }
}

/* If it works, what is left is a search with one leaf, which is worth the whole count. */
static void try_merging(Plan *plan, Arena *arena) {
    Integer total;
    if (!count_by_merging(plan->system, plan->levels.at, plan->count, plan->leaf_worth, arena,
                          &total))
        return;
    plan->leaf_worth[0] = plan->leaf_worth[1] = total;
    plan->levels.at[1] = plan->levels.at[plan->count + 1];
    plan->count = 0;
}

bool plan_build(Plan *plan, System *system, bool counting, Arena *arena) {
    plan->system = system;
    plan->impossible = system->impossible;
    plan->leaf_worth[0] = plan->leaf_worth[1] = integer_of(1);
    plan->estimate = 0;
    if (plan->impossible)
        return true;
    /* A listing needs every unknown, as if each had a constraint. */
    bool constrained[MAX_UNKNOWNS];
    memset(constrained, !counting, sizeof constrained);
    for (const Constraint *each = system->constraints; each; each = each->next)
        for (size_t i = 0; i < each->role_count; i++)
            constrained[each->roles[i].unknown] = true;

    Order order;

    set_aside_free(plan, &order, constrained, arena);
    if (!choose_order(&order, system, arena))
        return false;
    if (order.is_planned)
        gather_twins(&order, system, constrained);
    close_by_digit_sum(&order, system);
    plan->count = order.count;
    plan->estimate = order.estimate;
    memcpy(plan->unknowns + 1, order.unknowns, order.count);
    plan->impossible = !levels_build(&plan->levels, system, &order);
    if (plan->impossible)
        return !arena->failed;
    order_twins(plan, constrained, arena);
    if (counting && !system->constraints && plan->estimate > WORTH_MERGING)
        try_merging(plan, arena);
    return schedule_build(&plan->schedule, system, plan->unknowns, plan->count, arena) &&
           !arena->failed;
}
