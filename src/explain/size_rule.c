/* The rule that one side of a condition cannot reach the other. */
#include "explain/phrases.h"
#include "explain/rules.h"
#include "model/outline.h"

typedef struct {
    Bounds bounds;
    bool rising; /* it grows with every digit, so its ends can be shown filled in */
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

static Size size_of(const Move *move, const Extremes *extremes, const Expr *expr) {
    return (Size){bounds_within(move->scratch, extremes, expr),
                  move->text && rises(extremes, expr, &(Interval){0})};
}

/* The side that is always too large for the condition: 0 or 1; or NOBODY. */
static int side_too_large(const Move *move, const Extremes *extremes, const Expr *condition,
                          Size sizes[2]) {
    sizes[0] = size_of(move, extremes, side_of(condition, 0));
    sizes[1] = size_of(move, extremes, side_of(condition, 1));
    Operator test = test_of(condition);
    for (int side = 0; side < 2; side++) {
        double least = sizes[side].bounds.range.low, most = sizes[!side].bounds.range.high;
        if (!has_trait(test, side ? IF_LESS : IF_GREATER) && absolute(most) < EXACT_LIMIT &&
            (least > most || (least == most && !has_trait(test, IF_EQUAL))))
            return side;
    }
    return NOBODY;
}

static void say_extreme(const Move *move, const Extremes *extremes, const Expr *side, Size size,
                        bool most) {
    Interval range = size.bounds.range;
    double end = most ? range.high : range.low;
    /* Filled-in words are in the puzzle's base, and must not be equated with a decimal. */
    bool shown =
        extremes->base == 10 && size.rising && side->first && end < EXACT_LIMIT && range.high != 0;
    say_expr(move, side, NULL);
    say(move, range.low == range.high ? " is " : most ? " is at most " : " is at least ");
    if (shown)
        say_expr(move, side, extremes->digits[most]);
    say(move, shown ? " = " : "");
    if (size.bounds.whole || absolute(end) >= EXACT_LIMIT)
        say_number(move, (int64_t)larger(smaller(end, EXACT_LIMIT), -EXACT_LIMIT));
    else if (move->text)
        buffer_format(move->text, "about %.5g", end);
}

static bool is_written_number(const Expr *side, Size size) {
    return size.bounds.range.low == size.bounds.range.high && !side->first &&
           is_written(side->symbols[0]);
}

static void say_comparison(const Move *move, const Extremes *extremes, const Expr *condition) {
    Size sizes[2];
    bool side = side_too_large(move, extremes, condition, sizes);
    const Expr *large = side_of(condition, side), *small = side_of(condition, !side);
    if (is_written_number(large, sizes[side])) {
        say_extreme(move, extremes, small, sizes[!side], true);
        say(move, ", which is too small");
        return;
    }
    say_extreme(move, extremes, large, sizes[side], false);
    bool is_plain = is_written_number(small, sizes[!side]);
    say(move, is_plain ? ", which is too large" : ", but ");
    if (!is_plain)
        say_extreme(move, extremes, small, sizes[!side], true);
}

/* The detail is an unknown, twice over: for its low digits, and for its high ones. */
static Outcome cut_digits(Move *move) {
    const Clue *clue = clue_of(move);
    int variable = clue->unknowns[move->detail / 2], high = move->detail % 2;
    DigitSet possible = possible_for(move, variable), kept = possible;
    uint8_t least[MAX_EXPLAINED], most[MAX_EXPLAINED];
    Extremes extremes = extremes_of(move, least, most);
    Size sizes[2];
    if (is_single(possible))
        return OUTCOME_NOTHING;
    /* The supposed digits reach further in from one end, for as long as they all fail. */
    uint8_t *inner = &extremes.digits[!high][variable], last = 0;
    for (; !is_single(kept); kept &= ~only_digit(last = *inner)) {
        *inner = (uint8_t)(high ? highest_bit(kept) : lowest_bit(kept));
        if (side_too_large(move, &extremes, clue->cleared, sizes) == NOBODY)
            break;
    }
    if (kept == possible)
        return OUTCOME_NOTHING;
    *inner = last;
    say_need(move, clue->cleared);
    say(move, "If ");
    say_name(move, variable);
    say(move, is_single(possible & ~kept) ? " = "
              : high                      ? " " AT_LEAST_SIGN " "
                                          : " " AT_MOST_SIGN " ");
    say_number(move, last);
    say(move, ", then whatever digits the others have left, ");
    say_comparison(move, &extremes, clue->cleared);
    say(move, "; so ");
    say_is(move, variable, kept);
    say(move, ".");
    narrow(move->board, move->known, variable, kept);
    return OUTCOME_PROGRESS;
}

Outcome size_of_sides(Move *move) {
    const Clue *clue = clue_of(move);
    const Expr *condition = clue->cleared;
    if (!is_comparison(condition) || test_of(condition) == OP_UNEQUAL || clue->is_sum)
        return OUTCOME_NOTHING;
    uint8_t least[MAX_EXPLAINED], most[MAX_EXPLAINED];
    Extremes extremes = extremes_of(move, least, most);
    Size sizes[2];
    if (side_too_large(move, &extremes, condition, sizes) == NOBODY)
        return try_details(move, 2 * (int)clue->unknown_count, cut_digits);
    say_need(move, condition);
    say(move, "With the digits that are left, ");
    say_comparison(move, &extremes, condition);
    say(move, ".");
    return OUTCOME_CONTRADICTION;
}
