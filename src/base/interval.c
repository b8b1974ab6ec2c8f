#include "base/interval.h"

#include "base/logarithm.h"
#include "base/number_theory.h"

static constexpr double NEAR_OVERFLOW = DBL_MAX / 4;

static double pushed_down(double a, double margin) {
    return smaller(a, NEAR_OVERFLOW) - (smaller(absolute(a), NEAR_OVERFLOW) * margin + DBL_MIN);
}

static Interval widen_by(Interval a, double margin) {
    return (Interval){pushed_down(a.low, margin), -pushed_down(-a.high, margin)};
}

/* Moves the ends out by more than one rounding can have moved them in. */
static Interval interval_widen(Interval a) {
    return widen_by(a, 0x1p-49);
}

/* Whole numbers below the limit were not rounded. */
static Interval settle(Interval a, bool whole, double margin) {
    Interval wide = widen_by(a, margin);
    return (Interval){whole && absolute(a.low) < EXACT_LIMIT ? a.low : wide.low,
                      whole && absolute(a.high) < EXACT_LIMIT ? a.high : wide.high};
}

Interval interval_of(Integer value) {
    double near = integer_to_double(value);
    return settle((Interval){near, near}, true, 0x1p-44);
}

static Interval hull(Interval a, Interval b) {
    if (interval_is_empty(a) || interval_is_empty(b))
        return interval_is_empty(a) ? b : a;
    return (Interval){smaller(a.low, b.low), larger(a.high, b.high)};
}

static Interval negated(Interval a) {
    return (Interval){-a.high, -a.low};
}

static Bounds rounded(Interval range, Bounds a, Bounds b) {
    return (Bounds){settle(range, a.whole && b.whole, 0x1p-49), a.whole && b.whole, false};
}

Bounds bounds_add(Bounds a, Bounds b) {
    return rounded((Interval){a.range.low + b.range.low, a.range.high + b.range.high}, a, b);
}

Bounds bounds_subtract(Bounds a, Bounds b) {
    return rounded((Interval){a.range.low - b.range.high, a.range.high - b.range.low}, a, b);
}

static Interval of_corners(double a, double b, double c, double d) {
    return (Interval){smaller(smaller(a, b), smaller(c, d)), larger(larger(a, b), larger(c, d))};
}

/* An infinite end is a bound and not a value, so 0 times it is 0. */
static double times(double a, double b) {
    return a == 0 || b == 0 ? 0 : a * b;
}

static Interval multiply(Interval a, Interval b) {
    return of_corners(times(a.low, b.low), times(a.low, b.high), times(a.high, b.low),
                      times(a.high, b.high));
}

Bounds bounds_multiply(Bounds a, Bounds b) {
    return rounded(multiply(a.range, b.range), a, b);
}

static double over(double a, double b) {
    return a == 0 || (absolute(a) == UNBOUNDED && absolute(b) == UNBOUNDED) ? 0 : a / b;
}

/* For the positive part of `b`, which is from 1 up if it is whole. Not yet widened. */
static Interval divide_by_positive(Interval a, Interval b, bool whole) {
    if (b.high <= 0)
        return NO_VALUES;
    double least = b.low > 0 ? b.low : whole ? 1.0 : 0.0;
    if (least == 0)
        return (Interval){a.low < 0 ? -UNBOUNDED : over(a.low, b.high),
                          a.high > 0 ? UNBOUNDED : over(a.high, b.high)};
    return of_corners(over(a.low, least), over(a.low, b.high), over(a.high, least),
                      over(a.high, b.high));
}

static Interval divide(Interval a, Interval b, bool whole) {
    return hull(divide_by_positive(a, b, whole), divide_by_positive(negated(a), negated(b), whole));
}

Bounds bounds_divide(Bounds a, Bounds b) {
    Interval ratio = divide(a.range, b.range, b.whole);
    return (Bounds){interval_is_empty(ratio) ? ratio : interval_widen(ratio), false,
                    interval_has_zero(b.range)};
}

Bounds bounds_floor_divide(Bounds a, Bounds b) {
    Interval ratio = divide(a.range, b.range, b.whole);
    bool is_exact =
        a.whole && b.whole && larger(interval_size(a.range), interval_size(b.range)) < EXACT_LIMIT;
    if (!is_exact && !interval_is_empty(ratio))
        ratio = interval_widen(ratio);
    return (Bounds){{floor_of(ratio.low), floor_of(ratio.high)}, true, interval_has_zero(b.range)};
}

Bounds bounds_modulo(Bounds a, Bounds b) {
    Bounds quotient = bounds_floor_divide(a, b);
    if (interval_is_empty(quotient.range))
        return quotient;
    bool whole = a.whole && b.whole;
    double step = whole && interval_size(b.range) < EXACT_LIMIT ? 1 : 0;
    Interval rest = {b.range.low < 0 ? b.range.low + step : 0,
                     b.range.high > 0 ? b.range.high - step : 0};
    if (quotient.range.low == quotient.range.high) {
        Interval taken = multiply(b.range, quotient.range);
        if (!whole || larger(interval_size(a.range), interval_size(taken)) >= 2 * EXACT_LIMIT)
            taken = interval_widen(taken);
        Interval left =
            bounds_subtract(a, (Bounds){taken, whole && taken.low == taken.high, false}).range;
        rest = (Interval){larger(left.low, rest.low), smaller(left.high, rest.high)};
    }
    return (Bounds){rest, whole, quotient.partial};
}

/* `exponent` is whole and from 0 up. Squaring multiplies the rounding error by the exponent. */
static Interval raised(double base, double exponent, bool whole) {
    const double cap = 0x1p20;
    double result = 1, square = base;
    for (uint32_t left = (uint32_t)smaller(exponent, cap); left; left >>= 1) {
        result *= left & 1 ? square : 1;
        square *= square;
    }
    Interval power =
        settle((Interval){result, result}, whole, smaller(exponent + 1, cap) * 0x1p-49);
    if (exponent <= cap)
        return power;
    return (Interval){base >= 1 ? power.low : 0, base > 1 ? UNBOUNDED : power.high};
}

/* Both are from 0 up, and the exponent's ends are whole. */
static Interval rising_power(Interval base, Interval exponent, bool whole) {
    return (Interval){raised(base.low, base.low >= 1 ? exponent.low : exponent.high, whole).low,
                      raised(base.high, base.high >= 1 ? exponent.high : exponent.low, whole).high};
}

static Interval sizes_in(Interval a) {
    return (Interval){larger(larger(a.low, -a.high), 0), interval_size(a)};
}

Bounds bounds_abs(Bounds a, Bounds) {
    return (Bounds){sizes_in(a.range), a.whole, false};
}

static Interval power(Interval base, Interval exponent, bool whole_exponent) {
    bool whole_ends = floor_of(base.low) == base.low && floor_of(base.high) == base.high;
    Interval size = sizes_in(base);
    Interval outer = {floor_of(exponent.low), ceiling_of(exponent.high)}, result = NO_VALUES;
    if (outer.high >= 0)
        result = rising_power(size, (Interval){larger(outer.low, 0), outer.high}, whole_ends);
    if (outer.low < 0) {
        Interval below =
            rising_power(size, (Interval){larger(-outer.high, 0), -outer.low}, whole_ends);
        result = hull(result, bounds_divide(bounds_of_point(1), (Bounds){.range = below}).range);
    }
    if (base.low >= 0)
        return result;
    bool parity_known =
        whole_exponent && outer.low == outer.high && absolute(outer.low) < EXACT_LIMIT;
    if (parity_known && floor_of(outer.low / 2) * 2 == outer.low)
        return result;
    return parity_known && base.high < 0 ? negated(result) : hull(result, negated(result));
}

Bounds bounds_power(Bounds a, Bounds b) {
    return (Bounds){power(a.range, b.range, b.whole), a.whole && b.whole && b.range.low >= 0,
                    !b.whole || (b.range.low < 0 && interval_has_zero(a.range))};
}

/* `a` is from 0 up. */
static Interval root_of(double a, double degree) {
    Interval log = log_within((Interval){a, a}, 0);
    return a == 0 ? (Interval){0, 0}
                  : exp_within(interval_widen((Interval){log.low / degree, log.high / degree}));
}

static Interval signed_root(double a, double degree) {
    return a < 0 ? negated(root_of(-a, degree)) : root_of(a, degree);
}

/* The exact root of a whole number is whole. */
static Interval root(Interval a, double degree, bool whole) {
    if (floor_of(degree / 2) * 2 == degree)
        a.low = larger(a.low, 0);
    if (a.low > a.high)
        return NO_VALUES;
    Interval result = signed_root(a.low, degree);
    if (a.high != a.low)
        result.high = signed_root(a.high, degree).high;
    if (whole)
        result = (Interval){ceiling_of(result.low), floor_of(result.high)};
    return result.low <= result.high ? result : NO_VALUES;
}

Bounds bounds_root(Bounds a, Bounds b) {
    return (Bounds){root(a.range, b.range.low, a.whole), a.whole, true};
}

static double factorial_of(double n) {
    constexpr int FIRST_INFINITE = 171;
    constexpr int STRIDE = 10;
    static const double every_tenth[] = {1,
                                         3628800,
                                         2.43290200817664e18,
                                         2.6525285981219107e32,
                                         8.159152832478977e47,
                                         3.0414093201713376e64,
                                         8.32098711274139e81,
                                         1.1978571669969892e100,
                                         7.156945704626381e118,
                                         1.4857159644817615e138,
                                         9.332621544394415e157,
                                         1.588245541522743e178,
                                         6.689502913449127e198,
                                         6.466855489220474e219,
                                         1.3462012475717526e241,
                                         5.713383956445855e262,
                                         4.7147236359920616e284,
                                         7.257415615307999e306};
    if (n >= FIRST_INFINITE)
        return UNBOUNDED;
    int last = (int)n;
    double result = every_tenth[last / STRIDE];
    for (int i = last - last % STRIDE + 1; i <= last; i++)
        result *= i;
    return result;
}

Bounds bounds_factorial(Bounds a, Bounds) {
    double low = larger(ceiling_of(a.range.low), 0), high = floor_of(a.range.high);
    Interval range =
        settle((Interval){factorial_of(low), factorial_of(larger(high, 0))}, true, 0x1p-40);
    return (Bounds){low > high ? NO_VALUES : range, true, !a.whole || a.range.low < 0};
}

Bounds bounds_order(Bounds a, Bounds b) {
    return whole_bounds((Interval){(a.range.low > b.range.high) - (a.range.low < b.range.high),
                                   (a.range.high > b.range.low) - (a.range.high < b.range.low)});
}

Bounds bounds_of_whole_test(Bounds a, Bounds) {
    return whole_bounds((Interval){0, ceiling_of(a.range.low) <= a.range.high});
}

Bounds bounds_is_prime(Bounds a, Bounds b) {
    a.range.low = larger(a.range.low, 2);
    return bounds_of_whole_test(a, b);
}

Bounds bounds_is_power(Bounds a, Bounds b) {
    uint64_t degree = (uint64_t)b.range.low;
    Interval range = degree % 2 && a.range.high < 0 ? negated(a.range) : a.range;
    if (range.high < 0 || range.high >= EXACT_LIMIT)
        return whole_bounds((Interval){0, !interval_is_empty(root(range, b.range.low, true))});
    double largest = (double)small_root((int64_t)range.high, degree), power = 1;
    while (degree--)
        power *= largest;
    return whole_bounds(
        (Interval){power == range.low && power == range.high && a.whole, power >= range.low});
}

Bounds bounds_is_triangular(Bounds a, Bounds b) {
    b = bounds_add(bounds_multiply(a, bounds_of_point(8)), bounds_of_point(1));
    return bounds_is_power(b, bounds_of_point(2));
}

Bounds bounds_min(Bounds a, Bounds b) {
    return (Bounds){{smaller(a.range.low, b.range.low), smaller(a.range.high, b.range.high)},
                    a.whole && b.whole,
                    false};
}

Bounds bounds_max(Bounds a, Bounds b) {
    return (Bounds){{larger(a.range.low, b.range.low), larger(a.range.high, b.range.high)},
                    a.whole && b.whole,
                    false};
}

/* Those of the whole numbers in the range; the low end is the higher if there are none. */
static Interval whole_sizes_in(Interval a) {
    Interval sizes = sizes_in(a);
    return (Interval){ceiling_of(sizes.low), floor_of(sizes.high)};
}

static bool is_one_small_number(Interval a) {
    return a.low == a.high && a.high < EXACT_LIMIT;
}

Bounds bounds_gcd(Bounds a, Bounds b) {
    Interval x = whole_sizes_in(a.range), y = whole_sizes_in(b.range);
    Interval range = {x.low > 0 || y.low > 0, smaller(x.low > 0 ? x.high : larger(x.high, y.high),
                                                      y.low > 0 ? y.high : larger(x.high, y.high))};
    if (x.low > x.high || y.low > y.high)
        range = NO_VALUES;
    else if (is_one_small_number(x) && is_one_small_number(y))
        range.low = range.high = (double)gcd_of((uint64_t)x.low, (uint64_t)y.low);
    return (Bounds){range, true, !a.whole || !b.whole};
}

Bounds bounds_lcm(Bounds a, Bounds b) {
    Interval x = whole_sizes_in(a.range), y = whole_sizes_in(b.range);
    Bounds result = bounds_gcd(a, b);
    bool is_known = is_one_small_number(x) && is_one_small_number(y);
    if (interval_is_empty(result.range))
        return result;
    if (is_known && x.low > 0)
        x.low = x.high /= result.range.low;
    result.range = bounds_multiply(whole_bounds(x), whole_bounds(y)).range;
    if (!is_known && x.low > 0 && y.low > 0)
        result.range.low = larger(x.low, y.low);
    return result;
}

Bounds bounds_not(Bounds a, Bounds) {
    return whole_bounds((Interval){1 - a.range.high, 1 - a.range.low});
}

Bounds bounds_at_most_second(Bounds, Bounds b) {
    return whole_bounds((Interval){0, b.range.high});
}
