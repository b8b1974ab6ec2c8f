/* The rule that one side of a condition cannot reach the other. */
#include "explain/rules.h"
#include "explain/spelling.h"
#include "explain/wording.h"
#include "layout/words.h"
#include "model/outline.h"

typedef struct {
    Bounds bounds;
    bool rising;    /* it grows with every digit, so its ends can be shown filled in */
    bool is_length; /* only its number of digits counts */
} Size;

/* Whether the value grows with every digit. It sets `*range`, which is only of use if so. */
static bool rises(const Extremes *extremes, const Expr *expr, Interval *range) {
    if (!expr->first) {
        *range = word_range(expr, extremes);
        return true;
    }
    bool is_rising = !expr->op && rises(extremes, expr->first, range);
    for (const Expr *operand = expr->first->next; is_rising && operand; operand = operand->next) {
        Interval next;
        is_rising = rises(extremes, operand, &next) &&
                    rises_with_operands(operand->join, range->low, next.low);
        if (is_rising)
            *range = apply_to_bounds(whole_bounds(*range), operand->join, whole_bounds(next)).range;
    }
    return is_rising;
}

/* By length, a word is only as large as a number of that many digits. */
static Size size_of(const Move *move, const Extremes *extremes, const Expr *expr, bool by_length) {
    Size size = {bounds_within(move->scratch, extremes, expr),
                 move->text && rises(extremes, expr, &(Interval){}),
                 by_length && expr->kind == EXPR_WORD};
    double power = 1;
    for (size_t i = 1; size.is_length && i < expr->length; i++)
        power *= extremes->base;
    if (size.is_length)
        size.bounds.range = (Interval){size.bounds.range.low < power || power == 1 ? 0 : power,
                                       power * extremes->base - 1};
    return size;
}

typedef struct {
    Extremes extremes;
    Size sizes[2];
    bool by_length;
    bool large; /* the side that is always too large for the condition, if one is */
} Weighing;

static bool is_lopsided(const Move *move, Weighing *weighing) {
    const Expr *condition = clue_of(move)->cleared;
    Size *sizes = weighing->sizes;
    for (int side = 0; side < 2; side++)
        sizes[side] =
            size_of(move, &weighing->extremes, side_of(condition, side), weighing->by_length);
    Operator test = test_of(condition);
    for (int side = 0; side < 2; side++) {
        double least = sizes[side].bounds.range.low, most = sizes[!side].bounds.range.high;
        weighing->large = side;
        if (!has_trait(test, side ? IF_LESS : IF_GREATER) && absolute(most) < EXACT_LIMIT &&
            (least > most || (least == most && !has_trait(test, IF_EQUAL))))
            return true;
    }
    return false;
}

static bool has_blank(const Move *move, const Expr *word) {
    for (size_t i = 0; i < word->length; i++)
        if (!is_known(move->notes, word->symbols[i]) &&
            is_blank(&move->board->names[word->symbols[i]]))
            return true;
    return false;
}

static void say_extreme(const Move *move, const Weighing *weighing, bool side, bool is_second) {
    const Expr *expr = side_of(clue_of(move)->cleared, side);
    Size size = weighing->sizes[side];
    Interval range = size.bounds.range;
    bool most = side != weighing->large;
    bool is_calculation = expr->first && !expr->is_whole_number;
    double end = most ? range.high : range.low;

    bool shown = spells_values(move->board) && size.rising && is_calculation && end < EXACT_LIMIT &&
                 range.high != 0;
    if (is_calculation || has_blank(move, expr)) {
        say(move, side ? "the right" : "the left");
        say(move, is_second ? "" : " side");
    } else {
        say_filled(move, expr);
    }
    say(move, range.low == range.high ? " is " : most ? " is at most " : " is at least ");
    if (shown)
        say_expr(move, expr, weighing->extremes.digits[most]);
    say(move, shown ? " = " : "");
    if (size.bounds.whole || absolute(end) >= EXACT_LIMIT)
        say_in_base(move, (int64_t)larger(smaller(end, EXACT_LIMIT), -EXACT_LIMIT));
    else if (move->text)
        buffer_format(move->text, "about %.5g", end);
}

/* Whether the reader sees the side's size without being told. */
static bool is_evident(const Move *move, const Weighing *weighing, bool side, int supposed) {
    const Expr *expr = side_of(clue_of(move)->cleared, side);
    bool is_seen = expr->kind == EXPR_WORD || expr->kind == EXPR_NUMBER;
    for (size_t i = 0; is_seen && i < expr->length; i++)
        is_seen = is_known(move->notes, expr->symbols[i]) ||
                  (expr->length == 1 && expr->symbols[i] == supposed);
    return is_seen || weighing->sizes[side].is_length;
}

static void say_comparison(const Move *move, const Weighing *weighing, int supposed) {
    bool large = weighing->large,
         first = is_evident(move, weighing, large, supposed) ? !large : large;
    say_extreme(move, weighing, first, false);
    if (weighing->sizes[!first].is_length) {
        say(move, first == large ? ", which has too many digits" : ", which has too few digits");
    } else if (is_evident(move, weighing, !first, supposed)) {
        say(move, first == large ? ", which is too large" : ", which is too small");
    } else {
        say(move, ", but ");
        say_extreme(move, weighing, !first, true);
    }
}

/* Whether one side is just this unknown, and the other does not depend on it. */
static bool stands_alone(const Move *move, int unknown, bool side) {
    const Expr *condition = clue_of(move)->cleared, *own = side_of(condition, side);
    bool used[MAX_EXPLAINED] = {false};
    mark_unknowns(side_of(condition, !side), used);
    return own->kind == EXPR_WORD && own->length == 1 && own->symbols[0] == unknown &&
           !used[unknown];
}

/* The weighing is that with the nearest digit that fails, and `digits` are all those short of it.
 */
static void say_cut(const Move *move, const Weighing *weighing, int unknown, DigitSet digits) {
    bool is_left = stands_alone(move, unknown, 0),
         is_alone = is_left || stands_alone(move, unknown, 1), is_upper = has_digit(digits, 0);
    DigitSet kept = digits & possible_for(move, unknown);
    say_need(move, clue_of(move));
    say(move, is_alone ? ", and " : "");
    if (is_alone)
        say_extreme(move, weighing, is_left, false);
    say(move, ", so ");
    if (is_listed(&move->listed, unknown)) {
        say_is(move, unknown, kept);
    } else {
        say_name(move, unknown);
        SAY_FORMAT(move, is_upper ? " is at most %u" : " is at least %u",
                   is_upper ? highest_bit(digits) : lowest_bit(digits));
    }
    if (!is_alone) {
        say(move, is_upper ? ": with more, " : ": with less, ");
        say_comparison(move, weighing, unknown);
    }
    if (is_single(kept) && !is_listed(&move->listed, unknown)) {
        say(move, ". ");
        say_why_not(move, unknown, digits & ~kept);
        say(move, ", so ");
        say_is(move, unknown, kept);
    }
    say(move, ".");
}

/* The detail is an unknown, twice over: for its low digits, and for its high ones. */
static Outcome cut_digits(Move *move, Weighing *weighing) {
    const Clue *clue = clue_of(move);
    int unknown = clue->unknowns[move->detail / 2], high = move->detail % 2;
    DigitSet possible = possible_for(move, unknown), kept = possible;
    /* The supposed digits reach further in from one end, for as long as they all fail. */
    uint8_t *inner = &weighing->extremes.digits[!high][unknown], before = *inner, last = 0;
    for (; !is_single(kept); kept &= ~only_digit(last = *inner)) {
        *inner = (uint8_t)(high ? highest_bit(kept) : lowest_bit(kept));
        if (!is_lopsided(move, weighing))
            break;
    }
    *inner = kept == possible ? before : last;
    if (kept == possible)
        return OUTCOME_NOTHING;
    DigitSet digits =
        high ? digits_below(last)
             : digits_below(move->board->puzzle->digit_bound) & ~digits_below(last + 1U);
    if ((digits & move->board->domains[unknown]) == kept)
        move->listed = (Listing){nullptr, 1, {unknown}};
    if (move->text && is_lopsided(move, weighing))
        say_cut(move, weighing, unknown, digits);
    return conclude(move, unknown, kept);
}

static Outcome compare_sides(Move *move, bool by_length) {
    const Clue *clue = clue_of(move);
    if (!is_comparison(clue->cleared) || test_of(clue->cleared) == OP_UNEQUAL || clue->is_sum ||
        clue->kind == CLUE_BROUGHT_DOWN)
        return OUTCOME_NOTHING;
    uint8_t least[MAX_EXPLAINED], most[MAX_EXPLAINED];
    Weighing weighing = {.extremes = extremes_of(move, least, most), .by_length = by_length};
    if (is_lopsided(move, &weighing)) {
        say_need(move, clue);
        say(move, ". But with the digits left, ");
        say_comparison(move, &weighing, NOBODY);
        say(move, ".");
        return OUTCOME_CONTRADICTION;
    }
    bool takes_any = move->detail == ANY_DETAIL;
    int end = takes_any ? 2 * (int)clue->unknown_count : move->detail + 1;
    for (move->detail = takes_any ? 0 : move->detail; move->detail < end; move->detail++) {
        Outcome outcome = cut_digits(move, &weighing);
        if (outcome)
            return outcome;
    }
    return OUTCOME_NOTHING;
}

Outcome size_of_sides(Move *move) {
    return compare_sides(move, false);
}

/* For a calculation that comes to a word. */
Outcome length_of_result(Move *move) {
    const Expr *condition = clue_of(move)->cleared;
    return is_equation(clue_of(move)) && !digits_pass_base(&move->board->puzzle->rules) &&
                   (side_of(condition, 0)->kind == EXPR_WORD) !=
                       (side_of(condition, 1)->kind == EXPR_WORD)
               ? compare_sides(move, true)
               : OUTCOME_NOTHING;
}

/* The detail is the side that is a calculation. The other is a word. */
static Outcome copy_first_digits(Move *move) {
    const Clue *clue = clue_of(move);
    const Expr *side = side_of(clue->cleared, move->detail),
               *word = side_of(clue->cleared, !move->detail);
    uint8_t least[MAX_EXPLAINED], most[MAX_EXPLAINED];
    Extremes extremes = extremes_of(move, least, most);
    Interval range;
    if (word->kind != EXPR_WORD || !side->first || !rises(&extremes, side, &range) ||
        range.high >= EXACT_LIMIT || range.low == range.high ||
        !bounds_within(move->scratch, &extremes, side).whole)
        return OUTCOME_NOTHING;
    int64_t start = (int64_t)range.low, other = (int64_t)range.high;
    size_t cut = 0, length = 0;
    for (; start != other; start /= 10, other /= 10)
        cut++;
    bool tells = false;
    for (; other && length < word->length; other /= 10)
        tells |= !is_known(move->notes, word->symbols[length++]);
    const Expr *head = tells && !other && cut + length == word->length
                           ? slice(move->scratch, word, cut, length)
                           : nullptr;
    if (!head)
        return OUTCOME_NOTHING;
    say_clue_heading(move, clue);
    say_filled(move, word);
    for (int end = 0; end < 2; end++) {
        say(move, end ? " and " : " lies between ");
        say_expr(move, side, extremes.digits[end]);
        say(move, " = ");
        say_number(move, (int64_t)(end ? range.high : range.low));
    }
    say(move, ". It starts with ");
    say_number(move, start);
    return conclude_word(move, head, start);
}

/* In another base, the reader could not see the digits in the two bounds. */
Outcome first_digits(Move *move) {
    const Clue *clue = clue_of(move);
    return is_equation(clue) && !clue->is_sum && move->board->base == 10 &&
                   !digits_pass_base(&move->board->puzzle->rules)
               ? try_details(move, 2, copy_first_digits)
               : OUTCOME_NOTHING;
}
