#define LANE_COUNT 8U

#include "solve/kernels/kernel.h"
#include "solve/kernels/lanes_vector.h"

#include <immintrin.h>

ALWAYS_INLINE unsigned lanes_nonzero(Lanes lanes) {
    /* Sets of digits in lanes are never negative. */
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

/* For each mask, the numbers of its set bits, in order. The nth set bit is the one whose number
 * equals the count of prefixes that hold at most n set bits. */
#define BITS_IN(m) (((m) * 0x200040008001ULL & 0x111111111111111ULL) % 15)
#define FEW(m, n, length) (BITS_IN((m) % (1U << (length))) <= (n))
#define NTH(m, n)                                                                                  \
    (FEW(m, n, 1) + FEW(m, n, 2) + FEW(m, n, 3) + FEW(m, n, 4) + FEW(m, n, 5) + FEW(m, n, 6) +     \
     FEW(m, n, 7))
#define ROW(m)                                                                                     \
    {NTH(m, 0), NTH(m, 1), NTH(m, 2), NTH(m, 3), NTH(m, 4), NTH(m, 5), NTH(m, 6), NTH(m, 7)}
#define ROWS_4(m) ROW(m), ROW((m) + 1), ROW((m) + 2), ROW((m) + 3)
#define ROWS_16(m) ROWS_4(m), ROWS_4((m) + 4), ROWS_4((m) + 8), ROWS_4((m) + 12)
#define ROWS_64(m) ROWS_16(m), ROWS_16((m) + 16), ROWS_16((m) + 32), ROWS_16((m) + 48)
static const Lanes kept_lanes[256] = {ROWS_64(0U), ROWS_64(64U), ROWS_64(128U), ROWS_64(192U)};

ALWAYS_INLINE Lanes lanes_compress(Lanes lanes, unsigned kept) {
    return (Lanes)_mm256_permutevar8x32_epi32((__m256i)lanes, (__m256i)kept_lanes[kept]);
}

#include "solve/kernels/sieve_checks.h"
#include "solve/kernels/step.h"

const Kernel avx2_kernel = {"avx2", step, sift};
