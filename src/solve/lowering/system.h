/* All that a search must satisfy: digits for each unknown, one linear equation that the kernels
 * carry, and constraints for the sieve. */
#ifndef CRYPTA_SOLVE_LOWERING_SYSTEM_H
#define CRYPTA_SOLVE_LOWERING_SYSTEM_H

#include "solve/lowering/constraint.h"

#include <assert.h>

/* The lead equation's weights, in size, add up to less than this divided by the base. */
static constexpr uint64_t LEAD_LIMIT = (uint64_t)1 << 61;

typedef struct {
    unsigned base;
    unsigned digit_bound; /* above every digit; it passes the base only where the puzzle's does */
    size_t unknown_count;
    DigitSet digits; /* that any unknown may use */
    bool impossible;
    DigitSet *domains;
    bool *distinct;
    const Expr *conditions, *extra; /* a list, and one more; either may be null */
    bool has_phrases;
    bool has_unlike_pairs;     /* some conditions only keep one blank apart from one letter */
    const Unknown *kept_apart; /* the unknowns, if no blank may have a letter's digit; or null */

    /* What `system_lower` makes of the conditions. */
    int64_t constant; /* the lead equation: constant + the sum of weight * digit = 0 */
    int64_t *weights; /* all 0 if there is none */
    Constraint *constraints;
    bool is_too_large; /* a condition with no unknowns could not be decided */
} System;

/* A system with room for `capacity` unknowns, and no conditions. Fails if memory ran out. */
static inline bool system_start(System *system, const crypta_rules *rules, size_t capacity,
                                Arena *arena) {
    *system = (System){.base = rules->base, .digit_bound = rules->base, .digits = rules->digits};
    system->weights = ARENA_NEW(arena, int64_t, capacity);
    system->domains = ARENA_NEW(arena, DigitSet, capacity);
    system->distinct = ARENA_NEW(arena, bool, capacity);
    return !arena->failed;
}

/* `weight` is its weight in the lead equation. */
static inline void system_add_unknown(System *system, int64_t weight, DigitSet domain,
                                      bool is_distinct) {
    size_t index = system->unknown_count++;
    assert(!(domain & ~system->digits));
    system->weights[index] = weight;
    system->domains[index] = domain;
    system->distinct[index] = is_distinct;
    system->impossible |= !domain;
}

/* The system refers to the conditions and the arena. Fails if memory ran out. */
bool system_of_puzzle(System *system, const Puzzle *puzzle, const Expr *extra, Arena *arena);

/* The first condition for null, and null after the last. */
static inline const Expr *next_condition(const System *system, const Expr *condition) {
    const Expr *next = condition ? condition->next : system->conditions;
    return next || condition == system->extra ? next : system->extra;
}

/* Turns the conditions into the lead equation and constraints. `arena->failed` tells of failure. */
void system_lower(System *system, Arena *arena, Arena *scratch);

/* Gives every unknown a digit that it may have. One that has cancelled out of a condition, or is
 * not searched, needs such a digit for the condition to be evaluated. */
static inline void fill_with_least(const System *system, uint8_t *digits) {
    for (size_t i = 0; i < system->unknown_count; i++)
        digits[i] = (uint8_t)lowest_bit(system->domains[i]);
}

#endif
