/* A proof: a chain of steps and case splits, which can be followed again, measured and trimmed. */
#ifndef CRYPTA_EXPLAIN_CHAIN_H
#define CRYPTA_EXPLAIN_CHAIN_H

#include "explain/ladder.h"

static constexpr size_t NO_PROOF = SIZE_MAX;

enum { DEEPEST = 8 }; /* suppositions within one another */

typedef struct Link Link;

/* Its links never change, so chains can share them. */
typedef struct {
    const Link *links;
    size_t count;
} Chain;

/* A use of a rule; or, if it has cases, a split that rules out all the digits of an unknown
 * but those that it keeps. */
struct Link {
    Use use;
    int unknown;
    DigitSet refuted, kept;
    const Chain
        *cases; /* one for each refuted digit, from the least; each ends in a contradiction */
};

/* What a chain must reach: a contradiction if null; otherwise these digits, for each unknown
 * that is not 0 here. */
typedef const DigitSet *Goal;

typedef enum { STEP_RULE, STEP_SPLIT, STEP_SUPPOSE, STEP_REFUTED } StepKind;

/* The move has the step's words, and the notes after it. */
typedef struct {
    StepKind kind;
    const Link *link;
    const Move *move;
    Outcome outcome;
} ChainStep;

typedef struct {
    Buffer *text; /* is emptied before each step; null leaves the steps unworded */
    void (*hear)(void *context, const ChainStep *step);
    void *context;
} Listener;

bool meets(const Board *board, const Notes *notes, Goal goal);

/* Follows the links until one tells nothing or finds a contradiction, and gives the last outcome.
 * The listener may be null. */
Outcome follow(Ladder *ladder, Notes *notes, Chain chain, const Listener *listener);

/* In words, for which it uses `text`; or if that is null, in steps and suppositions. It is
 * NO_PROOF if a link tells nothing. */
size_t length_of(Ladder *ladder, const Notes *start, Chain chain, Buffer *text);

/* The notes of one case, in the ladder's scratch; null if memory ran out. */
Notes *suppose(Ladder *ladder, const Notes *notes, int unknown, DigitSet digit);

/* What a split leaves. */
void rule_out(const Board *board, Notes *notes, int unknown, DigitSet digits);

/* Drops those of the first `count` links that the goal does not need, and returns how many links
 * are left in all. */
size_t trim(Ladder *ladder, const Notes *start, Goal goal, Link *links, size_t count, size_t total);

/* A copy in which no step tells of a carry that nothing uses. */
Chain without_idle_carries(Ladder *ladder, const Notes *start, Goal goal, Chain chain,
                           Arena *arena);

static inline bool restates_given(const Link *link) {
    return !link->cases && !rung_of(link->use)->grade;
}

#endif
