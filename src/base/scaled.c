#include "base/scaled.h"

#include "base/logarithm.h"

/* Sizes within 2 to this power and its inverse have no shift, and their products cannot overflow.
 */
static constexpr int PLAIN_BITS = 400;

/* Shifts stay so small that their sums are exact. */
static constexpr double LARGEST_SHIFT = 0x1p50;

/* At most a * 2^by, and equal to it unless that is extreme. */
static double shifted_down(double a, double by) {
    if (a == 0 || a == -UNBOUNDED)
        return a;
    double exponent = binary_exponent(a) + by;
    if (exponent < -900)
        return a > 0 ? 0 : -0x1p-899;
    if (exponent > 900)
        return a > 0 && a < DBL_MIN ? 0 : a > 0 ? 0x1p900 : -UNBOUNDED;
    int half = (int)by / 2;
    return a * two_to(half) * two_to((int)by - half);
}

static Interval shifted(Interval a, double by) {
    return by == 0 || interval_is_empty(a)
               ? a
               : (Interval){shifted_down(a.low, by), -shifted_down(-a.high, by)};
}

/* The ends of a whole number's plain bounds must be whole. */
static Bounds tightened(Bounds a) {
    if (a.whole)
        a.range = (Interval){ceiling_of(a.range.low), floor_of(a.range.high)};
    return a;
}

static double finite_size(Interval a) {
    double low = absolute(a.low), high = absolute(a.high);
    return larger(low < UNBOUNDED ? low : 0, high < UNBOUNDED ? high : 0);
}

static Scaled normalized(Bounds a, double shift) {
    double size = finite_size(a.range), exponent = size > 0 ? binary_exponent(size) + shift : 0;
    double kept = absolute(exponent) < PLAIN_BITS
                      ? 0
                      : smaller(larger(exponent, -LARGEST_SHIFT), LARGEST_SHIFT);
    a.range = shifted(a.range, shift - kept);
    return (Scaled){kept == 0 ? tightened(a) : a, kept, false};
}

Scaled scaled_of(Bounds bounds) {
    return interval_size(bounds.range) < 0x1p400 ? (Scaled){bounds, 0, false}
                                                 : normalized(bounds, 0);
}

/* The range alone, of which nothing more is known. */
static Bounds bare(Interval range) {
    return (Bounds){range, false, false};
}

static Scaled without_log(const Scaled *a) {
    if (!a->is_log)
        return *a;
    Interval log = shifted(a->bounds.range, a->shift);
    double shift = floor_of(log.high < LARGEST_SHIFT ? log.high : log.low);
    shift =
        absolute(shift) < PLAIN_BITS ? 0 : smaller(larger(shift, -LARGEST_SHIFT), LARGEST_SHIFT);
    Bounds result = a->bounds;
    result.range = exp_within(bounds_subtract(bare(log), bare((Interval){shift, shift})).range);
    return normalized(result, shift);
}

Bounds flattened(const Scaled *a) {
    if (is_unscaled(a))
        return a->bounds;
    Bounds result = a->bounds;
    result.range = shifted(result.range, a->shift);
    if (a->is_log)
        result.range = exp_within(result.range);
    return tightened(result);
}

static bool is_zero(const Scaled *a) {
    return !a->is_log && a->bounds.range.low == 0 && a->bounds.range.high == 0;
}

static Scaled log_of(const Scaled *a) {
    if (a->is_log)
        return (Scaled){bare(a->bounds.range), a->shift, false};
    return (Scaled){bare(log_within(a->bounds.range, a->shift)), 0, false};
}

static bool set_log(Scaled *a, Scaled log, bool whole, bool partial) {
    *a = (Scaled){{log.bounds.range, whole, partial}, log.shift, true};
    return true;
}

/* Neither is a logarithm. A zero has no size, so it takes the other's shift. */
static double align(Scaled *a, Scaled *b) {
    double shift = is_zero(a) ? b->shift : is_zero(b) ? a->shift : larger(a->shift, b->shift);
    a->bounds.range = shifted(a->bounds.range, a->shift - shift);
    b->bounds.range = shifted(b->bounds.range, b->shift - shift);
    return shift;
}

static Scaled sum_of(Scaled a, BoundsOperation *operation, Scaled b) {
    double shift = align(&a, &b);
    Bounds sum = operation(bare(a.bounds.range), bare(b.bounds.range));
    sum.whole = a.bounds.whole && b.bounds.whole;
    return normalized(sum, shift);
}

static Scaled product_of(Scaled a, Scaled b) {
    Bounds product = bounds_multiply(bare(a.bounds.range), bare(b.bounds.range));
    product.whole = a.bounds.whole && b.bounds.whole;
    return normalized(product, a.shift + b.shift);
}

static bool add_or_subtract(Scaled *a, BoundsOperation *operation, const Scaled *b) {
    if (is_unscaled(a) && is_unscaled(b))
        return false;
    if (!is_zero(b))
        *a = sum_of(without_log(a), operation, without_log(b));
    return true;
}

bool scaled_add(Scaled *a, const Scaled *b) {
    return add_or_subtract(a, bounds_add, b);
}

bool scaled_subtract(Scaled *a, const Scaled *b) {
    return add_or_subtract(a, bounds_subtract, b);
}

static bool suits_logs(const Scaled *a, const Scaled *b) {
    return (a->is_log || b->is_log) && is_positive(a) && is_positive(b);
}

bool scaled_multiply(Scaled *a, const Scaled *b) {
    if (is_zero(a) || is_zero(b)) {
        *a = scaled_of(bounds_of_point(0));
        return true;
    }
    if (is_unscaled(a) && is_unscaled(b))
        return false;
    if (suits_logs(a, b))
        return set_log(a, sum_of(log_of(a), bounds_add, log_of(b)),
                       a->bounds.whole && b->bounds.whole, false);
    *a = product_of(without_log(a), without_log(b));
    return true;
}

bool scaled_divide(Scaled *a, const Scaled *b) {
    if (is_zero(a) && (is_positive(b) || b->bounds.range.high < 0))
        return true;
    if (is_unscaled(a) && is_unscaled(b))
        return false;
    if (suits_logs(a, b))
        return set_log(a, sum_of(log_of(a), bounds_subtract, log_of(b)), false, false);
    Scaled top = without_log(a), bottom = without_log(b);
    bottom.bounds.whole &= bottom.shift == 0;
    *a = normalized(bounds_divide(top.bounds, bottom.bounds), top.shift - bottom.shift);
    return true;
}

bool scaled_floor_divide(Scaled *a, const Scaled *b) {
    if (!scaled_divide(a, b))
        return false;
    Scaled ratio = without_log(a);
    Bounds result = ratio.bounds;
    if (ratio.shift > 0) {
        ratio = sum_of(ratio, bounds_subtract, scaled_of(bare((Interval){0, 1})));
        result.range = ratio.bounds.range;
    } else {
        Interval range = shifted(result.range, ratio.shift);
        result.range = (Interval){floor_of(range.low), floor_of(range.high)};
    }
    result.whole = true;
    *a = normalized(result, larger(ratio.shift, 0));
    return true;
}

bool scaled_modulo(Scaled *a, const Scaled *b) {
    Scaled quotient = *a;
    if (is_unscaled(b) && (is_unscaled(a) || a->shift > 0))
        return false;
    scaled_floor_divide(&quotient, b);
    if (interval_is_empty(quotient.bounds.range))
        return false;
    bool whole = a->bounds.whole && b->bounds.whole;
    if (!is_small_whole(&quotient)) {
        *a = without_log(b);
        a->bounds.range =
            (Interval){smaller(a->bounds.range.low, 0), larger(a->bounds.range.high, 0)};
    } else if (!is_zero(&quotient)) {
        *a = sum_of(without_log(a), bounds_subtract, product_of(without_log(b), quotient));
    }
    a->bounds.whole = whole;
    a->bounds.partial = quotient.bounds.partial;
    return true;
}

static void negate(Scaled *a) {
    *a = without_log(a);
    a->bounds.range = (Interval){-a->bounds.range.high, -a->bounds.range.low};
}

bool scaled_abs(Scaled *a, const Scaled *b) {
    if (!a->is_log)
        a->bounds = bounds_abs(a->bounds, b->bounds);
    return true;
}

/* Plain bounds are exact for small powers, and for those of 1. */
static bool is_small_power(const Scaled *size, const Scaled *exponent) {
    constexpr int SMALL_POWER_BITS = 100;
    Interval range = size->bounds.range;
    double bits = larger(binary_exponent(range.high) + 1, -binary_exponent(range.low));
    return is_unscaled(size) &&
           ((range.low == 1 && range.high == 1) ||
            (is_unscaled(exponent) &&
             bits * interval_size(exponent->bounds.range) <= SMALL_POWER_BITS));
}

bool scaled_power(Scaled *a, const Scaled *b) {
    Scaled size = *a;
    scaled_abs(&size, b);
    bool is_negative = !is_positive(a);
    if (!is_positive(&size) || is_small_power(&size, b) || is_zero(b) ||
        (is_negative && !is_small_whole(b)))
        return false;
    Scaled exponent = without_log(b);
    set_log(a, product_of(log_of(&size), exponent),
            a->bounds.whole && b->bounds.whole && exponent.bounds.range.low >= 0, !b->bounds.whole);
    if (is_negative && (int64_t)b->bounds.range.low % 2)
        negate(a);
    return true;
}

bool scaled_factorial(Scaled *a, const Scaled *) {
    constexpr int LARGEST_PLAIN = 170;
    Bounds n = flattened(a);
    Interval range = {larger(ceiling_of(n.range.low), 0), floor_of(n.range.high)};
    return range.high > LARGEST_PLAIN && range.low <= range.high &&
           set_log(a, scaled_of(bare(log_factorial_within(range))), true,
                   !n.whole || n.range.low < 0);
}

/* The root of a small whole number is known to exist, or not to. */
static bool take_small_root(Scaled *a, const Scaled *b) {
    Bounds root = bounds_root(a->bounds, b->bounds);
    if (root.range.low == root.range.high) {
        Interval power = bounds_power(root, b->bounds).range;
        root.partial = power.low != a->bounds.range.low || power.high != power.low;
    }
    *a = scaled_of(root);
    return true;
}

bool scaled_root(Scaled *a, const Scaled *b) {
    if (is_small_whole(a))
        return take_small_root(a, b);
    if (is_unscaled(a) || !is_positive(a))
        return false;
    Scaled log = log_of(a);
    return set_log(a, normalized(bounds_divide(log.bounds, b->bounds), log.shift), a->bounds.whole,
                   true);
}

void scale_by_power(Scaled *a, unsigned base, size_t exponent) {
    double power = 1, shift = 0, margin = (double)(exponent + 2) * 0x1p-50;
    for (unsigned bit = bit_length(exponent); bit--;) {
        power *= power * (exponent >> bit & 1 ? base : 1);
        shift *= 2;
        if (power > 0x1p400) {
            shift += binary_exponent(power);
            power *= two_to(-binary_exponent(power));
        }
    }
    a->bounds.range.low *= power * (1 - margin);
    a->bounds.range.high *= power * (1 + margin);
    *a = normalized(a->bounds, shift);
}

void scale_alike(Scaled *a, Scaled *b) {
    bool by_logs = suits_logs(a, b);
    Scaled first = by_logs ? log_of(a) : without_log(a),
           second = by_logs ? log_of(b) : without_log(b);
    align(&first, &second);
    *a = (Scaled){{first.bounds.range, false, a->bounds.partial}, 0, false};
    *b = (Scaled){{second.bounds.range, false, b->bounds.partial}, 0, false};
}
