/* The letter/weight form of a sum: constant + the sum of weight * digit over the unknowns. */
#ifndef CRYPTA_MODEL_FORM_H
#define CRYPTA_MODEL_FORM_H

#include "base/integer.h"
#include "model/puzzle.h"

typedef struct {
    Integer weight; /* never 0 */
    size_t unknown;
} Term;

typedef struct {
    Integer constant;
    const Term *terms; /* in order of unknown */
    size_t term_count;
} Form;

/* Adds up words in machine words. Columns are taken in bands so narrow that the most words a
 * puzzle may have cannot overflow one, and only the bands of long words meet big numbers. */
typedef struct {
    Arena *arena;
    Arena *scratch; /* holds the bands; sums must finish in the reverse order of their starts */
    ArenaMark start;
    unsigned base;
    size_t unknown_count;
    size_t band_width;
    int64_t *low_band; /* by unknown, then the written digits */
    int64_t *high_bands;
    size_t high_band_count;
    Integer *extras; /* what was added as whole forms, laid out like a band */
} FormSum;

void form_sum_start(FormSum *sum, Arena *arena, Arena *scratch, unsigned base,
                    size_t unknown_count);

/* `sign` is 1 or -1. */
void form_sum_add_word(FormSum *sum, const Expr *word, int sign);
void form_sum_add_form(FormSum *sum, const Form *form, int sign);
void form_sum_finish(const FormSum *sum, Form *form);

Form form_scale(Arena *arena, const Form *form, Integer factor);

/* The form with each weight, and the constant, reduced to its residue. */
Form form_modulo(Arena *arena, const Form *form, uint32_t modulus);

#endif
