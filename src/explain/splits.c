#include "explain/splits.h"

#include "explain/reading.h"
#include "explain/wording.h"

typedef struct {
    int partners[2]; /* each is the one other open unknown of a column */
    size_t partner_count, column_count;
    const Clue *multiplied; /* the row of which it is the digit */
} Ties;

static Ties ties_of(const Move *move, int unknown) {
    const Board *board = move->board;
    Ties ties = {};
    for (const PageColumn *column = board->columns; column < board->columns + board->column_count;
         column++) {
        Reading reading;
        size_t at = 0;
        if (!read_column(move, column, false, &reading))
            continue;
        while (at < reading.count && reading.unknowns[at] != unknown)
            at++;
        ties.column_count += at < reading.count;
        if (column->factor == unknown && column->clue->kind == CLUE_PRODUCT_ROW)
            ties.multiplied = column->clue;
        if (at < reading.count && reading.count == 2 &&
            ties.partner_count < COUNT_OF(ties.partners) &&
            !(ties.partner_count && ties.partners[0] == reading.unknowns[!at]))
            ties.partners[ties.partner_count++] = reading.unknowns[!at];
    }
    return ties;
}

static bool has_fewest_digits(const Move *move, int unknown) {
    unsigned size = bit_count(possible_for(move, unknown));
    bool has_fewer_than_some = false;
    for (int other = 0; (size_t)other < move->board->unknown_count; other++) {
        unsigned others = bit_count(possible_for(move, other));
        if (!is_settled(move, other) && others < size)
            return false;
        has_fewer_than_some |= others > size;
    }
    return has_fewer_than_some;
}

static void say_reason(const Move *move, int unknown) {
    Ties ties = ties_of(move, unknown);
    say_name(move, unknown);
    if (bit_count(possible_for(move, unknown)) == 2) {
        say(move, " has two choices");
    } else if (has_fewest_digits(move, unknown)) {
        say(move, " has the fewest choices");
    } else if (ties.multiplied) {
        say(move, " makes all of ");
        say(move, ties.multiplied->title);
    } else if (ties.partner_count) {
        say(move, " is tied to ");
        say_names(move, ties.partners,
                  is_blank(&move->board->names[unknown]) ? 1 : ties.partner_count);
    } else if (ties.column_count > 1) {
        SAY_FORMAT(move, " stands in %u columns", (unsigned)ties.column_count);
    } else {
        say(move, " has the cases that end soonest");
    }
}

/* Within a case, a split on digits that were just listed needs no words. */
void say_split(const Move *move, int unknown) {
    DigitSet possible = possible_for(move, unknown);
    bool is_shown = is_listed(&move->notes->listed, unknown);
    if (!move->text || (move->notes->depth && is_shown))
        return;
    if (move->notes->depth) {
        say_is(move, unknown, possible);
        say(move, ".");
        return;
    }
    say_reason(move, unknown);
    say(move, bit_count(possible) == 2 ? ", so try both" : ", so try each");
    say(move, is_shown ? "" : ": ");
    say_values(move, is_shown ? 0 : possible, " or ");
    say(move, ".");
}

void say_supposition(const Move *move, int unknown, DigitSet digit) {
    say(move, "try ");
    if (is_blank(&move->board->names[unknown])) {
        say_values(move, digit, "");
        say(move, " for ");
        say_name(move, unknown);
    } else {
        say_is(move, unknown, digit);
    }
    say(move, ".");
}

void say_end_of_split(const Move *move, int unknown, DigitSet left) {
    if (left) {
        say(move, "so ");
        say_is(move, unknown, left);
    } else {
        say(move, is_blank(&move->board->names[unknown]) ? "every choice for " : "every ");
        say_name(move, unknown);
        say(move, " fails");
    }
    say(move, ".");
}
