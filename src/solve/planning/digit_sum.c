/* If every digit is used once, their sum is known. Then any one number may be taken from all the
 * weights of the lead equation, and be made up for in its constant. */
#include "solve/planning/passes.h"

/* Below this many nodes, sorting again costs more than lighter weights save. */
static constexpr double WORTH_LIGHTENING = 3000.0;

bool note_digit_sum(Planner *planner) {
    const System *system = planner->system;
    size_t count = planner->order.count;
    bool all = planner->is_worth_refining && count == system->unknown_count &&
               count == bit_count(system->digits);
    for (size_t i = 0; all && i < count; i++)
        all = system->distinct[i];
    return planner->uses_every_digit = all;
}

static bool take_from_weights(System *system, int64_t amount) {
    enum { LARGEST_BITS = 40 }; /* so that the weights and the constant stay far from overflow */
    assert(system->unknown_count == bit_count(system->digits));
    if (!amount || magnitude_of(amount) >> LARGEST_BITS)
        return false;
    DigitSet left = system->digits;
    for (size_t i = 0; left; i++, left &= left - 1) {
        system->weights[i] -= amount;
        system->constant += amount * lowest_bit(left);
    }
    return true;
}

/* Takes the median of the light weights, which narrows the ranges deep in the search. */
bool lighten_weights(Planner *planner) {
    enum { LIGHT_COUNT = 5 };
    System *system = planner->system;
    const Order *order = &planner->order;
    if (!planner->uses_every_digit || !planner->is_sorted ||
        !expects_more_than(planner, WORTH_LIGHTENING))
        return false;
    assert(!order->uses_columns);
    size_t count = order->count, in_units = 0;
    for (size_t i = 0; i < count; i++)
        in_units += magnitude_of(system->weights[i]) % system->base != 0;
    /* It spoils the column test, which is worth more unless most letters are in the units. */
    if (count < LIGHT_COUNT || 2 * in_units <= count)
        return false;
    const Symbol *light = order->unknowns + count - LIGHT_COUNT;
    int64_t median = 0;
    for (size_t i = 0; i < LIGHT_COUNT; i++) {
        size_t below = 0;
        for (size_t j = 0; j < LIGHT_COUNT; j++)
            below += system->weights[light[j]] < system->weights[light[i]] + (j < i);
        median = below == LIGHT_COUNT / 2 ? system->weights[light[i]] : median;
    }
    if (!take_from_weights(system, median))
        return false;
    sort_heaviest_first(planner);
    estimate_nodes(planner);
    return true;
}

/* The last letter takes the digit that is left, so the equation can close one level sooner. Its
 * weight is a multiple of every stride that is tested, so they all still hold. */
bool close_by_digit_sum(Planner *planner) {
    const Order *order = &planner->order;
    planner->is_order_final = true;
    return planner->uses_every_digit &&
           take_from_weights(planner->system,
                             planner->system->weights[order->unknowns[order->count - 1]]);
}
