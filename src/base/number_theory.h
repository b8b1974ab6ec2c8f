/* Powers, roots, common divisors and primes, on exact integers. */
#ifndef CRYPTA_BASE_NUMBER_THEORY_H
#define CRYPTA_BASE_NUMBER_THEORY_H

#include "base/integer.h"

Integer integer_power(Arena *arena, Integer base, uint64_t exponent);
Integer integer_gcd(Arena *arena, Integer a, Integer b);

/* n * (n - 1) * ..., with `count` factors. */
Integer falling_factorial(Arena *arena, uint32_t n, uint32_t count);

/* Rounded down, for `a` from 0 up and a degree from 2 up. */
int64_t small_root(int64_t a, uint64_t degree);

/* Whether `a` is a `degree`th power, and its root, rounded toward 0. An even degree gives the
 * root from 0 up, and none for a negative number. */
bool integer_root(Arena *arena, Integer a, uint64_t degree, Integer *root);

/* A quick test by residues, which few numbers but the powers pass. */
bool may_be_power(Integer a, uint64_t degree);

/* Proven below 3.3e24. Above, a composite passes with a chance below 4^-45. */
bool integer_is_prime(Arena *arena, Integer n);

#endif
