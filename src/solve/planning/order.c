/* Choosing the order of the unknowns, by estimating the nodes that each order would visit. */
#include "base/small_sort.h"
#include "solve/planning/beam.h"
#include "solve/planning/passes.h"

/* Below these many nodes, each refinement saves less than it costs. */
static constexpr double WORTH_PLANNING = 80000.0;
static constexpr double WORTH_REFINING = 1200.0;

/* Each unknown gets one 32-bit key: the leading bits of its weight's size as a float, then its
 * sign, whether it may be 0, and its index. Twins therefore end up side by side, unless a weight
 * that is nearly the same comes between. */
bool sort_heaviest_first(Planner *planner) {
    const System *system = planner->system;
    Order *order = order_to_change(planner);
    size_t count = order->count;
    unsigned index_bits = bit_length(system->unknown_count | UINT8_MAX);
    int32_t *keys = ARENA_NEW(planner->arena, int32_t, 2 * count + SORT_GROUP);
    if (!keys)
        return false;
    int32_t *sorted = keys + count + SORT_GROUP;
    for (size_t i = 0; i < count; i++) {
        uint32_t unknown = order->unknowns[i], bits;
        float weight = (float)system->weights[unknown];
        memcpy(&bits, &weight, sizeof bits);
        uint32_t size = (bits & INT32_MAX) >> (index_bits + 2),
                 is_nonzero = ~system->domains[unknown] & 1;
        keys[i] = (int32_t)((size << 2 | bits >> 31 << 1 | is_nonzero) << index_bits | unknown);
    }
    memset(keys + count, 0, SORT_GROUP * sizeof *keys);
    sort_small(keys, count, sorted);
    for (size_t i = 0; i < count; i++)
        order->unknowns[i] = (Symbol)(sorted[i] & ((1 << index_bits) - 1));
    return planner->is_sorted = true;
}

/* The range test leaves the share of the total width that the later unknowns still have. */
static double estimate_by_range(const Order *order, const System *system) {
    double top = system->digit_bound - 1, digit_count = bit_count(system->digits),
           free = digit_count;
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

bool estimate_nodes(Planner *planner) {
    planner->order.estimate = estimate_by_range(&planner->order, planner->system);
    planner->is_worth_refining |=
        planner->system->constraints || expects_more_than(planner, WORTH_REFINING);
    return true;
}

bool choose_effort(Planner *planner) {
    planner->is_worth_planning =
        planner->system->constraints || expects_more_than(planner, WORTH_PLANNING);
    return true;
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
bool close_low_columns(Planner *planner) {
    enum { MOST_LETTERS = 32 };
    if (!planner->is_worth_refining || planner->is_worth_planning || !planner->is_sorted)
        return false;
    const System *system = planner->system;
    Order *order = order_to_change(planner);
    Symbol *unknowns = order->unknowns;
    uint32_t base = system->base;
    size_t count = order->count, first = 0;
    if (!count || count > MOST_LETTERS || magnitude_of(system->weights[unknowns[0]]) >> 31)
        return false;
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
            break;
        Symbol others[MOST_LETTERS];
        size_t other_count = 0;
        first = place;
        for (size_t i = place; i < count; i++) {
            others[other_count] = unknowns[first] = unknowns[i];
            first += in_column >> i & 1;
            other_count += ~in_column >> i & 1;
        }
        memcpy(unknowns + first, others, other_count * sizeof *others);
        order->uses_columns = true;
    }
    planner->is_sorted = !order->uses_columns;
    return order->uses_columns;
}

/* Takes from each unknown the digits that the others cannot make up for. A leading carry is then
 * set first, where otherwise other letters would take its digit and search in vain. */
bool tighten_domains(Planner *planner) {
    if (!planner->is_worth_planning)
        return false;
    System *system = planner->system;
    const Order *order = &planner->order;
    int64_t (*ends)[2] = arena_alloc(planner->arena, order->count * sizeof *ends);
    int64_t least = system->constant, most = system->constant;
    if (!ends)
        return false;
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
            return i > 0;
        *domain = kept;
        least += weight * (weight < 0 ? highest_bit(kept) : lowest_bit(kept)) - ends[i][0];
        most += weight * (weight < 0 ? lowest_bit(kept) : highest_bit(kept)) - ends[i][1];
    }
    return order->count > 0;
}

/* The lead equation, described like any other constraint. */
static bool describe_lead(Constraint *lead, Order *order, const System *system, Arena *arena) {
    uint32_t ceiling = residue_ceiling(system->base);
    double width = 1;
    *lead = (Constraint){.test = OP_EQUAL, .next = system->constraints};
    lead->effects = ARENA_NEW(arena, Effect, order->count);
    for (size_t i = 0; lead->effects && i < order->count; i++) {
        size_t unknown = order->unknowns[i];
        uint64_t size = magnitude_of(system->weights[unknown]);
        DigitSet domain = system->domains[unknown];
        Effect effect = {unknown, (double)size * (highest_bit(domain) - lowest_bit(domain)),
                         (uint32_t)gcd_of(size, ceiling), 1};
        order->strides[unknown] = effect.stride;
        width += effect.influence;
        if (size)
            lead->effects[lead->effect_count++] = effect;
    }
    lead->share = 1 / width;
    return lead->effects != nullptr;
}

bool search_orders(Planner *planner) {
    if (!planner->is_worth_planning)
        return false;
    Order *order = order_to_change(planner);
    Constraint lead;
    planner->is_sorted = false;
    order->estimate = UNBOUNDED;
    order->uses_columns =
        describe_lead(&lead, order, planner->system, planner->arena) &&
        beam_search(order->unknowns, order->count, &order->estimate, planner->system,
                    lead.effect_count ? &lead : lead.next, planner->arena);
    planner->arena->failed |= !order->uses_columns;
    return true;
}
