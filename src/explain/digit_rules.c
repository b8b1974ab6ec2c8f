/* Rules that follow from the letters being different digits. */
#include "explain/rules.h"
#include "explain/wording.h"

/* It starts from what the steps have said of the unknown, or else from the free digits. */
static void say_last_digits(const Move *move, int unknown) {
    const Board *board = move->board;
    DigitSet possible = possible_for(move, unknown), domain = board->domains[unknown];
    DigitSet free = board->puzzle->letter_digits & ~move->notes->taken,
             told = told_digits(move, unknown);
    if (domain == possible) {
        say(move, "the rules allow ");
        say_name(move, unknown);
        say(move, possible ? " only one digit" : " no digit");
    } else if (board->is_exclusive[unknown] && free && (domain & free) == possible) {
        say_free_digits(move);
        say(move, free == possible ? "" : ", but ");
        say_why_not(move, unknown, free & ~possible);
    } else if (told == possible) {
        say(move, possible ? "the other digits were ruled out" : "all digits were ruled out");
    } else {
        say_is(move, unknown, told);
        say(move, ", but ");
        say_why_not(move, unknown, told & ~possible);
    }
}

Outcome no_digit_left(Move *move) {
    int unknown = (int)move->site;
    if (possible_for(move, unknown))
        return OUTCOME_NOTHING;
    say_last_digits(move, unknown);
    say(move, ", so no digit is left for ");
    say_name(move, unknown);
    say(move, ".");
    return OUTCOME_CONTRADICTION;
}

Outcome only_digit_left(Move *move) {
    int unknown = (int)move->site;
    DigitSet possible = possible_for(move, unknown);
    if (is_settled(move, unknown) || !is_single(possible))
        return OUTCOME_NOTHING;
    say_last_digits(move, unknown);
    say(move, ", so ");
    say_is(move, unknown, possible);
    say(move, ".");
    return conclude(move, unknown, possible);
}

Outcome break_of_rules(Move *move) {
    const Puzzle *puzzle = move->board->puzzle;
    size_t letters = puzzle->rules.repeats ? 0 : count_letters(puzzle);
    if (puzzle->breaks_zero_rule) {
        say(move, "A number of several digits starts with a written 0.");
        return OUTCOME_CONTRADICTION;
    }
    if (letters <= bit_count(puzzle->letter_digits))
        return OUTCOME_NOTHING;
    SAY_FORMAT(move, "There are %d different letters, but only %u digits for them.", (int)letters,
               bit_count(puzzle->letter_digits));
    return OUTCOME_CONTRADICTION;
}

/* Some letters have, between them, only as many digits as they need, or fewer. */
Outcome shared_digits(Move *move) {
    enum { LARGEST_GROUP = 4 };
    const Board *board = move->board;
    int unknown = (int)move->site, group[MAX_EXPLAINED];
    DigitSet digits = possible_for(move, unknown);
    size_t size = 0, needed = bit_count(digits);
    bool others_use = false;
    if (!board->is_exclusive[unknown] || is_settled(move, unknown) || needed > LARGEST_GROUP)
        return OUTCOME_NOTHING;
    for (int other = 0; (size_t)other < board->unknown_count; other++) {
        if (board->is_exclusive[other] && !(possible_for(move, other) & ~digits))
            group[size++] = other;
        else
            others_use |= board->is_exclusive[other] && possible_for(move, other) & digits;
    }
    if (size < needed || (size == needed && !others_use))
        return OUTCOME_NOTHING;
    say_names(move, group, size);
    say(move, " can each only be ");
    say_values(move, digits, " or ");
    if (size > needed) {
        SAY_FORMAT(move, ", but that is %d letters for %d digit%s.", (int)size, (int)needed,
                   needed == 1 ? "" : "s");
        return OUTCOME_CONTRADICTION;
    }
    say(move, ", so no other letter has those digits.");
    for (int other = 0; (size_t)other < board->unknown_count; other++)
        if (board->is_exclusive[other] && possible_for(move, other) & ~digits &&
            !is_settled(move, other))
            deny(move->notes, other, digits);
    return OUTCOME_PROGRESS;
}

Outcome only_letter_left(Move *move) {
    const Board *board = move->board;
    unsigned digit = (unsigned)move->site;
    int holder = NOBODY;
    if (!board->uses_every_digit ||
        !has_digit(board->puzzle->letter_digits & ~move->notes->taken, digit))
        return OUTCOME_NOTHING;
    for (int letter = 0; (size_t)letter < board->unknown_count; letter++) {
        if (!board->is_exclusive[letter] || !has_digit(possible_for(move, letter), digit))
            continue;
        if (holder != NOBODY)
            return OUTCOME_NOTHING;
        holder = letter;
    }
    SAY_FORMAT(move, "With as many letters as digits, some letter is %u", digit);
    if (holder == NOBODY) {
        say(move, ", but none still can be.");
        return OUTCOME_CONTRADICTION;
    }
    say(move, ". No other still can be, so ");
    say_is(move, holder, only_digit(digit));
    say(move, ".");
    return conclude(move, holder, only_digit(digit));
}

Outcome unlike_letters(Move *move) {
    const Puzzle *puzzle = move->board->puzzle;
    int unknown = (int)move->site;
    if (!keeps_blanks_apart(puzzle) || !is_settled(move, unknown) ||
        puzzle->unknowns[unknown].is_place)
        return OUTCOME_NOTHING;
    DigitSet digit = possible_for(move, unknown);
    bool is_letter = is_digit_letter(&puzzle->unknowns[unknown]), narrows = false;
    for (int other = 0; (size_t)other < puzzle->unknown_count; other++) {
        if (!(is_letter ? is_blank : is_digit_letter)(&puzzle->unknowns[other]) ||
            !(possible_for(move, other) & digit))
            continue;
        narrows = true;
        deny(move->notes, other, digit);
    }
    if (!narrows)
        return OUTCOME_NOTHING;
    say(move, "Blanks differ from the letters, and ");
    say_is(move, unknown, digit);
    SAY_FORMAT(move, ", so no %s is %u.", is_letter ? "blank" : "letter", lowest_bit(digit));
    return OUTCOME_PROGRESS;
}
