/* One use of one rule. A rule is run to find a step, again to see whether the step is needed, and
 * a last time to put it in words. */
#ifndef CRYPTA_EXPLAIN_MOVE_H
#define CRYPTA_EXPLAIN_MOVE_H

#include "explain/notes.h"
#include "model/evaluate.h"

typedef enum { OUTCOME_NOTHING, OUTCOME_PROGRESS, OUTCOME_CONTRADICTION } Outcome;

static constexpr DigitSet EVEN_DIGITS = 0x5555555555555555U;

enum { ANY_DETAIL = -1 };
enum { CARRY_IN = 1, CARRY_OUT = 2 };

typedef struct {
    const Board *board;
    Notes *notes;
    Buffer *text;   /* Null until the step is put in words */
    Arena *scratch; /* released after the move */
    size_t site;    /* an unknown, column, clue or digit, as the rule has it */
    /* Which of the ways to use the rule there. A rule that is given ANY_DETAIL sets the first
     * that works. */
    int detail;
    unsigned skips; /* what the step could tell of its carries, but nothing later uses */

    /* The rule fills these in. */
    Citation cited;
    bool reads_all_columns; /* of its clue */
    Listing listed;
} Move;

typedef Outcome Rule(Move *move);

/* Goes through the details below `count`, or just the move's own. */
Outcome try_details(Move *move, int count, Rule *rule);

/* Of the digits that each unknown has left. It fills the two arrays. */
Extremes extremes_of(const Move *move, uint8_t *least, uint8_t *most);

/* Narrows the unknown, and gives the outcome of that. */
Outcome conclude(const Move *move, int unknown, DigitSet digits);

/* For a rule whose site is a clue. */
static inline const Clue *clue_of(const Move *move) {
    return &move->board->clues[move->site];
}

/* For a rule whose site is a column. */
static inline const PageColumn *column_of(const Move *move) {
    return &move->board->columns[move->site];
}

static inline DigitSet possible_for(const Move *move, int unknown) {
    return move->notes->of[unknown].possible;
}

/* Those that no step has denied it, though other letters may have taken them. */
static inline DigitSet told_digits(const Move *move, int unknown) {
    return move->board->domains[unknown] & ~move->notes->of[unknown].denied;
}

static inline bool is_settled(const Move *move, int unknown) {
    return move->notes->of[unknown].settled;
}

#endif
