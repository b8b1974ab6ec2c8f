#include "solve/lowering/constraint.h"

#include "base/logarithm.h"

static constexpr double HUGE_SIZE = 0x1p200;
static constexpr int HUGE_BITS = 200;

uint32_t residue_ceiling(unsigned base) {
    uint32_t ceiling = base;
    while (ceiling * base < 1U << 25)
        ceiling *= base;
    return ceiling;
}

/* Keeps the order of sizes, but grows slowly past HUGE_SIZE, so that estimates stay finite. */
static double tamed_size(Integer value) {
    double excess = (double)integer_bits(value) - HUGE_BITS;
    return excess > 0 ? HUGE_SIZE * (1 + excess * excess * excess * excess)
                      : absolute(integer_to_double(value));
}

static double typical_size(const Instruction *instruction) {
    double size = (absolute(instruction->range.low) + absolute(instruction->range.high)) / 2;
    return size > 0 ? smaller(size, HUGE_SIZE) : 1;
}

/* How the result depends on one instruction. */
typedef struct {
    double slope;
    bool opaque; /* its residue says nothing about the result's */
} Dependence;

typedef struct {
    Constraint *constraint;
    Dependence *dependences;
    uint32_t ceiling;
    Effect *effects; /* by unknown */
    uint32_t *uses;
} Analysis;

static void depend(Analysis *analysis, uint32_t operand, double slope, bool opaque) {
    Dependence *dependence = &analysis->dependences[operand];
    dependence->slope = smaller(dependence->slope + slope, HUGE_SIZE);
    dependence->opaque |= opaque;
}

static void pass_down(Analysis *analysis, size_t index) {
    constexpr int EXPONENT_SLOPE = 4;
    const Instruction *all = analysis->constraint->program.instructions, *at = &all[index];
    Dependence own = analysis->dependences[index];
    double change = own.slope * typical_size(at);
    double left = change / typical_size(&all[at->left]);
    double right = change / typical_size(&all[at->right]);
    const Instruction *second = &all[at->right];
    if (operators[at->op].kind == EXPR_SUM) {
        left = right = own.slope;
    } else if (at->op == OP_MODULO) {
        analysis->constraint->fixed_width += 2 * change;
        left = right = 0;
        if (passes_residues(at->op, second, 0) && !own.opaque)
            analysis->ceiling = (uint32_t)gcd_of(
                analysis->ceiling, integer_residue(second->form.constant, analysis->ceiling));
    } else if (has_trait(at->op, IS_ERRATIC)) {
        analysis->constraint->fixed_width += 2 * change;
    } else if (has_trait(at->op, IS_STEEP)) {
        double *last_written = at->op == OP_POWER ? &right : &left;
        *last_written = change * EXPONENT_SLOPE;
    }
    depend(analysis, at->left, left, own.opaque || !passes_residues(at->op, second, 0));
    depend(analysis, at->right, right, own.opaque || !passes_residues(at->op, second, 1));
}

/* Sizes are capped at HUGE_SIZE, so outside a polynomial a form past it counts as scaled down to
 * it. Returns the bits that it loses. */
static size_t excess_bits(const Analysis *analysis, const Form *form) {
    size_t bits = HUGE_BITS;
    for (size_t i = 0; !analysis->constraint->program.polynomial && i < form->term_count; i++)
        bits =
            integer_bits(form->terms[i].weight) > bits ? integer_bits(form->terms[i].weight) : bits;
    return bits - HUGE_BITS;
}

static double size_less_bits(Integer weight, size_t excess) {
    size_t bits = integer_bits(weight);
    return !excess ? tamed_size(weight) : bits > excess ? two_to((int)(bits - excess)) : 1;
}

static void add_form(Analysis *analysis, const Form *form, Dependence dependence,
                     const DigitSet *domains) {
    size_t excess = excess_bits(analysis, form);
    for (size_t i = 0; i < form->term_count; i++) {
        const Term *term = &form->terms[i];
        Effect *effect = &analysis->effects[term->unknown];
        DigitSet domain = domains[term->unknown];
        effect->influence += dependence.slope * size_less_bits(term->weight, excess) *
                             (highest_bit(domain) - lowest_bit(domain));
        uint32_t stride = effect->stride ? effect->stride : analysis->ceiling;
        effect->stride =
            dependence.opaque ? 1 : (uint32_t)gcd_of(stride, integer_residue(term->weight, stride));
        analysis->uses[term->unknown]++;
    }
}

static double estimated_share(const Constraint *constraint) {
    Interval range = program_result(&constraint->program)->range;
    double width = constraint->fixed_width + 1;
    for (size_t i = 0; i < constraint->effect_count; i++)
        width += constraint->effects[i].influence;
    if (is_digit_test(constraint))
        return constraint->condition->op == OP_DISTINCT ? 0.02 : 0.001;
    if (constraint->condition && !is_comparison(constraint->condition) &&
        constraint->test == OP_AT_MOST)
        return 0.3;
    if (constraint->test == OP_EQUAL)
        return 1 / width;
    if (constraint->test == OP_AT_MOST) {
        width = smaller(range.high, HUGE_SIZE) - larger(range.low, -HUGE_SIZE);
        return smaller(smaller(absolute(range.low) + 1, HUGE_SIZE) / larger(width, 1), 1);
    }
    if (!power_wanted(constraint))
        return constraint->test == OP_PRIME ? 0.1 : 1;
    range =
        bounds_root((Bounds){.range = {width, width}}, bounds_of_point(power_wanted(constraint)))
            .range;
    return smaller(range.high / width, 1);
}

bool constraint_analyse(Constraint *constraint, const Form *linear, Arena *arena, Arena *scratch,
                        const DigitSet *domains, size_t unknown_count, unsigned base) {
    const Program *program = &constraint->program;
    Analysis analysis;
    analysis.constraint = constraint;
    analysis.dependences = ARENA_ZEROED(scratch, Dependence, program->size);
    analysis.effects = ARENA_ZEROED(scratch, Effect, unknown_count);
    analysis.uses = ARENA_ZEROED(scratch, uint32_t, unknown_count);
    bool *mentioned = ARENA_ZEROED(scratch, bool, unknown_count);
    if (arena->failed || scratch->failed)
        return false;
    analysis.ceiling =
        program_result(program)->exact || is_digit_test(constraint) ? residue_ceiling(base) : 1;
    analysis.dependences[program->size - 1].slope = 1;
    for (size_t i = program->size; i--;)
        if (program->instructions[i].op)
            pass_down(&analysis, i);
    for (size_t i = 0; i < program->size; i++)
        add_form(&analysis, &program->instructions[i].form, analysis.dependences[i], domains);
    for (size_t i = 0; linear && i < linear->term_count; i++) {
        const Term *term = &linear->terms[i];
        if (analysis.uses[term->unknown] == 1 && tamed_size(term->weight) < HUGE_SIZE)
            analysis.effects[term->unknown].weight = integer_to_double(term->weight);
    }

    /* An unknown that cancelled out may still make the condition undefined. */
    if (constraint->needs_confirming)
        mark_unknowns(constraint->condition, mentioned);
    size_t count = 0;
    for (size_t i = 0; i < unknown_count; i++) {
        Effect effect = analysis.effects[i];
        effect.unknown = i;
        effect.stride = effect.stride ? effect.stride : analysis.ceiling;
        if (analysis.uses[i] || mentioned[i])
            analysis.effects[count++] = effect;
    }
    constraint->effects = arena_copy(arena, analysis.effects, count * sizeof(Effect));
    if (!constraint->effects)
        return false;
    constraint->effect_count = count;
    constraint->share = estimated_share(constraint);
    return true;
}
