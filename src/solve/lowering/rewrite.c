#include "solve/lowering/rewrite.h"

#include "model/outline.h"
#include "solve/lowering/plain_calls.h"

typedef struct {
    System *system;
    Arena *arena;
    Speller speller;
    Extremes extremes;
    ExprList kept;
} Rewriter;

static Interval bounds_at_root(const Rewriter *rewriter, const Expr *expr) {
    return bounds_within(rewriter->arena, &rewriter->extremes, expr).range;
}

/* The engines keep one group of unknowns apart at no cost. A word of different digits is within
 * that group, or can be the group if it covers it. Returns false if it is neither. */
static bool make_distinct(Rewriter *rewriter, PlainWord word, bool is_pandigital) {
    System *system = rewriter->system;
    bool *is_in_word = ARENA_ZEROED(rewriter->arena, bool, system->unknown_count);
    bool is_within = true, covers = true, has_repeat = false;
    DigitSet barred = 0;
    for (const Symbol *at = word.symbols; is_in_word && at < word.symbols + word.length; at++) {
        if (is_written(*at)) {
            has_repeat |= has_digit(barred, *at - WRITTEN);
            barred |= only_digit(*at - WRITTEN);
        } else {
            has_repeat |= is_in_word[*at];
            is_within &= system->distinct[*at];
            is_in_word[*at] = true;
        }
    }
    for (size_t i = 0; is_in_word && i < system->unknown_count; i++)
        covers &= is_in_word[i] || !system->distinct[i];
    bool lacks_zero = is_pandigital && word.length < system->base;
    system->impossible |= has_repeat || word.length > system->base ||
                          (lacks_zero && (word.length + 1 < system->base || barred & 1));
    for (size_t i = 0; is_in_word && i < system->unknown_count; i++) {
        system->domains[i] &= is_in_word[i] ? ~(barred | lacks_zero) : ~(DigitSet)0;
        system->distinct[i] |= is_in_word[i] && covers;
        system->impossible |= !system->domains[i];
    }
    return is_within || covers;
}

/* A number and the sum of its digits are alike modulo the base less 1. */
static void keep_alike_modulo(Rewriter *rewriter, const Expr *a, const Expr *b) {
    Arena *arena = rewriter->arena;
    const Expr *rest = expr_pair(arena, expr_pair(arena, a, OP_SUBTRACT, b), OP_MODULO,
                                 expr_count(rewriter->arena, rewriter->system->base - 1));
    if (rewriter->system->base > 2)
        append_copy(&rewriter->kept,
                    expr_pair(arena, rest, OP_EQUAL, expr_count(rewriter->arena, 0)));
}

/* A common divisor divides each operand, and each divides a common multiple. */
static void keep_divisions(Rewriter *rewriter, const Expr *call, const Expr *result) {
    Arena *arena = rewriter->arena;
    Operator op = call->kind == EXPR_LIST ? call->first->join : OP_NONE;
    if ((op != OP_GCD && op != OP_LCM) || result->first || bounds_at_root(rewriter, result).low < 2)
        return;
    for (const Expr *operand = call->first; operand; operand = operand->next) {
        const Expr *rest = op == OP_GCD ? expr_pair(arena, operand, OP_MODULO, result)
                                        : expr_pair(arena, result, OP_MODULO, operand);
        append_copy(&rewriter->kept,
                    expr_pair(arena, rest, OP_EQUAL, expr_count(rewriter->arena, 0)));
    }
}

/* A palindrome ends as it starts, at one of its few lengths. That is quick to test in vectors. */
static void keep_ends_alike(Rewriter *rewriter, const Expr *number) {
    enum { MOST_LENGTHS = 3 };
    Arena *arena = rewriter->arena;
    uint8_t digits[LONGEST_SPELLING];
    Spelling spelling = {.digits = digits};
    if (!spell_within(arena, &rewriter->extremes, number, &spelling) ||
        spelling.range.high >= EXACT_LIMIT ||
        spelling.most_length >= spelling.least_length + MOST_LENGTHS)
        return;
    const Expr *base = expr_count(arena, rewriter->system->base), *product = expr_count(arena, 1);
    const Expr *last = expr_pair(arena, number, OP_MODULO, base);
    for (size_t length = spelling.least_length; length <= spelling.most_length; length++) {
        const Expr *first =
            expr_pair(arena, number, OP_FLOOR_DIVIDE,
                      expr_pair(arena, base, OP_POWER, expr_count(arena, length - 1)));
        product =
            expr_pair(arena, product, OP_MULTIPLY, expr_pair(arena, first, OP_SUBTRACT, last));
    }
    append_copy(&rewriter->kept, expr_pair(arena, product, OP_EQUAL, expr_count(arena, 0)));
}

static void keep_implied(Rewriter *rewriter, const Expr *condition) {
    size_t base = rewriter->system->base;
    if (condition->op == OP_ANAGRAM) {
        keep_alike_modulo(rewriter, condition->first, condition->first->next);
    } else if (condition->op == OP_PALINDROME) {
        keep_ends_alike(rewriter, condition->first);
    } else if (condition->op == OP_PANDIGITAL) {
        const Expr *sum = side_of(condition, 0);
        for (const Expr *operand = sum->next; operand && operand_count(condition) <= base;
             operand = operand->next)
            sum = expr_pair(rewriter->arena, sum, OP_ADD, operand);
        keep_alike_modulo(rewriter, sum, expr_count(rewriter->arena, base * (base - 1) / 2));
    } else if (is_pair(condition, OP_EQUAL)) {
        for (int side = 0; side < 2; side++) {
            const Expr *call = ungrouped(side_of(condition, side)),
                       *other = side_of(condition, !side);
            if (call->op == OP_DIGIT_SUM)
                keep_alike_modulo(rewriter, call->first, other);
            keep_divisions(rewriter, call, other);
        }
    }
}

/* For one bound of a range, which holds everywhere if it holds at that end of the digits. */
static bool always_holds(const Rewriter *rewriter, const Expr *bound) {
    const uint8_t *end = rewriter->extremes.digits[test_of(bound) == OP_AT_MOST];
    return condition_truth(&(Filling){rewriter->arena, rewriter->system->base, end}, bound) ==
           TRUTH_TRUE;
}

static void add_condition(Rewriter *rewriter, const Expr *condition) {
    condition = ungrouped(condition);
    if (condition->kind == EXPR_ALL) {
        for (const Expr *part = condition->first; part; part = part->next)
            if (!condition->is_range || !always_holds(rewriter, part))
                add_condition(rewriter, part);
        return;
    }
    bool is_pandigital = condition->op == OP_PANDIGITAL;
    if (is_pandigital || condition->op == OP_DISTINCT) {
        PlainWord word = joined_word(&rewriter->speller, condition);
        rewriter->system->impossible |= operand_count(condition) > rewriter->system->base;
        if (rewriter->system->impossible ||
            (word.symbols && make_distinct(rewriter, word, is_pandigital)))
            return;
    }
    append_copy(&rewriter->kept, condition);
    /* The sieve runs the bounds of later conditions first, and these are the quicker. */
    keep_implied(rewriter, condition);
}

void rewrite_phrases(System *system, Arena *arena) {
    Rewriter rewriter = {system,
                         arena,
                         {arena, system->domains, system->base},
                         {.base = system->base},
                         {.arena = arena}};
    for (size_t end = 0; end < 2; end++) {
        uint8_t *digits = rewriter.extremes.digits[end] =
            ARENA_NEW(arena, uint8_t, system->unknown_count);
        for (size_t i = 0; digits && i < system->unknown_count; i++)
            digits[i] = (uint8_t)(end ? highest_bit : lowest_bit)(system->domains[i]);
    }
    for (const Expr *each = next_condition(system, nullptr);
         each && !arena->failed && !system->impossible; each = next_condition(system, each)) {
        const Expr *simple = without_plain_calls(&rewriter.speller, each);
        if (simple)
            add_condition(&rewriter, simple);
    }
    system->conditions = rewriter.kept.first;
    system->extra = nullptr;
    DigitSet used = 0, shared = 0;
    size_t distinct_count = 0;
    for (size_t i = 0; i < system->unknown_count; i++) {
        used |= system->domains[i];
        shared |= system->distinct[i] ? system->domains[i] : 0;
        distinct_count += system->distinct[i];
    }
    system->digits = used ? used : system->digits;
    system->impossible |= distinct_count > bit_count(shared);
}
