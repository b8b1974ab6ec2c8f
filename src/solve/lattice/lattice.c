/* The lattice is built a column at a time: it keeps the points for which the column and its carry
 * come to a multiple of the base. So no entry grows much past the base. */
#include "solve/lattice/lattice.h"

enum { MOST_COORDINATES = 96, LARGEST_TIMES = 1 << 14, NO_COORDINATE = UINT16_MAX };

/* A search with more nodes than this would not end. */
static constexpr double HOPELESS = 1e14;

static constexpr double COST_OF_A_SOLUTION = 1000.0;

typedef struct {
    Lattice lattice;
    Arena *arena;
    Symbol *coordinate_of; /* by unknown */
    bool uses_every_digit;
    size_t columns_since_check;
} Builder;

/* It is called once for each pass over the rows. */
static bool may_go_on(const Builder *builder) {
    const Basis *basis = &builder->lattice.basis;
    return !builder->lattice.is_empty && !basis->is_inexact &&
           arena_spend(builder->arena, (basis->size + 1) * (basis->size + 1) * basis->width);
}

static bool is_usable(const Columnwise *sum) {
    bool is_small = sum->kind == BY_COLUMNS_EQUATION && !sum->has_products;
    for (size_t i = 0; is_small && i < sum->width; i++) {
        is_small =
            magnitude_of(sum->columns[i].constant) < (uint64_t)LARGEST_TIMES * CRYPTA_MAX_BASE;
        for (size_t j = 0; j < sum->columns[i].term_count; j++)
            is_small &= magnitude_of(sum->columns[i].terms[j].times) < LARGEST_TIMES;
    }
    return is_small;
}

static double square_root(double a) {
    return bounds_root((Bounds){.range = {a, a}}, bounds_of_point(2)).range.high;
}

static double middle_of(DigitSet digits) {
    return (lowest_bit(digits) + highest_bit(digits)) / 2.0;
}

/* Takes from the set the digit that is furthest from the middle, and gives the distance squared. */
static double take_outermost(DigitSet *digits, double middle) {
    double below = middle - lowest_bit(*digits), above = highest_bit(*digits) - middle;
    *digits &= ~only_digit(below > above ? lowest_bit(*digits) : highest_bit(*digits));
    return larger(below, above) * larger(below, above);
}

/* The letters are furthest out with the outermost digits, and furthest in with the innermost. */
static void measure_sphere(Builder *builder, DigitSet pool, size_t letter_count) {
    Lattice *lattice = &builder->lattice;
    const System *system = lattice->system;
    double middle = pool ? middle_of(pool) : 0;
    size_t digit_count = bit_count(pool);
    for (size_t i = 0; i < digit_count; i++) {
        double square = take_outermost(&pool, middle);
        lattice->squares.high += i < letter_count ? square : 0;
        lattice->squares.low += i + letter_count >= digit_count ? square : 0;
    }
    for (size_t i = 0; i < lattice->basis.width; i++) {
        DigitSet digits = system->domains[lattice->unknowns[i]];
        bool is_letter = system->distinct[lattice->unknowns[i]];
        lattice->middles[i] = is_letter ? middle : middle_of(digits);
        lattice->squares.high += is_letter ? 0 : take_outermost(&digits, lattice->middles[i]);
    }
    builder->uses_every_digit = letter_count == digit_count;
    lattice->is_empty |= letter_count > digit_count;
}

static void choose_coordinates(Builder *builder) {
    Lattice *lattice = &builder->lattice;
    const System *system = lattice->system;
    DigitSet pool = 0;
    size_t letter_count = 0;
    for (size_t i = 0; i < system->unknown_count; i++) {
        DigitSet as_letter = system->distinct[i] ? system->domains[i] : 0;
        bool is_open = !is_single(system->domains[i]);
        builder->coordinate_of[i] = is_open ? (Symbol)lattice->basis.width : NO_COORDINATE;
        if (is_open) {
            lattice->unknowns[lattice->basis.width++] = (Symbol)i;
            letter_count += system->distinct[i];
            pool |= as_letter;
        } else {
            lattice->is_empty |= (lattice->taken & as_letter) != 0;
            lattice->taken |= as_letter;
        }
    }
    measure_sphere(builder, pool & ~lattice->taken, letter_count);
}

/* The volume of a ball of radius 1 in that many dimensions, over that in one fewer. */
static double volume_ratio(size_t dimensions) {
    const double two_pi = 6.283185307179586;
    return dimensions == 1 ? 2 : two_pi / (double)dimensions / volume_ratio(dimensions - 1);
}

/* Each column that has an unknown keeps about one point in `base`. */
static size_t count_columns(const Columnwise *conditions) {
    size_t count = 0;
    for (const Columnwise *sum = conditions; sum; sum = sum->next)
        for (size_t i = 0, width = is_usable(sum) ? sum->width : 0; i < width; i++)
            count += sum->columns[i].term_count > 0;
    return count;
}

/* The search checks each in big numbers, however short its rows are. */
static double cost_of_solutions(const Builder *builder, size_t columns) {
    const Lattice *lattice = &builder->lattice;
    const System *system = lattice->system;
    double cost = COST_OF_A_SOLUTION, digit_count = bit_count(system->digits),
           free = digit_count - bit_count(lattice->taken);
    for (size_t i = 0; i < lattice->basis.width; i++) {
        size_t unknown = lattice->unknowns[i];
        cost *= bit_count(system->domains[unknown]) *
                (system->distinct[unknown] ? free-- / digit_count : 1);
        cost /= i < columns ? system->base : 1;
    }
    return cost;
}

/* Before there is a basis. Each column that is missing leaves a short row, and the digits that it
 * does not touch are checked early. */
static double points_expected(const Builder *builder, size_t columns) {
    enum { SHORT_ROW_GAIN = 4 };
    const Lattice *lattice = &builder->lattice;
    double points = 1, radius = square_root(lattice->squares.high);
    for (size_t i = 1; i <= lattice->basis.width; i++) {
        bool has_column = i <= columns + builder->uses_every_digit;
        points *= radius * volume_ratio(i) / (has_column ? lattice->system->base : SHORT_ROW_GAIN);
    }
    return points;
}

/* Along a row that is much longer than the sphere is wide, only the nearest multiple can fit.
 * Any other is at least 0.48 of the row away, and 5 * 0.48^2 is more than 1. */
static void drop_long_rows(Builder *builder) {
    enum { COLUMNS_BETWEEN_CHECKS = 8 };
    Lattice *lattice = &builder->lattice;
    Basis *basis = &lattice->basis;
    double too_long = 5 * lattice->squares.high + 1;
    if (++builder->columns_since_check < COLUMNS_BETWEEN_CHECKS &&
        (!basis->size || basis->rows[basis->size - 1].square < too_long))
        return;
    builder->columns_since_check = 0;
    orthogonalise(basis);
    while (basis->size && basis->rows[basis->size - 1].square >= too_long &&
           absolute(basis->rows[basis->size].along[basis->size - 1]) < 0.52)
        drop_last_row(basis);
    lattice->is_empty |= basis->rows[basis->size].square > too_long;
}

static void add_column(Builder *builder, const Column *column) {
    Lattice *lattice = &builder->lattice;
    Basis *basis = &lattice->basis;
    double *point = basis->rows[basis->size].entries;
    point[basis->width] += (double)column->constant;
    for (const ColumnTerm *term = column->terms; term < column->terms + column->term_count;
         term++) {
        size_t coordinate = builder->coordinate_of[term->x];
        bool is_open = coordinate != NO_COORDINATE;
        double times = (double)term->times;
        point[basis->width] += times * (is_open ? lattice->middles[coordinate]
                                                : lowest_bit(lattice->system->domains[term->x]));
        for (size_t i = 0; is_open && i <= basis->size; i++) {
            BasisRow *row = &basis->rows[i];
            row->entries[basis->width] += times * row->entries[coordinate];
            row->largest = larger(row->largest, absolute(row->entries[basis->width]));
        }
    }
    for (int64_t rest = lattice->system->base, prime = 2; rest > 1; prime++)
        for (; rest % prime == 0; rest /= prime)
            lattice->is_empty |= !basis->is_inexact && !divide_carries(basis, prime);
    reduce_basis(basis, 0.5);
    drop_long_rows(builder);
}

static bool has_carry(const Basis *basis) {
    bool has_any = false;
    for (size_t i = 0; i <= basis->size; i++)
        has_any |= basis->rows[i].entries[basis->width] != 0;
    return has_any;
}

/* Empty columns follow until no row has a carry left. Then every point satisfies the sum. */
static void add_sum(Builder *builder, const Column *columns, size_t width) {
    const Column empty = {.terms = &(ColumnTerm){}};
    const Lattice *lattice = &builder->lattice;
    for (size_t i = 0; may_go_on(builder) && (i < width || has_carry(&lattice->basis)); i++)
        add_column(builder, i < width ? &columns[i] : &empty);
}

static void add_digit_sum(Builder *builder) {
    const Lattice *lattice = &builder->lattice;
    ColumnTerm terms[CRYPTA_MAX_BASE];
    Column column = {.terms = terms};
    DigitSet pool = 0;
    for (size_t i = 0; i < lattice->basis.width; i++)
        if (lattice->system->distinct[lattice->unknowns[i]]) {
            terms[column.term_count++] = (ColumnTerm){1, lattice->unknowns[i], WRITTEN + 1};
            pool |= lattice->system->domains[lattice->unknowns[i]];
        }
    for (pool &= ~lattice->taken; pool; pool &= pool - 1)
        column.constant -= lowest_bit(pool);
    add_sum(builder, &column, 1);
}

static void find_settled(Lattice *lattice) {
    const Basis *basis = &lattice->basis;
    bool is_listed[MOST_COORDINATES] = {false};
    for (size_t row = 0, count = 0; row <= basis->size; row++) {
        for (size_t i = 0; i < basis->width; i++)
            if (!is_listed[i] && (row == basis->size || basis->rows[row].entries[i] != 0)) {
                lattice->settled[count++] = (Symbol)i;
                is_listed[i] = true;
            }
        lattice->settled_ends[row] = count;
    }
}

/* At each depth, the volume of the sphere over that of a cell of the lattice. */
static double nodes_expected(Lattice *lattice) {
    const double passing = 0.7;       /* of the nodes, at each letter that is checked */
    const double cost_of_check = 1.5; /* in nodes */
    const Basis *basis = &lattice->basis;
    double room = larger(lattice->squares.high - basis->rows[basis->size].square, 0), nodes = 1,
           total = 0;
    find_settled(lattice);
    for (size_t row = basis->size; row--;) {
        nodes = larger(nodes * square_root(room / basis->rows[row].square) *
                           volume_ratio(basis->size - row),
                       1);
        total += nodes;
        for (size_t i = row ? lattice->settled_ends[row - 1] : 0; i < lattice->settled_ends[row];
             i++) {
            total += nodes * cost_of_check;
            nodes *=
                lattice->system->distinct[lattice->unknowns[lattice->settled[i]]] ? passing : 1;
        }
    }
    return total;
}

/* Shorter rows save nodes, so the work on them goes on while it is small beside the search. */
static void improve(Builder *builder) {
    constexpr int SHARE_FOR_ROWS = 8;
    constexpr int MOST_ROUNDS = 40;
    constexpr int EFFORT_IN_A_ROUND = 100000;
    Lattice *lattice = &builder->lattice;
    Basis *basis = &lattice->basis;
    double spent = 0, row_cost = ROW_ENTRY_COST * (double)basis->width;
    bool is_done = false;
    for (size_t round = 0; may_go_on(builder); round++) {
        reduce_basis(basis, 0.99);
        orthogonalise(basis);
        lattice->nodes = basis->is_inexact ? 0 : nodes_expected(lattice);
        double affordable = lattice->nodes * LATTICE_NODE_COST / row_cost / SHARE_FOR_ROWS - spent;
        if (is_done || round == MOST_ROUNDS || affordable < (double)(basis->size * basis->size + 1))
            return;
        double effort = smaller(affordable, EFFORT_IN_A_ROUND);
        is_done = reduce_deeply(basis, effort);
        spent += effort;
    }
}

/* Rounding moves a squared length by far less than 2^-40 of the square of the sum of the lengths
 * of its parts. A row's multiple is bounded by the length of the matching row of the inverse. */
static bool widen_for_rounding(Lattice *lattice) {
    const Basis *basis = &lattice->basis;
    double reach = 0, largest_multiple = 0, inverse[MOST_COORDINATES + 1];
    for (size_t row = 0; row <= basis->size; row++) {
        double square = 0;
        for (size_t i = row; i <= basis->size; i++) {
            inverse[i] = i == row;
            for (size_t j = row; j < i; j++)
                inverse[i] -= basis->rows[i].along[j] * inverse[j];
            square += i < basis->size ? inverse[i] * inverse[i] / basis->rows[i].square : 0;
        }
        double multiple =
            square_root(square * lattice->squares.high) + absolute(inverse[basis->size]) + 1;
        largest_multiple = larger(largest_multiple, multiple);
        reach += multiple * basis->rows[row].largest * square_root((double)basis->width);
    }
    double margin = reach * reach * 0x1p-40 + 0x1p-10;
    lattice->squares = (Interval){lattice->squares.low - margin, lattice->squares.high + margin};
    return margin < lattice->squares.high / 64 && largest_multiple < INT16_MAX / 2;
}

const Lattice *lattice_build(const System *system, const Columnwise *conditions,
                             double cost_to_beat, Arena *arena) {
    size_t count = system->unknown_count;
    Builder builder = {
        .lattice.system = system, .arena = arena, .coordinate_of = ARENA_NEW(arena, Symbol, count)};
    Lattice *lattice = &builder.lattice;
    lattice->unknowns = ARENA_NEW(arena, Symbol, count);
    lattice->middles = ARENA_NEW(arena, double, count);
    lattice->settled = ARENA_NEW(arena, Symbol, count);
    lattice->settled_ends = ARENA_NEW(arena, size_t, count + 1);
    if (arena->failed)
        return nullptr;
    choose_coordinates(&builder);
    size_t width = lattice->basis.width;
    size_t columns = count_columns(conditions);
    if (!width || width > MOST_COORDINATES || !columns)
        return nullptr;
    double for_solutions = cost_of_solutions(&builder, columns);
    double points = points_expected(&builder, columns) + for_solutions;
    /* Building takes a time that grows as the fourth power of the width. */
    if (points > HOPELESS || points + (double)(width * width * width * width) / 4 >= cost_to_beat ||
        !basis_start(&lattice->basis, width, arena))
        return nullptr;
    for (size_t i = 0; i < width; i++)
        lattice->basis.rows[width].entries[i] = -lattice->middles[i];
    orthogonalise(&lattice->basis);
    if (builder.uses_every_digit)
        add_digit_sum(&builder);
    for (const Columnwise *sum = conditions; sum; sum = sum->next)
        if (is_usable(sum))
            add_sum(&builder, sum->columns, sum->width);
    improve(&builder);
    if (arena->failed || lattice->basis.is_inexact ||
        (!lattice->is_empty && !widen_for_rounding(lattice)))
        return nullptr;
    lattice->nodes += for_solutions / LATTICE_NODE_COST;
    return arena_copy(arena, lattice, sizeof *lattice);
}
