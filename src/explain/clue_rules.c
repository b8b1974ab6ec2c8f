/* Rules that take a whole condition, of any kind. */
#include "explain/fits.h"
#include "explain/rules.h"
#include "explain/spelling.h"
#include "explain/wording.h"

enum { MOST_LAST_DIGITS = 8, MOST_FILLINGS = 12 };

static void fill_known(const Move *move, uint8_t *digits) {
    for (size_t i = 0; i < move->board->unknown_count; i++)
        digits[i] = (uint8_t)lowest_bit(move->notes->of[i].possible);
}

static bool list_open(const Move *move, const Expr *expr, size_t most, Fits *open) {
    for (size_t i = 0; i < expr->length; i++) {
        size_t at = 0;
        while (at < open->count && open->unknowns[at] != expr->symbols[i])
            at++;
        if (at < open->count || is_known(move->notes, expr->symbols[i]))
            continue;
        if (open->count == most)
            return false;
        open->unknowns[open->count++] = expr->symbols[i];
    }
    for (const Expr *operand = expr->first; operand; operand = operand->next)
        if (!list_open(move, operand, most, open))
            return false;
    return true;
}

/* Starts the fits with the open unknowns of an expression. Fails if they are more than `most`. */
static bool find_open(const Move *move, const Expr *expr, size_t most, Fits *open) {
    *open = (Fits){};
    return expr && list_open(move, expr, most, open);
}

static uint64_t count_fillings(const Move *move, const Fits *fits) {
    uint64_t count = 1;
    for (size_t i = 0; i < fits->count; i++)
        count *= bit_count(possible_for(move, fits->unknowns[i]));
    return count;
}

typedef struct {
    const Move *move;
    const Expr *condition;
    Fits *fits;
    uint8_t digits[MAX_EXPLAINED];
    uint8_t tried[MOST_TRIED];
} Trial;

/* A value that is too large rules nothing out. */
static void try_from(Trial *trial, size_t index) {
    const Move *move = trial->move;
    if (index == trial->fits->count || index == MOST_TRIED) {
        if (condition_truth(&(Filling){move->scratch, move->board->base, trial->digits},
                            trial->condition))
            add_fit(move->board, trial->fits, trial->tried);
        return;
    }
    int unknown = trial->fits->unknowns[index];
    for (DigitSet left = possible_for(move, unknown); left; left &= left - 1) {
        trial->digits[unknown] = trial->tried[index] = (uint8_t)lowest_bit(left);
        try_from(trial, index + 1);
    }
}

static bool trying_tells(const Move *move, const Expr *condition, Fits *fits) {
    Trial trial = {.move = move, .condition = condition, .fits = fits};
    fill_known(move, trial.digits);
    try_from(&trial, 0);
    return fits_tell(move, fits) && can_list(move->board, fits);
}

/* For a condition that is filled in. An equation shows what its calculation comes to. */
static void say_falsehood(const Move *move) {
    const Clue *clue = clue_of(move);
    bool side = is_equation(clue) && !side_of(clue->cleared, 0)->first;
    uint8_t digits[MAX_EXPLAINED];
    Fits open;
    Value value = {.kind = VALUE_UNDEFINED};
    if (move->text && is_equation(clue) && side_of(clue->cleared, side)->first &&
        !side_of(clue->cleared, !side)->first && clue->cleared == clue->condition &&
        find_open(move, clue->cleared, 0, &open)) {
        fill_known(move, digits);
        value = evaluate(&(Filling){move->scratch, move->board->base, digits},
                         side_of(clue->cleared, side));
    }
    if (!value_is_integer(value) || value.top.limbs) {
        say(move, ", but that is false");
        return;
    }
    say(move, side ? ", but the right side is " : ", but the left side is ");
    say_in_base(move, value.top.value);
}

static Outcome conclude_trial(Move *move, const Fits *fits) {
    DigitSet choices[MOST_TRIED];
    Premises premises = {};
    for (size_t i = 0; i < fits->count; i++)
        choices[i] = possible_for(move, fits->unknowns[i]);
    say_choices(move, &premises, fits->unknowns, choices, fits->count);
    if (!fits->count)
        say_falsehood(move);
    else
        say(move, fits->count > 1  ? ". Trying each pair, "
                  : premises.count ? "; trying each, "
                                   : ". Trying each digit, ");
    if (fits->count)
        say_fits(move, fits);
    say(move, ".");
    return conclude_from_fits(move, fits);
}

/* The digits that meet a condition on one unknown. */
static DigitSet digits_that_meet(const Move *move, const Clue *clue) {
    const Puzzle *puzzle = move->board->puzzle;
    uint8_t trial[MAX_EXPLAINED] = {};
    DigitSet digits = is_digit_letter(&puzzle->unknowns[*clue->unknowns])
                          ? puzzle->letter_digits
                          : digits_below(move->board->base);
    filter_digits(move->scratch, move->board->base, trial, clue->condition, (size_t)*clue->unknowns,
                  &digits);
    return digits;
}

static Outcome give_digits(Move *move) {
    const Clue *clue = clue_of(move);
    int unknown = *clue->unknowns;
    if (is_settled(move, unknown) && !move->text && !trying_tells(move, clue->condition, &(Fits){}))
        return OUTCOME_NOTHING;
    DigitSet digits = digits_that_meet(move, clue), possible = possible_for(move, unknown);
    if (!(possible & ~digits) && (!is_single(digits) || is_settled(move, unknown)))
        return OUTCOME_NOTHING;
    bool is_plain = is_single(digits) && is_comparison(clue->condition) &&
                    test_of(clue->condition) == OP_EQUAL &&
                    side_of(clue->condition, 0)->length == 1;
    say_need(move, clue);
    if (!is_plain && digits) {
        say(move, ", so ");
        say_is(move, unknown, digits);
    }
    if (!digits)
        say(move, ", which no digit fits");
    else if (bit_count(digits & possible) < 2)
        say_what_is_left(move, unknown, digits);
    say(move, ".");
    return conclude(move, unknown, digits);
}

Outcome try_digits(Move *move) {

    const Clue *clue = clue_of(move);
    Fits fits;
    if (clue->is_sum || !find_open(move, clue->condition, 2, &fits) ||
        (fits.count > 1 && count_fillings(move, &fits) > MOST_FILLINGS) ||
        !trying_tells(move, clue->condition, &fits))
        return OUTCOME_NOTHING;
    say_need(move, clue);
    return conclude_trial(move, &fits);
}

Outcome check_filled_sum(Move *move) {
    const Clue *clue = clue_of(move);
    Fits fits;
    if (!clue->is_sum || !find_open(move, clue->condition, 0, &fits) ||
        !trying_tells(move, clue->condition, &fits))
        return OUTCOME_NOTHING;
    say_need(move, clue);
    move->reads_all_columns = true;
    return conclude_trial(move, &fits);
}

static void say_worked_out(const Move *move, const Expr *side, int64_t value) {
    const Clue *clue = clue_of(move);
    if (clue->kind == CLUE_GIVEN) {
        say_need(move, clue);
        return;
    }
    say_clue_heading(move, clue);
    say_filled(move, side);
    say(move, side->first ? " = " : " is known");
    if (side->first)
        say_in_base(move, value);
}

/* One side is known, and the other is a word. The detail says which. */
static Outcome work_out_side(Move *move) {
    const Expr *condition = clue_of(move)->cleared;
    const Expr *side = side_of(condition, move->detail),
               *written = side_of(condition, !move->detail),
               *word = written->is_whole_number ? written->first : written;
    Fits open;
    if (word->kind != EXPR_WORD || digits_pass_base(&move->board->puzzle->rules) ||
        !find_open(move, side, 0, &open) || find_open(move, word, 0, &open))
        return OUTCOME_NOTHING;
    uint8_t digits[MAX_EXPLAINED];
    fill_known(move, digits);
    Value value = evaluate(&(Filling){move->scratch, move->board->base, digits}, side);
    if (!value_is_integer(value) || value.top.limbs)
        return OUTCOME_NOTHING;
    say_worked_out(move, side, value.top.value);
    return conclude_word(move, word, value.top.value);
}

Outcome apply_given(Move *move) {
    const Clue *clue = clue_of(move);
    if (clue->kind != CLUE_GIVEN)
        return OUTCOME_NOTHING;
    if (clue->unknown_count == 1)
        return give_digits(move);
    return try_details(move, 2, work_out_side);
}

/* A sum by itself is argued in its columns. */
Outcome work_out(Move *move) {
    const Clue *clue = clue_of(move);
    bool is_lone_sum = clue->is_sum && clue->column_count == move->board->column_count;
    return is_equation(clue) && !is_lone_sum && clue->kind != CLUE_BROUGHT_DOWN
               ? try_details(move, 2, work_out_side)
               : OUTCOME_NOTHING;
}

/* The expression with each word cut to its last digits; null if those do not decide its own. */
static Expr *ending_of(Arena *arena, const Expr *expr, size_t length, size_t *longest) {
    Operator join = expr->join;
    if (expr->is_whole_number && expr->first->kind == EXPR_WORD)
        expr = expr->first;
    bool allowed = !expr->op || has_trait(expr->op, KEEPS_RESIDUES);
    Expr *copy = allowed ? arena_copy(arena, expr, sizeof *expr) : nullptr,
         **link = copy ? &copy->first : nullptr;
    if (!copy)
        return nullptr;
    copy->next = nullptr;
    copy->join = join;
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
            return nullptr;
    }
    return copy;
}

/* The detail is the number of last digits, less 1. */
static Outcome compare_endings(Move *move) {
    enum { TIMES_TABLE = 100 };
    const Clue *clue = clue_of(move);
    Arena *arena = move->scratch;
    size_t length = (size_t)move->detail + 1, longest = 0;
    const Expr *left = ending_of(arena, side_of(clue->cleared, 0), length, &longest),
               *right = ending_of(arena, side_of(clue->cleared, 1), length, &longest);
    Fits fits;
    if (!left || !right || longest < length || !find_open(move, left, 2, &fits) ||
        !list_open(move, right, 2, &fits) ||
        count_fillings(move, &fits) > (length == 1 || fits.count < 2 ? TIMES_TABLE : MOST_FILLINGS))
        return OUTCOME_NOTHING;
    Symbol power[MOST_LAST_DIGITS + 1] = {WRITTEN + 1};
    for (size_t i = 1; i <= length; i++)
        power[i] = WRITTEN;
    const Expr *modulus = expr_word(arena, power, length + 1);
    const Expr *alike = expr_pair(arena, expr_pair(arena, left, OP_MODULO, modulus), OP_EQUAL,
                                  expr_pair(arena, right, OP_MODULO, modulus));
    if (arena->failed || !trying_tells(move, alike, &fits))
        return OUTCOME_NOTHING;
    say_need(move, clue);
    say(move, ", so ");
    say_filled(move, left);
    if (length > 1)
        SAY_FORMAT(move, " ends in the same %u digits as ", (unsigned)length);
    else
        say(move, " ends like ");
    say_filled(move, right);
    return conclude_trial(move, &fits);
}

/* Where a clue has columns, they say as much. */
Outcome last_digits(Move *move) {
    const Clue *clue = clue_of(move);
    return is_equation(clue) && clue->kind != CLUE_BROUGHT_DOWN && !clue->column_count
               ? try_details(move, MOST_LAST_DIGITS, compare_endings)
               : OUTCOME_NOTHING;
}
