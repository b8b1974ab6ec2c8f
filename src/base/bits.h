/* Bit counting, and sets of digits as 64-bit masks. */
#ifndef CRYPTA_BASE_BITS_H
#define CRYPTA_BASE_BITS_H

#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#define ALWAYS_INLINE [[gnu::always_inline]] static inline

typedef uint64_t DigitSet;

static inline unsigned bit_count(uint64_t bits) {
#if defined(__GNUC__) && (defined(__POPCNT__) || defined(__aarch64__))
    return (unsigned)__builtin_popcountll(bits);
#else
    bits -= bits >> 1 & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + (bits >> 2 & 0x3333333333333333U);
    return (unsigned)((((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U) >> 56);
#endif
}

/* `bits` must not be 0. */
static inline unsigned lowest_bit(uint64_t bits) {
#ifdef __GNUC__
    return (unsigned)__builtin_ctzll(bits);
#else
    return bit_count(~bits & (bits - 1));
#endif
}

/* `bits` must not be 0. */
static inline unsigned highest_bit(uint64_t bits) {
#ifdef __GNUC__
    return 63U - (unsigned)__builtin_clzll(bits);
#else
    for (unsigned shift = 1; shift < 64; shift *= 2)
        bits |= bits >> shift;
    return bit_count(bits) - 1;
#endif
}

static inline unsigned bit_length(uint64_t bits) {
    return highest_bit(bits | 1) + (bits != 0);
}

static inline uint64_t reversed_bits(uint64_t bits) {
    for (uint64_t width = 32, mask = UINT32_MAX; width; width /= 2, mask ^= mask << width)
        bits = (bits >> width & mask) | (bits & mask) << width;
    return bits;
}

static inline DigitSet only_digit(unsigned digit) {
    return (DigitSet)1 << (digit & 63);
}

static inline DigitSet digits_below(unsigned count) {
    return count >= 64 ? ~(DigitSet)0 : only_digit(count) - 1;
}

static inline bool has_digit(DigitSet set, unsigned digit) {
    return set >> (digit & 63) & 1;
}

static inline bool is_single(DigitSet set) {
    return set && !(set & (set - 1));
}

static inline uint64_t magnitude_of(int64_t value) {
    uint64_t sign = 0 - ((uint64_t)value >> 63);
    return ((uint64_t)value ^ sign) - sign;
}

static inline uint64_t gcd_of(uint64_t a, uint64_t b) {
    while (b) {
        uint64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

/* `value` has no factor in common with the modulus. */
static inline uint32_t inverse_modulo(uint32_t value, uint32_t modulus) {
    int64_t rests[2] = {modulus, value}, factors[2] = {0, 1};
    while (rests[1] > 1) {
        int64_t times = rests[0] / rests[1];
        int64_t rest = rests[0] - times * rests[1], factor = factors[0] - times * factors[1];
        rests[0] = rests[1];
        factors[0] = factors[1];
        rests[1] = rest;
        factors[1] = factor;
    }
    return (uint32_t)(factors[1] < 0 ? factors[1] + modulus : factors[1]);
}

#endif
