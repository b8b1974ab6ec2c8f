/* The rule that bounds one part of a column by the most or the least that the others can be. */
#include "explain/column_wording.h"
#include "explain/rules.h"
#include "explain/wording.h"

/* The parts of a reading are its unknowns, and after them its two carries. */
typedef struct {
    Reading reading;
    Span ranges[MOST_OPEN + 2];
    int weights[MOST_OPEN + 2];
    size_t target;
    bool is_upper;
} Estimate;

static size_t carry_in_part(const Estimate *estimate) {
    return estimate->reading.count;
}

static size_t carry_out_part(const Estimate *estimate) {
    return estimate->reading.count + 1;
}

static bool start_estimate(const Move *move, bool uses_out, Estimate *estimate) {
    const Reading *reading = &estimate->reading;
    if (!read_column(move, column_of(move), uses_out, &estimate->reading) ||
        reading->factors[0] != NOBODY || !reading->count)
        return false;
    for (size_t i = 0; i < reading->count; i++) {
        DigitSet possible = possible_for(move, reading->unknowns[i]);
        estimate->ranges[i] = (Span){(int)lowest_bit(possible), (int)highest_bit(possible)};
        estimate->weights[i] = reading->weights[i];
    }
    estimate->ranges[carry_in_part(estimate)] = reading->in;
    estimate->weights[carry_in_part(estimate)] = 1;
    estimate->ranges[carry_out_part(estimate)] = reading->out;
    estimate->weights[carry_out_part(estimate)] = -(int)move->board->base;
    return true;
}

/* Whether the target's bound comes from the most that this other part can be. */
static bool takes_most(const Estimate *estimate, size_t part) {
    return estimate->is_upper ==
           ((estimate->weights[part] < 0) != (estimate->weights[estimate->target] < 0));
}

static int extreme_of(const Estimate *estimate, size_t part) {
    return takes_most(estimate, part) ? estimate->ranges[part].high : estimate->ranges[part].low;
}

static int bound_of(const Estimate *estimate) {
    int others = estimate->reading.constant, weight = estimate->weights[estimate->target];
    for (size_t part = 0; part <= carry_out_part(estimate); part++)
        others +=
            part == estimate->target ? 0 : estimate->weights[part] * extreme_of(estimate, part);
    int room = weight < 0 ? others : -others, times = weight < 0 ? -weight : weight;
    return estimate->is_upper ? floor_quotient(room, times) : -floor_quotient(-room, times);
}

static DigitSet digits_within(const Move *move, int bound, bool is_upper) {
    int count = bound + is_upper;
    DigitSet lower = digits_below(count < 0 ? 0 : (unsigned)count);
    return (is_upper ? lower : ~lower) & digits_below(move->board->base);
}

/* What the bound leaves of the target, in a form that only serves to compare. */
static DigitSet effect_of(const Move *move, const Estimate *estimate) {
    int bound = bound_of(estimate);
    if (estimate->target < estimate->reading.count)
        return digits_within(move, bound, estimate->is_upper) &
               possible_for(move, estimate->reading.unknowns[estimate->target]);
    return (DigitSet)(int64_t)bound;
}

static int plain_extreme(const Move *move, const Estimate *estimate, size_t part) {
    return takes_most(estimate, part) ? (int)move->board->base - 1 : 0;
}

/* The reader is told only the limits that the conclusion needs. */
static void forget_idle_limits(const Move *move, Estimate *estimate) {
    DigitSet effect = effect_of(move, estimate);
    Estimate loose = *estimate;
    if (estimate->target != carry_out_part(estimate) &&
        !is_same_span(estimate->reading.out, estimate->reading.any_out) &&
        start_estimate(move, false, &loose) && effect_of(move, &loose) == effect)
        *estimate = loose;
    for (size_t part = 0; move->text && part < estimate->reading.count; part++) {
        Span range = estimate->ranges[part];
        estimate->ranges[part] = (Span){0, (int)move->board->base - 1};
        if (effect_of(move, estimate) != effect)
            estimate->ranges[part] = range;
    }
}

static bool is_limit(const Move *move, const Estimate *estimate, size_t part) {
    return part != estimate->target &&
           extreme_of(estimate, part) != plain_extreme(move, estimate, part);
}

/* `E <= 8 and N >= 2 with 0, 1, 9 taken` */
static void say_limits(const Move *move, const Estimate *estimate, size_t count) {
    const Reading *reading = &estimate->reading;
    DigitSet taken = 0;
    for (size_t part = 0, said = 0; part < reading->count; part++) {
        int extreme = extreme_of(estimate, part), unknown = reading->unknowns[part];
        bool is_most = takes_most(estimate, part);
        if (!is_limit(move, estimate, part))
            continue;
        say_joint(move, said++, count, " and ");
        say_name(move, unknown);
        say(move, is_most ? " " AT_MOST_SIGN " " : " " AT_LEAST_SIGN " ");
        say_number(move, extreme);
        if (move->board->is_exclusive[unknown])
            taken |= move->notes->taken & told_digits(move, unknown) &
                     ~digits_within(move, extreme, is_most);
    }
    say(move, taken ? " with " : "");
    say_values(move, taken, ", ");
    say(move, taken ? " taken" : "");
}

/* `the sum is at most 11`, of the side of a plain sum on which the target is not. */
static void say_other_side(const Move *move, const Estimate *estimate, Premises *premises) {
    const Reading *reading = &estimate->reading;
    Symbol result = reading->column->result;
    bool is_on_right = estimate->weights[estimate->target] < 0;
    if (reading->any_out.low || reading->any_in.low || reading->cancels || result == NO_SYMBOL)
        return;
    bool is_written_in = is_known(move->notes, result);
    int digit = is_written_in ? known_digit(move->notes, result) : 0;
    int total = is_on_right ? reading->constant + digit : digit;
    for (size_t part = 0; part <= carry_out_part(estimate); part++) {
        int weight = estimate->weights[part];
        if (part < reading->count && (reading->unknowns[part] == result) != (weight == -1))
            return;
        if ((weight < 0) != is_on_right)
            total += (is_on_right ? weight : -weight) * extreme_of(estimate, part);
    }
    if (!is_on_right && is_written_in && is_fixed(reading->out))
        return;
    start_premise(move, premises);
    say(move, multiplies(reading->column) ? "that is at " : "the sum is at ");
    say(move, estimate->is_upper ? "most " : "least ");
    say_number(move, total);
}

static void say_reasons(const Move *move, const Estimate *estimate) {
    size_t count = 0;
    for (size_t part = 0; move->text && part < estimate->reading.count; part++)
        count += is_limit(move, estimate, part);
    Premises premises =
        say_opening(move, &estimate->reading, count && move->notes->is_brief && move->notes->depth);
    if (count) {
        start_premise(move, &premises);
        say_limits(move, estimate, count);
    }
    if (move->text && !move->notes->abridges)
        say_other_side(move, estimate, &premises);
    end_premises(move, &premises);
}

static Outcome bound_unknown(Move *move, Estimate *estimate, bool must_decide) {
    int unknown = estimate->reading.unknowns[estimate->target];
    DigitSet kept = effect_of(move, estimate);
    if (kept == possible_for(move, unknown) || (must_decide && kept & (kept - 1)))
        return OUTCOME_NOTHING;
    forget_idle_limits(move, estimate);
    int bound = bound_of(estimate);
    DigitSet digits = digits_within(move, bound, estimate->is_upper);
    say_reasons(move, estimate);
    if (digits && bit_count(digits) <= 2) {
        say_is(move, unknown, digits);
    } else {
        say_name(move, unknown);
        say(move, estimate->is_upper ? " " AT_MOST_SIGN " " : " " AT_LEAST_SIGN " ");
        say_number(move, bound);
    }
    if (!digits)
        say(move, ", which no digit is");
    else if (!(kept & (kept - 1)))
        say_what_is_left(move, unknown, digits);
    say(move, ".");
    move->cited = estimate->reading.cited;
    return conclude(move, unknown, kept);
}

static Outcome bound_carry(Move *move, Estimate *estimate) {
    const Reading *reading = &estimate->reading;
    Span in = reading->in, out = reading->out;
    Span *own = estimate->target == carry_in_part(estimate) ? &in : &out;
    int bound = bound_of(estimate);
    if (is_fixed(*own) || (estimate->is_upper ? bound >= own->high : bound <= own->low))
        return OUTCOME_NOTHING;
    *(estimate->is_upper ? &own->high : &own->low) = bound;
    if (own == &out && speaks_of_rest(reading)) {
        Span reach = carries_in_reach(move, reading);
        out = (Span){reach.low > out.low ? reach.low : out.low,
                     reach.high < out.high ? reach.high : out.high};
    }
    unsigned news = own->low <= own->high ? news_of_carries(move, reading->column, in, out) : 0;
    if (!news)
        return OUTCOME_NOTHING;
    forget_idle_limits(move, estimate);
    say_reasons(move, estimate);
    say_carries(move, reading->column, news, in, out, false);
    say(move, ".");
    move->cited = reading->cited;
    conclude_carries(move, reading, in, out);
    return OUTCOME_PROGRESS;
}

/* The detail is twice the unknown, or twice the number after the last for each carry, plus 1 for
 * an upper bound. */
static Outcome bound_by_size(Move *move, bool must_decide) {
    Estimate estimate;
    if (!start_estimate(move, true, &estimate))
        return OUTCOME_NOTHING;
    size_t count = estimate.reading.count;
    for (size_t i = 0; i < 2 * (count + 2); i++) {
        estimate.target = i / 2;
        estimate.is_upper = i % 2;
        int detail = (int)(i < 2 * count ? 2 * (size_t)estimate.reading.unknowns[i / 2] + i % 2
                                         : 2 * (MAX_EXPLAINED - count) + i);
        if (move->detail != ANY_DETAIL && move->detail != detail)
            continue;
        Outcome outcome = i < 2 * count ? bound_unknown(move, &estimate, must_decide)
                                        : bound_carry(move, &estimate);
        if (outcome) {
            move->detail = detail;
            return outcome;
        }
    }
    return OUTCOME_NOTHING;
}

Outcome decisive_column_size(Move *move) {
    return bound_by_size(move, move->detail == ANY_DETAIL);
}

Outcome column_size(Move *move) {
    return bound_by_size(move, false);
}
