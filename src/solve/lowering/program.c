#include "solve/lowering/program.h"

const Instruction *emitted(const ProgramBuilder *builder, uint32_t index) {
    static const Instruction zero = {.op = OP_NONE};
    return index < builder->size ? &builder->instructions[index] : &zero;
}

static uint32_t append(ProgramBuilder *builder, const Instruction *instruction) {
    if (builder->size == builder->capacity) {
        size_t capacity = builder->capacity ? 2 * builder->capacity : 8;
        Instruction *grown = ARENA_NEW(builder->arena, Instruction, capacity);
        if (!grown)
            return 0;
        if (builder->size)
            memcpy(grown, builder->instructions, builder->size * sizeof *grown);
        builder->instructions = grown;
        builder->capacity = capacity;
    }
    builder->instructions[builder->size] = *instruction;
    return (uint32_t)builder->size++;
}

Interval term_range(const Term *term, DigitSet domain) {
    Interval digits = {lowest_bit(domain), highest_bit(domain)};
    return bounds_multiply(whole_bounds(interval_of(term->weight)), whole_bounds(digits)).range;
}

uint32_t emit_form(ProgramBuilder *builder, Form form) {
    enum { EFFORT_OF_A_TERM = 128 };
    if (!arena_spend(builder->arena, EFFORT_OF_A_TERM * (form.term_count + 1)))
        return 0;
    Interval range = interval_of(form.constant);
    double bound = interval_size(range);
    for (size_t i = 0; i < form.term_count; i++) {
        const Term *term = &form.terms[i];
        Interval part = term_range(term, builder->domains[term->unknown]);
        range = bounds_add(whole_bounds(range), whole_bounds(part)).range;
        bound += larger(interval_size(part), absolute(integer_to_double(term->weight)));
    }
    return append(builder, &(Instruction){.whole = true,
                                          .exact = bound < EXACT_LIMIT,
                                          .range = range,
                                          .bound = bound,
                                          .form = form});
}

uint32_t emit_constant(ProgramBuilder *builder, Integer constant) {
    return emit_form(builder, (Form){.constant = constant});
}

/* A check of residues runs the program with 0 for the open unknowns. */
static Bounds bounds_with_zeros(const Instruction *operand, bool has_zeros) {
    double size = larger(operand->bound, 1);
    return bounds_in(operand, has_zeros ? (Interval){-size, size} : operand->range);
}

uint32_t emit(ProgramBuilder *builder, Operator op, uint32_t left, uint32_t right) {
    /* After a failure the operands are wrong, and one of them may be a base to divide by. */
    if (builder->arena->failed)
        return 0;
    const Instruction *a = emitted(builder, left), *b = emitted(builder, right);
    Bounds value = apply_to_bounds(bounds_in(a, a->range), op, bounds_in(b, b->range));
    Bounds widest = apply_to_bounds(bounds_with_zeros(a, passes_residues(op, b, 0)), op,
                                    bounds_with_zeros(b, passes_residues(op, b, 1)));
    Instruction result = {
        .op = op, .left = left, .right = right, .whole = value.whole, .range = value.range};
    result.bound = interval_size(widest.range);
    result.exact = value.whole && a->exact && b->exact && result.bound < EXACT_LIMIT &&
                   has_trait(op, IS_EXACT);
    builder->partial |= value.partial;
    return append(builder, &result);
}

/* A slot is free again after the last instruction that reads it. */
static size_t assign_slots(Instruction *instructions, size_t size, uint32_t *last_use,
                           uint32_t *spare) {
    for (uint32_t i = 0; i < size; i++)
        if (instructions[i].op)
            last_use[instructions[i].left] = last_use[instructions[i].right] = i;
    uint32_t slot_count = 0, spare_count = 0;
    for (uint32_t i = 0; i < size; i++) {
        Instruction *at = &instructions[i];
        at->slot = spare_count ? spare[--spare_count] : slot_count++;
        if (!at->op)
            continue;
        if (last_use[at->left] == i)
            spare[spare_count++] = instructions[at->left].slot;
        if (last_use[at->right] == i && at->right != at->left)
            spare[spare_count++] = instructions[at->right].slot;
    }
    return slot_count;
}

Program program_finish(ProgramBuilder *builder, uint32_t result) {
    Program program = {builder->instructions, 0, 0, true, false};
    uint32_t *moved_to = ARENA_ZEROED(builder->arena, uint32_t, 2 * ((size_t)result + 1));
    if (!moved_to || !builder->instructions || builder->arena->failed)
        return program;
    uint32_t *needed = moved_to + result + 1;
    Instruction *all = builder->instructions;
    needed[result] = true;
    for (uint32_t i = result + 1; i--;)
        if (needed[i] && all[i].op)
            needed[all[i].left] = needed[all[i].right] = true;
    for (uint32_t i = 0; i <= result; i++) {
        if (!needed[i])
            continue;
        Instruction *kept = &all[program.size];
        moved_to[i] = (uint32_t)program.size++;
        *kept = all[i];
        kept->left = moved_to[kept->left];
        kept->right = moved_to[kept->right];
        program.has_long_word |= kept->form.term_count && !kept->exact;
        program.polynomial &= !kept->op || is_polynomial(kept->op);
    }
    /* Both arrays are done with, and serve as its scratch. */
    program.slot_count = assign_slots(all, program.size, moved_to, needed);
    return program;
}

Program program_modulo(const Program *program, Arena *arena, const DigitSet *domains,
                       uint32_t modulus) {
    ProgramBuilder builder = {.arena = arena, .domains = domains};
    uint32_t *reduced = ARENA_NEW(arena, uint32_t, program->size);
    uint32_t divisor = emit_constant(&builder, integer_of(modulus)), result = divisor;
    for (size_t i = 0; reduced && i < program->size && !arena->failed; i++) {
        const Instruction *at = &program->instructions[i];
        result = !at->op ? emit_form(&builder, form_modulo(arena, &at->form, modulus))
                         : emit(&builder, at->op, reduced[at->left], reduced[at->right]);
        result = reduced[i] = emit(&builder, OP_MODULO, result, divisor);
    }
    return program_finish(&builder, result);
}
