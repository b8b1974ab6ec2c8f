#include "solve/lowering/exact_bounds.h"

/* An end that is not exact or vast sets no bound. */
typedef struct {
    Value low, high;
} Ends;

enum { EFFORT_OF_A_TERM = 64 };

static const Ends unbounded = {{.kind = VALUE_UNKNOWN}, {.kind = VALUE_UNKNOWN}};

static bool is_at_least(Value value, int64_t least) {
    return value.kind == VALUE_VAST
               ? value.top.value > 0
               : value_is_integer(value) && integer_compare(value.top, integer_of(least)) >= 0;
}

static Ends form_bounds(Arena *arena, const Form *form, const uint8_t *least, const uint8_t *most) {
    Integer low = form->constant, high = form->constant;
    for (size_t i = 0; i < form->term_count; i++) {
        const Term *term = &form->terms[i];
        bool rising = term->weight.value > 0;
        Integer for_low = integer_of((rising ? least : most)[term->unknown]);
        Integer for_high = integer_of((rising ? most : least)[term->unknown]);
        low = integer_add(arena, low, integer_multiply(arena, term->weight, for_low));
        high = integer_add(arena, high, integer_multiply(arena, term->weight, for_high));
    }
    return (Ends){value_of(low), value_of(high)};
}

static Ends product_bounds(Arena *arena, Ends a, Ends b) {
    Ends result = {value_multiply(arena, a.low, b.low), value_multiply(arena, a.high, b.high)};
    if (is_at_least(a.low, 0) && is_at_least(b.low, 0))
        return result;
    Value corners[] = {result.low, result.high, value_multiply(arena, a.low, b.high),
                       value_multiply(arena, a.high, b.low)};
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        if (corners[i].kind != VALUE_EXACT)
            return unbounded;
        if (value_compare(arena, corners[i], result.low) < 0)
            result.low = corners[i];
        if (value_compare(arena, corners[i], result.high) > 0)
            result.high = corners[i];
    }
    return result;
}

/* The highest of -1, 0 and 1 that the value is known to reach, for `rises_with_operands`. */
static double least_of(Ends a) {
    return is_at_least(a.low, 1) ? 1 : is_at_least(a.low, 0) ? 0 : -1;
}

static Ends calculate(Arena *arena, Operator op, Ends a, Ends b) {
    if (op == OP_MULTIPLY)
        return product_bounds(arena, a, b);
    if (op == OP_SUBTRACT)
        b = (Ends){b.high, b.low};
    if (operators[op].kind != EXPR_SUM && !rises_with_operands(op, least_of(a), least_of(b)))
        return unbounded;
    return (Ends){apply_operator(arena, a.low, op, b.low),
                  apply_operator(arena, a.high, op, b.high)};
}

bool exact_bounds_allow(const Constraint *constraint, const uint8_t *least, const uint8_t *most,
                        Arena *arena) {
    const Program *program = &constraint->program;
    const Instruction *all = program->instructions;
    ArenaMark start = arena_mark(arena);
    Ends *slots = ARENA_ZEROED(arena, Ends, program->slot_count), result = unbounded;
    ArenaMark mark = arena_mark(arena);
    for (const Instruction *at = all;
         slots && at < all + program->size &&
         arena_spend(arena, EFFORT_OF_A_TERM * (at->form.term_count + 1));
         at++) {
        values_keep(arena, mark, (Value *)slots, 2 * program->slot_count);
        result = slots[at->slot] = !at->op ? form_bounds(arena, &at->form, least, most)
                                           : calculate(arena, at->op, slots[all[at->left].slot],
                                                       slots[all[at->right].slot]);
    }
    bool refuted = is_at_least(result.low, 1) ||
                   (constraint->test == OP_EQUAL && is_at_least(value_negate(result.high), 1));
    arena_release(arena, start);
    return !refuted;
}
