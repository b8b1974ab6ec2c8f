/* Rules that read the rows of a long multiplication, a long division or a square root. */
#include "explain/rules.h"
#include "explain/wording.h"

static Symbol digit_of_row(const Clue *row) {
    return side_of(side_of(row->condition, 0), 1)->symbols[0];
}

static const Expr *word_of_row(const Clue *row) {
    return side_of(row->condition, 1);
}

static DigitSet digits_of(const Move *move, Symbol symbol) {
    return is_written(symbol) ? only_digit(symbol - WRITTEN) : possible_for(move, symbol);
}

static bool has_full_length(const Move *move, const Expr *word) {
    return !has_digit(digits_of(move, word->symbols[0]), 0);
}

/* Ends a step which has shown that the symbol has one of these digits. */
static Outcome conclude_symbol(Move *move, Symbol symbol, DigitSet digits) {
    if (is_written(symbol) || !digits) {
        say(move, ", which cannot be.");
        return OUTCOME_CONTRADICTION;
    }
    say(move, ", so ");
    say_is(move, symbol, digits);
    if (bit_count(digits & possible_for(move, symbol)) < 2)
        say_what_is_left(move, symbol, digits);
    say(move, ".");
    return conclude(move, symbol, digits);
}

static bool would_tell(const Move *move, Symbol symbol, DigitSet digits) {
    return digits_of(move, symbol) & ~digits ||
           (is_single(digits) && !is_known(move->notes, symbol));
}

Outcome zero_digit(Move *move) {
    const Clue *clue = clue_of(move);
    Symbol symbol = clue->kind == CLUE_ZERO ? side_of(clue->condition, 0)->symbols[0] : WRITTEN;
    if (!would_tell(move, symbol, 1))
        return OUTCOME_NOTHING;
    if (is_written(symbol))
        say_symbol(move, symbol);
    else
        say_name(move, symbol);
    say(move, clue->condition->is_seen_in_rows ? " has no row"
                                               : " only fills up a row, or makes a row of nothing");
    if (is_written(symbol) || !is_blank(&move->board->names[symbol]) ||
        !has_digit(digits_of(move, symbol), 0))
        return conclude_symbol(move, symbol, 1);
    say(move, ", so it is 0.");
    return conclude(move, symbol, 1);
}

/* The detail is the one of the two places that learns from the other. */
static Outcome copy_digit(Move *move) {
    const Clue *clue = clue_of(move);
    Symbol symbol = side_of(clue->condition, move->detail)->symbols[0],
           other = side_of(clue->condition, !move->detail)->symbols[0];
    DigitSet digits = digits_of(move, other);
    if (!would_tell(move, symbol, digits) || (is_single(digits) && !is_known(move->notes, other)))
        return OUTCOME_NOTHING;
    say(move, "a digit brought down to ");
    say(move, clue->title);
    say(move, " is ");
    say_values(move, digits, " or ");
    return conclude_symbol(move, symbol, digits);
}

Outcome brought_down(Move *move) {
    return clue_of(move)->kind == CLUE_BROUGHT_DOWN ? try_details(move, 2, copy_digit)
                                                    : OUTCOME_NOTHING;
}

static bool are_same(const Move *move, Symbol a, Symbol b) {
    return a == b || (is_known(move->notes, a) && is_known(move->notes, b) &&
                      known_digit(move->notes, a) == known_digit(move->notes, b));
}

static bool must_differ(const Move *move, Symbol a, Symbol b) {
    const bool *is_exclusive = move->board->is_exclusive;
    if (is_known(move->notes, a) && is_known(move->notes, b))
        return !are_same(move, a, b);
    return a != b && !is_written(a) && !is_written(b) && is_exclusive[a] && is_exclusive[b];
}

Outcome repeated_row(Move *move) {
    const Clue *clue = clue_of(move);
    if (clue->kind != CLUE_PRODUCT_ROW)
        return OUTCOME_NOTHING;
    const Expr *operand = side_of(side_of(clue->condition, 0), 0), *row = word_of_row(clue);
    bool repeats = row->length == operand->length, differs = !repeats;
    for (size_t i = 0; !differs && i < row->length; i++) {
        repeats &= are_same(move, row->symbols[i], operand->symbols[i]);
        differs = must_differ(move, row->symbols[i], operand->symbols[i]);
    }
    Symbol digit = digit_of_row(clue);
    DigitSet one = only_digit(1);
    if (!has_full_length(move, operand) || !has_full_length(move, row) || (!repeats && !differs) ||
        !would_tell(move, digit, repeats ? one : ~one))
        return OUTCOME_NOTHING;
    say(move, clue->title);
    say(move, " is ");
    say_filled(move, side_of(clue->condition, 0));
    say(move, repeats ? " and repeats " : " but differs from ");
    say_filled(move, operand);
    if (repeats || is_known(move->notes, digit))
        return conclude_symbol(move, digit, repeats ? one : 0);
    say(move, ", so ");
    say_name(move, digit);
    say(move, " is not 1");
    if (bit_count(possible_for(move, digit)) == 2) {
        say(move, ". That leaves ");
        say_values(move, possible_for(move, digit) & ~one, "");
    }
    say(move, ".");
    return conclude(move, digit, ~one);
}

/* The detail is another clue. */
static Outcome compare_rows(Move *move) {
    const Clue *own = clue_of(move), *other = &move->board->clues[move->detail];
    if (other->kind != CLUE_PRODUCT_ROW || word_of_row(own)->length == word_of_row(other)->length)
        return OUTCOME_NOTHING;
    bool is_longer = word_of_row(own)->length > word_of_row(other)->length;
    DigitSet others = digits_of(move, digit_of_row(other));
    unsigned limit = is_longer ? lowest_bit(others) : highest_bit(others);
    DigitSet digits =
        is_longer ? digits_below(move->board->base) & ~digits_below(limit + 1)
                  : digits_below(limit) & ~(DigitSet)has_full_length(move, word_of_row(own));
    if (!has_full_length(move, word_of_row(is_longer ? own : other)) ||
        !(digits_of(move, digit_of_row(own)) & ~digits))
        return OUTCOME_NOTHING;
    say(move, own->title);
    say(move, is_longer ? " is longer than " : " is shorter than ");
    say(move, other->title);
    SAY_FORMAT(move, ", which multiplies by %s%u",
               is_single(others) ? ""
               : is_longer       ? "at least "
                                 : "at most ",
               limit);
    return conclude_symbol(move, digit_of_row(own), digits);
}

Outcome longer_row(Move *move) {
    return clue_of(move)->kind == CLUE_PRODUCT_ROW
               ? try_details(move, (int)move->board->clue_count, compare_rows)
               : OUTCOME_NOTHING;
}
