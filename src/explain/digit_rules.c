/* Rules that follow from the letters being different digits. */
#include "explain/phrases.h"
#include "explain/rules.h"

/* Names the settled letters that hold some of the digits. */
static void say_taken(const Move *move, int variable, DigitSet digits) {
    const Board *board = move->board;
    int holders[MAX_EXPLAINED] = {0};
    size_t count = 0;
    for (int other = 0; is_exclusive(board, variable) && !is_carry(board, other); other++)
        if (other != variable && is_exclusive(board, other) && move->known[other].settled &&
            possible_for(move, other) & digits)
            holders[count++] = other;
    say_settled(move, "Since ", holders, count);
    say(move, count ? ", " : "By the rules, ");
}

Outcome only_digit_left(Move *move) {
    int variable = (int)move->site;
    Knowledge own = move->known[variable];
    if (own.possible && (own.settled || !is_single(own.possible)))
        return OUTCOME_NOTHING;
    DigitSet at_start = move->board->start[variable].possible;
    if (own.possible == 1 && at_start != allowed_digits(move->board->original, move->site) &&
        at_start == 1) {
        say_name(move, variable);
        say(move, " multiplies but has no row, so it is 0.");
        narrow(move->board, move->known, variable, 1);
        return OUTCOME_PROGRESS;
    }
    if (own.told && own.told != at_start) {
        say(move, "We found that ");
        say_is(move, variable, own.told);
        say(move, ". ");
    }
    say_taken(move, variable, own.told & ~own.possible);
    say(move, own.possible ? "the only digit left for " : "no digit is left for ");
    say_name(move, variable);
    say(move, own.possible ? " is " : "");
    say_values(move, variable, own.possible);
    say(move, ".");
    if (!own.possible)
        return OUTCOME_CONTRADICTION;
    narrow(move->board, move->known, variable, own.possible);
    return OUTCOME_PROGRESS;
}

Outcome break_of_rules(Move *move) {
    const Puzzle *puzzle = move->board->original;
    size_t letters = puzzle->rules.repeats ? 0 : count_letters(puzzle);
    if (puzzle->breaks_zero_rule) {
        say(move, "A word of several digits starts with a written 0.");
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
    int variable = (int)move->site, group[MAX_EXPLAINED];
    DigitSet digits = possible_for(move, variable);
    size_t size = 0, needed = bit_count(digits);
    bool others_use = false;
    if (!is_exclusive(board, variable) || move->known[variable].settled)
        return OUTCOME_NOTHING;
    for (int other = 0; !is_carry(board, other); other++) {
        if (is_exclusive(board, other) && !(possible_for(move, other) & ~digits))
            group[size++] = other;
        else
            others_use |= is_exclusive(board, other) && possible_for(move, other) & digits;
    }
    if (size < needed || (size == needed && (!others_use || size > LARGEST_GROUP)))
        return OUTCOME_NOTHING;
    say(move, "Each of ");
    say_names(move, group, size);
    say(move, " must be ");
    say_values(move, variable, digits);
    if (size > needed) {
        SAY_FORMAT(move, ". That is %d letters for %d digit%s.", (int)size, (int)needed,
                   needed == 1 ? "" : "s");
        return OUTCOME_CONTRADICTION;
    }
    say(move, ". They use up those digits, so no other letter has one of them.");
    for (int other = 0; !is_carry(board, other); other++)
        if (is_exclusive(board, other) && possible_for(move, other) & ~digits)
            move->known[other].told = move->known[other].possible &= ~digits;
    return OUTCOME_PROGRESS;
}

Outcome only_letter_left(Move *move) {
    const Board *board = move->board;
    unsigned digit = (unsigned)move->site;
    int holder = NOBODY;
    if (!board->uses_every_digit || !has_digit(board->puzzle.letter_digits, digit))
        return OUTCOME_NOTHING;
    for (int letter = 0; !is_carry(board, letter); letter++) {
        if (!is_exclusive(board, letter) || !has_digit(possible_for(move, letter), digit))
            continue;
        if (holder != NOBODY || move->known[letter].settled)
            return OUTCOME_NOTHING;
        holder = letter;
    }
    SAY_FORMAT(move, "There are as many letters as digits, so some letter is %u. ", digit);
    if (holder == NOBODY) {
        say(move, "But that has been ruled out for every one.");
        return OUTCOME_CONTRADICTION;
    }
    say(move, "That has been ruled out for all the others, so ");
    say_is(move, holder, only_digit(digit));
    say(move, ".");
    narrow(board, move->known, holder, only_digit(digit));
    return OUTCOME_PROGRESS;
}
