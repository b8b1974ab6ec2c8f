/* One use of one rule. A rule is run to find a step, again to see whether the step is needed, and
 * a last time to put it in words. */
#ifndef CRYPTA_EXPLAIN_MOVE_H
#define CRYPTA_EXPLAIN_MOVE_H

#include "explain/board.h"
#include "model/evaluate.h"

typedef enum { OUTCOME_NOTHING, OUTCOME_PROGRESS, OUTCOME_CONTRADICTION } Outcome;

typedef struct {
    const Board *board;
    Knowledge *known;
    Buffer *text;   /* NULL until the step is put in words */
    Arena *scratch; /* released after the move */
    size_t site;    /* a variable, column, clue or digit, as the rule has it */
    /* Which of the ways to use the rule there. A rule that is given ANY_DETAIL sets the first
     * that works. */
    int detail;
} Move;

enum { ANY_DETAIL = -1 };

typedef Outcome Rule(Move *move);

/* Goes through the details below `count`, or just the move's own. */
Outcome try_details(Move *move, int count, Rule *rule);

/* Leaves the variable only these values. One value settles it, and closes that digit to others. */
void narrow(const Board *board, Knowledge *known, int variable, DigitSet possible);

/* Of the digits that each unknown has left. It fills the two arrays. */
Extremes extremes_of(const Move *move, uint8_t *least, uint8_t *most);

/* For a rule whose site is a clue. */
static inline const Clue *clue_of(const Move *move) {
    return &move->board->clues[move->site];
}

static inline DigitSet possible_for(const Move *move, int variable) {
    return move->known[variable].possible;
}

#endif
