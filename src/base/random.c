#include "base/random.h"

#include "base/bits.h"

#include <assert.h>

uint64_t shuffled_number(uint64_t number, uint64_t count, uint64_t seed) {
    /* A Feistel network, walked until it comes back below the count. */
    unsigned half = (bit_length(count) + 1) / 2;
    assert(half <= 32);
    uint64_t mask = digits_below(half), key = scramble(seed + 1);
    do {
        for (uint64_t round = 0; round < 4; round++) {
            uint64_t low = number & mask;
            number = low << half | ((number >> half ^ scramble(key + (low << 2) + round)) & mask);
        }
    } while (number >= count);
    return number;
}
