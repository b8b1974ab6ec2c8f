/* All that a search must satisfy: digits for each unknown, one linear equation that the kernels
 * carry, and constraints for the sieve. */
#ifndef CRYPTA_SOLVE_LOWERING_SYSTEM_H
#define CRYPTA_SOLVE_LOWERING_SYSTEM_H

#include "solve/lowering/constraint.h"

#include <assert.h>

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

/* A system with no unknowns, no constraints and an empty lead equation. */
static inline void system_start(System *system, const crypta_rules *rules) {
    system->base = rules->base;
    system->digits = rules->digits;
    system->unknown_count = 0;
    system->impossible = false;
    system->constraints = NULL;
    system->constant = 0;
}

/* `weight` is its weight in the lead equation. */
static inline void system_add_unknown(System *system, int64_t weight, DigitSet domain,
                                      bool is_distinct) {
    size_t index = system->unknown_count++;
    assert(index < MAX_UNKNOWNS && !(domain & ~system->digits));
    system->weights[index] = weight;
    system->domains[index] = domain;
    system->distinct[index] = is_distinct;
    system->impossible |= !domain;
}

/* `extra` is one more condition, or NULL. The system refers to the conditions and the arena. */
bool system_build(System *system, const Puzzle *puzzle, const Expr *extra, Arena *arena,
                  crypta_error *error);

/* Gives every unknown a digit that it may have. One that has cancelled out of a condition, or is
 * not searched, needs such a digit for the condition to be evaluated. */
static inline void fill_with_least(const System *system, uint8_t *digits) {
    for (size_t i = 0; i < system->unknown_count; i++)
        digits[i] = (uint8_t)lowest_bit(system->domains[i]);
}

#endif
