#include "explain/nudges.h"

#include "explain/column_wording.h"
#include "explain/rules.h"
#include "explain/wording.h"

static void say_site(const Move *voice, Use use) {
    const Board *board = voice->board;
    switch (rung_of(use)->site) {
    case AT_UNKNOWN:
        say_name(voice, use.site);
        break;
    case AT_DIGIT:
        SAY_FORMAT(voice, "the digit %u", (unsigned)use.site);
        break;
    case AT_COLUMN:
        say_column(voice, &board->columns[use.site]);
        break;
    case AT_COLUMNS:
        say_column(voice, &board->columns[use.site]);
        say(voice, " and ");
        say_column(voice, partner_column(&board->columns[use.site], use.detail));
        break;
    case AT_CLUE:
        if (board->clues[use.site].title)
            say(voice, board->clues[use.site].title);
        else if (board->clues[use.site].kind == CLUE_ZERO)
            say(voice, "the rows");
        else
            say_expr(voice, board->clues[use.site].condition, nullptr);
        break;
    }
}

void say_nudge(const Move *voice, const ChainStep *step) {
    const Link *link = step->link;
    if (step->kind == STEP_RULE) {
        say(voice, "look at ");
        say_site(voice, link->use);
        say(voice, ": ");
        say(voice, rung_of(link->use)->nudge);
        return;
    }
    say(voice, step->kind == STEP_SPLIT     ? "try each digit that "
               : step->kind == STEP_SUPPOSE ? "what goes wrong if "
                                            : "what is left for ");
    if (step->kind == STEP_SUPPOSE)
        say_is(voice, link->unknown, possible_for(step->move, link->unknown));
    else
        say_name(voice, link->unknown);
    say(voice, step->kind == STEP_SPLIT ? " can still be, and see which ones fail." : "?");
}
