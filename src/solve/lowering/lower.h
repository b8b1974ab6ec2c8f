/* From expressions to forms and programs. Whatever is linear folds into a form, and fractions
 * are brought over one denominator, so that an equation becomes a polynomial where it can. */
#ifndef CRYPTA_SOLVE_LOWERING_LOWER_H
#define CRYPTA_SOLVE_LOWERING_LOWER_H

#include "solve/lowering/program.h"

static constexpr uint32_t NO_INSTRUCTION = UINT32_MAX;

/* The value of an instruction, if there is one, plus a form. */
typedef struct {
    uint32_t instruction;
    Form form;
} Piece;

typedef struct {
    ProgramBuilder builder;
    Arena *scratch;
    unsigned base;
    size_t unknown_count;
    Operator test; /* as in a Constraint */
    bool reads_digits;
} Lowering;

/* Sets the test that the piece must pass. If the builder is left partial, or the piece is not
 * exact, that may pass more than the condition does. */
Piece lower_condition(Lowering *lowering, const Expr *condition);

uint32_t emit_piece(Lowering *lowering, Piece piece);

#endif
