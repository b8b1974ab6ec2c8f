/* Packing a program's forms into the words that each node keeps. */
#ifndef CRYPTA_SOLVE_PLANNING_FIELDS_H
#define CRYPTA_SOLVE_PLANNING_FIELDS_H

#include "solve/planning/schedule.h"

typedef struct {
    Schedule *schedule;
    const System *system;
    const size_t *level_of; /* by unknown */
    const Term **term_at;   /* room for one at each level */
    size_t count;           /* of the levels that have an unknown */
    size_t last_level;      /* at which the program is run */
    unsigned used_bits;     /* of the last word */
} Packer;

/* `*form` is the number of the program's first form, and moves past its last. */
void pack_forms(Packer *packer, const Program *program, size_t *form);

#endif
