/* Arithmetic modulo a number under 2^50. */
#ifndef CRYPTA_BASE_MODULAR_H
#define CRYPTA_BASE_MODULAR_H

#include "base/bits.h"

typedef struct {
    int64_t value;
    double inverse;
} Modulus;

static inline Modulus modulus_of(double value) {
    return (Modulus){(int64_t)value, 1 / value};
}

/* For a number that is less than the modulus away from its residue. */
static inline int64_t wrap_residue(int64_t a, Modulus modulus) {
    return a + (a < 0 ? modulus.value : 0) - (a >= modulus.value ? modulus.value : 0);
}

/* Both are from 0 to 2^50, and one is a residue. Doubles give the quotient to within 1. */
static inline int64_t multiply_residues(int64_t a, int64_t b, Modulus modulus) {
    int64_t quotient = (int64_t)((double)a * (double)b * modulus.inverse);
    uint64_t rest = (uint64_t)a * (uint64_t)b - (uint64_t)quotient * (uint64_t)modulus.value;
    return wrap_residue((int64_t)(rest + (uint64_t)modulus.value) - modulus.value, modulus);
}

static inline int64_t raise_residue(int64_t base, uint64_t exponent, Modulus modulus) {
    int64_t result = modulus.value > 1;
    for (; exponent; exponent >>= 1) {
        result = multiply_residues(result, exponent & 1 ? base : 1, modulus);
        base = multiply_residues(base, base, modulus);
    }
    return result;
}

#endif
