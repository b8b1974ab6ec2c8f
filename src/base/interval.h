/* Interval arithmetic in doubles. A result holds every value that the operation can give.
 * Only +, -, * and / are used, so every processor prunes in the same way. */
#ifndef CRYPTA_BASE_INTERVAL_H
#define CRYPTA_BASE_INTERVAL_H

#include "base/integer.h"

#include <float.h>
#include <math.h>

/* Bounds rely on NaNs, on infinities, and on each operation being rounded as it is written. */
#if defined __FAST_MATH__ || defined __ASSOCIATIVE_MATH__ || defined __RECIPROCAL_MATH__ ||        \
    (defined __FINITE_MATH_ONLY__ && __FINITE_MATH_ONLY__)
#error "crypta gives wrong counts under fast math; compile it with -fno-fast-math"
#endif
#if FLT_EVAL_METHOD == 2
#error "crypta needs doubles with no excess precision; on x86, compile it with -msse2 -mfpmath=sse"
#endif

/* Whole numbers below this are exact in a double, with room to round their quotients. */
static constexpr double EXACT_LIMIT = 0x1p50;
#define UNBOUNDED ((double)INFINITY)

/* An end may be infinite on its own side. NaNs stand for an interval with no values. */
typedef struct {
    double low, high;
} Interval;

#define NO_VALUES ((Interval){(double)NAN, (double)NAN})

/* What is known of a value. */
typedef struct {
    Interval range;
    bool whole;   /* it is a whole number */
    bool partial; /* it may be undefined */
} Bounds;

enum { MAX_ROOT_DEGREE = 64 };

/* These match the operations in value.h, for ranges that are not empty. Each says whether
 * its own result is whole or may be undefined. A test's range lies within 0 to 1. */
typedef Bounds BoundsOperation(Bounds a, Bounds b);

BoundsOperation bounds_add, bounds_subtract, bounds_multiply, bounds_divide, bounds_floor_divide,
    bounds_modulo, bounds_power, bounds_order, bounds_abs, bounds_factorial, bounds_is_prime;
BoundsOperation bounds_min, bounds_max, bounds_gcd, bounds_lcm, bounds_not, bounds_is_triangular;
BoundsOperation bounds_at_most_second;        /* from 0 to the most of b */
BoundsOperation bounds_of_whole_test;         /* for any predicate that only whole numbers pass */
BoundsOperation bounds_root, bounds_is_power; /* b is a constant up to MAX_ROOT_DEGREE */

static inline Bounds whole_bounds(Interval range) {
    return (Bounds){range, true, false};
}

static inline Bounds bounds_of_point(double whole_number) {
    return whole_bounds((Interval){whole_number, whole_number});
}

Interval interval_of(Integer value);

/* MinGW's isnan draws a warning about a conversion to float. */
static inline bool interval_is_empty(Interval interval) {
    return isunordered(interval.low, 0.0);
}

static inline double smaller(double a, double b) {
    return a < b ? a : b;
}

static inline double larger(double a, double b) {
    return a > b ? a : b;
}

static inline double absolute(double a) {
    return larger(a, -a);
}

static inline double interval_size(Interval a) {
    return larger(-a.low, a.high);
}

static inline bool interval_has_zero(Interval a) {
    return a.low <= 0 && a.high >= 0;
}

static inline double floor_of(double a) {
    return absolute(a) < 0x1p62 ? (double)((int64_t)a - ((double)(int64_t)a > a)) : a;
}

static inline double ceiling_of(double a) {
    return -floor_of(-a);
}

/* To the nearest whole number, for `a` under 2^51 in size. Unlike rint, it needs no library. */
static inline double round_small(double a) {
    return (a + 0x1.8p52) - 0x1.8p52;
}

static inline double floor_small(double a) {
    double nearest = round_small(a);
    return nearest - (nearest > a ? 1.0 : 0.0);
}

#endif
