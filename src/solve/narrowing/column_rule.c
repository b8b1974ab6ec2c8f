/* A column narrows its carries by its bounds, and its unknowns by each carry out that is left. */
#include "solve/narrowing/rules.h"

/* Past these, a column is narrowed by its bounds alone. */
enum { MOST_OPEN = 6, MOST_CARRIES = 64, WIDEST_REST_OF_PAIR = 8 };

typedef struct {
    Symbol unknown;
    int64_t times;
} Open;

/* The column as it now stands: the terms in one open unknown each, and the range of the rest. */
typedef struct {
    Open open[MOST_OPEN];
    size_t count;
    Range rest;
} Standing;

static Range ordered(int64_t a, int64_t b) {
    return a < b ? (Range){a, b} : (Range){b, a};
}

static Range plus(Range a, Range b) {
    return (Range){a.least + b.least, a.most + b.most};
}

static Range minus(Range a, Range b) {
    return (Range){a.least - b.most, a.most - b.least};
}

static Range range_of(const State *state, Open open) {
    DigitSet set = state->sets[open.unknown];
    return ordered(open.times * lowest_bit(set), open.times * highest_bit(set));
}

static void add_open(const State *state, Standing *standing, Open open) {
    size_t at = 0;
    while (at < standing->count && standing->open[at].unknown != open.unknown)
        at++;
    if (at < standing->count)
        standing->open[at].times += open.times;
    else if (at < MOST_OPEN)
        standing->open[standing->count++] = open;
    else
        standing->rest = plus(standing->rest, range_of(state, open));
}

static void find_standing(const State *state, const LocalRule *rule, Standing *standing) {
    const Column *column = rule->column;
    standing->count = 0;
    standing->rest = (Range){column->constant - rule->slack, column->constant};
    for (const ColumnTerm *term = column->terms; term < column->terms + column->term_count;
         term++) {
        DigitSet x = state->sets[term->x],
                 y = is_written(term->y) ? only_digit(1) : state->sets[term->y];
        if (is_single(x) == is_single(y))
            standing->rest =
                plus(standing->rest, ordered(term->times * lowest_bit(x) * lowest_bit(y),
                                             term->times * highest_bit(x) * highest_bit(y)));
        else if (is_single(y))
            add_open(state, standing, (Open){term->x, term->times * lowest_bit(y)});
        else
            add_open(state, standing, (Open){term->y, term->times * lowest_bit(x)});
    }
}

static DigitSet digits_giving(int64_t times, Range range) {
    Range digits =
        quotients_in(times < 0 ? minus((Range){0, 0}, range) : range, (int64_t)magnitude_of(times));
    if (digits.most < 0 || digits.least >= CRYPTA_MAX_BASE)
        return 0;
    return digits_below(digits.most < CRYPTA_MAX_BASE ? (unsigned)digits.most + 1
                                                      : CRYPTA_MAX_BASE) &
           ~digits_below(digits.least > 0 ? (unsigned)digits.least : 0);
}

/* `rest` is all that the column adds up to without the open term. */
static bool narrow_one(State *state, Open open, Range rest, Range out) {
    int64_t base = state->network->system->base;
    if (!open.times)
        return true;
    if (rest.most - rest.least + 1 >= base || out.most - out.least > MOST_CARRIES)
        return narrow_set(
            state, open.unknown,
            digits_giving(open.times, minus((Range){base * out.least, base * out.most}, rest)));
    DigitSet allowed = 0;
    for (int64_t total = base * out.least; total <= base * out.most; total += base)
        allowed |= digits_giving(open.times, minus((Range){total, total}, rest));
    return narrow_set(state, open.unknown, allowed);
}

static DigitSet shifted(DigitSet set, int64_t places) {
    return magnitude_of(places) >= 64 ? 0 : places < 0 ? set >> -places : set << places;
}

/* The digits x for which x + sign * y is the total, for some y in the set. */
static DigitSet partners(DigitSet set, DigitSet reversed, int64_t sign, int64_t total) {
    return sign < 0 ? shifted(set, total) : shifted(reversed, total - 63);
}

/* Two unknowns that each count once keep only the digits that have a partner. */
static bool narrow_pair(State *state, const LocalRule *rule, const Open *open, Range rest,
                        Range out) {
    int64_t base = state->network->system->base, sign = open[0].times * open[1].times;
    DigitSet sets[2], reversed[2] = {}, kept[2] = {};
    for (size_t i = 0; i < 2; i++) {
        bool is_letter = state->network->system->distinct[open[i].unknown];
        sets[i] = state->sets[open[i].unknown] & (is_letter ? ~state->taken : ~(DigitSet)0);
        reversed[i] = sign > 0 ? reversed_bits(sets[i]) : 0;
    }
    Range fitting = {out.most + 1, out.most};
    for (int64_t carry = out.least; carry <= out.most; carry++)
        for (int64_t total = base * carry - rest.most; total <= base * carry - rest.least;
             total++) {
            DigitSet first = sets[0] & partners(sets[1], reversed[1], sign, total * open[0].times);
            kept[0] |= first;
            kept[1] |= partners(sets[0], reversed[0], sign, total * open[1].times);
            if (first)
                fitting = (Range){carry < fitting.least ? carry : fitting.least, carry};
        }
    return narrow_set(state, open[0].unknown, kept[0]) &&
           narrow_set(state, open[1].unknown, kept[1]) && narrow_carry(state, rule, true, fitting);
}

bool narrow_by_column(State *state, const LocalRule *rule) {
    int64_t base = state->network->system->base;
    const Range *in = &state->carries[rule->carry], *out = in + 1;
    Standing standing;
    find_standing(state, rule, &standing);
    state->effort += rule->column->term_count;
    Range ranges[MOST_OPEN], sum = standing.rest;
    for (size_t i = 0; i < standing.count; i++)
        sum = plus(sum, ranges[i] = range_of(state, standing.open[i]));
    Range total = plus(sum, *in);
    if ((base * out->least < total.least || base * out->most > total.most) &&
        !narrow_carry(state, rule, true, quotients_in(total, base)))
        return false;
    if (!narrow_carry(state, rule, false, minus((Range){base * out->least, base * out->most}, sum)))
        return false;
    Range rest = plus(standing.rest, *in);
    if (standing.count == 2 && magnitude_of(standing.open[0].times) == 1 &&
        magnitude_of(standing.open[1].times) == 1 && rest.most - rest.least < WIDEST_REST_OF_PAIR)
        return narrow_pair(state, rule, standing.open, rest, *out);
    total = plus(sum, *in);
    for (size_t i = 0; i < standing.count; i++)
        if (!narrow_one(state, standing.open[i],
                        (Range){total.least - ranges[i].least, total.most - ranges[i].most}, *out))
            return false;
    return true;
}
