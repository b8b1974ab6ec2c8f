/* Rules that read a column without trying its digits: by odd and even, and by letters that must
 * differ. */
#include "explain/column_wording.h"
#include "explain/rules.h"
#include "explain/wording.h"

/* The one value of the span with that remainder; the span itself if there are more, and an empty
 * one if there is none. */
static Span with_remainder(Span span, int remainder, int modulus) {
    int first =
        span.low + (remainder - span.low) - floor_quotient(remainder - span.low, modulus) * modulus;
    return first + modulus <= span.high ? span
                                        : (Span){first, first > span.high ? span.high : first};
}

/* In A + carry = B, the carry cannot be 0. */
Outcome different_digits(Move *move) {
    const Board *board = move->board;
    Reading reading;
    if (!read_column(move, column_of(move), false, &reading) || reading.count != 2 ||
        reading.factors[0] != NOBODY || reading.weights[0] != -reading.weights[1] ||
        magnitude_of(reading.weights[0]) != 1 || !board->is_exclusive[reading.unknowns[0]] ||
        !board->is_exclusive[reading.unknowns[1]])
        return OUTCOME_NOTHING;
    Span in = reading.in;
    if ((reading.constant + in.low) % (int)board->base == 0)
        in.low++;
    else if ((reading.constant + in.high) % (int)board->base == 0)
        in.high--;
    bool fails = in.low > in.high;
    unsigned news = fails ? 0 : news_of_carries(move, reading.column, in, reading.out);
    if (!fails && !news)
        return OUTCOME_NOTHING;
    Premises premises = say_opening(move, &reading, move->notes->is_brief);
    say(move, premises.is_brief ? "" : ". ");
    if (premises.is_brief)
        end_premises(move, &premises);
    say_name(move, reading.unknowns[0]);
    say(move, fails ? " would equal " : " cannot equal ");
    say_name(move, reading.unknowns[1]);
    say(move, fails ? "" : ", so ");
    say_carries(move, reading.column, news, in, reading.out, false);
    say(move, ".");
    move->cited = reading.cited;
    if (!fails)
        conclude_carries(move, &reading, in, reading.out);
    return fails ? OUTCOME_CONTRADICTION : OUTCOME_PROGRESS;
}

static void say_parity(const Move *move, const Reading *reading, int unknown, bool is_odd,
                       DigitSet digits) {
    DigitSet kept = digits & possible_for(move, unknown);
    say_reading(move, reading);
    say(move, ", so ");
    say_name(move, unknown);
    say(move, is_odd ? " is odd" : " is even");
    if (!kept || is_single(kept))
        say_what_is_left(move, unknown, digits & digits_below(move->board->base));
    say(move, ".");
}

/* In an odd base, the carry out has to be known. */
Outcome column_parity(Move *move) {
    int base = (int)move->board->base, odd_one = NOBODY;
    Reading reading;
    if (!read_column(move, column_of(move), base % 2, &reading) || reading.count < 2 ||
        reading.factors[0] != NOBODY || (base % 2 && !is_fixed(reading.out)))
        return OUTCOME_NOTHING;
    for (size_t i = 0; i < reading.count; i++) {
        if (reading.weights[i] % 2 && odd_one != NOBODY)
            return OUTCOME_NOTHING;
        odd_one = reading.weights[i] % 2 ? reading.unknowns[i] : odd_one;
    }
    int rest = reading.constant - base * reading.out.low;
    move->cited = reading.cited;
    if (move->detail != ANY_DETAIL && odd_one != NOBODY && move->detail != 2 * odd_one)
        return OUTCOME_NOTHING;
    move->detail = 2 * odd_one;
    if (odd_one != NOBODY) {
        bool is_odd = (rest + reading.in.low) % 2;
        DigitSet digits = is_odd ? ~EVEN_DIGITS : EVEN_DIGITS;
        if (!is_fixed(reading.in) || !(possible_for(move, odd_one) & ~digits))
            return OUTCOME_NOTHING;
        say_parity(move, &reading, odd_one, is_odd, digits);
        return conclude(move, odd_one, digits);
    }
    Span in = with_remainder(reading.in, rest, 2);
    bool fails = in.low > in.high;
    unsigned news = fails ? 0 : news_of_carries(move, reading.column, in, reading.out);
    if (!fails && !news)
        return OUTCOME_NOTHING;
    say_reading(move, &reading);
    say(move, fails ? ", but one side is odd and the other even" : ". By odd and even, ");
    say_carries(move, reading.column, news, in, reading.out, false);
    say(move, ".");
    if (!fails)
        conclude_carries(move, &reading, in, reading.out);
    return fails ? OUTCOME_CONTRADICTION : OUTCOME_PROGRESS;
}
