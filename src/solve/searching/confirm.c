#include "solve/searching/confirm.h"

#include "base/random.h"
#include "solve/lowering/exact_bounds.h"
#include "solve/lowering/rough.h"
#include "solve/lowering/stand_in.h"

enum { ANCESTOR_COUNT = 4096, NODES_BEFORE_CACHING = 256, DIGIT_BITS = 6, DEEPEST_ANCESTOR = 10 };

/* After so many misses in a row, only one node in that many is tried roughly first. */
enum { PATIENCE = 64 };

struct Ancestor {
    uint64_t digits; /* after a 1, which marks how many they are */
    const Constraint *constraint;
    Truth truth;
};

Confirmer confirmer_start(const Plan *plan, Arena *arena, Memo *memo) {
    return (Confirmer){.plan = plan,
                       .arena = arena,
                       .memo = memo,
                       .extremes = ARENA_NEW(arena, uint8_t, 2 * plan->system->unknown_count)};
}

Extremes extremes_from(const Confirmer *confirmer, size_t level, const uint8_t *digits) {
    const Plan *plan = confirmer->plan;
    size_t width = plan->system->unknown_count;
    uint8_t *least = memcpy(confirmer->extremes, digits, width),
            *most = memcpy(least + width, digits, width);
    DigitSet taken = 0;
    for (size_t above = 1; above < level; above++)
        taken |= plan->levels.at[above].takes & only_digit(digits[plan->unknowns[above]]);
    for (; level <= plan->count; level++) {
        DigitSet domain = plan->system->domains[plan->unknowns[level]];
        DigitSet left = domain & ~(taken & plan->levels.at[level].takes);
        domain = left ? left : domain;
        least[plan->unknowns[level]] = (uint8_t)lowest_bit(domain);
        most[plan->unknowns[level]] = (uint8_t)highest_bit(domain);
    }
    return (Extremes){plan->system->base, {least, most}};
}

static bool holds_below(Confirmer *confirmer, const Constraint *constraint, size_t depth,
                        const uint8_t *digits) {
    uint64_t key = 1;
    for (size_t level = 1; level <= depth; level++)
        key = key << DIGIT_BITS | digits[confirmer->plan->unknowns[level]];
    Ancestor *ancestor =
        &confirmer->ancestors[scramble(key + constraint->program.size) % ANCESTOR_COUNT];
    if (ancestor->digits != key || ancestor->constraint != constraint) {
        Extremes extremes = extremes_from(confirmer, depth + 1, digits);
        *ancestor = (Ancestor){key, constraint,
                               rough_truth(confirmer->arena, &extremes, constraint->condition)};
    }
    return ancestor->truth == TRUTH_TRUE;
}

/* An inequality often holds for all that lies below a node some levels up. */
static bool is_inherited(Confirmer *confirmer, const Constraint *constraint, size_t level,
                         const uint8_t *digits) {
    static const size_t distances[] = {6, 4};
    if (constraint->test == OP_EQUAL || !is_comparison(constraint->condition) ||
        ++confirmer->node_count < NODES_BEFORE_CACHING)
        return false;
    if (!confirmer->ancestors &&
        !(confirmer->ancestors = ARENA_ZEROED(confirmer->arena, Ancestor, ANCESTOR_COUNT)))
        return false;
    for (size_t i = 0; i < COUNT_OF(distances); i++)
        if (level > distances[i] && level - distances[i] <= DEEPEST_ANCESTOR &&
            holds_below(confirmer, constraint, level - distances[i], digits))
            return true;
    return false;
}

static Truth try_roughly(Confirmer *confirmer, const Constraint *constraint, uint8_t *digits) {
    Extremes filling = {.base = confirmer->plan->system->base};
    filling.digits[0] = filling.digits[1] = digits;
    Truth truth = rough_truth(confirmer->arena, &filling, constraint->condition);
    confirmer->misses = truth == TRUTH_TOO_LARGE ? confirmer->misses : 0;
    return truth;
}

Truth confirm(Confirmer *confirmer, const Constraint *constraint, size_t level, uint8_t *digits) {
    Filling filling = {confirmer->arena, confirmer->plan->system->base, digits};
    if (!confirmer->plan->schedule.uses_rough_values)
        return condition_truth(&filling, constraint->condition);
    if (is_inherited(confirmer, constraint, level, digits))
        return TRUTH_TRUE;
    Truth truth = truth_by_stand_in(confirmer->memo, &filling, constraint->condition);
    if (truth != TRUTH_TOO_LARGE)
        return truth;
    confirmer->misses++;
    bool starts_roughly = confirmer->misses < PATIENCE || confirmer->misses % PATIENCE == 0;
    truth = starts_roughly ? try_roughly(confirmer, constraint, digits) : TRUTH_TOO_LARGE;
    if (truth != TRUTH_TOO_LARGE)
        return truth;
    if (constraint->test == OP_EQUAL && constraint->program.has_long_word &&
        !exact_value_allows(constraint, digits, confirmer->arena))
        return TRUTH_FALSE;
    truth = condition_truth_with(confirmer->memo, &filling, constraint->condition);
    return truth != TRUTH_TOO_LARGE || starts_roughly ? truth
                                                      : try_roughly(confirmer, constraint, digits);
}
