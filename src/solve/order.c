#include "solve/order.h"

#include "base/small_sort.h"
#include "solve/beam.h"

/* Below these many nodes, each refinement saves less than it costs. */
#define WORTH_PLANNING 16000.0
#define WORTH_LIGHTENING 3000.0
#define WORTH_REFINING 300.0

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

/* Where the letters of a low column should go: the first place from which they narrow the search
 * more than as many heavy letters would. Bit i of `in_column` is for place i. */
static size_t place_for_column(uint64_t in_column, const uint64_t *widths, size_t first,
                               size_t count, uint32_t base) {
    for (size_t left = bit_count(in_column); first + left + 1 < count;
         left -= (size_t)(in_column >> first++ & 1))
        if (left <= 1 || widths[first + left] * base > widths[first])
            return first;
    return count;
}

/* The cheap part of what the beam search would find: low columns move up the order. */
static void close_low_columns(Order *order, const System *system) {
    enum { MOST_LETTERS = 32 };
    uint8_t *unknowns = order->unknowns;
    uint32_t base = system->base;
    size_t count = order->count, first = 0;
    if (count > MOST_LETTERS || magnitude_of(system->weights[unknowns[0]]) >> 31)
        return;
    for (uint32_t stride = 1; first < count && stride < 1U << 16; stride *= base) {
        uint64_t in_column = 0, widths[MOST_LETTERS + 1];
        widths[count] = 0;
        for (size_t i = count; i-- > first;) {
            uint32_t size = (uint32_t)magnitude_of(system->weights[unknowns[i]]);
            order->strides[unknowns[i]] = stride;
            widths[i] = widths[i + 1] + size;
            in_column |= (uint64_t)(size % (stride * base) != 0) << i;
        }
        size_t place = place_for_column(in_column, widths, first, count, base);
        /* The column test needs the last letter's weight to have an inverse. */
        if (place == count || !(in_column >> place) ||
            gcd_of((uint32_t)magnitude_of(system->weights[unknowns[highest_bit(in_column)]]) /
                       stride,
                   base) > 1)
            return;
        uint8_t others[MOST_LETTERS];
        size_t other_count = 0;
        first = place;
        for (size_t i = place; i < count; i++) {
            others[other_count] = unknowns[first] = unknowns[i];
            first += in_column >> i & 1;
            other_count += ~in_column >> i & 1;
        }
        memcpy(unknowns + first, others, other_count);
        order->uses_columns = true;
    }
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

/* Then their sum is known, so any one number may be taken from all the weights. */
static bool uses_every_digit(const Order *order, const System *system) {
    bool all = order->count == system->unknown_count && order->count == bit_count(system->digits);
    for (size_t i = 0; all && i < order->count; i++)
        all = system->distinct[i];
    return all;
}

static void take_from_weights(System *system, int64_t amount) {
    enum { LARGEST_BITS = 40 };
    if (magnitude_of(amount) >> LARGEST_BITS)
        return;
    DigitSet left = system->digits;
    for (size_t i = 0; left; i++, left &= left - 1) {
        system->weights[i] -= amount;
        system->constant += amount * lowest_bit(left);
    }
}

/* Takes the median of the light weights, which narrows the ranges deep in the search. */
static bool lighten_weights(const Order *order, System *system) {
    enum { LIGHT_COUNT = 5 };
    size_t count = order->count, in_units = 0;
    for (size_t i = 0; i < count; i++)
        in_units += magnitude_of(system->weights[i]) % system->base != 0;
    /* It spoils the column test, which is worth more unless most letters are in the units. */
    if (count < LIGHT_COUNT || 2 * in_units <= count)
        return false;
    const uint8_t *light = order->unknowns + count - LIGHT_COUNT;
    int64_t median = 0;
    for (size_t i = 0; i < LIGHT_COUNT; i++) {
        size_t below = 0;
        for (size_t j = 0; j < LIGHT_COUNT; j++)
            below += system->weights[light[j]] < system->weights[light[i]] + (j < i);
        median = below == LIGHT_COUNT / 2 ? system->weights[light[i]] : median;
    }
    take_from_weights(system, median);
    return true;
}

static bool plan_order(Order *order, System *system, Arena *arena) {
    tighten_domains(order, system);
    Constraint lead;
    order->uses_columns = true;
    order->estimate = UNBOUNDED;
    return describe_lead(&lead, order, system, arena) &&
           beam_search(order->unknowns, order->count, &order->estimate, system,
                       lead.role_count ? &lead : lead.next, arena);
}

bool choose_order(Order *order, System *system, Arena *arena) {
    order->uses_columns = order->has_digit_sum = false;
    sort_heaviest_first(order, system);
    order->estimate = estimate_by_range(order, system);
    order->is_planned = system->constraints != NULL;
    if (order->estimate < WORTH_REFINING && !order->is_planned)
        return true;
    order->has_digit_sum = uses_every_digit(order, system);
    if (order->estimate > WORTH_LIGHTENING && order->has_digit_sum &&
        lighten_weights(order, system)) {
        sort_heaviest_first(order, system);
        order->estimate = estimate_by_range(order, system);
    }
    order->is_planned |= order->estimate > WORTH_PLANNING;
    if (!order->is_planned)
        close_low_columns(order, system);
    else if (!plan_order(order, system, arena))
        return false;
    return true;
}

/* The last letter takes the digit that is left, so the equation can close one level sooner. Its
 * weight is a multiple of every stride that is tested, so they all still hold. */
void close_by_digit_sum(const Order *order, System *system) {
    if (order->has_digit_sum)
        take_from_weights(system, system->weights[order->unknowns[order->count - 1]]);
}
