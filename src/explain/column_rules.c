/* Rules that try the few values that fit a column, or two columns together. */
#include "explain/equations.h"
#include "explain/phrases.h"
#include "explain/rules.h"

static Outcome conclude_column(const Move *move, const Reduced *reduced, size_t most_fits) {
    Fits fits;
    if (!find_fits(move, reduced, most_fits, &fits) || !fits_tell(move, &fits))
        return OUTCOME_NOTHING;
    say_reading(move, column_of(move), reduced);
    if (reduced->count > 1 || reduced->has_product || fits.fit_count != 1)
        return conclude_from_fits(move, &fits);
    if (reduced->parts[0].times != 1) {
        say(move, " So ");
        say_is(move, fits.variables[0], fits.used[0]);
        say(move, ".");
    }
    narrow(move->board, move->known, fits.variables[0], fits.used[0]);
    return OUTCOME_PROGRESS;
}

Outcome leading_carry(Move *move) {
    const Equation *column = column_of(move);
    const Part *letter = column->parts, *carry = letter + 1;
    if (column->part_count != 2 || letter->times != -1 || letter->variable == NOBODY ||
        carry->times != 1 || carry->variable == NOBODY || !is_carry(move->board, carry->variable))
        return OUTCOME_NOTHING;
    DigitSet digits = possible_for(move, letter->variable),
             carries = possible_for(move, carry->variable);
    DigitSet both = digits & carries;
    if (move->board->variables[carry->variable].least || !both || digits == carries ||
        move->known[letter->variable].settled)
        return OUTCOME_NOTHING;
    say(move, "In ");
    say_column(move, column, false);
    say(move, " nothing is added, so ");
    say_name(move, letter->variable);
    say(move, " is just the carry from the column before, which is ");
    say_values(move, carry->variable, carries);
    say(move, both == carries ? ". So " : ". ");
    if (both != carries) {
        say_name(move, letter->variable);
        say(move, " cannot be ");
        say_values(move, letter->variable, carries & ~digits);
        say(move, ", so ");
    }
    say_is(move, letter->variable, both);
    say(move, both == carries ? "" : ", and ");
    if (both != carries)
        say_is(move, carry->variable, both);
    say(move, ".");
    narrow(move->board, move->known, letter->variable, both);
    narrow(move->board, move->known, carry->variable, both);
    return OUTCOME_PROGRESS;
}

/* At most one letter is open, so the carries tell the rest. When it is run again, it puts up with
 * a few more, so that the steps that only led up to it can be dropped. */
static Outcome column_with_one_letter(Move *move, bool cancelled) {
    Reduced reduced;
    reduce(&reduced, move, column_of(move));
    bool again = move->detail != ANY_DETAIL;
    move->detail = 0;
    if (reduced.letter_count > (again ? 3U : 1U) || (reduced.cancelled != NOBODY) != cancelled)
        return OUTCOME_NOTHING;
    return conclude_column(move, &reduced, again ? MOST_LISTED : 3);
}

Outcome plain_column(Move *move) {
    return column_with_one_letter(move, false);
}

Outcome zero_or_nine(Move *move) {
    return column_with_one_letter(move, true);
}

static Outcome column_cases(Move *move, size_t most_fits) {
    Reduced reduced;
    reduce(&reduced, move, column_of(move));
    return reduced.letter_count > 3 ? OUTCOME_NOTHING : conclude_column(move, &reduced, most_fits);
}

Outcome column_with_few_fits(Move *move) {
    return column_cases(move, MOST_LISTED);
}

Outcome column_with_many_fits(Move *move) {
    return column_cases(move, SIZE_MAX);
}

/* In A + carry = B, the carry cannot be 0. */
Outcome different_digits(Move *move) {
    const Board *board = move->board;
    Reduced reduced;
    reduce(&reduced, move, column_of(move));
    const Part *parts = reduced.parts, *carry = parts + 2;
    if (reduced.count != 3 || reduced.letter_count != 2 || reduced.has_product ||
        parts[0].times != -parts[1].times || !is_exclusive(board, parts[0].variable) ||
        !is_exclusive(board, parts[1].variable) || reduced.constant % carry->times)
        return OUTCOME_NOTHING;
    int64_t bit = -reduced.constant / carry->times - board->variables[carry->variable].least;
    DigitSet possible = possible_for(move, carry->variable),
             fatal = bit >= 0 && bit < 64 ? only_digit((unsigned)bit) : 0;
    if (!(possible & fatal) || possible == fatal)
        return OUTCOME_NOTHING;
    say_reading(move, column_of(move), &reduced);
    say(move, " With ");
    say_is(move, carry->variable, fatal);
    say(move, ", ");
    say_names(move, (int[]){parts[0].variable, parts[1].variable}, 2);
    say(move, " would be the same digit, so ");
    say_is(move, carry->variable, possible & ~fatal);
    narrow(board, move->known, carry->variable, ~fatal);
    if (is_single(possible & ~fatal)) {
        reduce(&reduced, move, column_of(move));
        say(move, " and ");
        say_reduced(move, &reduced);
    }
    say(move, ".");
    return OUTCOME_PROGRESS;
}

static bool share_open_letter(const Move *move, const Equation *a, const Equation *b) {
    for (const Part *part = a->parts; part < a->parts + a->part_count; part++) {
        if (part->variable == NOBODY || is_carry(move->board, part->variable) ||
            move->known[part->variable].settled)
            continue;
        for (size_t i = 0; i < b->part_count; i++)
            if (b->parts[i].variable == part->variable)
                return true;
    }
    return false;
}

/* The detail is twice the number of columns between the two, plus 1 to take the second away. */
static Outcome combine_columns(Move *move) {
    const Equation *first = column_of(move), *second = first + 1 + move->detail / 2;
    Reduced one, other, both;
    if (!share_open_letter(move, first, second))
        return OUTCOME_NOTHING;
    reduce(&one, move, first);
    reduce(&other, move, second);
    both = one;
    both.cancelled = NOBODY;
    int sign = move->detail % 2 ? -1 : 1;
    both.constant += sign * other.constant;
    add_to_reduced(&both, move, &(Equation){.parts = other.parts, .part_count = other.count}, sign);
    if (both.cancelled == NOBODY || both.has_product || both.letter_count > 2)
        return OUTCOME_NOTHING;
    Fits fits;
    if (one.letter_count + other.letter_count < both.letter_count + 2 || one.too_long ||
        other.too_long || !find_fits(move, &both, both.count > 3 ? MOST_LISTED : SIZE_MAX, &fits) ||
        !fits_tell(move, &fits))
        return OUTCOME_NOTHING;
    say_column(move, first, true);
    say(move, " now says ");
    say_reduced(move, &one);
    SAY_FORMAT(move, ", and column %d says ", (int)second->column + 1);
    say_reduced(move, &other);
    say(move, sign < 0 ? "; subtracting the second leaves " : "; adding them leaves ");
    say_reduced(move, &both);
    say(move, ".");
    return conclude_from_fits(move, &fits);
}

Outcome two_columns(Move *move) {
    enum { FARTHEST = 12 };
    const Equation *column = column_of(move);
    size_t later = move->board->clues[column->clue].column_count - column->column - 1;
    Reduced reduced;
    reduce(&reduced, move, column);
    return reduced.letter_count
               ? try_details(move, 2 * (int)(later < FARTHEST ? later : FARTHEST), combine_columns)
               : OUTCOME_NOTHING;
}
