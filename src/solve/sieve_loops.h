/* The sieve's logic, which each kernel includes. A program runs one instruction at a time over
 * all the nodes, in plain loops that the compiler turns into the kernel's vectors. */
#ifndef CRYPTA_SOLVE_SIEVE_LOOPS_H
#define CRYPTA_SOLVE_SIEVE_LOOPS_H

#include "solve/sieve.h"

typedef struct {
    double *low, *high;
} Slot;

static Slot slot_at(const Sieve *sieve, size_t index) {
    double *low = sieve->scratch + 2 * index * sieve->capacity;
    return (Slot){low, low + sieve->capacity};
}

/* What the unknowns that are set add to a form, plus `addend`. */
static void load_form(const Sieve *sieve, size_t level, const FormLevel *form, double addend,
                      double *restrict out) {
    const uint32_t *restrict links = sieve->links;
    size_t count = sieve->count;
    double weight = form->weight;
    if (form->parent_column == NO_COLUMN) {
        for (size_t i = 0; i < count; i++)
            out[i] = weight * (int32_t)(links[i] & LINK_DIGIT) + addend;
        return;
    }
    const double *restrict parents =
        sieve->columns[level - 1] + (size_t)form->parent_column * sieve->column_size;
    for (size_t i = 0; i < count; i++)
        out[i] =
            parents[links[i] >> LINK_SHIFT] + (weight * (int32_t)(links[i] & LINK_DIGIT) + addend);
}

static void calculate_exactly(Calculation calculation, size_t count, const double *restrict a,
                              const double *restrict b, double *restrict out) {
    if (calculation == CALC_ADD)
        for (size_t i = 0; i < count; i++)
            out[i] = a[i] + b[i];
    else if (calculation == CALC_SUBTRACT)
        for (size_t i = 0; i < count; i++)
            out[i] = a[i] - b[i];
    else
        for (size_t i = 0; i < count; i++)
            out[i] = a[i] * b[i];
}

/* `out.low` may be `out.high`, for operands that are single values. */
static void calculate_with_care(const Instruction *instruction, size_t count, Slot a, Slot b,
                                Slot out) {
    for (size_t i = 0; i < count; i++) {
        Interval result =
            interval_apply(instruction->calculation, (Interval){a.low[i], a.high[i]},
                           (Interval){b.low[i], b.high[i]}, instruction->whole_operands);
        out.high[i] = result.high;
        out.low[i] = result.low;
    }
}

static Slot point_at(const Sieve *sieve, size_t index) {
    double *values = slot_at(sieve, index).low;
    return (Slot){values, values};
}

static void take_residues(size_t count, const double *restrict values, double modulus,
                          double *restrict out) {
    double inverse = 1 / modulus;
    for (size_t i = 0; i < count; i++) {
        double rest = values[i] - round_small(values[i] * inverse) * modulus;
        out[i] = rest + (rest < 0 ? modulus : 0);
    }
}

/* The value of an exact program, with 0 for each open unknown. */
static const double *run_on_points(const Sieve *sieve, size_t level, const Check *check) {
    const Program *program = &check->constraint->program;
    const Instruction *all = program->instructions;
    const FormLevel *form = sieve->schedule->levels[level].forms + check->first_form;
    for (const Instruction *at = all; at < all + program->size; at++) {
        Slot out = point_at(sieve, at->slot), a = point_at(sieve, all[at->left].slot);
        Slot b = point_at(sieve, all[at->right].slot);
        if (at->calculation == CALC_FORM) {
            load_form(sieve, level, form, form->constant, out.low);
            form++;
        } else if (at->calculation <= CALC_MULTIPLY) {
            calculate_exactly(at->calculation, sieve->count, a.low, b.low, out.low);
        } else if (at->calculation == CALC_MODULO && is_constant(&all[at->right]) &&
                   all[at->right].range.low > 0) {
            take_residues(sieve->count, a.low, all[at->right].range.low, out.low);
        } else {
            calculate_with_care(at, sieve->count, a, b, out);
        }
    }
    return slot_at(sieve, program_result(program)->slot).low;
}

static void spread(size_t count, Interval rest, double *restrict low, double *restrict high) {
    for (size_t i = 0; i < count; i++) {
        high[i] = low[i] + rest.high;
        low[i] += rest.low;
    }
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

static Slot run_on_intervals(const Sieve *sieve, size_t level, const Check *check) {
    const Program *program = &check->constraint->program;
    const Instruction *all = program->instructions;
    const FormLevel *form = sieve->schedule->levels[level].forms + check->first_form;
    size_t count = sieve->count;
    for (const Instruction *at = all; at < all + program->size; at++) {
        Slot out = slot_at(sieve, at->slot), a = slot_at(sieve, all[at->left].slot);
        Slot b = slot_at(sieve, all[at->right].slot);
        bool crossed = at->calculation == CALC_SUBTRACT;
        if (at->calculation == CALC_FORM) {
            load_form(sieve, level, form, 0, out.low);
            spread(count, form->rest, out.low, out.high);
            form++;
        } else if (!at->exact || at->calculation > CALC_MULTIPLY) {
            calculate_with_care(at, count, a, b, out);
        } else if (at->calculation == CALC_MULTIPLY &&
                   smaller(all[at->left].range.low, all[at->right].range.low) < 0) {
            multiply_any_signs(count, a, b, out.low, out.high);
        } else {
            calculate_exactly(at->calculation, count, a.low, crossed ? b.high : b.low, out.low);
            calculate_exactly(at->calculation, count, a.high, crossed ? b.low : b.high, out.high);
        }
    }
    return slot_at(sieve, program_result(program)->slot);
}

/* Keeps node `i` as node `*kept` if any of its choices are among `digits`. */
ALWAYS_INLINE void keep_choices(const Sieve *sieve, size_t i, DigitSet digits, size_t *kept) {
    DigitSet choices = sieve->choices[i] & digits;
    sieve->choices[*kept] = choices;
    sieve->links[*kept] = sieve->links[i];
    sieve->places[*kept] = sieve->places[i];
    *kept += choices != 0;
}

/* A whole number from 0 to `most`, whatever `value` is. */
ALWAYS_INLINE int32_t clamped(double value, double most) {
    return (int32_t)smaller(larger(value, 0), most);
}

static size_t check_residue(Sieve sieve, size_t level, const Check *check) {
    double *residues = slot_at(&sieve, sieve.schedule->slot_count).low;
    int32_t *restrict entries = sieve.starts;
    take_residues(sieve.count, run_on_points(&sieve, level, check), check->modulus, residues);
    double scale = 1 / check->unit, last = (double)(check->table_size - 1);
    for (size_t i = 0; i < sieve.count; i++)
        entries[i] = clamped(residues[i] * scale + 0.5, last);
    const DigitSet *table = check->table;
    size_t kept = 0;
    for (size_t i = 0; i < sieve.count; i++)
        keep_choices(&sieve, i, table[entries[i]], &kept);
    return kept;
}

/* Solves low + weight * d <= 0 <= high + weight * d, where the bounds leave out the own unknown. */
static size_t compute_digits(Sieve sieve, const Check *check, Slot bounds) {
    const double past_digits = CRYPTA_MAX_BASE, margin = 0x1p-40;
    bool rising = check->weight > 0, equation = check->constraint->want == WANT_ZERO;
    bool exact = program_result(&check->constraint->program)->exact;
    const double *restrict for_start = rising ? bounds.high : bounds.low;
    const double *restrict for_stop = rising ? bounds.low : bounds.high;
    double start_own = rising ? check->own.high : check->own.low;
    double stop_own = rising ? check->own.low : check->own.high;
    /* An inequality bounds the digit on one side only. */
    double start_slack = equation || !rising ? (exact ? 0 : margin) : UNBOUNDED;
    double stop_slack = equation || rising ? (exact ? 0 : margin) : UNBOUNDED;
    double weight = check->weight;
    int32_t *restrict starts = sieve.starts, *restrict stops = sieve.stops;
    for (size_t i = 0; i < sieve.count; i++) {
        double least = (start_own - for_start[i]) / weight - start_slack;
        double most = (stop_own - for_stop[i]) / weight + stop_slack;
        starts[i] = (int32_t)-floor_small(-smaller(larger(least, 0), past_digits));
        stops[i] = (int32_t)floor_small(smaller(larger(most, -1), past_digits - 1)) + 1;
    }
    size_t kept = 0;
    for (size_t i = 0; i < sieve.count; i++)
        keep_choices(&sieve, i, sieve.below[stops[i]] & ~sieve.below[starts[i]], &kept);
    return kept;
}

ALWAYS_INLINE bool bounds_allow(const Constraint *constraint, Interval bounds) {
    if (constraint->want == WANT_ZERO)
        return (bounds.low <= 0) & (bounds.high >= 0);
    if (constraint->want == WANT_AT_MOST_ZERO)
        return bounds.low <= 0;
    if (constraint->want == WANT_NONZERO)
        return bounds.low != 0 || bounds.high != 0;
    double degree = constraint->want == WANT_SQUARE ? 2 : 3;
    return !isnan(interval_apply(CALC_ROOT, bounds, (Interval){degree, degree}, true).low);
}

static size_t check_bounds(Sieve sieve, size_t level, const Check *check) {
    Slot bounds = run_on_intervals(&sieve, level, check);
    if (check->weight != 0)
        return compute_digits(sieve, check, bounds);
    const Constraint constraint = *check->constraint;
    size_t kept = 0;
    for (size_t i = 0; i < sieve.count; i++) {
        bool allowed = bounds_allow(&constraint, (Interval){bounds.low[i], bounds.high[i]});
        keep_choices(&sieve, i, 0 - (DigitSet)allowed, &kept);
    }
    return kept;
}

static size_t check_each(const Sieve *sieve, size_t level, CheckKind kind, const Check *check) {
    size_t kept = 0;
    for (size_t i = 0; i < sieve->count; i++) {
        bool allowed = sieve->check_exactly(sieve->context, kind, check, level, sieve->links[i]);
        keep_choices(sieve, i, 0 - (DigitSet)allowed, &kept);
    }
    return kept;
}

static void run_checks(Sieve *sieve, size_t level, size_t first) {
    const Block block = sieve->blocks[level];
    Sieve own = *sieve;
    for (size_t i = 0; i < own.count; i++) {
        own.places[i] = (uint32_t)(first + i);
        own.choices[i] = block_get(&block, first + i).choices;
    }
    for (CheckKind kind = 0; kind < CHECK_KINDS; kind++)
        for (const Check *check = own.schedule->levels[level].checks[kind]; check && own.count;
             check = check->next)
            own.count = kind == CHECK_RESIDUE  ? check_residue(own, level, check)
                        : kind == CHECK_BOUNDS ? check_bounds(own, level, check)
                                               : check_each(&own, level, kind, check);
    for (size_t i = 0; i < own.count; i++) {
        Node node = block_get(&block, own.places[i]);
        node.choices = own.choices[i];
        block_put(&block, first + i, node);
    }
    sieve->count = own.count;
}

static void sift(Sieve *sieve, size_t level, size_t first) {
    Block *block = &sieve->blocks[level];
    const SieveLevel *plan = &sieve->schedule->levels[level];
    sieve->links = block->links + first;
    sieve->count = block->tail - first;
    if (plan->has_checks)
        run_checks(sieve, level, first);
    block->tail = first + sieve->count;
    for (const FormLevel *form = plan->forms; form < plan->forms + sieve->schedule->form_count;
         form++)
        if (form->column != NO_COLUMN)
            load_form(sieve, level, form, 0,
                      sieve->columns[level] + (size_t)form->column * sieve->column_size + first);
}

#endif
