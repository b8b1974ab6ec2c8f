/* A lattice's basis, and one more row for a point that is off it. The rows are exact. Their
 * orthogonal parts are rounded, and only guide which rows are added to which. */
#ifndef CRYPTA_SOLVE_LATTICE_BASIS_H
#define CRYPTA_SOLVE_LATTICE_BASIS_H

#include "base/interval.h"

typedef struct {
    double *entries; /* the coordinates, and then a carry, which adds nothing to the length */
    double *along;   /* by earlier row: its share of that row's orthogonal part */
    double square;   /* of the length of its own orthogonal part */
    double largest;  /* no entry has been larger in size */
} BasisRow;

typedef struct {
    size_t width; /* coordinates */
    size_t size;  /* rows, without the last, which is the point */
    BasisRow *rows;
    bool is_inexact; /* an entry has grown past what a double holds */
    double effort;   /* in operations on a whole row */
} Basis;

/* The unit vectors, and the point 0. Returns false if memory ran out. */
bool basis_start(Basis *basis, size_t width, Arena *arena);

/* Keeps the points whose carry is a multiple of the prime, and divides the carries by it. Returns
 * false if there are none. */
bool divide_carries(Basis *basis, int64_t prime);

/* Makes the rows short by the method of Lenstra, Lenstra and Lovász, and brings the point near 0.
 * A `quality` nearer to 1 gives shorter rows. */
void reduce_basis(Basis *basis, double quality);

/* Moves rows further up than that method does. Returns false if the effort ran out first. */
bool reduce_deeply(Basis *basis, double effort);

/* Works out the orthogonal parts again from the rows, which clears the errors of rounding. */
void orthogonalise(Basis *basis);

/* Leaves out the last row of the basis, so that the point stays where it is along that row. */
void drop_last_row(Basis *basis);

#endif
