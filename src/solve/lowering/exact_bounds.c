#include "solve/lowering/exact_bounds.h"

/* An end that is not exact or vast sets no bound. */
typedef struct {
    Value low, high;
} Ends;

enum { EFFORT_OF_A_TERM = 16 };

static const Ends unbounded = {{.kind = VALUE_UNKNOWN}, {.kind = VALUE_UNKNOWN}};

static bool is_at_least(Value value, int64_t least) {
    return value.kind == VALUE_VAST
               ? value.top.value > 0
               : value_is_integer(value) && integer_compare(value.top, integer_of(least)) >= 0;
}

/* Positive weights take their digits from `for_rising`, and negative ones from `for_falling`. */
static Value form_value(Arena *arena, const Form *form, const uint8_t *for_rising,
                        const uint8_t *for_falling) {
    const Term *end = form->term_count ? form->terms + form->term_count : form->terms;
    size_t bits = integer_bits(form->constant);
    for (const Term *term = form->terms; term < end; term++)
        bits = integer_bits(term->weight) > bits ? integer_bits(term->weight) : bits;
    arena_spend(arena, (form->term_count + 1) * (EFFORT_OF_A_TERM + bits / 32));
    /* The most terms there can be, times the largest digit, add 18 bits. */
    if (bits + 18 < SMALL_BITS) {
        int64_t total = form->constant.value;
        for (const Term *term = form->terms; term < end; term++)
            total += term->weight.value *
                     (term->weight.value > 0 ? for_rising : for_falling)[term->unknown];
        return value_of(integer_of(total));
    }
    IntegerSum sum;
    if (!integer_sum_start(&sum, arena, bits))
        return value_of(integer_of(0));
    integer_sum_add(&sum, form->constant, 1);
    for (const Term *term = form->terms; term < end; term++)
        integer_sum_add(&sum, term->weight,
                        (term->weight.value > 0 ? for_rising : for_falling)[term->unknown]);
    return value_of(integer_sum_finish(&sum, arena));
}

static Ends form_bounds(Arena *arena, const Form *form, const uint8_t *least, const uint8_t *most) {
    return (Ends){form_value(arena, form, least, most), form_value(arena, form, most, least)};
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
    for (const Instruction *at = all; slots && !arena->failed && at < all + program->size; at++) {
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

bool exact_value_allows(const Constraint *constraint, const uint8_t *digits, Arena *arena) {
    const Program *program = &constraint->program;
    const Instruction *all = program->instructions;
    ArenaMark start = arena_mark(arena);
    Value *slots = ARENA_ZEROED(arena, Value, program->slot_count), result = unbounded.low;
    ArenaMark mark = arena_mark(arena);
    for (const Instruction *at = all; slots && !arena->failed && at < all + program->size; at++) {
        values_keep(arena, mark, slots, program->slot_count);
        result = slots[at->slot] = !at->op ? form_value(arena, &at->form, digits, digits)
                                           : apply_operator(arena, slots[all[at->left].slot],
                                                            at->op, slots[all[at->right].slot]);
    }
    arena_release(arena, start);
    return result.kind != VALUE_EXACT || !result.top.value;
}
