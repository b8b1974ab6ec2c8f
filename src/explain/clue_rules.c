/* Rules that take a whole condition, of any kind. */
#include "explain/fits.h"
#include "explain/phrases.h"
#include "explain/rules.h"
#include "model/evaluate.h"

enum { MOST_LAST_DIGITS = 8 };

static void fill_known(const Move *move, uint8_t *digits) {
    for (int i = 0; !is_carry(move->board, i); i++)
        digits[i] = (uint8_t)lowest_bit(possible_for(move, i));
}

/* The unknowns of an expression. Fails if more than `most` are open. */
typedef struct {
    int all[MAX_EXPLAINED];
    size_t count;
    Fits open;
} Unknowns;

static bool find_unknowns(const Move *move, const Expr *expr, size_t most, Unknowns *unknowns) {
    bool used[MAX_EXPLAINED];
    memset(used, 0, move->board->puzzle.unknown_count);
    mark_unknowns(expr, used);
    unknowns->count = 0;
    unknowns->open = (Fits){0};
    for (int i = 0; !is_carry(move->board, i); i++) {
        if (!used[i])
            continue;
        unknowns->all[unknowns->count++] = i;
        if (!move->known[i].settled && unknowns->open.count == most)
            return false;
        if (!move->known[i].settled)
            unknowns->open.variables[unknowns->open.count++] = i;
    }
    return true;
}

typedef struct {
    const Move *move;
    const Expr *condition;
    Fits *fits;
    uint8_t digits[MAX_EXPLAINED];
    uint8_t bits[MOST_TRIED];
} Trial;

/* A value that is too large rules nothing out. */
static void try_from(Trial *trial, size_t index) {
    const Move *move = trial->move;
    if (index == trial->fits->count) {
        if (condition_truth(
                &(Filling){move->scratch, move->board->puzzle.rules.base, trial->digits},
                trial->condition))
            add_fit(move->board, trial->fits, trial->bits);
        return;
    }
    int variable = trial->fits->variables[index];
    for (DigitSet left = possible_for(move, variable); left; left &= left - 1) {
        trial->digits[variable] = trial->bits[index] = (uint8_t)lowest_bit(left);
        try_from(trial, index + 1);
    }
}

static bool trying_tells(const Move *move, const Expr *condition, Fits *fits) {
    Trial trial = {.move = move, .condition = condition, .fits = fits};
    fill_known(move, trial.digits);
    try_from(&trial, 0);
    return fits_tell(move, fits);
}

Outcome apply_given(Move *move) {
    const Clue *clue = clue_of(move);
    Unknowns unknowns;
    if (!clue->is_given || clue->unknown_count != 1 ||
        !find_unknowns(move, clue->condition, 1, &unknowns) ||
        !trying_tells(move, clue->condition, &unknowns.open))
        return OUTCOME_NOTHING;
    int variable = clue->unknowns[0];
    DigitSet kept = unknowns.open.used[0];
    bool plain = is_single(kept) && test_of(clue->condition) == OP_EQUAL &&
                 side_of(clue->condition, 0)->length == 1;
    say(move, "It is given that ");
    say_expr(move, clue->condition, NULL);
    say(move, plain ? "" : kept ? ", so " : ", but ");
    if (!plain)
        say_is(move, variable, kept ? kept : possible_for(move, variable));
    say(move, ".");
    narrow(move->board, move->known, variable, kept);
    return kept ? OUTCOME_PROGRESS : OUTCOME_CONTRADICTION;
}

Outcome try_digits(Move *move) {
    enum { MOST_TRIALS = 30 };
    const Clue *clue = clue_of(move);
    Unknowns unknowns;
    if (!find_unknowns(move, clue->condition, 2, &unknowns) ||
        (unknowns.open.count > 1 && count_trials(move, &unknowns.open) > MOST_TRIALS &&
         clue->unknown_count > 2) ||
        !trying_tells(move, clue->condition, &unknowns.open))
        return OUTCOME_NOTHING;
    say(move, "We need ");
    say_expr(move, clue->condition, NULL);
    say_settled(move, ", where ", unknowns.all, unknowns.count);
    say(move, ".");
    return conclude_from_fits(move, &unknowns.open);
}

/* Copies the value's digits into the word, from the units up, and says what stops it. */
static bool spell_out(const Move *move, const Expr *word, int64_t value, DigitSet *wanted) {
    const Board *board = move->board;
    int64_t base = board->puzzle.rules.base;
    for (size_t column = 0; column < word->length && value >= 0; column++, value /= base) {
        Symbol symbol = symbol_in_column(word, column);
        unsigned digit = (unsigned)(value % base);
        DigitSet possible = is_written(symbol) ? only_digit(symbol - WRITTEN)
                            : wanted[symbol]   ? wanted[symbol]
                                               : possible_for(move, symbol);
        if (!has_digit(possible, digit)) {
            say(move, " Then column ");
            say_number(move, (int64_t)column + 1);
            say(move, " has ");
            say_number(move, digit);
            say(move, is_written(symbol) ? ", but it is written as "
                      : wanted[symbol]   ? ", but another column makes "
                                         : ", but ");
            if (is_written(symbol))
                say_number(move, symbol - WRITTEN);
            else
                say_is(move, symbol, possible);
            say(move, ".");
            return false;
        }
        if (!is_written(symbol))
            wanted[symbol] = only_digit(digit);
    }
    say(move, value < 0 ? " But a word is not negative."
              : value   ? " That has too many digits."
                        : "");
    return !value;
}

/* One side is known, and the other is a word. The detail says which. */
static Outcome work_out_side(Move *move) {
    const Board *board = move->board;
    const Expr *condition = clue_of(move)->cleared;
    const Expr *side = side_of(condition, move->detail),
               *written = side_of(condition, !move->detail),
               *word = written->is_whole_number ? written->first : written;
    Unknowns unknowns;
    if (word->kind != EXPR_WORD || word->length < 2 || find_unknowns(move, word, 0, &unknowns) ||
        !find_unknowns(move, side, 0, &unknowns))
        return OUTCOME_NOTHING;
    uint8_t digits[MAX_EXPLAINED];
    fill_known(move, digits);
    Value value = evaluate(&(Filling){move->scratch, board->puzzle.rules.base, digits}, side);
    if (!value_is_integer(value) || value.top.limbs)
        return OUTCOME_NOTHING;
    say(move, clue_of(move)->is_given ? "It is given that " : "Now ");
    say_expr(move, written, NULL);
    say(move, " = ");
    say_expr(move, side, NULL);
    say(move, unknowns.count && side->first ? " = " : "");
    if (unknowns.count && side->first)
        say_expr(move, side, digits);
    say(move, side->first || unknowns.count ? " = " : "");
    if (side->first || unknowns.count)
        say_number(move, value.top.value);
    say(move, ".");
    DigitSet wanted[MAX_EXPLAINED] = {0};
    if (!spell_out(move, word, value.top.value, wanted))
        return OUTCOME_CONTRADICTION;
    size_t count = 0;
    for (int i = 0; !is_carry(board, i); i++)
        if (wanted[i] && !move->known[i].settled)
            unknowns.all[count++] = i;
    for (size_t i = 0; i < count; i++) {
        say(move, i ? "" : " So ");
        say_joint(move, i, count, " and ");
        say_is(move, unknowns.all[i], wanted[unknowns.all[i]]);
        narrow(board, move->known, unknowns.all[i], wanted[unknowns.all[i]]);
    }
    say(move, ".");
    return OUTCOME_PROGRESS;
}

Outcome work_out(Move *move) {
    const Clue *clue = clue_of(move);
    return test_of(clue->cleared) == OP_EQUAL && (!clue->is_sum || clue->is_given)
               ? try_details(move, 2, work_out_side)
               : OUTCOME_NOTHING;
}

/* The expression with each word cut to its last digits; NULL if those do not decide its own. */
static Expr *ending_of(Arena *arena, const Expr *expr, size_t length, size_t *longest) {
    bool allowed = !expr->op || has_trait(expr->op, KEEPS_RESIDUES);
    Expr *copy = allowed ? arena_copy(arena, expr, sizeof *expr) : NULL,
         **link = copy ? &copy->first : NULL;
    if (!copy)
        return NULL;
    copy->next = NULL;
    copy->is_whole_number = false;
    *longest = expr->length > *longest ? expr->length : *longest;
    if (expr->kind == EXPR_WORD && expr->length > length) {
        copy->symbols += expr->length - length;
        copy->length = (uint32_t)length;
    }
    for (const Expr *operand = expr->first; operand;
         operand = operand->next, link = &(*link)->next) {
        bool keeps_ending = operand->join == OP_POWER
                                ? operand->length == 1
                                : !operand->join || has_trait(operand->join, KEEPS_RESIDUES);
        if (!keeps_ending || !(*link = ending_of(arena, operand, length, longest)))
            return NULL;
    }
    return copy;
}

/* The detail is the number of last digits, less 1. */
static Outcome compare_endings(Move *move) {
    enum { MOST_TRIALS = 1000 };
    const Expr *condition = clue_of(move)->cleared;
    Arena *arena = move->scratch;
    size_t length = (size_t)move->detail + 1, longest = 0;
    const Expr *left = ending_of(arena, side_of(condition, 0), length, &longest),
               *right = ending_of(arena, side_of(condition, 1), length, &longest);
    Unknowns unknowns;
    if (!left || !right || longest < length ||
        !find_unknowns(move, expr_pair(arena, left, OP_EQUAL, right), length > 1 ? 2 : 3,
                       &unknowns) ||
        count_trials(move, &unknowns.open) > MOST_TRIALS)
        return OUTCOME_NOTHING;
    Symbol power[MOST_LAST_DIGITS + 1] = {WRITTEN + 1};
    for (size_t i = 1; i <= length; i++)
        power[i] = WRITTEN;
    const Expr *modulus = expr_word(arena, power, length + 1);
    const Expr *alike = expr_pair(arena, expr_pair(arena, left, OP_MODULO, modulus), OP_EQUAL,
                                  expr_pair(arena, right, OP_MODULO, modulus));
    if (arena->failed || !trying_tells(move, alike, &unknowns.open))
        return OUTCOME_NOTHING;
    say(move, "In ");
    say_expr(move, condition, NULL);
    say(move, ", ");
    say_expr(move, left, NULL);
    say(move, " and ");
    say_expr(move, right, NULL);
    say(move, " must end in the same ");
    if (length > 1)
        say_number(move, (int64_t)length);
    say(move, length > 1 ? " digits" : "digit");
    say_settled(move, ", where ", unknowns.all, unknowns.count);
    say(move, ".");
    return conclude_from_fits(move, &unknowns.open);
}

Outcome last_digits(Move *move) {
    const Clue *clue = clue_of(move);
    return test_of(clue->cleared) == OP_EQUAL && !clue->column_count
               ? try_details(move, MOST_LAST_DIGITS, compare_endings)
               : OUTCOME_NOTHING;
}
