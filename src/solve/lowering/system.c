#include "solve/lowering/system.h"

#include "model/evaluate.h"
#include "solve/lowering/lower.h"

typedef struct {
    System *system;
    Arena *arena, *scratch;
    Constraint **end;
    Form lead;
    const Expr *lead_condition;
} Builder;

static bool fits_lead(const Form *form, unsigned digit_bound) {
    uint64_t total = 0;
    for (size_t i = 0; i < form->term_count && total < LEAD_LIMIT; i++)
        total +=
            form->terms[i].weight.limbs ? LEAD_LIMIT : magnitude_of(form->terms[i].weight.value);
    return total < LEAD_LIMIT / digit_bound && !form->constant.limbs &&
           magnitude_of(form->constant.value) < LEAD_LIMIT;
}

/* Settles a condition with at most one unknown, by trying its digits. Returns false if some
 * value is too large, since the other conditions may yet rule that digit out. */
static bool restrict_domain(Builder *builder, const Constraint *constraint) {
    const Expr *condition = constraint->condition;
    System *system = builder->system;
    uint8_t *digits = ARENA_NEW(builder->scratch, uint8_t, system->unknown_count);
    if (!digits)
        return true;
    fill_with_least(system, digits);
    if (!constraint->effect_count) {
        Truth truth = condition_truth(&(Filling){builder->arena, system->base, digits}, condition);
        system->impossible |= truth == TRUTH_FALSE;
        system->is_too_large |= truth == TRUTH_TOO_LARGE;
        return true;
    }
    size_t unknown = constraint->effects[0].unknown;
    bool settled = filter_digits(builder->arena, system->base, digits, condition, unknown,
                                 &system->domains[unknown]);
    system->impossible |= !system->domains[unknown];
    return settled;
}

static bool analyse(Builder *builder, Constraint *constraint, const Form *linear) {
    const System *system = builder->system;
    arena_spend(builder->arena, 32 * (system->unknown_count + constraint->program.size));
    return constraint_analyse(constraint, linear, builder->arena, builder->scratch, system->domains,
                              system->unknown_count, system->base);
}

static void keep(Builder *builder, const Constraint *constraint) {
    *builder->end = arena_copy(builder->arena, constraint, sizeof *constraint);
    if (*builder->end)
        builder->end = &(*builder->end)->next;
}

/* Doubles lose the low columns of a large polynomial, so its residue is a constraint too. */
static void keep_residue(Builder *builder, const Program *program) {
    const System *system = builder->system;
    Constraint residue = {.test = OP_EQUAL};
    residue.program =
        program_modulo(program, builder->arena, system->domains, residue_ceiling(system->base));
    if (!analyse(builder, &residue, nullptr))
        return;
    if (residue.effect_count)
        keep(builder, &residue);
    else
        builder->system->impossible |= !interval_has_zero(program_result(&residue.program)->range);
}

static void add_constraint(Builder *builder, Lowering *lowering, Piece piece,
                           const Expr *condition) {
    Constraint constraint = {
        .test = lowering->test, .condition = condition, .reads_digits = lowering->reads_digits};
    constraint.program = program_finish(&lowering->builder, emit_piece(lowering, piece));
    if (builder->arena->failed)
        return;
    const Instruction *result = program_result(&constraint.program);
    Interval truth = truth_within(&constraint, result->range);
    builder->system->impossible |= truth.high == 0;
    /* For a value that is not whole, the test may be weaker than the condition. */
    if (builder->system->impossible ||
        (truth.low == 1 && result->whole && !lowering->builder.partial))
        return;
    constraint.needs_confirming =
        !result->exact || lowering->builder.partial || is_predicate(constraint.test);
    if (!analyse(builder, &constraint, &piece.form) ||
        (constraint.effect_count <= 1 && restrict_domain(builder, &constraint)))
        return;
    keep(builder, &constraint);
    if (constraint.test == OP_EQUAL && constraint.program.polynomial && !result->exact)
        keep_residue(builder, &constraint.program);
}

/* The linear equation with the most unknowns leads, and the one that it displaces is sieved. */
static void add_condition(Builder *builder, const Expr *condition) {
    const System *system = builder->system;
    Lowering lowering = {.builder = {.arena = builder->arena, .domains = system->domains},
                         .scratch = builder->scratch,
                         .base = system->base,
                         .unknown_count = system->unknown_count};
    Piece piece = lower_condition(&lowering, condition);
    if (lowering.test == OP_EQUAL && piece.instruction == NO_INSTRUCTION &&
        !lowering.builder.partial && piece.form.term_count > 1 &&
        piece.form.term_count > builder->lead.term_count &&
        fits_lead(&piece.form, system->digit_bound)) {
        Form displaced = builder->lead;
        const Expr *its_condition = builder->lead_condition;
        builder->lead = piece.form;
        builder->lead_condition = condition;
        if (!its_condition)
            return;
        piece.form = displaced;
        condition = its_condition;
    }
    add_constraint(builder, &lowering, piece, condition);
}

void system_lower(System *system, Arena *arena, Arena *scratch) {
    Builder builder = {
        .system = system, .arena = arena, .scratch = scratch, .end = &system->constraints};
    for (const Expr *condition = next_condition(system, nullptr);
         condition && !system->impossible && !arena->failed;
         condition = next_condition(system, condition)) {
        arena_reset(scratch);
        add_condition(&builder, condition);
        arena->failed |= scratch->failed;
    }
    system->constant += builder.lead.constant.value;
    for (size_t i = 0; i < builder.lead.term_count; i++)
        system->weights[builder.lead.terms[i].unknown] = builder.lead.terms[i].weight.value;
}

bool system_of_puzzle(System *system, const Puzzle *puzzle, const Expr *extra, Arena *arena) {
    if (!system_start(system, &puzzle->rules, puzzle->unknown_count, arena))
        return false;
    system->conditions = puzzle->conditions;
    system->extra = extra;
    system->has_phrases = puzzle->has_phrases;
    system->kept_apart = keeps_blanks_apart(puzzle) ? puzzle->unknowns : nullptr;
    system->digit_bound = puzzle->digit_bound;
    system->digits = puzzle->letter_digits | (puzzle->place_count ? digits_below(system->base) : 0);
    system->impossible =
        puzzle->breaks_zero_rule ||
        (!puzzle->rules.repeats && count_letters(puzzle) > bit_count(puzzle->letter_digits));
    for (size_t i = 0; i < puzzle->unknown_count; i++)
        system_add_unknown(system, 0, allowed_digits(puzzle, i), is_distinct(puzzle, i));
    return true;
}
