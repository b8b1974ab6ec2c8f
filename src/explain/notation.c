#include "explain/notation.h"

#include "draw/places.h"
#include "explain/rows.h"
#include "explain/wording.h"
#include "layout/layout.h"

static void say_blanks(const Move *voice) {
    const Puzzle *puzzle = voice->board->puzzle;
    if (!puzzle->blank_count)
        return;
    say(voice, " A blank may be any digit");
    const char *joint = ", except that";
    for (size_t i = 0; i < puzzle->blank_kind_count; i++) {
        const BlankKind *kind = &puzzle->blank_kinds[i];
        DigitSet all = digits_below(puzzle->rules.base);
        if ((kind->digits & all) == all)
            continue;
        SAY_FORMAT(voice, "%s each %s is ", joint, kind->name);
        say_values(voice, kind->digits, " or ");
        joint = ";";
    }
    say(voice, keeps_blanks_apart(puzzle) ? ". No blank has the digit of a letter." : ".");
}

static void say_places(const Move *voice, const WholeNumber *number) {
    say(voice, " ");
    for (int i = 0; i < number->length; i++)
        SAY_FORMAT(voice, "%s", voice->board->names[number->first + i].name);
    SAY_FORMAT(voice, " is %s", number->letter.name);
    say(voice, origin_of(number) ? " + " : "");
    if (origin_of(number))
        say_number(voice, -origin_of(number));
    say(voice, " in digits, which may repeat or start with 0.");
}

static void say_phrases(const Move *voice) {
    const Board *board = voice->board;
    for (size_t i = 0; i < board->puzzle->whole_number_count; i++)
        say_places(voice, &board->puzzle->whole_numbers[i]);
    for (const Restatement *each = board->restated; each < board->restated + board->restated_count;
         each++) {
        say(voice, " The condition ");
        say_expr(voice, each->written, nullptr);
        say(voice, " means ");
        say_expr(voice, each->plain, nullptr);
        say(voice, ".");
    }
}

static void say_method(const Move *voice, const Working *working) {
    say(voice, " A digit that multiplies is 0 exactly when it has no row.");
    if (!working->operand)
        SAY_FORMAT(voice,
                   " Each digit of the root takes away (%u " TIMES_SIGN
                   " the root before it + the digit) " TIMES_SIGN
                   " the digit, and leaves at most twice the root so far.",
                   2 * voice->board->base);
    else if (working->layout == &division_layout)
        say(voice, " What a subtraction leaves is less than the divisor.");
}

static void say_carries(const Move *voice) {
    const Board *board = voice->board;
    Span sums = {0, 0};
    bool borrows = false, has_product = false, has_numbered_columns = false;
    for (const PageColumn *column = board->columns; column < board->columns + board->column_count;
         column++) {
        bool is_sum = !column->clue->borrows && !multiplies(column);
        borrows |= column->clue->borrows;
        has_product |= column->factor != NO_SYMBOL && column->carries.high;
        has_numbered_columns |= !place_name(board->base, column->place);
        sums.low = is_sum && column->carries.low < sums.low ? column->carries.low : sums.low;
        sums.high = is_sum && column->carries.high > sums.high ? column->carries.high : sums.high;
    }
    say(voice, has_numbered_columns ? " Columns count from the right." : "");
    say(voice, has_rows(board->puzzle) ? " Each row has its own units, tens and so on." : "");
    if (sums.low)
        SAY_FORMAT(voice, " A carry is from %d to %d; one below 0 is a borrow.", sums.low,
                   sums.high);
    else if (sums.high)
        SAY_FORMAT(voice, " %s carry is at most %d.", has_product ? "In adding, a" : "A",
                   sums.high);
    if (has_product)
        say(voice, " In multiplying, a carry is less than the digit that multiplies.");
    if (borrows)
        SAY_FORMAT(
            voice,
            " A column may borrow %u from the one on its left, which has then lent 1: its loan.",
            board->base);
}

void say_notation(const Move *voice) {
    const Board *board = voice->board;
    const Puzzle *puzzle = board->puzzle;
    bool divides = false, has_other_clue = false;
    if (count_letters(puzzle))
        say(voice, puzzle->rules.repeats ? "Letters may share a digit"
                                         : "Different letters are different digits");
    say(voice, count_letters(puzzle) ? (puzzle->rules.leading_zeros ? ", but " : ", and ") : "");
    say(voice, puzzle->rules.leading_zeros ? "a number may start with 0."
                                           : "no number of several digits starts with 0.");
    say_blanks(voice);
    say_phrases(voice);
    if (has_rows(puzzle))
        say_method(voice, &puzzle->working);
    if (puzzle->unknown_count && puzzle->rules.digits != digits_below(puzzle->rules.base)) {
        say(voice, " Only these digits are allowed: ");
        say_values(voice, puzzle->rules.digits, " and ");
        say(voice, ".");
    }
    if (puzzle->rules.base != 10)
        SAY_FORMAT(voice, " Words are in base %u; other numbers are in decimal.",
                   puzzle->rules.base);
    for (const Clue *clue = board->clues; clue < board->clues + board->clue_count; clue++) {
        divides |= clue->cleared != clue->condition;
        has_other_clue |= !clue->is_sum && clue->kind != CLUE_GIVEN;
    }
    say(voice, divides ? " What divides one side multiplies the other instead." : "");
    say_carries(voice);
    say(voice, has_other_clue
                   ? " A least or a greatest value uses the digits that earlier steps have left."
                   : "");
    if (voice->notes->abridges && board->column_count)
        say(voice, " From the first case on, a step may just name a column: put in the digits "
                   "found so far, and with what its brackets say, only what follows fits.");
}
