/* What is still possible for each unknown and carry. Changes are logged, so they can be undone. */
#ifndef CRYPTA_SOLVE_NARROWING_STATE_H
#define CRYPTA_SOLVE_NARROWING_STATE_H

#include "solve/narrowing/network.h"

typedef struct {
    int64_t least, most;
} Range;

/* The whole numbers whose multiples of `divisor`, which is positive, lie in the range. */
static inline Range quotients_in(Range range, int64_t divisor) {
    if (divisor == 1)
        return range;
    return (Range){range.least / divisor + (range.least % divisor > 0),
                   range.most / divisor - (range.most % divisor < 0)};
}

typedef struct {
    uint64_t *place;
    uint64_t old;
} Change;

typedef struct {
    uint32_t open_count; /* of its unknowns, but for the minor ones */
    bool is_waiting;
    bool is_slow;
    float weight; /* it grows with each failure */
} RuleState;

/* The numbers of rules that are to be run, in a ring. */
typedef struct {
    uint32_t *numbers;
    size_t head, tail;
} Queue;

typedef struct {
    const Network *network;
    Arena *arena;
    DigitSet *sets; /* by `set_index`; an open letter's may still have digits that are taken */
    Range *carries;
    DigitSet taken; /* by letters */
    RuleState *rules;

    Queue queues[2]; /* by `is_slow` */
    size_t ring_mask;
    Change *changes;
    size_t change_count, change_room;

    uint8_t *digits;  /* room for a filling */
    uint64_t effort;  /* rules and terms looked at, since the caller last cleared it */
    bool is_counting; /* then lone blanks are counted, and not searched */
    bool in_doubt;    /* some condition has been too large to decide */
} State;

/* Every rule starts out waiting. Returns false if memory ran out. */
bool state_start(State *state, const Network *network, bool is_counting, Arena *arena);

/* These return false if nothing is left, or memory ran out. They wake the rules that may follow. */
bool change_set(State *state, Symbol unknown, DigitSet left);
bool narrow_carry(State *state, const LocalRule *rule, bool is_out, Range carry);

static inline bool narrow_set(State *state, Symbol index, DigitSet allowed) {
    DigitSet left = state->sets[index] & allowed;
    return left == state->sets[index] || (left && change_set(state, index, left));
}

/* Goes back to when there were that many changes, with no rule waiting. */
void undo_changes(State *state, size_t count);

/* Null if none is waiting. */
static inline const LocalRule *next_waiting(State *state) {
    Queue *queue = &state->queues[state->queues->head == state->queues->tail];
    if (queue->head == queue->tail)
        return nullptr;
    uint32_t number = queue->numbers[queue->head++ & state->ring_mask];
    state->rules[number].is_waiting = false;
    return &state->network->rules[number];
}

#endif
