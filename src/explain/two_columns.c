/* The rule that adds or subtracts two columns, so that all their open letters but one cancel. */
#include "explain/column_wording.h"
#include "explain/rules.h"
#include "explain/wording.h"

enum { FARTHEST = 12, MOST_ANSWERS = 4 };

/* The weight times the unknown, the constant, and the sign times the carry into one of the two
 * columns come to a multiple of the base. */
typedef struct {
    Reading readings[2];
    const Reading *carried; /* the one whose carry in is open, if either's is */
    int sign;               /* of the second column */
    int unknown, weight, constant, carry_sign;
} Pair;

static bool combine(const Move *move, int sign, Pair *pair) {
    const Reading *first = &pair->readings[0], *second = &pair->readings[1];
    Reading both = *first;
    for (size_t i = 0; i < second->count; i++)
        add_weight(&both, second->unknowns[i], sign * second->weights[i]);
    if (both.count > 1 || (!is_fixed(first->in) && !is_fixed(second->in)))
        return false;
    bool is_second = is_fixed(first->in);
    int turn = both.count ? (both.weights[0] < 0 ? -1 : 1) : is_second ? sign : 1;
    pair->sign = sign;
    pair->carried = &pair->readings[is_second];
    pair->unknown = both.count ? both.unknowns[0] : NOBODY;
    pair->weight = both.count ? turn * both.weights[0] : 0;
    pair->carry_sign = turn * (is_second ? sign : 1);
    pair->constant = turn * (first->constant + sign * second->constant +
                             (is_second ? first->in.low : sign * second->in.low));
    return !both.count || pair->weight % (int)move->board->base;
}

/* Returns the digits that arithmetic allows, and the carries that go with those that are left. */
static DigitSet solve_pair(const Move *move, const Pair *pair, Span *carries) {
    int base = (int)move->board->base;
    DigitSet digits = 0, possible = pair->weight ? possible_for(move, pair->unknown) : 1;
    *carries = (Span){pair->carried->in.high + 1, pair->carried->in.high};
    for (int in = pair->carried->in.high; in >= pair->carried->in.low; in--)
        for (int digit = 0; digit < (pair->weight ? base : 1); digit++) {
            if ((pair->weight * digit + pair->constant + pair->carry_sign * in) % base)
                continue;
            digits |= only_digit((unsigned)digit);
            if (has_digit(possible, (unsigned)digit))
                *carries = (Span){in, carries->low > carries->high ? in : carries->high};
        }
    return digits;
}

static void say_together(const Move *move, const Pair *pair) {
    const Reading *carried = pair->carried;
    bool borrows = carried->column->clue->borrows, is_open = !is_fixed(carried->in);
    int base = (int)move->board->base,
        rest = -pair->constant - (is_open ? 0 : pair->carry_sign * carried->in.low);
    say(move, pair->sign < 0 ? ". Subtracting them, " : ". Adding them, ");
    if (pair->weight > 1)
        SAY_FORMAT(move, "%d" TIMES_SIGN, pair->weight);
    if (pair->weight)
        say_name(move, pair->unknown);
    if (is_open && pair->weight)
        say(move, (pair->carry_sign < 0) == borrows ? " + " : " - ");
    say(move, is_open ? (borrows ? "that loan" : "that carry") : pair->weight ? "" : "0");
    rest = is_open && borrows && !pair->weight ? -rest : rest;
    SAY_FORMAT(move, " ends in %d", rest - floor_quotient(rest, base) * base);
}

static void say_pair(const Move *move, const Pair *pair, DigitSet digits, unsigned news, Span in) {
    DigitSet kept = pair->weight ? digits & possible_for(move, pair->unknown) : digits;
    say_reading(move, &pair->readings[0]);
    say(move, ". ");
    say_reading(move, &pair->readings[1]);
    say_together(move, pair);
    if (!digits) {
        say(move, ", which cannot be");
    } else if (pair->weight && kept == digits) {
        say(move, ", so ");
        say_is(move, pair->unknown, kept);
    } else if (pair->weight) {
        say(move, kept ? ". " : ", but ");
        say_why_not(move, pair->unknown, digits & ~kept);
        say(move, kept ? ", so " : "");
        if (kept)
            say_is(move, pair->unknown, kept);
    }
    say(move, news && !pair->weight ? ", so " : "");
    say_carries(move, pair->carried->column, news, in, in, pair->weight != 0);
    say(move, ".");
}

static Outcome conclude_pair(Move *move, Pair *pair) {
    Span in;
    Citation cited = pair->readings[0].cited;
    DigitSet digits = solve_pair(move, pair, &in);
    bool fails = in.low > in.high;
    const PageColumn *column = pair->carried->column;
    unsigned news = fails ? 0 : news_of_carries(move, column, in, pair->carried->out);
    if (bit_count(digits) > MOST_ANSWERS || !cite(&cited, pair->readings[1].cited) ||
        !(fails || news || (pair->weight && possible_for(move, pair->unknown) & ~digits)))
        return OUTCOME_NOTHING;
    if (move->text)
        say_pair(move, pair, digits, news, in);
    move->cited = pair->readings[0].cited = pair->readings[1].cited = cited;
    if (fails)
        return OUTCOME_CONTRADICTION;
    if (pair->weight)
        narrow(move->board, move->notes, pair->unknown, digits);
    conclude_carries(move, pair->carried, in, pair->carried->out);
    return OUTCOME_PROGRESS;
}

static bool read_linear(const Move *move, const PageColumn *column, Reading *reading) {
    return read_column(move, column, false, reading) && reading->factors[0] == NOBODY &&
           reading->count >= 2 && reading->count <= MOST_TRIED;
}

/* The detail is twice the number of columns between the two, plus 1 to take the second away. */
const PageColumn *partner_column(const PageColumn *first, int detail) {
    return first + 1 + detail / 2;
}

Outcome two_columns(Move *move) {
    const PageColumn *column = column_of(move);
    size_t later = column->clue->column_count - column->place - 1;
    Pair pair;
    if (!read_linear(move, column, &pair.readings[0]))
        return OUTCOME_NOTHING;
    for (int gap = 0; gap < FARTHEST && (size_t)gap < later; gap++) {
        if ((move->detail != ANY_DETAIL && move->detail / 2 != gap) ||
            !read_linear(move, partner_column(column, 2 * gap), &pair.readings[1]))
            continue;
        for (int subtracts = 0; subtracts < 2; subtracts++) {
            Outcome outcome = combine(move, subtracts ? -1 : 1, &pair) ? conclude_pair(move, &pair)
                                                                       : OUTCOME_NOTHING;
            if (outcome) {
                move->detail = 2 * gap + subtracts;
                return outcome;
            }
        }
    }
    return OUTCOME_NOTHING;
}
