#include "solve/lowering/rewrite.h"

#include "model/outline.h"

typedef struct {
    System *system;
    Arena *arena;
    const DigitSet *domains;
    unsigned base;
    Extremes extremes;
    Expr *first, **end; /* of the new conditions */
} Rewriter;

static DigitSet digits_of(Symbol symbol, const DigitSet *domains) {
    return is_written(symbol) ? only_digit(symbol - WRITTEN) : domains[symbol];
}

PlainWord plain_word(const Expr *operand, const DigitSet *domains, unsigned base) {
    const Expr *word = ungrouped(operand);
    if (word->first || base_of(word, base) != base ||
        digits_of(word->symbols[0], domains) & ~digits_below(base))
        return (PlainWord){0};
    PlainWord plain = {word->symbols, word->length, false};
    for (; plain.length > 1 && digits_of(*plain.symbols, domains) == 1; plain.length--)
        plain.symbols++;
    plain.may_be_shorter = plain.length > 1 && digits_of(*plain.symbols, domains) & 1;
    return plain;
}

static PlainWord plain(const Rewriter *rewriter, const Expr *operand) {
    return plain_word(operand, rewriter->domains, rewriter->base);
}

static Expr *number(Rewriter *rewriter, size_t value) {
    return expr_integer(rewriter->arena, integer_of((int64_t)value));
}

static Expr *sum_of_digits(Arena *arena, PlainWord word) {
    Expr *first = NULL;
    for (size_t i = word.length; i--;)
        first =
            expr_copy(arena, expr_word(arena, word.symbols + i, 1), i ? OP_ADD : OP_NONE, first);
    return word.length > 1 ? expr_around(arena, EXPR_GROUP, expr_around(arena, EXPR_SUM, first))
                           : first;
}

static Expr *reversed(Arena *arena, PlainWord word) {
    Symbol *symbols = ARENA_NEW(arena, Symbol, word.length);
    for (size_t i = 0; symbols && i < word.length; i++)
        symbols[i] = word.symbols[word.length - 1 - i];
    return symbols ? expr_word(arena, symbols, word.length) : NULL;
}

static Expr *ends_alike(Arena *arena, PlainWord word) {
    Expr *first = NULL;
    for (size_t i = word.length > 1 ? word.length / 2 : 1; i--;) {
        const Expr *mirrored = expr_word(arena, word.symbols + word.length - 1 - i, 1);
        first = expr_copy(
            arena, expr_pair(arena, expr_word(arena, word.symbols + i, 1), OP_EQUAL, mirrored),
            i ? OP_AND : OP_NONE, first);
    }
    return expr_around(arena, word.length > 3 ? EXPR_ALL : EXPR_GROUP, first);
}

/* The operands as one word; none if one is no plain word, or has a length that can vary. */
static PlainWord joined(Rewriter *rewriter, const Expr *call) {
    size_t length = 0;
    for (const Expr *operand = call->first; operand; operand = operand->next) {
        PlainWord word = plain(rewriter, operand);
        length += word.length;
        if (!word.symbols || word.may_be_shorter || length > CRYPTA_MAX_WORD_LENGTH)
            return (PlainWord){0};
    }
    Symbol *symbols = ARENA_NEW(rewriter->arena, Symbol, length), *end = symbols;
    for (const Expr *operand = call->first; symbols && operand; operand = operand->next) {
        PlainWord word = plain(rewriter, operand);
        end = (Symbol *)memcpy(end, word.symbols, word.length * sizeof *end) + word.length;
    }
    return (PlainWord){symbols, length, false};
}

/* The digits of a word are in plain sight, so what reads them is linear. */
static const Expr *without_call(Rewriter *rewriter, const Expr *call) {
    Arena *arena = rewriter->arena;
    PlainWord word = call->op == OP_CONCAT ? joined(rewriter, call) : plain(rewriter, call->first);
    if (!word.symbols || (word.may_be_shorter && call->op != OP_DIGIT_SUM))
        return call;
    switch (call->op) {
    case OP_DIGIT_SUM:
        return sum_of_digits(arena, word);
    case OP_LENGTH:
        return number(rewriter, word.length);
    case OP_REVERSE:
        return reversed(arena, word);
    case OP_CONCAT:
        return expr_word(arena, word.symbols, word.length);
    case OP_PALINDROME:
        return ends_alike(arena, word);
    default:
        return call;
    }
}

static bool is_polynomial_of_words(const Expr *expr) {
    bool is_so = !expr->op || expr->op == OP_NEGATE;
    for (const Expr *operand = expr->first; operand && is_so; operand = operand->next)
        is_so = (!operand->join || is_polynomial(operand->join)) && is_polynomial_of_words(operand);
    return is_so;
}

/* The least number with that many digits, or with more. */
static Expr *least_of_length(Rewriter *rewriter, size_t length) {
    return length > 1 ? expr_pair(rewriter->arena, number(rewriter, rewriter->base), OP_POWER,
                                  number(rewriter, length - 1))
                      : number(rewriter, 0);
}

/* To compare a length with a small number is to bound the value. */
static const Expr *without_length(Rewriter *rewriter, const Expr *comparison) {
    Arena *arena = rewriter->arena;
    const Expr *call = side_of(comparison, 0), *limit = side_of(comparison, 1);
    Operator test = test_of(comparison);
    if (call->op != OP_LENGTH || test == OP_UNEQUAL || limit->first || limit->length > 2 ||
        !is_written(limit->symbols[0]) || !is_written(symbol_in_column(limit, 0)) ||
        !is_polynomial_of_words(call->first))
        return comparison;
    size_t length = (size_t)evaluate_word(&(Filling){.base = rewriter->base}, limit).value;
    size_t least = has_trait(test, IF_LESS) ? 0 : length + !has_trait(test, IF_EQUAL);
    const Expr *low = expr_pair(arena, call->first, OP_AT_LEAST, least_of_length(rewriter, least));
    const Expr *past = least_of_length(rewriter, length + has_trait(test, IF_EQUAL));
    return has_trait(test, IF_GREATER)
               ? low
               : expr_pair(arena, low, OP_AND, expr_pair(arena, call->first, OP_LESS, past));
}

static const Expr *simplified(Rewriter *rewriter, const Expr *expr) {
    enum { EFFORT_OF_A_NODE = 32 };
    Arena *arena = rewriter->arena;
    if (!arena_spend(arena, EFFORT_OF_A_NODE + expr->length))
        return NULL;
    if (!expr->first)
        return expr;
    Expr *copy = expr_copy(arena, expr, OP_NONE, NULL), **link = copy ? &copy->first : NULL;
    bool has_changed = false;
    for (const Expr *operand = expr->first; link && operand; operand = operand->next) {
        const Expr *simple = simplified(rewriter, operand);
        has_changed |= simple != operand;
        *link = expr_copy(arena, simple, operand->join, NULL);
        link = *link ? &(*link)->next : NULL;
    }
    if (!link)
        return NULL;
    expr = has_changed ? copy : expr;
    if (is_comparison(expr))
        return without_length(rewriter, expr);
    return has_trait(expr->op, READS_DIGITS) ? without_call(rewriter, expr) : expr;
}

const Expr *without_plain_calls(const Expr *expr, const DigitSet *domains, unsigned base,
                                Arena *arena) {
    return simplified(&(Rewriter){.domains = domains, .base = base, .arena = arena}, expr);
}

static Interval bounds_at_root(const Rewriter *rewriter, const Expr *expr) {
    return bounds_within(rewriter->arena, &rewriter->extremes, expr).range;
}

static void keep(Rewriter *rewriter, const Expr *condition) {
    if ((*rewriter->end = expr_copy(rewriter->arena, condition, OP_NONE, NULL)))
        rewriter->end = &(*rewriter->end)->next;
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
                                 number(rewriter, rewriter->base - 1));
    if (rewriter->base > 2)
        keep(rewriter, expr_pair(arena, rest, OP_EQUAL, number(rewriter, 0)));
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
        keep(rewriter, expr_pair(arena, rest, OP_EQUAL, number(rewriter, 0)));
    }
}

static void keep_implied_residue(Rewriter *rewriter, const Expr *condition) {
    size_t base = rewriter->base;
    if (condition->op == OP_ANAGRAM) {
        keep_alike_modulo(rewriter, condition->first, condition->first->next);
    } else if (condition->op == OP_PANDIGITAL) {
        const Expr *sum = condition->first;
        for (const Expr *operand = sum->next; operand && operand_count(condition) <= base;
             operand = operand->next)
            sum = expr_pair(rewriter->arena, sum, OP_ADD, operand);
        keep_alike_modulo(rewriter, sum, number(rewriter, base * (base - 1) / 2));
    } else if (test_of(condition) == OP_EQUAL) {
        for (int side = 0; side < 2; side++) {
            const Expr *call = ungrouped(side_of(condition, side)),
                       *other = side_of(condition, !side);
            if (call->op == OP_DIGIT_SUM)
                keep_alike_modulo(rewriter, call->first, other);
            keep_divisions(rewriter, call, other);
        }
    }
}

static void add_condition(Rewriter *rewriter, const Expr *condition) {
    condition = ungrouped(condition);
    if (condition->kind == EXPR_ALL) {
        for (const Expr *part = condition->first; part; part = part->next)
            if (!condition->is_range || bounds_at_root(rewriter, part).low < 1)
                add_condition(rewriter, part);
        return;
    }
    bool is_pandigital = condition->op == OP_PANDIGITAL;
    if (is_pandigital || condition->op == OP_DISTINCT) {
        PlainWord word = joined(rewriter, condition);
        rewriter->system->impossible |= operand_count(condition) > rewriter->base;
        if (rewriter->system->impossible ||
            (word.symbols && make_distinct(rewriter, word, is_pandigital)))
            return;
    }
    keep_implied_residue(rewriter, condition);
    keep(rewriter, condition);
}

void rewrite_phrases(System *system, Arena *arena) {
    Rewriter rewriter = {system, arena,          system->domains, system->base, {system->base, {0}},
                         NULL,   &rewriter.first};
    for (size_t end = 0; end < 2; end++) {
        uint8_t *digits = rewriter.extremes.digits[end] =
            ARENA_NEW(arena, uint8_t, system->unknown_count);
        for (size_t i = 0; digits && i < system->unknown_count; i++)
            digits[i] = (uint8_t)(end ? highest_bit : lowest_bit)(system->domains[i]);
    }
    for (const Expr *each = next_condition(system, NULL);
         each && !arena->failed && !system->impossible; each = next_condition(system, each)) {
        const Expr *simple = simplified(&rewriter, each);
        if (simple)
            add_condition(&rewriter, simple);
    }
    system->conditions = rewriter.first;
    system->extra = NULL;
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

static void keep_unlike(Rewriter *rewriter, Symbol letter, Symbol blank) {
    Arena *arena = rewriter->arena;
    DigitSet *domains = rewriter->system->domains;
    if (is_single(domains[letter]))
        domains[blank] &= ~domains[letter];
    else if (is_single(domains[blank]))
        domains[letter] &= ~domains[blank];
    rewriter->system->impossible |= !domains[letter] || !domains[blank];
    const Symbol *pair = domains[letter] & domains[blank]
                             ? arena_copy(arena, (Symbol[]){letter, blank}, 2 * sizeof(Symbol))
                             : NULL;
    if (pair)
        keep(rewriter, expr_pair(arena, expr_word(arena, pair, 1), OP_UNEQUAL,
                                 expr_word(arena, pair + 1, 1)));
}

void require_blanks_unlike(System *system, Arena *arena) {
    Rewriter rewriter = {.system = system, .arena = arena, .end = &rewriter.first};
    for (const Expr *each = system->conditions; each; each = each->next)
        keep(&rewriter, each);
    for (Symbol letter = 0; letter < system->unknown_count; letter++)
        for (Symbol blank = 0; is_digit_letter(&system->kept_apart[letter]) &&
                               blank < system->unknown_count && arena_spend(arena, 64);
             blank++)
            if (is_blank(&system->kept_apart[blank]))
                keep_unlike(&rewriter, letter, blank);
    system->conditions = rewriter.first;
}
