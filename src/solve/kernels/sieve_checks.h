/* The sieve's logic, which each kernel includes after its lane operations. Each check finds the
 * digits that it leaves each node, and nodes that have none left are dropped. */
#ifndef CRYPTA_SOLVE_KERNELS_SIEVE_CHECKS_H
#define CRYPTA_SOLVE_KERNELS_SIEVE_CHECKS_H

#include "solve/kernels/sieve_programs.h"

/* A whole number from 0 to `most`, whatever `value` is. */
ALWAYS_INLINE int32_t clamped(double value, double most) {
    return (int32_t)smaller(larger(value, 0), most);
}

static void check_residue(const Sifting *sifting, const Check *check, Lane *restrict allowed) {
    Slot values = run_program(sifting, CHECK_RESIDUE, check);
    const double *restrict at_zero = values.low, *restrict at_one = values.high;
    int32_t *restrict entries = sifting->sieve->entries;
    size_t count = padded_count(sifting);
    double modulus = check->modulus, inverse = 1 / modulus, last = (double)(check->table_size - 1);
    if (check->unit == 0) {
        for (size_t i = 0; i < count; i++)
            entries[i] = clamped(residue_of(at_zero[i], modulus, inverse), last);
    } else {
        double period = modulus / check->unit, scale = 1 / check->unit;
        for (size_t i = 0; i < count; i++) {
            double slope = residue_of(at_one[i] - at_zero[i], modulus, inverse);
            entries[i] = clamped(
                (slope * period + residue_of(at_zero[i], modulus, inverse)) * scale + 0.5, last);
        }
    }
    const DigitSet *restrict table = check->table;
    for (size_t i = 0; i < count; i++)
        allowed[i] = (Lane)table[entries[i]];
}

/* Solves low + weight * d <= 0 <= high + weight * d, where the bounds leave out the own unknown. */
static void compute_digits(const Sifting *sifting, const Check *check, Slot bounds,
                           Lane *restrict allowed) {
    const double top = 8 * sizeof(Lane) - 1, margin = 0x1p-40;
    bool rising = check->weight > 0, equation = check->constraint->test == OP_EQUAL;
    bool exact = program_result(&check->constraint->program)->exact;
    const double *restrict for_least = rising ? bounds.high : bounds.low;
    const double *restrict for_most = rising ? bounds.low : bounds.high;
    double least_own = rising ? check->own.high : check->own.low;
    double most_own = rising ? check->own.low : check->own.high;
    /* An inequality bounds the digit on one side only. */
    double least_slack = equation || !rising ? (exact ? 0 : margin) : UNBOUNDED;
    double most_slack = equation || rising ? (exact ? 0 : margin) : UNBOUNDED;
    double weight = check->weight;
    for (size_t i = 0, count = padded_count(sifting); i < count; i++) {
        double least = (least_own - for_least[i]) / weight - least_slack;
        double most = (most_own - for_most[i]) / weight + most_slack;
        int32_t first = (int32_t)-floor_small(-smaller(larger(least, 0), top + 1));
        int32_t last = (int32_t)floor_small(smaller(larger(most, -1), top));
        Lane between = (Lane)-1 << (first & (int32_t)top) & ~((Lane)-2 << (last & (int32_t)top));
        allowed[i] = first <= last ? between : 0;
    }
}

static void check_bounds(const Sifting *sifting, const Check *check, Lane *restrict allowed) {
    Slot bounds = run_program(sifting, CHECK_BOUNDS, check);
    const double *restrict low = bounds.low, *restrict high = bounds.high;
    Operator test = check->constraint->test;
    size_t count = padded_count(sifting);
    double least_high = test == OP_EQUAL ? 0 : -UNBOUNDED;
    if (check->weight != 0)
        compute_digits(sifting, check, bounds, allowed);
    else if (test == OP_EQUAL || test == OP_AT_MOST)
        for (size_t i = 0; i < count; i++)
            allowed[i] = ((low[i] <= 0) & (high[i] >= least_high)) ? (Lane)-1 : 0;
    else
        for (size_t i = 0; i < count; i++)
            allowed[i] = truth_within(check->constraint, (Interval){low[i], high[i]}).high > 0
                             ? (Lane)-1
                             : 0;
}

static void run_check(const Sifting *sifting, CheckKind kind, const Check *check, Lane *allowed) {
    const Sieve *sieve = sifting->sieve;
    if (kind == CHECK_RESIDUE)
        check_residue(sifting, check, allowed);
    else if (kind == CHECK_BOUNDS)
        check_bounds(sifting, check, allowed);
    else
        for (size_t i = 0; i < sifting->count; i++)
            allowed[i] =
                sieve->check_exactly(sieve->context, kind, check, sifting->level, sifting->links[i])
                    ? (Lane)-1
                    : 0;
}

/* Narrows the choices of the nodes from `first` on, and closes the gaps. Returns the new tail. */
static size_t keep_allowed(Block block, size_t first, Lane *allowed) {
    size_t end = block.tail;
    memset(allowed + (end - first), 0, LANE_COUNT * sizeof *allowed);
    for (block.head = block.tail = first; block.head < end; block.head += LANE_COUNT) {
        Nodes nodes = load_nodes(&block, block.links);
        nodes.choices &= lanes_load(allowed + (block.head - first));
        block.tail += append_nodes(&block, block.links, nodes, lanes_nonzero(nodes.choices));
    }
    return block.tail;
}

static void note_yield(Rest *rest, const Block *block, size_t first, const Lane *allowed) {
    enum { FAIR_TRIAL = 64, LONGEST_REST = 31, POOR_YIELD = 32 };
    size_t count = block->tail - first, narrowed = 0;
    for (size_t i = 0; i < count; i++)
        narrowed += (block_get(block, first + i).choices & ~(DigitSet)allowed[i]) != 0;
    if (narrowed * POOR_YIELD > count)
        rest->length = 0;
    else if (count >= FAIR_TRIAL)
        rest->left = rest->length = (2 * rest->length + 1) & LONGEST_REST;
}

static void sift(Sieve *sieve, size_t level, size_t first) {
    Block *block = &sieve->blocks[level];
    const SieveLevel *plan = &sieve->schedule->levels[level];
    Sifting sifting = {sieve, level, block->tail - first, block->links + first};
    for (CheckKind kind = 0; kind < CHECK_KINDS; kind++)
        for (const Check *check = plan->checks[kind]; check && sifting.count; check = check->next) {
            Rest *rest = check->optional ? &sieve->rests[check->optional - 1] : nullptr;
            if (rest && rest->left) {
                rest->left--;
                continue;
            }
            run_check(&sifting, kind, check, sieve->allowed);
            if (rest)
                note_yield(rest, block, first, sieve->allowed);
            block->tail = keep_allowed(*block, first, sieve->allowed);
            sifting.count = block->tail - first;
        }
    for (size_t word = 0; word < sieve->schedule->word_count; word++)
        if (plan->words[word].column != NO_COLUMN)
            load_word(&sifting, word,
                      sieve->columns[level] +
                          (size_t)plan->words[word].column * sieve->column_size + first);
}

#endif
