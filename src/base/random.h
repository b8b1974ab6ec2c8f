/* SplitMix64. A generator of our own gives the same numbers from a seed on every platform. */
#ifndef CRYPTA_BASE_RANDOM_H
#define CRYPTA_BASE_RANDOM_H

#include <assert.h>
#include <stdint.h>

typedef struct {
    uint64_t state;
} Random;

/* A bijection that spreads every bit over all the others; it also serves as a hash. */
static inline uint64_t scramble(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

static inline uint64_t random_next(Random *random) {
    random->state += 0x9E3779B97F4A7C15U;
    return scramble(random->state);
}

/* The count is far below 2^64, so the bias is too small to matter. */
static inline uint64_t random_below(Random *random, uint64_t count) {
    assert(count);
    return random_next(random) % count;
}

typedef struct {
    uint64_t least, end; /* the end is left out */
} NumberRange;

static inline uint64_t random_within(Random *random, NumberRange range) {
    return range.least + random_below(random, range.end - range.least);
}

/* A bijection on the numbers below `count`, which the seed picks. */
uint64_t shuffled_number(uint64_t number, uint64_t count, uint64_t seed);

#endif
