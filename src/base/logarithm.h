/* Bounds on logarithms to base 2 and their inverses. Only +, -, * and / are used, as in intervals.
 */
#ifndef CRYPTA_BASE_LOGARITHM_H
#define CRYPTA_BASE_LOGARITHM_H

#include "base/interval.h"

/* The logarithm of a normal number's size, rounded down. */
static inline int binary_exponent(double a) {
    uint64_t bits;
    memcpy(&bits, &a, sizeof bits);
    return (int)(bits >> 52 & 0x7FF) - 1023;
}

/* `exponent` is from -1022 to 1023. */
static inline double two_to(int exponent) {
    uint64_t bits = (uint64_t)(exponent + 1023) << 52;
    double result;
    memcpy(&result, &bits, sizeof result);
    return result;
}

/* Of a * 2^shift, where `a` is positive. */
Interval log_within(Interval a, double shift);

/* Of n!, where the ends of `n` are whole and from 0 up. */
Interval log_factorial_within(Interval n);

/* 2 to the power of `a`. */
Interval exp_within(Interval a);

#endif
