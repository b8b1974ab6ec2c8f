/* Which constraint is checked at which level, and how. */
#ifndef CRYPTA_SOLVE_SCHEDULE_H
#define CRYPTA_SOLVE_SCHEDULE_H

#include "solve/system.h"

/* Cheapest first, which is the order in which a level runs them. */
typedef enum {
    CHECK_RESIDUE,      /* the low columns, with 0 for the open unknowns */
    CHECK_BOUNDS,       /* the high columns, by intervals */
    CHECK_EXACT_BOUNDS, /* the same in big numbers, where doubles cannot tell digits apart */
    CHECK_CONFIRM,      /* the condition itself */
    CHECK_KINDS
} CheckKind;

enum { NO_COLUMN = -1 };

/* A form at one level. Each node keeps, in a column, what the unknowns that are set add to it. */
typedef struct {
    int32_t parent_column, column;
    double weight; /* of the unknown that the parent chose */
    double constant;
    Interval rest; /* the constant and the open unknowns */
} FormLevel;

typedef struct Check Check;
struct Check {
    const Constraint *constraint;
    size_t first_form; /* the program's forms follow on from this one */

    /* A check of bounds with a weight computes the digits of the level's own unknown. */
    double weight;
    Interval own; /* what that unknown can add */

    /* A check of a residue looks up (value modulo `modulus`) / `unit`. Past the table's end is
     * its last entry. */
    double modulus, unit;
    const DigitSet *table;
    size_t table_size;
    Check *next;
};

typedef struct {
    Check *checks[CHECK_KINDS];
    FormLevel *forms;
    size_t column_count;
    bool has_checks;
} SieveLevel;

typedef struct {
    SieveLevel *levels; /* NULL if there is no constraint */
    size_t form_count;
    size_t slot_count;
    bool checks_leaves; /* some check comes after the last unknown */
} Schedule;

/* `unknowns` is by level, from 1 to `count`. Returns false if memory ran out. */
bool schedule_build(Schedule *schedule, const System *system, const uint8_t *unknowns, size_t count,
                    Arena *arena);

#endif
