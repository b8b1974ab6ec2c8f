#include "model/outline.h"

#include "base/modular.h"

/* Two residues can be multiplied. */
static constexpr int64_t LARGEST_MODULUS = (int64_t)1 << 31;

/* Wherever the value exists, it is the residue plus a multiple of the modulus. That is a power of
 * the base, or 0 if the value is that one number. */
typedef struct {
    Bounds bounds;
    int64_t residue, modulus;
} Outline;

static void set_bounds(Outline *outline, Bounds bounds) {
    outline->bounds = bounds;
    if (bounds.range.low == bounds.range.high && bounds.whole &&
        absolute(bounds.range.low) < EXACT_LIMIT) {
        outline->residue = (int64_t)bounds.range.low;
        outline->modulus = 0;
    }
}

static bool is_known(const Extremes *extremes, Symbol symbol) {
    return is_written(symbol) || extremes->digits[0][symbol] == extremes->digits[1][symbol];
}

static void outline_word(const Extremes *extremes, const Expr *word, Outline *out) {
    int64_t base = extremes->base;
    out->residue = 0;
    out->modulus = 1;
    set_bounds(out, word_bounds(word, extremes));
    for (size_t column = 0; out->modulus && base_of(word, extremes->base) == base &&
                            column < word->length && out->modulus * base <= LARGEST_MODULUS &&
                            is_known(extremes, symbol_in_column(word, column));
         column++, out->modulus *= base)
        out->residue +=
            out->modulus * symbol_digit(symbol_in_column(word, column), extremes->digits[0]);
}

static int64_t common_modulus(const Outline *a, const Outline *b) {
    return !a->modulus || (b->modulus && b->modulus < a->modulus) ? b->modulus : a->modulus;
}

static void apply(Outline *a, Operator op, const Outline *b) {
    Bounds bounds = apply_to_bounds(a->bounds, op, b->bounds);
    int64_t modulus = common_modulus(a, b), left = 0, right = 0;
    if (modulus > 1) {
        left = a->residue % modulus;
        right = b->residue % modulus;
    }
    if ((op == OP_EQUAL || op == OP_UNEQUAL) && modulus > 1 && (left - right) % modulus)
        bounds.range = (Interval){op == OP_UNEQUAL && !a->bounds.partial && !b->bounds.partial,
                                  op == OP_UNEQUAL};
    bool is_fixed_power = op == OP_POWER && !b->modulus && b->residue >= 0 && modulus > 1;
    a->modulus = modulus && (has_trait(op, KEEPS_RESIDUES) || is_fixed_power) ? modulus : 1;
    if (is_fixed_power)
        a->residue = raise_residue(left < 0 ? left + modulus : left, (uint64_t)b->residue,
                                   modulus_of((double)modulus));
    else
        a->residue = op == OP_ADD ? left + right : op == OP_SUBTRACT ? left - right : left * right;
    set_bounds(a, bounds);
}

static void outline_of(Arena *arena, const Extremes *extremes, const Expr *expr, Outline *out);

/* Sets `*partial` if the value may not be a whole number from 0 up. */
static bool spell(Arena *arena, const Extremes *extremes, const Expr *expr, Spelling *spelling,
                  bool *partial) {
    Outline outline;
    unsigned base = extremes->base;
    expr = ungrouped(expr);
    outline_of(arena, extremes, expr, &outline);
    *partial |= may_lack_digits(outline.bounds);
    if (!spell_range(spelling, outline.bounds.range, base))
        return false;
    if (expr->kind == EXPR_WORD && expr->length > 1) {
        for (size_t column = 0; outline.modulus && column < expr->length; column++)
            if (is_known(extremes, symbol_in_column(expr, column)))
                spell_digit(spelling, column,
                            symbol_digit(symbol_in_column(expr, column), extremes->digits[0]));
    } else if (outline.modulus > 1) {
        int64_t signed_rest = outline.residue % outline.modulus;
        uint32_t rest = (uint32_t)(signed_rest < 0 ? signed_rest + outline.modulus : signed_rest);
        for (int64_t place = 1, column = 0; place < outline.modulus; place *= base, rest /= base)
            spell_digit(spelling, (size_t)column++, rest % base);
    }
    return true;
}

static Bounds bounds_of_digit_call(Arena *arena, const Extremes *extremes, const Expr *call) {
    ArenaMark mark = arena_mark(arena);
    size_t count = operand_count(call);
    Spelling *all = ARENA_NEW(arena, Spelling, count), *each = all;
    uint8_t *room = ARENA_NEW(arena, uint8_t, count *LONGEST_SPELLING);
    bool partial = false, exists = !arena->failed;
    for (const Expr *operand = call->first; operand && exists; operand = operand->next, each++) {
        each->digits = room + (each - all) * LONGEST_SPELLING;
        exists = spell(arena, extremes, operand, each, &partial);
    }
    Bounds result =
        apply_to_spellings(call->op, exists ? all : nullptr, count, partial, extremes->base);
    arena_release(arena, mark);
    return result;
}

static void outline_of(Arena *arena, const Extremes *extremes, const Expr *expr, Outline *out) {
    enum { EFFORT_OF_AN_OPERATION = 32 };
    Outline other;
    arena_spend(arena, EFFORT_OF_AN_OPERATION + expr->length);
    if (!expr->first) {
        outline_word(extremes, expr, out);
    } else if (has_trait(expr->op, READS_DIGITS)) {
        *out = (Outline){.modulus = 1};
        set_bounds(out, bounds_of_digit_call(arena, extremes, expr));
    } else if (expr->op) {
        outline_of(arena, extremes, expr->first, out);
        set_bounds(&other, bounds_of_point(operators[expr->op].second));
        apply(out, expr->op, &other);
    } else {
        outline_of(arena, extremes, expr->first, out);
        for (const Expr *operand = expr->first->next; operand; operand = operand->next) {
            outline_of(arena, extremes, operand, &other);
            apply(out, operand->join, &other);
        }
    }
}

Bounds bounds_within(Arena *arena, const Extremes *extremes, const Expr *expr) {
    Outline outline;
    outline_of(arena, extremes, expr, &outline);
    return outline.bounds;
}

bool spell_within(Arena *arena, const Extremes *extremes, const Expr *expr, Spelling *spelling) {
    return spell(arena, extremes, expr, spelling, &(bool){false});
}
