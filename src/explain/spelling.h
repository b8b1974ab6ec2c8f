/* Writing a number that a step has found into a word. */
#ifndef CRYPTA_EXPLAIN_SPELLING_H
#define CRYPTA_EXPLAIN_SPELLING_H

#include "explain/move.h"

/* Ends a sentence that has shown the word's value, with its letters' digits or with what stops
 * them. */
Outcome conclude_word(Move *move, const Expr *word, int64_t value);

#endif
