/* A straight-line program over letter/weight forms: how the search sees a condition that is not
 * one sum. Instructions refer to earlier ones by index. */
#ifndef CRYPTA_SOLVE_LOWERING_PROGRAM_H
#define CRYPTA_SOLVE_LOWERING_PROGRAM_H

#include "model/form.h"

typedef struct {
    Operator op; /* OP_NONE for a form */
    uint32_t left, right;
    uint32_t slot;  /* the scratch slot for its result */
    bool whole;     /* its value is a whole number */
    bool exact;     /* doubles hold it exactly, even with 0 for the unknowns not yet set */
    Interval range; /* over all fillings */
    double bound;   /* on its size, even with 0 for some unknowns */
    Form form;
} Instruction;

/* The last instruction is the result, and every instruction counts toward it. */
typedef struct {
    Instruction *instructions;
    size_t size;
    size_t slot_count;
    bool polynomial;    /* it only adds, subtracts and multiplies */
    bool has_long_word; /* some form with unknowns is too large for doubles to hold exactly */
} Program;

typedef struct {
    Arena *arena;
    const DigitSet *domains;
    Instruction *instructions;
    size_t size, capacity;
    bool partial; /* some filling may leave a value undefined */
} ProgramBuilder;

/* These return the new instruction's index. When memory runs out, nothing is added and
 * `arena->failed` is set. */
uint32_t emit_form(ProgramBuilder *builder, Form form);
uint32_t emit_constant(ProgramBuilder *builder, Integer constant);
uint32_t emit(ProgramBuilder *builder, Operator op, uint32_t left, uint32_t right);

/* An instruction that has been emitted; a harmless one after a failure. */
const Instruction *emitted(const ProgramBuilder *builder, uint32_t index);

/* Keeps what `result` needs, and gives out the scratch slots. */
Program program_finish(ProgramBuilder *builder, uint32_t result);

/* An exact program for the value of a polynomial one, modulo `modulus`, which is under 2^25. */
Program program_modulo(const Program *program, Arena *arena, const DigitSet *domains,
                       uint32_t modulus);

/* The least and the most that a term can add. */
Interval term_range(const Term *term, DigitSet domain);

static inline const Instruction *program_result(const Program *program) {
    return &program->instructions[program->size - 1];
}

static inline Bounds bounds_in(const Instruction *instruction, Interval range) {
    return (Bounds){range, instruction->whole, false};
}

static inline bool is_constant(const Instruction *instruction) {
    return !instruction->op && !instruction->form.term_count;
}

/* Whether the result's residue follows from that of operand 0 or 1, where `right` is operand 1. */
static inline bool passes_residues(Operator op, const Instruction *right, bool operand) {
    bool is_fixed_modulus = op == OP_MODULO && is_constant(right) && right->form.constant.value;
    return has_trait(op, KEEPS_RESIDUES) ||
           (!operand && (op == OP_POWER || op == OP_PERHAPS || is_fixed_modulus));
}

#endif
