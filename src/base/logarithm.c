#include "base/logarithm.h"

static constexpr double LOG_OF_E = 1.4426950408889634;
static constexpr double LOG_OF_ROOT_OF_TWO_PI = 1.3257480647361594;

/* The series below are cut off under 2^-45, and their roundings add less than that. */
static constexpr double SERIES_ERROR = 0x1p-43;

static Interval log_of(double a, double shift) {
    if (a < DBL_MIN || a > DBL_MAX / 4)
        return a < 1 ? (Interval){-UNBOUNDED, shift} : (Interval){shift, UNBOUNDED};
    int exponent = binary_exponent(a * 1.4142135623730951);
    double near_one = a * two_to(-exponent);
    double z = (near_one - 1) / (near_one + 1), z2 = z * z, z4 = z2 * z2;
    double series = (1 + z2 * (1.0 / 3)) + z4 * (1.0 / 5 + z2 * (1.0 / 7)) +
                    z4 * z4 * ((1.0 / 9 + z2 * (1.0 / 11)) + z4 * (1.0 / 13 + z2 * (1.0 / 15)));
    double result = (shift + exponent) + 2 * LOG_OF_E * z * series;
    double error = SERIES_ERROR + absolute(result) * 0x1p-50;
    return (Interval){result - error, result + error};
}

Interval log_within(Interval a, double shift) {
    Interval low = log_of(a.low, shift);
    return a.low == a.high ? low : (Interval){low.low, log_of(a.high, shift).high};
}

/* Stirling's series errs by less than its first omitted term. */
static Interval log_factorial_of(double n) {
    if (n < 2 || n > 0x1p900)
        return n < 2 ? (Interval){0, 0} : (Interval){0x1p900, UNBOUNDED};
    Interval log = log_of(n, 0);
    double inverse = 1 / smaller(n, 0x1p60), square = inverse * inverse;
    double rest =
        LOG_OF_ROOT_OF_TWO_PI + LOG_OF_E * (inverse * (1.0 / 12 - square * (1.0 / 360)) - n);
    double error = inverse * square * square * (1.0 / 800) + n * log.high * 0x1p-48;
    return (Interval){(n + 0.5) * log.low + rest - error, (n + 0.5) * log.high + rest + error};
}

Interval log_factorial_within(Interval n) {
    Interval low = log_factorial_of(n.low);
    return n.low == n.high ? low : (Interval){low.low, log_factorial_of(n.high).high};
}

/* `a` is at most 1000 in size. */
static double near_exp(double a) {
    double whole = round_small(a), x = (a - whole) * 0.6931471805599453, x2 = x * x, x4 = x2 * x2;
    double first = (1 + x) + x2 * (1.0 / 2 + x * (1.0 / 6));
    double second = (1.0 / 24 + x * (1.0 / 120)) + x2 * (1.0 / 720 + x * (1.0 / 5040));
    double third = (1.0 / 40320 + x * (1.0 / 362880)) + x2 * (1.0 / 3628800 + x * (1.0 / 39916800));
    return (first + x4 * (second + x4 * third)) * two_to((int)whole);
}

Interval exp_within(Interval a) {
    const double most = 1000;
    return (Interval){a.low < -most ? 0 : near_exp(smaller(a.low, most)) * (1 - SERIES_ERROR),
                      a.high > most ? UNBOUNDED
                                    : near_exp(larger(a.high, -most)) * (1 + SERIES_ERROR)};
}
