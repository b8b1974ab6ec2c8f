#include "explain/notation.h"

#include "explain/phrases.h"

static void say_blanks(const Move *voice) {
    const Puzzle *puzzle = voice->board->original;
    if (!puzzle->blank_count)
        return;
    say(voice, " Small letters stand for the blanks, which may be any digit");
    const char *joint = ", except that ";
    for (size_t i = 0; i < puzzle->unknown_count; i++) {
        const Unknown *blank = &puzzle->unknowns[i];
        DigitSet all = digits_below(puzzle->rules.base);
        DigitSet digits =
            blank->blank_kind ? puzzle->blank_kinds[blank->blank_kind - 1].digits : all;
        if (digits == all)
            continue;
        say(voice, joint);
        say_is(voice, (int)i, digits);
        joint = "; ";
    }
    say(voice, keeps_blanks_apart(puzzle) ? ". No blank has the digit of a letter." : ".");
}

static void say_places(const Move *voice, const WholeNumber *number) {
    say(voice, " ");
    for (int i = 0; i < number->length; i++)
        say_name(voice, number->first + i);
    SAY_FORMAT(voice, " is %s", number->letter.name);
    say(voice, origin_of(number) ? " + " : "");
    if (origin_of(number))
        say_number(voice, -origin_of(number));
    say(voice, " in digits, which may repeat or start with 0.");
}

static void say_phrases(const Move *voice) {
    const Board *board = voice->board;
    for (size_t i = 0; i < board->puzzle.whole_number_count; i++)
        say_places(voice, &board->puzzle.whole_numbers[i]);
    for (const Restatement *each = board->restated; each < board->restated + board->restated_count;
         each++) {
        say(voice, " The condition ");
        say_expr(voice, each->written, NULL);
        say(voice, " means ");
        say_expr(voice, each->plain, NULL);
        say(voice, ".");
    }
}

void say_notation(const Move *voice) {
    const Board *board = voice->board;
    const Puzzle *puzzle = board->original;
    bool subtracts = false, divides = false;
    size_t with_columns = 0;
    say(voice, puzzle->rules.repeats ? "Letters may share a digit"
                                     : "Different letters are different digits");
    say(voice,
        puzzle->rules.leading_zeros ? "." : ", and no word of several digits starts with 0.");
    say_blanks(voice);
    say_phrases(voice);
    say(voice, puzzle->working.row_count
                   ? " A digit that multiplies is 0 exactly when it has no row."
                   : "");
    if (puzzle->unknown_count && puzzle->rules.digits != digits_below(puzzle->rules.base)) {
        say(voice, " Only these digits are allowed: ");
        say_values(voice, 0, puzzle->rules.digits);
        say(voice, ".");
    }
    if (puzzle->rules.base != 10) {
        say(voice, " Words are in base ");
        say_number(voice, puzzle->rules.base);
        say(voice, "; other numbers are in decimal.");
    }
    for (const Clue *clue = board->clues; clue < board->clues + board->clue_count; clue++) {
        subtracts |= clue->subtracts;
        divides |= clue->cleared != clue->condition;
        with_columns += clue->column_count != 0;
    }
    say(voice,
        board->column_count
            ? " Columns count from the right, and carry1 is what column 1 carries into column 2."
            : "");
    say(voice, with_columns > 1 ? " Each equation has carries of its own." : "");
    say(voice, divides ? " What divides one side multiplies the other instead." : "");
    say(voice, subtracts ? " What is subtracted is added to the other side instead." : "");
}
