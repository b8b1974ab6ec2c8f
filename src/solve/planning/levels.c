#include "solve/planning/levels.h"

#include <assert.h>

/* What the unknowns from some level on can add up to. */
typedef struct {
    int64_t least, most;
} Reach;

/* `later` is the stride of the levels below. Returns whether 32-bit lanes can do the test on
 * residuals up to `largest`. */
ALWAYS_INLINE bool plan_column_test(Level *level, uint32_t later, uint64_t largest) {
    enum { LONGEST_NARROW_PERIOD = 1 << 13 };
    uint32_t period = level->period = later / level->stride;
    level->inverse = inverse_modulo((uint32_t)(level->weight / level->stride % period), period);
    level->multiples = 0;
    for (uint32_t digit = 0; digit < CRYPTA_MAX_BASE; digit += period)
        level->multiples |= only_digit(digit);
    level->fraction = (uint32_t)((((uint64_t)level->inverse << 32) + later / 2) / later);
    uint32_t half = (1U << 31) / period;
    bool narrow = period <= LONGEST_NARROW_PERIOD && largest < (is_single(later) ? 1U << 31 : half);
    level->rounding = narrow ? half : 0;
    return narrow;
}

/* Returns whether 32-bit lanes can divide residuals up to `largest` by the weight. */
static inline bool plan_range_test(Level *level, uint64_t largest) {
    bool narrow = largest + level->weight < 1U << 31;
    level->shift = bit_length(level->weight - 1);
    level->reciprocal = 0;
    if (narrow) {
        /* The quotient rounded up. Doubles divide faster, and are at most 1 short. */
        int64_t power = (int64_t)1 << (31 + level->shift), weight = (int64_t)level->weight;
        int64_t quotient = (int64_t)((double)power / (double)weight);
        level->reciprocal = (uint32_t)(quotient + (quotient * weight < power));
    }
    return narrow;
}

/* A level's residual is sign * (what its unknown and the later ones must add up to) + origin. */
typedef struct {
    bool negative;
    int64_t origin;
} Frame;

static inline void link_frames(Level *level, Frame own, Frame next) {
    level->flip = 0 - (uint64_t)(own.negative != next.negative);
    level->offset = (uint64_t)next.origin - ((uint64_t)own.origin ^ level->flip);
}

static void plan_end(Level *level) {
    static const Level end = {.domain = 1, .unordered = ~(DigitSet)0};
    memcpy(level, &end, sizeof end);
}

/* Turns what was in the units of the later levels into this one's. */
static void plan_drop(Level *level, uint32_t period, Reach *later) {
    level->drops_column = true;
    level->drop_shift = (uint8_t)lowest_bit(period);
    uint64_t odd = period >> level->drop_shift;
    /* Each round of Newton's method doubles the bits that are right. */
    for (level->drop_inverse = odd; odd * level->drop_inverse != 1;)
        level->drop_inverse *= 2 - odd * level->drop_inverse;
    *later = (Reach){later->least * period, later->most * period};
}

ALWAYS_INLINE bool build(Levels *levels, const System *system, const Order *order,
                         bool drops_columns) {
    Reach later = {0, 0};
    Frame next = {false, 0};
    uint32_t stride = 0;
    bool narrow = system->digit_bound <= NARROW_BASE;
    levels->first_narrow = order->count + (narrow ? 0 : 2);
    plan_end(&levels->at[order->count + 1]);
    for (size_t i = order->count; i--;) {
        size_t unknown = order->unknowns[i];
        int64_t weight = system->weights[unknown];
        Level *level = &levels->at[i + 1];
        bool was_narrow = narrow;
        int64_t negative = -(int64_t)(weight < 0); /* a mask, since signs cannot be predicted */
        Frame own = {weight < 0, (later.most & negative) | (-later.least & ~negative)};
        uint32_t own_stride =
            order->uses_columns ? (uint32_t)gcd_of(order->strides[unknown], stride) : 1;
        level->stride = own_stride;
        level->drops_column = false;
        if (drops_columns) {
            assert(weight % own_stride == 0 &&
                   (weight || stride <= own_stride || later.least == later.most));
            weight /= own_stride;
            level->stride = 1;
            stride /= own_stride;
            if (stride > 1)
                plan_drop(level, stride, &later);
        }
        level->weight = magnitude_of(weight);
        level->span = (uint64_t)(later.most - later.least);
        level->domain = system->domains[unknown];
        level->takes = 0 - (DigitSet)system->distinct[unknown];
        level->unordered = ~(DigitSet)0;
        level->period = 1;
        link_frames(level, own, next);
        next = own;
        next.origin *= level->drops_column ? stride : 1;
        assert(level->stride && level->weight % level->stride == 0);
        if (weight) {
            int64_t first = weight * lowest_bit(level->domain),
                    last = weight * highest_bit(level->domain);
            later.least += (last & negative) | (first & ~negative);
            later.most += (first & negative) | (last & ~negative);
            uint64_t largest = level->span + level->weight * highest_bit(level->domain);
            narrow &= plan_range_test(level, largest);
            /* With no span left, the range test is exact by itself. */
            if (stride > level->stride && level->span)
                narrow &= plan_column_test(level, stride, largest);
        }
        stride = own_stride;
        /* The block above the narrow levels has only the low half of what it would shift. */
        levels->first_narrow += was_narrow && !narrow && level->drops_column && level->span >> 32;
        levels->first_narrow -= narrow;
    }
    int64_t target = -system->constant;
    bool is_multiple = stride <= 1 || target % stride == 0;
    if (drops_columns && stride)
        target /= stride;
    plan_end(&levels->at[0]);
    link_frames(&levels->at[0], (Frame){false, -target}, next);
    return target >= later.least && target <= later.most && is_multiple;
}

bool levels_build(Levels *levels, const System *system, const Order *order) {
    return build(levels, system, order, false);
}

bool levels_build_dropping(Levels *levels, const System *system, const Order *order) {
    return build(levels, system, order, true);
}
