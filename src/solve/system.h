/* All that a search must satisfy: digits for each unknown, one linear equation that the kernels
 * carry, and constraints for the sieve. */
#ifndef CRYPTA_SOLVE_SYSTEM_H
#define CRYPTA_SOLVE_SYSTEM_H

#include "solve/constraint.h"

/* The lead equation's weights, in size, add up to less than this divided by the base. */
#define LEAD_LIMIT ((uint64_t)1 << 61)

typedef struct {
    unsigned base;
    size_t unknown_count;
    DigitSet digits; /* that any unknown may use */
    bool impossible;
    Constraint *constraints;
    int64_t constant;              /* the lead equation: constant + the sum of weight * digit = 0 */
    int64_t weights[MAX_UNKNOWNS]; /* all 0 if there is none */
    DigitSet domains[MAX_UNKNOWNS];
    bool distinct[MAX_UNKNOWNS];
} System;

/* `extra` is one more condition, or NULL. The system refers to the conditions and the arena. */
bool system_build(System *system, const Puzzle *puzzle, const Condition *extra, Arena *arena,
                  crypta_error *error);

/* Gives every unknown a digit that it may have. One that has cancelled out of a condition, or is
 * not searched, needs such a digit for the condition to be evaluated. */
static inline void fill_with_least(const System *system, uint8_t *digits) {
    for (size_t i = 0; i < system->unknown_count; i++)
        digits[i] = (uint8_t)lowest_bit(system->domains[i]);
}

#endif
