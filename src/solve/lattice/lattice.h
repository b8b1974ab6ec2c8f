/* The fillings that satisfy the sums form a lattice, and those with allowed digits lie within a
 * sphere round the middle digit. With about as many columns as letters, few points are in it. */
#ifndef CRYPTA_SOLVE_LATTICE_LATTICE_H
#define CRYPTA_SOLVE_LATTICE_LATTICE_H

#include "solve/lattice/basis.h"
#include "solve/lowering/columnwise.h"

/* A point is the basis's last row plus a whole multiple of each of the others. */
typedef struct {
    const System *system;
    Basis basis;
    Symbol *unknowns; /* by coordinate: those that have more than one digit */
    double *middles;  /* by coordinate: the digit for which it is 0 */
    DigitSet taken;   /* by the other letters */
    Interval squares; /* of a solution's length, widened for rounding */
    bool is_empty;

    /* By row: the coordinates that neither it nor a later one leaves to an earlier row. */
    Symbol *settled;
    size_t *settled_ends; /* those of row i end here, and start where those of row i - 1 end */
    double nodes;         /* expected in a search, with its checks counted as more */
} Lattice;

/* What a node and an operation on a row cost, in the planner's units. */
static constexpr double LATTICE_NODE_COST = 12.0;
static constexpr double ROW_ENTRY_COST = 1.0;

/* Null if it seems unable to beat the cost, if rounding is too coarse for it, or if memory ran
 * out. */
const Lattice *lattice_build(const System *system, const Columnwise *conditions,
                             double cost_to_beat, Arena *arena);

#endif
