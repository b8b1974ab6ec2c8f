/* Running a program over many nodes: one instruction at a time, in plain loops that the compiler
 * turns into the vectors of the kernel that includes this. */
#ifndef CRYPTA_SOLVE_KERNELS_SIEVE_PROGRAMS_H
#define CRYPTA_SOLVE_KERNELS_SIEVE_PROGRAMS_H

#include "solve/kernels/sieve.h"

/* The nodes that have passed so far. */
typedef struct {
    const Sieve *sieve;
    size_t level;
    size_t count;
    const uint32_t *links;
} Sifting;

typedef struct {
    double *low, *high;
} Slot;

/* Loops run on past the nodes, over harmless numbers, so that none needs a scalar ending. */
ALWAYS_INLINE size_t padded_count(const Sifting *sifting) {
    enum { PADDING = LANE_COUNT > 4 ? LANE_COUNT : 4 };
    return (sifting->count + PADDING - 1) / PADDING * PADDING;
}

static Slot slot_at(const Sieve *sieve, size_t index) {
    double *low = sieve->scratch + 2 * index * sieve->capacity;
    return (Slot){low, low + sieve->capacity};
}

static void load_word(const Sifting *sifting, size_t index, uint64_t *restrict out) {
    const Sieve *sieve = sifting->sieve;
    const WordLevel word = sieve->schedule->levels[sifting->level].words[index];
    const uint32_t *restrict links = sifting->links;
    bool begun = word.parent_column != NO_COLUMN;
    const uint64_t *restrict parents =
        begun ? sieve->columns[sifting->level - 1] + (size_t)word.parent_column * sieve->column_size
              : &word.start;
    uint32_t parent_bits = begun ? UINT32_MAX : 0;
    for (size_t i = 0, count = sifting->count; i < count; i++)
        out[i] =
            parents[(links[i] & parent_bits) >> LINK_SHIFT] + word.weight * (links[i] & LINK_DIGIT);
    memset(out + sifting->count, 0, WIDEST_VECTOR * sizeof *out);
}

/* Putting the field under the exponent of 2^52 converts it, in any instruction set. */
static void unpack_field(size_t count, const uint64_t *restrict words, Field field, Interval added,
                         double *restrict low, double *restrict high) {
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = (words[i] >> field.shift & field.mask) | 0x4330000000000000U;
        double value;
        memcpy(&value, &bits, sizeof value);
        value = (value - 0x1p52) * field.scale;
        low[i] = value + added.low;
        high[i] = value + added.high;
    }
}

static void calculate_exactly(Operator op, size_t count, const double *restrict a,
                              const double *restrict b, double *restrict out) {
    assert(is_polynomial(op));
    if (op == OP_ADD)
        for (size_t i = 0; i < count; i++)
            out[i] = a[i] + b[i];
    else if (op == OP_SUBTRACT)
        for (size_t i = 0; i < count; i++)
            out[i] = a[i] - b[i];
    else
        for (size_t i = 0; i < count; i++)
            out[i] = a[i] * b[i];
}

static void multiply_any_signs(size_t count, Slot a, Slot b, double *restrict low,
                               double *restrict high) {
    for (size_t i = 0; i < count; i++) {
        double first = a.low[i] * b.low[i], second = a.low[i] * b.high[i];
        double third = a.high[i] * b.low[i], fourth = a.high[i] * b.high[i];
        low[i] = smaller(smaller(first, second), smaller(third, fourth));
        high[i] = larger(larger(first, second), larger(third, fourth));
    }
}

/* `out.low` may be `out.high`, for operands that are single values. */
static void calculate_with_care(const Instruction *all, const Instruction *at, size_t count, Slot a,
                                Slot b, Slot out) {
    for (size_t i = 0; i < count; i++) {
        Interval result =
            apply_to_bounds(bounds_in(&all[at->left], (Interval){a.low[i], a.high[i]}), at->op,
                            bounds_in(&all[at->right], (Interval){b.low[i], b.high[i]}))
                .range;
        out.high[i] = result.high;
        out.low[i] = result.low;
    }
}

ALWAYS_INLINE double residue_of(double value, double modulus, double inverse) {
    double rest = value - round_small(value * inverse) * modulus;
    return rest + (rest < 0 ? modulus : 0);
}

static void calculate_points(const Instruction *all, const Instruction *at, size_t count, double *a,
                             double *b, double *restrict out) {
    const Instruction *right = &all[at->right];
    double modulus = right->range.low, inverse = 1 / modulus;
    if (is_polynomial(at->op))
        calculate_exactly(at->op, count, a, b, out);
    else if (at->op == OP_MODULO && is_constant(right) && modulus > 0)
        for (size_t i = 0; i < count; i++)
            out[i] = residue_of(a[i], modulus, inverse);
    else
        calculate_with_care(all, at, count, (Slot){a, a}, (Slot){b, b}, (Slot){out, out});
}

static void divide_by_constant(Operator op, size_t count, Slot a, double divisor,
                               double *restrict low, double *restrict high) {
    for (size_t i = 0; i < count; i++) {
        double least = floor_small(a.low[i] / divisor), most = floor_small(a.high[i] / divisor);
        double least_rest = least == most ? a.low[i] - least * divisor : 0;
        double most_rest = least == most ? a.high[i] - least * divisor : divisor - 1;
        low[i] = op == OP_MODULO ? least_rest : least;
        high[i] = op == OP_MODULO ? most_rest : most;
    }
}

/* Moves the ends of whole numbers out, where they may have been rounded. */
static void widen_large(size_t count, double *restrict low, double *restrict high) {
    for (size_t i = 0; i < count; i++) {
        low[i] -= absolute(low[i]) < EXACT_LIMIT ? 0 : absolute(low[i]) * 0x1p-49;
        high[i] += absolute(high[i]) < EXACT_LIMIT ? 0 : absolute(high[i]) * 0x1p-49;
    }
}

static void calculate_intervals(const Instruction *all, const Instruction *at, size_t count, Slot a,
                                Slot b, Slot out) {
    const Instruction *left = &all[at->left], *right = &all[at->right];
    bool is_finite = larger(at->bound, larger(left->bound, right->bound)) < 0x1p900;
    bool any_negative = smaller(left->range.low, right->range.low) < 0 || !at->exact;
    bool crossed = at->op == OP_SUBTRACT;
    if (at->exact && (at->op == OP_MODULO || at->op == OP_FLOOR_DIVIDE) && is_constant(right) &&
        right->range.low > 0) {
        divide_by_constant(at->op, count, a, right->range.low, out.low, out.high);
        return;
    }
    if (!is_polynomial(at->op) || !at->whole || !is_finite) {
        calculate_with_care(all, at, count, a, b, out);
        return;
    }
    if (at->op == OP_MULTIPLY && any_negative) {
        multiply_any_signs(count, a, b, out.low, out.high);
    } else {
        calculate_exactly(at->op, count, a.low, crossed ? b.high : b.low, out.low);
        calculate_exactly(at->op, count, a.high, crossed ? b.low : b.high, out.high);
    }
    if (!at->exact)
        widen_large(count, out.low, out.high);
}

/* For a check of bounds, the value's interval. For one of a residue, the value with 0 for each open
 * unknown; and, if it computes digits, with 1 for the level's own. */
static Slot run_program(const Sifting *sifting, CheckKind kind, const Check *check) {
    const Sieve *sieve = sifting->sieve;
    const Program *program = &check->constraint->program;
    const Instruction *all = program->instructions;
    const FormLevel *form = sieve->schedule->levels[sifting->level].forms + check->first_form;
    const Field *field = sieve->schedule->fields + check->first_form;
    size_t count = padded_count(sifting), loaded = SIZE_MAX;
    for (const Instruction *at = all; at < all + program->size; at++) {
        Slot out = slot_at(sieve, at->slot), a = slot_at(sieve, all[at->left].slot),
             b = slot_at(sieve, all[at->right].slot);
        if (!at->op) {
            if (field->word != loaded)
                load_word(sifting, loaded = field->word, sieve->words);
            unpack_field(count, sieve->words, *field++,
                         kind == CHECK_BOUNDS ? form->bounds : form->points, out.low, out.high);
            form++;
        } else if (kind == CHECK_BOUNDS) {
            calculate_intervals(all, at, count, a, b, out);
        } else {
            calculate_points(all, at, count, a.low, b.low, out.low);
            if (check->unit != 0)
                calculate_points(all, at, count, a.high, b.high, out.high);
        }
    }
    return slot_at(sieve, program_result(program)->slot);
}

#endif
