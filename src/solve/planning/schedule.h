/* Which constraint is checked at which level, and how. */
#ifndef CRYPTA_SOLVE_PLANNING_SCHEDULE_H
#define CRYPTA_SOLVE_PLANNING_SCHEDULE_H

#include "solve/lowering/system.h"

/* Cheapest first, which is the order in which a level runs them. */
typedef enum {
    CHECK_RESIDUE,      /* the low columns, with 0 for the open unknowns */
    CHECK_BOUNDS,       /* the high columns, by intervals */
    CHECK_DIGITS,       /* the digits of its values that are known, at both ends */
    CHECK_SIZES,        /* the same past a double's range */
    CHECK_EXACT_BOUNDS, /* the same in big numbers, where doubles cannot tell digits apart */
    CHECK_CONFIRM,      /* the condition itself */
    CHECK_KINDS
} CheckKind;

enum { NO_COLUMN = -1 };

/* Each node keeps what the unknowns that are set add to each form. Those sums are fields of
 * 64-bit words, so that one load and one multiplication serve several forms. */
typedef struct {
    size_t word;
    unsigned shift;
    uint64_t mask;
    double scale; /* of a unit of the field; 1 unless the form is too large to be exact */
} Field;

/* A word at one level. A level keeps a column of it if a later level reads it. */
typedef struct {
    int32_t parent_column, column;
    uint64_t start;  /* before any unknown is set: it keeps the fields from going below 0 */
    uint64_t weight; /* of the unknown that the parent chose */
} WordLevel;

/* What is added to a form's field, at one level, to give its value. */
typedef struct {
    Interval bounds; /* for the least and the most of the open unknowns */
    Interval points; /* for 0 in all of them; and for the same but 1 in the level's own */
} FormLevel;

typedef struct Check Check;
struct Check {
    const Constraint *constraint;
    size_t first_form; /* the program's forms follow on from this one */

    /* A check of bounds with a weight computes the digits of the level's own unknown. */
    double weight;
    Interval own; /* what that unknown can add */

    /* A check of a residue looks up the value modulo `modulus`; past the table's end is its last
     * entry. With a `unit`, it computes the level's own digits instead: it looks up the value, and
     * what 1 for that digit adds to it, both in units. */
    double modulus, unit;
    const DigitSet *table;
    size_t table_size;

    /* A later check decides, so the check may rest while it prunes nothing. This is its number
     * among such checks, from 1; or 0. */
    size_t optional;
    Check *next;
};

typedef struct {
    Check *checks[CHECK_KINDS];
    FormLevel *forms;
    WordLevel *words;
    size_t column_count;
    size_t effort; /* of its checks in doubles for one node, in nodes */
} SieveLevel;

typedef struct {
    SieveLevel *levels; /* Null if there is no constraint */
    Field *fields;      /* by form */
    size_t word_count;
    size_t slot_count;
    size_t optional_count;
    bool uses_rough_values; /* sizes and residues come before big numbers */
    bool checks_leaves;     /* some check comes after the last unknown */
} Schedule;

/* `unknowns` is by level, from 1 to `count`. Returns false if memory ran out. */
bool schedule_build(Schedule *schedule, const System *system, const Symbol *unknowns, size_t count,
                    bool uses_sieve, Arena *arena);

#endif
