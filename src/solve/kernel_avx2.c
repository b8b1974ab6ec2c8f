#define LANE_COUNT 8U

#include "solve/kernel.h"
#include "solve/lanes_vector.h"

#include <immintrin.h>

ALWAYS_INLINE unsigned lanes_nonzero(Lanes lanes) {
    /* Sets of 16 digits are never negative. */
    return (unsigned)_mm256_movemask_ps((__m256)-lanes);
}

ALWAYS_INLINE Lanes lanes_shift(Lanes bits, Lanes count) {
    return (Lanes)_mm256_sllv_epi32((__m256i)bits, (__m256i)count);
}

ALWAYS_INLINE Lanes lanes_at_least_zero(Lanes lanes) {
    return (Lanes)_mm256_max_epi32((__m256i)lanes, _mm256_setzero_si256());
}

ALWAYS_INLINE Lanes lanes_multiply_high(Lanes lanes, Lane factor) {
    __m256i even = _mm256_mul_epu32((__m256i)lanes, (__m256i)lanes_of(factor));
    __m256i odd =
        _mm256_mul_epu32(_mm256_shuffle_epi32((__m256i)lanes, 0xF5), (__m256i)lanes_of(factor));
    return (Lanes)_mm256_blend_epi32(_mm256_shuffle_epi32(even, 0xF5), odd, 0xAA);
}

/* For each mask, the numbers of its set bits, one to a byte: bit b goes in the byte whose number
 * is the count of set bits below it. */
#define BITS_IN(m) (((m)*0x200040008001ULL & 0x111111111111111ULL) % 15)
#define PLACE(m, b) ((uint64_t)((m) >> (b)&1) * (b) << 8 * BITS_IN((m) & ((1U << (b)) - 1)))
#define ROW(m)                                                                                     \
    (PLACE(m, 1) | PLACE(m, 2) | PLACE(m, 3) | PLACE(m, 4) | PLACE(m, 5) | PLACE(m, 6) |           \
     PLACE(m, 7))
#define ROWS_4(m) ROW(m), ROW((m) + 1), ROW((m) + 2), ROW((m) + 3)
#define ROWS_16(m) ROWS_4(m), ROWS_4((m) + 4), ROWS_4((m) + 8), ROWS_4((m) + 12)
#define ROWS_64(m) ROWS_16(m), ROWS_16((m) + 16), ROWS_16((m) + 32), ROWS_16((m) + 48)
static const uint64_t kept_lanes[256] = {ROWS_64(0U), ROWS_64(64U), ROWS_64(128U), ROWS_64(192U)};

ALWAYS_INLINE Lanes lanes_compress(Lanes lanes, unsigned kept) {
    __m256i order = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128((long long)kept_lanes[kept]));
    return (Lanes)_mm256_permutevar8x32_epi32((__m256i)lanes, order);
}

#include "solve/sieve_loops.h"
#include "solve/step.h"

const Kernel avx2_kernel = {"avx2", step, sift};
