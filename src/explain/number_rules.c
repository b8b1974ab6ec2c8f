/* Rules about the size or the remainders of a sum's two sides. */
#include "explain/equations.h"
#include "explain/phrases.h"
#include "explain/rules.h"

static int64_t extreme_of(const Move *move, int variable, bool most) {
    return variable == NOBODY
               ? 1
               : (most ? most_value : least_value)(move->board, move->known, variable);
}

/* The most or the least that a part can be, without its sign. */
static int64_t part_extreme(const Move *move, const Part *part, bool most) {
    return (part->times < 0 ? -part->times : part->times) * extreme_of(move, part->variable, most) *
           extreme_of(move, part->factor, most);
}

/* The limit of one side, leaving out the part `skipped`. */
static int64_t side_extreme(const Move *move, const Reduced *reduced, bool left, bool most,
                            const Part *skipped) {
    int64_t total = (reduced->constant > 0) == left ? (int64_t)magnitude_of(reduced->constant) : 0;
    for (const Part *part = reduced->parts; part < reduced->parts + reduced->count; part++)
        if ((part->times > 0) == left && part != skipped)
            total += part_extreme(move, part, most);
    return total;
}

/* `A <= 9 and B <= 8`, after `lead`. A least value of 0 goes without saying. */
static bool say_extremes(const Move *move, const Reduced *reduced, bool left, bool most,
                         const Part *skipped, const char *lead) {
    int variables[2 * MOST_OPEN];
    size_t count = 0;
    for (const Part *part = reduced->parts; part < reduced->parts + reduced->count; part++) {
        if ((part->times > 0) != left || part == skipped ||
            (!most && !part_extreme(move, part, most)))
            continue;
        variables[count++] = part->variable;
        if (part->factor != NOBODY && part->factor != part->variable)
            variables[count++] = part->factor;
    }
    for (size_t i = 0; i < count; i++) {
        say(move, i ? "" : lead);
        say_joint(move, i, count, " and ");
        say_name(move, variables[i]);
        say(move, most ? " " AT_MOST_SIGN " " : " " AT_LEAST_SIGN " ");
        say_number(move, extreme_of(move, variables[i], most));
    }
    return count > 0;
}

static int64_t floor_quotient(int64_t a, int64_t b) {
    return a / b - (a % b < 0);
}

static void say_sides(const Move *move, const Reduced *reduced, const Part *target, bool upper) {
    bool left = target->times > 0;
    say(move, left ? " The right side is " : " The left side is ");
    size_t open = 0;
    for (size_t i = 0; i < reduced->count; i++)
        open += (reduced->parts[i].times > 0) != left;
    say(move, !open ? "" : upper ? "at most " : "at least ");
    say_number(move, side_extreme(move, reduced, !left, upper, NULL));
    if (say_extremes(move, reduced, !left, upper, NULL, " (as "))
        say(move, ")");
    say_extremes(move, reduced, left, !upper, target, ", and ");
    say(move, ", so ");
}

static void say_bound(const Move *move, int variable, bool upper, int64_t bound, DigitSet kept) {
    int64_t edge = kept ? move->board->variables[variable].least +
                              (int64_t)(upper ? highest_bit(kept) : lowest_bit(kept))
                        : 0;
    if (is_single(kept) && edge == bound &&
        (upper ? bound == move->board->variables[variable].least
               : bound + 1 == move->board->puzzle.rules.base)) {
        say_is(move, variable, kept);
        return;
    }
    say_name(move, variable);
    say(move, upper ? " is at most " : " is at least ");
    say_number(move, bound);
    if (!kept) {
        say(move, "; but ");
        say_is(move, variable, possible_for(move, variable));
    } else if (is_single(kept) || edge != bound) {
        say(move, is_single(kept) ? "; the only such value left is " : "; of the values left, ");
        say_is(move, variable, kept);
    }
}

/* The detail is twice the variable, plus 1 for its upper bound. A `decisive` bound
 * leaves one value or none. */
static Outcome bound_part(Move *move, const Equation *equation, const Reduced *reduced,
                          const Part *target, bool upper, bool decisive) {
    int variable = target->variable;
    bool left = target->times > 0;
    int64_t room = side_extreme(move, reduced, !left, upper, NULL) -
                   side_extreme(move, reduced, left, !upper, target);
    int64_t times = left ? target->times : -target->times;
    int64_t bound = upper ? floor_quotient(room, times) : -floor_quotient(-room, times);
    int64_t below = bound - move->board->variables[variable].least + upper;
    DigitSet lower = digits_below(below < 0 ? 0 : below > 64 ? 64 : (unsigned)below);
    DigitSet possible = possible_for(move, variable), kept = possible & (upper ? lower : ~lower);
    if (kept == possible || (decisive && kept & (kept - 1)))
        return OUTCOME_NOTHING;
    move->detail = 2 * variable + upper;
    if (move->text) {
        say_reading(move, equation, reduced);
        say_sides(move, reduced, target, upper);
        say_bound(move, variable, upper, bound, kept);
    }
    say(move, ".");
    narrow(move->board, move->known, variable, kept);
    return kept ? OUTCOME_PROGRESS : OUTCOME_CONTRADICTION;
}

/* The heaviest part goes first, since settling it tells the most. */
static Outcome bound_by_size(Move *move, const Equation *equation, bool decisive) {
    Reduced reduced;
    reduce(&reduced, move, equation);
    bool tried[MOST_OPEN] = {false};
    for (size_t round = 0; !reduced.too_long && round < reduced.count; round++) {
        size_t heaviest = MOST_OPEN;
        for (size_t i = 0; i < reduced.count; i++)
            if (!tried[i] &&
                (heaviest == MOST_OPEN || magnitude_of(reduced.parts[i].times) >
                                              magnitude_of(reduced.parts[heaviest].times)))
                heaviest = i;
        tried[heaviest] = true;
        const Part *target = &reduced.parts[heaviest];
        for (int upper = 1; target->factor == NOBODY && upper >= 0; upper--) {
            bool wanted =
                move->detail == ANY_DETAIL || move->detail == 2 * target->variable + upper;
            Outcome outcome = wanted ? bound_part(move, equation, &reduced, target, upper, decisive)
                                     : OUTCOME_NOTHING;
            if (outcome)
                return outcome;
        }
    }
    return OUTCOME_NOTHING;
}

Outcome decisive_column_size(Move *move) {
    return bound_by_size(move, column_of(move), true);
}

Outcome column_size(Move *move) {
    return bound_by_size(move, column_of(move), false);
}

Outcome size_of_sum(Move *move) {
    return bound_by_size(move, &move->board->clues[move->site].whole, false);
}

Outcome column_parity(Move *move) {
    const Equation *column = column_of(move);
    Reduced reduced;
    reduce(&reduced, move, column);
    int odd_one = NOBODY;
    for (const Part *part = reduced.parts; part < reduced.parts + reduced.count; part++) {
        if (part->times % 2 && (odd_one != NOBODY || part->factor != NOBODY))
            return OUTCOME_NOTHING;
        odd_one = part->times % 2 ? part->variable : odd_one;
    }
    bool odd = reduced.constant % 2;
    if (reduced.too_long || reduced.count < 2 || (odd_one == NOBODY && !odd))
        return OUTCOME_NOTHING;
    if (odd_one == NOBODY) {
        say_reading(move, column, &reduced);
        say(move, " One side is even and the other is odd.");
        return OUTCOME_CONTRADICTION;
    }
    const DigitSet even_bits = 0x5555555555555555U;
    DigitSet possible = possible_for(move, odd_one);
    DigitSet kept =
        possible &
        (odd == (move->board->variables[odd_one].least % 2 != 0) ? even_bits : ~even_bits);
    if (kept == possible)
        return OUTCOME_NOTHING;
    say_reading(move, column, &reduced);
    say(move, " Every other term is even");
    if (odd) {
        say(move, " except ");
        say_number(move, (int64_t)magnitude_of(reduced.constant));
    }
    say(move, ", so ");
    say_name(move, odd_one);
    say(move, odd ? " is odd" : " is even");
    if (kept) {
        say(move, "; of ");
        say_values(move, odd_one, possible);
    }
    say(move, kept ? ", that leaves " : "; but ");
    (kept ? say_values : say_is)(move, odd_one, kept ? kept : possible);
    say(move, ".");
    narrow(move->board, move->known, odd_one, kept);
    return kept ? OUTCOME_PROGRESS : OUTCOME_CONTRADICTION;
}

static int64_t nearest_residue(int64_t value, int64_t modulus) {
    return value - floor_quotient(value + modulus / 2, modulus) * modulus;
}

static void say_nines(const Move *move, const Reduced *reduced, int digit_sum, int modulus) {
    SAY_FORMAT(
        move,
        "A number and the sum of its digits leave the same remainder on division by %d, so in ",
        modulus);
    say_expr(move, move->board->clues[move->site].cleared, NULL);
    say(move, " count each letter once wherever it stands");
    if (move->detail)
        SAY_FORMAT(move, ", and use that all the letters add up to %d", digit_sum);
    say(move, ": with what is settled, ");
    say_reduced(move, reduced);
    SAY_FORMAT(move, ", give or take a multiple of %d.", modulus);
}

/* The detail is how many times the sum of all the letters is taken away. */
static Outcome cast_out(Move *move) {
    const Board *board = move->board;
    const Equation *whole = &board->clues[move->site].whole;
    int64_t modulus = board->puzzle.rules.base - 1, digit_sum = 0, weights[MAX_EXPLAINED] = {0},
            constant = 0;
    for (DigitSet left = board->puzzle.letter_digits; left; left &= left - 1)
        digit_sum += lowest_bit(left);
    for (const Part *part = whole->parts; part < whole->parts + whole->part_count; part++)
        *(part->variable == NOBODY ? &constant : &weights[part->variable]) = part->times;
    Part parts[MAX_EXPLAINED + 1];
    size_t count = 0;
    for (int letter = 0; !is_carry(board, letter); letter++)
        parts[count++] =
            (Part){nearest_residue(
                       weights[letter] - (is_exclusive(board, letter) ? move->detail : 0), modulus),
                   letter, NOBODY};
    parts[count++] = (Part){constant + move->detail * digit_sum, NOBODY, NOBODY};
    Reduced reduced;
    reduce(&reduced, move, &(Equation){.parts = parts, .part_count = count});
    reduced.constant = nearest_residue(reduced.constant, modulus);
    if (reduced.count > 2)
        return OUTCOME_NOTHING;
    Fits fits = {.count = reduced.count};
    for (size_t i = 0; i < reduced.count; i++)
        fits.variables[i] = reduced.parts[i].variable;
    for (DigitSet first = fits.count ? possible_for(move, fits.variables[0]) : 1; first;
         first &= first - 1)
        for (DigitSet second = fits.count > 1 ? possible_for(move, fits.variables[1]) : 1; second;
             second &= second - 1) {
            uint8_t bits[MOST_TRIED] = {(uint8_t)lowest_bit(first), (uint8_t)lowest_bit(second)};
            int64_t sum = reduced.constant;
            for (size_t i = 0; i < reduced.count; i++)
                sum += reduced.parts[i].times * bits[i];
            if (sum % modulus == 0)
                add_fit(board, &fits, bits);
        }
    if (!fits_tell(move, &fits))
        return OUTCOME_NOTHING;
    say_nines(move, &reduced, (int)digit_sum, (int)modulus);
    return conclude_from_fits(move, &fits);
}

Outcome cast_out_nines(Move *move) {
    const Board *board = move->board;
    int modulus = (int)board->puzzle.rules.base - 1;
    if (!board->clues[move->site].whole.part_count || modulus < 2)
        return OUTCOME_NOTHING;
    return try_details(move, board->uses_every_digit ? modulus : 1, cast_out);
}
