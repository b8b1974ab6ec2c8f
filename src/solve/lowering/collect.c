#include "solve/lowering/collect.h"

#include "solve/lowering/lower.h"

enum { POWER_BITS = 4, MOST_UNKNOWNS = 64 / POWER_BITS, HIGHEST_DEGREE = (1 << POWER_BITS) - 1 };
enum { MOST_MONOMIALS = 4096, SHORTEST_PROGRAM = 64 };

typedef struct {
    uint64_t powers; /* a field for each of the constraint's effects */
    Integer weight;  /* never 0 */
} Monomial;

typedef struct {
    Monomial *terms; /* ascending by `powers` */
    size_t count;
    unsigned degree;
} Polynomial;

typedef struct {
    const Constraint *constraint;
    Arena scratch; /* it is also failed to give up */
    ProgramBuilder builder;
} Collector;

/* a + b * factor */
static Polynomial add_multiple(Arena *arena, Polynomial a, Polynomial b, Monomial factor) {
    Polynomial sum = {ARENA_NEW(arena, Monomial, a.count + b.count), 0,
                      a.degree > b.degree ? a.degree : b.degree};
    if (!arena_spend(arena, 8 * (a.count + b.count)))
        return sum;
    for (size_t i = 0, j = 0; i < a.count || j < b.count;) {
        uint64_t powers = j < b.count ? b.terms[j].powers + factor.powers : UINT64_MAX;
        Monomial next = {powers, integer_of(0)};
        if (i < a.count && a.terms[i].powers <= powers)
            next = a.terms[i++];
        if (next.powers == powers)
            next.weight = integer_add(arena, next.weight,
                                      integer_multiply(arena, b.terms[j++].weight, factor.weight));
        sum.terms[sum.count] = next;
        sum.count += next.weight.value != 0;
    }
    return sum;
}

static Polynomial calculate(Arena *arena, Polynomial a, Operator op, Polynomial b) {
    if (op != OP_MULTIPLY)
        return add_multiple(arena, a, b, (Monomial){0, integer_of(op == OP_ADD ? 1 : -1)});
    Polynomial product = {.degree = a.degree + b.degree};
    if (product.degree > HIGHEST_DEGREE || a.count * b.count > MOST_MONOMIALS) {
        arena->failed = true;
        return product;
    }
    const Polynomial *shorter = a.count < b.count ? &a : &b, *longer = a.count < b.count ? &b : &a;
    for (size_t i = 0; i < shorter->count; i++)
        product = add_multiple(arena, product, *longer, shorter->terms[i]);
    return product;
}

static Polynomial polynomial_of(Collector *collector, const Form *form) {
    Polynomial result = {ARENA_NEW(&collector->scratch, Monomial, form->term_count + 1), 0,
                         form->term_count > 0};
    if (result.terms && form->constant.value)
        result.terms[result.count++] = (Monomial){0, form->constant};
    for (size_t i = 0, field = 0; result.terms && i < form->term_count; i++) {
        while (collector->constraint->effects[field].unknown != form->terms[i].unknown)
            field++;
        result.terms[result.count++] =
            (Monomial){(uint64_t)1 << POWER_BITS * field, form->terms[i].weight};
    }
    return result;
}

static void move_polynomials(Arena *to, void *items, size_t count) {
    for (Polynomial *each = items; count--; each++) {
        each->terms = arena_copy(to, each->terms, each->count * sizeof *each->terms);
        each->count = each->terms ? each->count : 0;
        for (size_t i = 0; i < each->count; i++)
            each->terms[i].weight = integer_copy(to, each->terms[i].weight);
    }
}

static Polynomial expand(Collector *collector) {
    const Program *program = &collector->constraint->program;
    const Instruction *all = program->instructions;
    Arena *arena = &collector->scratch;
    Polynomial *slots = ARENA_ZEROED(arena, Polynomial, program->slot_count), result = {};
    ArenaMark mark = arena_mark(arena);
    for (const Instruction *at = all; !arena->failed && at < all + program->size; at++) {
        keep_only(arena, mark, move_polynomials, slots, program->slot_count);
        result = slots[at->slot] =
            at->op ? calculate(arena, slots[all[at->left].slot], at->op, slots[all[at->right].slot])
                   : polynomial_of(collector, &at->form);
        arena->failed |= result.count > MOST_MONOMIALS;
    }
    return result;
}

/* Horner's rule: the terms that are not linear are grouped by their last unknown, which is taken
 * out. It uses the terms up, and sets `linear` to the form that is added last. */
static uint32_t emit_terms(Collector *collector, Monomial *terms, const Monomial *end,
                           Form *linear) {
    ProgramBuilder *builder = &collector->builder;
    Term *own = ARENA_NEW(builder->arena, Term, 2 * (size_t)MOST_UNKNOWNS);
    *linear = (Form){.terms = own};
    if (!own)
        return 0;
    if (terms < end && !terms->powers)
        linear->constant = integer_copy(builder->arena, terms++->weight);
    uint32_t sum = NO_INSTRUCTION;
    for (size_t field = 0; terms < end; field++) {
        uint64_t unit = (uint64_t)1 << POWER_BITS * field;
        size_t unknown = collector->constraint->effects[field].unknown;
        if (terms->powers == unit)
            own[linear->term_count++] =
                (Term){integer_copy(builder->arena, terms++->weight), unknown};
        Monomial *first = terms;
        for (; terms < end && terms->powers / unit <= HIGHEST_DEGREE; terms++)
            terms->powers -= unit;
        if (first == terms)
            continue;
        uint32_t rest = emit_terms(collector, first, terms, &(Form){});
        own[MOST_UNKNOWNS + field] = (Term){integer_of(1), unknown};
        Form digit = {.terms = &own[MOST_UNKNOWNS + field], .term_count = 1};
        uint32_t product = emit(builder, OP_MULTIPLY, rest, emit_form(builder, digit));
        sum = sum == NO_INSTRUCTION ? product : emit(builder, OP_ADD, sum, product);
    }
    uint32_t last = emit_form(builder, *linear);
    return sum == NO_INSTRUCTION ? last : emit(builder, OP_ADD, sum, last);
}

static const Constraint *rebuild(Collector *collector, Polynomial polynomial,
                                 const System *system) {
    const Constraint *old = collector->constraint;
    Arena *arena = collector->builder.arena;
    Constraint *collected = ARENA_NEW(arena, Constraint, 1);
    Form linear;
    uint32_t result =
        emit_terms(collector, polynomial.terms, polynomial.terms + polynomial.count, &linear);
    Program program = program_finish(&collector->builder, result);
    if (arena->failed || 2 * program.size > old->program.size)
        return old;
    *collected =
        (Constraint){.test = old->test,
                     .program = program,
                     .condition = old->condition,
                     .needs_confirming = old->needs_confirming || !program_result(&program)->exact};
    bool analysed = constraint_analyse(collected, &linear, arena, &collector->scratch,
                                       system->domains, system->unknown_count, system->base);
    return analysed && collected->effect_count == old->effect_count ? collected : old;
}

const Constraint *collect_terms(const Constraint *constraint, const System *system, Arena *arena) {
    if (constraint->program.size < SHORTEST_PROGRAM || !constraint->program.polynomial ||
        !constraint->condition || constraint->effect_count > MOST_UNKNOWNS)
        return constraint;
    Collector collector = {
        constraint, {.deadline = arena->deadline}, {.arena = arena, .domains = system->domains}};
    Polynomial polynomial = expand(&collector);
    if (!collector.scratch.failed)
        constraint = rebuild(&collector, polynomial, system);
    arena_free(&collector.scratch);
    return constraint;
}
