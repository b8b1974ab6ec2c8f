#include "solve/lattice/basis.h"

/* Below this, sums of products of entries are exact. */
static constexpr double LARGEST_ENTRY = 0x1p22;

/* Below this, a step on a row is exact. */
static constexpr double LARGEST_PASSING_ENTRY = 0x1p50;

bool basis_start(Basis *basis, size_t width, Arena *arena) {
    *basis = (Basis){.width = width, .size = width, .rows = ARENA_NEW(arena, BasisRow, width + 1)};
    for (size_t i = 0; basis->rows && i <= width; i++) {
        double *entries = ARENA_ZEROED(arena, double, 2 * (width + 1));
        if (!entries)
            return false;
        entries[i] = i < width;
        basis->rows[i] = (BasisRow){entries, entries + width + 1, i < width, 1};
    }
    return basis->rows != nullptr;
}

static void take_multiple(double *restrict from, const double *restrict other, double times,
                          size_t count) {
    for (size_t i = 0; i < count; i++)
        from[i] -= times * other[i];
}

static void measure_row(const Basis *basis, BasisRow *row) {
    row->largest = 0;
    for (size_t i = 0; i <= basis->width; i++)
        row->largest = larger(row->largest, absolute(row->entries[i]));
}

/* `other` is an earlier row. */
static void subtract_row(Basis *basis, size_t index, size_t other, double times) {
    BasisRow *row = &basis->rows[index], *taken = &basis->rows[other];
    if (row->largest + absolute(times) * taken->largest > LARGEST_PASSING_ENTRY) {
        measure_row(basis, row);
        measure_row(basis, taken);
    }
    row->largest += absolute(times) * taken->largest;
    basis->is_inexact |= !(row->largest <= LARGEST_PASSING_ENTRY);
    take_multiple(row->entries, taken->entries, times, basis->width + 1);
    take_multiple(row->along, taken->along, times, other);
    row->along[other] -= times;
    basis->effort++;
}

static void scale_row(Basis *basis, size_t index, double factor) {
    BasisRow *row = &basis->rows[index];
    for (size_t i = 0; i <= basis->width; i++)
        row->entries[i] *= factor;
    for (size_t i = 0; i < index; i++)
        row->along[i] *= factor;
    for (size_t i = index + 1; i <= basis->size; i++)
        basis->rows[i].along[index] /= factor;
    row->square *= factor * factor;
    measure_row(basis, row);
    basis->is_inexact |= row->largest > LARGEST_PASSING_ENTRY;
}

static int64_t carry_modulo(const Basis *basis, size_t index, int64_t prime) {
    int64_t rest = (int64_t)basis->rows[index].entries[basis->width] % prime;
    return rest < 0 ? rest + prime : rest;
}

bool divide_carries(Basis *basis, int64_t prime) {
    size_t first = 0;
    while (first <= basis->size && !carry_modulo(basis, first, prime))
        first++;
    if (first == basis->size)
        return false;
    if (first < basis->size) {
        int64_t inverse =
            inverse_modulo((uint32_t)carry_modulo(basis, first, prime), (uint32_t)prime);
        for (size_t i = first + 1; i <= basis->size; i++) {
            int64_t times = carry_modulo(basis, i, prime) * inverse % prime;
            if (times)
                subtract_row(basis, i, first, (double)(2 * times > prime ? times - prime : times));
        }
        scale_row(basis, first, (double)prime);
    }
    for (size_t i = 0; i <= basis->size; i++)
        basis->rows[i].entries[basis->width] /= (double)prime;
    return true;
}

static void shorten_by(Basis *basis, size_t index, size_t other) {
    double share = basis->rows[index].along[other];
    if (absolute(share) > 0.501)
        subtract_row(basis, index, other, round_small(share));
}

static void shorten(Basis *basis, size_t index) {
    for (size_t other = index; other--;)
        shorten_by(basis, index, other);
}

/* Exchanges the row with the one before it. */
static void move_up(Basis *basis, size_t index) {
    BasisRow *rows = basis->rows, upper = rows[index], lower = rows[index - 1];
    double share = upper.along[index - 1], square = upper.square + share * share * lower.square;
    double back = lower.along[index - 1] = share * lower.square / square;
    lower.square *= upper.square / square;
    upper.square = square;
    rows[index - 1] = upper;
    rows[index] = lower;
    for (size_t i = index + 1; i <= basis->size; i++) {
        double *along = rows[i].along + index - 1, second = along[0] - share * along[1];
        along[0] = along[1] + back * second;
        along[1] = second;
    }
    basis->effort++;
}

void reduce_basis(Basis *basis, double quality) {
    for (size_t index = 1; index < basis->size && !basis->is_inexact;) {
        const BasisRow *row = &basis->rows[index];
        shorten_by(basis, index, index - 1);
        double share = row->along[index - 1];
        if (row->square < (quality - share * share) * row[-1].square) {
            move_up(basis, index);
            index -= index > 1;
        } else {
            shorten(basis, index++);
        }
    }
    shorten(basis, basis->size);
}

/* The first place at which the row would have a clearly shorter orthogonal part than is there. */
static size_t best_place(const Basis *basis, size_t index) {
    const BasisRow *rows = basis->rows;
    double square = rows[index].square;
    size_t place = index;
    for (size_t i = index; i--;) {
        square += rows[index].along[i] * rows[index].along[i] * rows[i].square;
        place = square < 0.99 * rows[i].square ? i : place;
    }
    return place;
}

bool reduce_deeply(Basis *basis, double effort) {
    size_t index = 1;
    for (effort += basis->effort;
         index < basis->size && basis->effort < effort && !basis->is_inexact; index++) {
        shorten(basis, index);
        for (size_t place = best_place(basis, index); index > place; index--)
            move_up(basis, index);
        basis->effort++;
    }
    return index >= basis->size;
}

/* Four sums at once fill a vector, and whole numbers add up the same in any order. */
static double dot_product(const double *a, const double *b, size_t count) {
    double sums[4] = {};
    size_t i = 0;
    for (; i + 4 <= count; i += 4)
        for (size_t j = 0; j < 4; j++)
            sums[j] += a[i + j] * b[i + j];
    for (; i < count; i++)
        sums[0] += a[i] * b[i];
    return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

void orthogonalise(Basis *basis) {
    BasisRow *rows = basis->rows;
    for (size_t i = 0; i <= basis->size; i++) {
        BasisRow *row = &rows[i];
        measure_row(basis, row);
        for (size_t j = 0; j < i; j++)
            row->along[j] = dot_product(row->entries, rows[j].entries, basis->width) -
                            dot_product(row->along, rows[j].along, j);
        row->square = dot_product(row->entries, row->entries, basis->width);
        for (size_t j = 0; j < i; j++) {
            double product = row->along[j];
            row->along[j] /= rows[j].square;
            row->square -= product * row->along[j];
        }
        basis->is_inexact |=
            row->largest > LARGEST_ENTRY || (i < basis->size && !(row->square > 0));
        basis->effort += (double)i;
    }
}

void drop_last_row(Basis *basis) {
    BasisRow *last = &basis->rows[basis->size - 1], point = last[1];
    basis->size--;
    point.square += point.along[basis->size] * point.along[basis->size] * last->square;
    *last = point;
}
