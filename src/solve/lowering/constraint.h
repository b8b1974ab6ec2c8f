/* A condition as the planner sees it: a program, and how much each unknown matters to it. */
#ifndef CRYPTA_SOLVE_LOWERING_CONSTRAINT_H
#define CRYPTA_SOLVE_LOWERING_CONSTRAINT_H

#include "solve/lowering/program.h"

typedef struct {
    size_t unknown;
    double influence; /* roughly how far its digit can move the value */
    uint32_t stride;  /* its digit changes the value by multiples of this */
    double weight;    /* if the value is linear in it and doubles can hold the weight; else 0 */
} Effect;

typedef struct Constraint Constraint;
struct Constraint {
    Operator test; /* of the program's value: =, != or <= against 0, or a predicate */
    Program program;
    const Expr *condition; /* Null if it only helps another constraint to prune */
    bool needs_confirming; /* the program may pass what the condition would not */
    bool reads_digits;     /* so the digits that are known may refute what its program cannot */
    Effect *effects;
    size_t effect_count;
    double fixed_width; /* of the value's range, that stays until every unknown is set */
    double share;       /* roughly, of all fillings, that meet it */
    Constraint *next;
};

/* Its program then says nothing of when it holds. */
static inline bool is_digit_test(const Constraint *constraint) {
    return constraint->reads_digits && has_trait(constraint->condition->op, READS_DIGITS) &&
           !has_trait(constraint->condition->op, IS_EXACT);
}

/* 2 or 3 if the value must be a square or a cube; otherwise 0. */
static inline int power_wanted(const Constraint *constraint) {
    Operator test = constraint->test;
    return test == OP_SQUARE || test == OP_CUBE ? operators[test].second : 0;
}

/* Whether the constraint holds, from 0 to 1, for a value in the range. */
static inline Interval truth_within(const Constraint *constraint, Interval range) {
    return apply_to_bounds((Bounds){.range = range}, constraint->test,
                           bounds_of_point(operators[constraint->test].second))
        .range;
}

/* The highest power of the base that residues are taken modulo. */
uint32_t residue_ceiling(unsigned base);

/* Fills in the effects, the fixed width and the share. `linear` is the part of the program that is
 * added last, or null. Returns false if memory ran out. */
bool constraint_analyse(Constraint *constraint, const Form *linear, Arena *arena, Arena *scratch,
                        const DigitSet *domains, size_t unknown_count, unsigned base);

#endif
