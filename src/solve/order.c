#include "solve/order.h"

#include "base/small_sort.h"
#include "solve/beam.h"

/* Below this many nodes, a better order saves less than finding it costs. */
#define WORTH_PLANNING 8000.0

/* The size goes in the key as a float, cut short. Equal weights with equal domains end up side
 * by side, unless a weight that is nearly the same comes between. */
static void sort_heaviest_first(Order *order, const System *system) {
    enum { LOW_BITS = 0x3FF };
    size_t count = order->count;
    int32_t keys[MAX_UNKNOWNS + SORT_GROUP], sorted[MAX_UNKNOWNS];
    for (size_t i = 0; i < count; i++) {
        size_t unknown = order->unknowns[i];
        float weight = (float)system->weights[unknown];
        uint32_t bits;
        memcpy(&bits, &weight, sizeof bits);
        keys[i] = (int32_t)((bits & INT32_MAX & ~(uint32_t)LOW_BITS) | bits >> 31 << 9 |
                            (~system->domains[unknown] & 1) << 8 | unknown);
    }
    memset(keys + count, 0, SORT_GROUP * sizeof *keys);
    sort_small(keys, count, sorted);
    for (size_t i = 0; i < count; i++)
        order->unknowns[i] = (uint8_t)sorted[i];
}

/* The range test leaves the share of the total width that the later unknowns still have. */
static double estimate_by_range(const Order *order, const System *system) {
    double top = system->base - 1, digit_count = bit_count(system->digits), free = digit_count;
    double total = 1, fillings = 1, sum = 0;
    for (size_t i = 0; i < order->count; i++)
        total += top * (double)(int64_t)magnitude_of(system->weights[order->unknowns[i]]);
    double width = total + 1;
    for (size_t i = 0; i < order->count; i++) {
        size_t unknown = order->unknowns[i];
        width -= top * (double)(int64_t)magnitude_of(system->weights[unknown]);
        fillings = smaller(fillings * (system->distinct[unknown] ? free-- : digit_count), 1e200);
        sum += fillings * absolute(width);
    }
    return sum / total;
}

/* Takes from each unknown the digits that the others cannot make up for. A leading carry is then
 * set first, where otherwise other letters would take its digit and search in vain. */
static void tighten_domains(const Order *order, System *system) {
    int64_t ends[MAX_UNKNOWNS][2], least = system->constant, most = system->constant;
    for (size_t i = 0; i < order->count; i++) {
        int64_t weight = system->weights[order->unknowns[i]];
        DigitSet domain = system->domains[order->unknowns[i]];
        ends[i][weight < 0] = weight * lowest_bit(domain);
        ends[i][weight >= 0] = weight * highest_bit(domain);
        least += ends[i][0];
        most += ends[i][1];
    }
    /* The heaviest come first, and once one loses no digit, the lighter ones seldom do. */
    for (size_t i = 0; i < order->count; i++) {
        int64_t weight = system->weights[order->unknowns[i]];
        DigitSet *domain = &system->domains[order->unknowns[i]], kept = 0;
        for (DigitSet left = *domain; left; left &= left - 1) {
            int64_t own = weight * lowest_bit(left);
            kept |= least - ends[i][0] + own <= 0 && most - ends[i][1] + own >= 0
                        ? left & (0 - left)
                        : 0;
        }
        if (!kept || kept == *domain)
            return;
        *domain = kept;
        least += weight * (weight < 0 ? highest_bit(kept) : lowest_bit(kept)) - ends[i][0];
        most += weight * (weight < 0 ? lowest_bit(kept) : highest_bit(kept)) - ends[i][1];
    }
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

void lighten_weights(System *system) {
    enum { LIGHT_COUNT = 5, LARGEST_SHIFT_BITS = 40 };
    Order order;
    size_t count = order.count = system->unknown_count, in_units = 0;
    if (count < LIGHT_COUNT || count != bit_count(system->digits))
        return;
    bool distinct = true;
    for (size_t i = 0; i < count; i++) {
        order.unknowns[i] = (uint8_t)i;
        distinct &= system->distinct[i];
        in_units += (uint32_t)magnitude_of(system->weights[i]) % system->base != 0;
    }
    /* It spoils the column test, which is worth more unless most letters are in the units. */
    if (!distinct || 2 * in_units <= count)
        return;
    sort_heaviest_first(&order, system);
    const uint8_t *light = order.unknowns + count - LIGHT_COUNT;
    int64_t median = 0;
    for (size_t i = 0; i < LIGHT_COUNT; i++) {
        size_t below = 0;
        for (size_t j = 0; j < LIGHT_COUNT; j++)
            below += system->weights[light[j]] < system->weights[light[i]] + (j < i);
        median = below == LIGHT_COUNT / 2 ? system->weights[light[i]] : median;
    }
    if (magnitude_of(median) >> LARGEST_SHIFT_BITS)
        return;
    DigitSet left = system->digits;
    for (size_t i = 0; i < count; i++, left &= left - 1) {
        system->weights[i] -= median;
        system->constant += median * lowest_bit(left);
    }
}

bool choose_order(Order *order, System *system, Arena *arena) {
    order->uses_columns = false;
    sort_heaviest_first(order, system);
    order->estimate = estimate_by_range(order, system);
    if (!system->constraints && order->estimate < WORTH_PLANNING)
        return true;
    tighten_domains(order, system);
    Constraint lead;
    order->uses_columns = true;
    order->estimate = UNBOUNDED;
    return describe_lead(&lead, order, system, arena) &&
           beam_search(order->unknowns, order->count, &order->estimate, system,
                       lead.role_count ? &lead : lead.next, arena);
}
