#include "solve/exact_bounds.h"

#include "base/value.h"

typedef struct {
    Integer low, high;
} Bounds;

static Bounds form_bounds(Arena *arena, const Form *form, const uint8_t *least,
                          const uint8_t *most) {
    Bounds sum = {form->constant, form->constant};
    for (size_t i = 0; i < form->term_count; i++) {
        const Term *term = &form->terms[i];
        bool rising = term->weight.value > 0;
        Integer for_low = integer_of((rising ? least : most)[term->unknown]);
        Integer for_high = integer_of((rising ? most : least)[term->unknown]);
        sum.low = integer_add(arena, sum.low, integer_multiply(arena, term->weight, for_low));
        sum.high = integer_add(arena, sum.high, integer_multiply(arena, term->weight, for_high));
    }
    return sum;
}

static Bounds product_bounds(Arena *arena, Bounds a, Bounds b) {
    Bounds result = {integer_multiply(arena, a.low, b.low),
                     integer_multiply(arena, a.high, b.high)};
    if (a.low.value >= 0 && b.low.value >= 0)
        return result;
    Integer corners[] = {result.low, result.high, integer_multiply(arena, a.low, b.high),
                         integer_multiply(arena, a.high, b.low)};
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        if (integer_compare(corners[i], result.low) < 0)
            result.low = corners[i];
        if (integer_compare(corners[i], result.high) > 0)
            result.high = corners[i];
    }
    return result;
}

static Bounds calculate(Arena *arena, Calculation calculation, Bounds a, Bounds b) {
    if (calculation == CALC_MULTIPLY)
        return product_bounds(arena, a, b);
    if (calculation == CALC_SUBTRACT)
        b = (Bounds){integer_negate(b.high), integer_negate(b.low)};
    return (Bounds){integer_add(arena, a.low, b.low), integer_add(arena, a.high, b.high)};
}

bool exact_bounds_allow(const Constraint *constraint, const uint8_t *least, const uint8_t *most,
                        Arena *arena) {
    const Program *program = &constraint->program;
    const Instruction *all = program->instructions;
    ArenaMark start = arena_mark(arena);
    Bounds *slots = ARENA_ZEROED(arena, Bounds, program->slot_count), result = {0};
    ArenaMark mark = arena_mark(arena);
    bool too_large = false;
    for (const Instruction *at = all; slots && at < all + program->size && !too_large; at++) {
        integers_keep(arena, mark, (Integer *)slots, 2 * program->slot_count);
        result = slots[at->slot] =
            at->calculation == CALC_FORM
                ? form_bounds(arena, &at->form, least, most)
                : calculate(arena, at->calculation, slots[all[at->left].slot],
                            slots[all[at->right].slot]);
        too_large =
            integer_bits(result.low) + integer_bits(result.high) > 2 * (size_t)MAX_VALUE_BITS;
    }
    arena_release(arena, start);
    return too_large || (result.low.value <= 0 &&
                         (constraint->want == WANT_AT_MOST_ZERO || result.high.value >= 0));
}
