/* SplitMix64. A generator of our own gives the same numbers from a seed on every platform. */
#ifndef CRYPTA_BASE_RANDOM_H
#define CRYPTA_BASE_RANDOM_H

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

#endif
