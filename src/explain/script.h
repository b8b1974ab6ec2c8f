/* The steps of an explanation, as they are written down. */
#ifndef CRYPTA_EXPLAIN_SCRIPT_H
#define CRYPTA_EXPLAIN_SCRIPT_H

#include "explain/chain.h"

#include <crypta/explain.h>

enum { LONGEST_STEP = 40 }; /* in words */

/* Start with the board and the arena, and free `steps` and `text` afterwards. */
typedef struct {
    const Board *board;
    Arena *arena; /* the explanation's */
    Buffer steps; /* of crypta_step */
    Buffer text;
    size_t carry_count;
    size_t given_count;     /* of the steps at the start that restate what was given */
    const char *nudge;      /* of the first step that is worth one */
    const char *last_nudge; /* of the last step outside any split, if there was no split */
} Script;

/* Follows the chain from the notes, and adds its steps. */
void write_chain(Script *script, Ladder *ladder, Notes *notes, Chain chain);

/* Adds the script's text as a step that is no deduction. */
void write_report(Script *script, const char *rule, const Notes *notes);

/* Moves the script's text to its arena. */
const char *take_text(Script *script);

static inline size_t count_steps(const Script *script) {
    return script->steps.size / sizeof(crypta_step);
}

#endif
