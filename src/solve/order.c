#include "solve/order.h"

#include "solve/beam.h"

/* Below this many nodes, a better order saves less than finding it costs. */
#define WORTH_PLANNING 6000.0

/* Each key's rank is the number of greater keys, which takes no unpredictable branch. Equal
 * weights with equal domains end up side by side. */
static void sort_heaviest_first(Order *order, const System *system) {
    enum { LOW_BITS = 10 };
    size_t count = order->count;
    uint64_t keys[MAX_UNKNOWNS];
    for (size_t i = 0; i < count; i++) {
        size_t unknown = order->unknowns[i];
        int64_t weight = system->weights[unknown];
        uint64_t size = magnitude_of(weight), cap = (uint64_t)1 << 52;
        size = size < cap ? size : cap + (size >> LOW_BITS);
        keys[i] = size << LOW_BITS | (uint64_t)(weight < 0) << 9 |
                  (~system->domains[unknown] & 1) << 8 | unknown;
    }
    for (size_t i = 0; i < count; i++) {
        size_t rank = 0;
        for (size_t j = 0; j < count; j++)
            rank += keys[j] > keys[i];
        order->unknowns[rank] = (uint8_t)keys[i];
    }
}

/* The range test leaves the share of the total width that the later unknowns still have. */
static double estimate_by_range(const Order *order, const System *system) {
    double top = system->base - 1, digit_count = bit_count(system->digits), free = digit_count;
    double total = 1, fillings = 1, sum = 0;
    for (size_t i = 0; i < order->count; i++)
        total += top * (double)(int64_t)magnitude_of(system->weights[order->unknowns[i]]);
    double width = total;
    for (size_t i = 0; i < order->count; i++) {
        size_t unknown = order->unknowns[i];
        width -= top * (double)(int64_t)magnitude_of(system->weights[unknown]);
        fillings = smaller(fillings * (system->distinct[unknown] ? free-- : digit_count), 1e200);
        sum += fillings * larger(width, 1);
    }
    return sum / total;
}

static bool has_fixed_digit(const Order *order, const System *system) {
    bool found = false;
    for (size_t i = 0; i < order->count; i++)
        found |= is_single(system->domains[order->unknowns[i]]);
    return found;
}

/* The lead equation, described like any other constraint. */
static bool describe_lead(Constraint *lead, Order *order, const System *system, Arena *arena) {
    uint32_t ceiling = residue_ceiling(system->base);
    double width = 1;
    *lead = (Constraint){.want = WANT_ZERO, .next = system->constraints};
    lead->roles = ARENA_NEW(arena, Role, order->count);
    for (size_t i = 0; lead->roles && i < order->count; i++) {
        size_t unknown = order->unknowns[i];
        uint64_t size = magnitude_of(system->weights[unknown]);
        DigitSet domain = system->domains[unknown];
        Role role = {unknown, (double)size * (highest_bit(domain) - lowest_bit(domain)),
                     (uint32_t)gcd_of(size, ceiling), 1};
        order->strides[unknown] = role.stride;
        width += role.influence;
        if (size)
            lead->roles[lead->role_count++] = role;
    }
    lead->share = 1 / width;
    return lead->roles != NULL;
}

bool choose_order(Order *order, const System *system, Arena *arena) {
    order->uses_columns = false;
    sort_heaviest_first(order, system);
    order->estimate = estimate_by_range(order, system);
    if (!system->constraints &&
        order->estimate < WORTH_PLANNING * (has_fixed_digit(order, system) ? 0.1 : 1))
        return true;
    Constraint lead;
    order->uses_columns = true;
    return describe_lead(&lead, order, system, arena) &&
           beam_search(order->unknowns, order->count, &order->estimate, system,
                       lead.role_count ? &lead : lead.next, arena);
}
