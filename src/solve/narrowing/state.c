#include "solve/narrowing/state.h"

/* With more unknowns open than this, a slow rule seldom gains from one being set, and any rule from
 * one being narrowed. */
enum { MOST_OPEN = 2 };

static inline void put_in_queue(State *state, uint32_t rule) {
    Queue *queue = &state->queues[state->rules[rule].is_slow];
    queue->numbers[queue->tail++ & state->ring_mask] = rule;
    state->rules[rule].is_waiting = true;
}

static inline void wake(State *state, uint32_t rule) {
    const RuleState *own = &state->rules[rule];
    if (!own->is_waiting && (own->open_count <= MOST_OPEN || !own->is_slow))
        put_in_queue(state, rule);
}

static bool grow_changes(State *state) {
    Change *changes = ARENA_NEW(state->arena, Change, 2 * state->change_room);
    if (!changes)
        return false;
    state->changes = memcpy(changes, state->changes, state->change_count * sizeof *changes);
    state->change_room *= 2;
    return true;
}

static inline bool change(State *state, uint64_t *place, uint64_t value) {
    if (state->change_count == state->change_room && !grow_changes(state))
        return false;
    state->changes[state->change_count++] = (Change){place, *place};
    *place = value;
    return true;
}

static bool note_set(State *state, Symbol unknown) {
    const Watchers *watchers = &state->network->watchers[unknown];
    const uint32_t *rule = watchers->rules;
    for (size_t left = watchers->first_minor; left; left--, rule++) {
        state->rules[*rule].open_count--;
        wake(state, *rule);
    }
    for (size_t left = watchers->count - watchers->first_minor; left; left--)
        wake(state, *rule++);
    return !state->network->system->distinct[unknown] ||
           change(state, &state->taken, state->taken | state->sets[unknown]);
}

bool change_set(State *state, Symbol unknown, DigitSet left) {
    const Watchers *watchers = &state->network->watchers[unknown];
    if (state->network->system->distinct[unknown])
        left &= ~state->taken;
    if (!left || !change(state, &state->sets[unknown], left))
        return false;
    if (is_single(left))
        return note_set(state, unknown);
    for (size_t i = 0, count = watchers->first_slow; i < count; i++)
        if (state->rules[watchers->rules[i]].open_count <= MOST_OPEN)
            wake(state, watchers->rules[i]);
    return true;
}

bool narrow_carry(State *state, const LocalRule *rule, bool is_out, Range carry) {
    Range *own = &state->carries[rule->carry + is_out];
    if (carry.least <= own->least && carry.most >= own->most)
        return true;
    if ((carry.least > own->least &&
         !change(state, (uint64_t *)&own->least, (uint64_t)carry.least)) ||
        (carry.most < own->most && !change(state, (uint64_t *)&own->most, (uint64_t)carry.most)) ||
        own->least > own->most)
        return false;
    uint32_t number = (uint32_t)(rule - state->network->rules);
    if (!(is_out ? rule->is_last : rule->is_first))
        wake(state, is_out ? number + 1 : number - 1);
    return true;
}

void undo_changes(State *state, size_t count) {
    const Network *network = state->network;
    while (next_waiting(state))
        continue;
    while (state->change_count > count) {
        Change last = state->changes[--state->change_count];
        /* It is below the count only for a place among the sets, and not a carry or `taken`. */
        size_t unknown = ((uintptr_t)last.place - (uintptr_t)state->sets) / sizeof(DigitSet);
        if (unknown < network->system->unknown_count && is_single(*last.place)) {
            const Watchers *watchers = &network->watchers[unknown];
            for (size_t i = 0, end = watchers->first_minor; i < end; i++)
                state->rules[watchers->rules[i]].open_count++;
        }
        *last.place = last.old;
    }
}

static void start_rules(State *state) {
    const int64_t far = (int64_t)1 << 54; /* past any carry, and safe to multiply by the base */
    for (uint32_t i = 0; i < state->network->rule_count; i++) {
        const LocalRule *rule = &state->network->rules[i];
        state->rules[i] =
            (RuleState){.open_count = rule->unknown_count, .is_slow = is_slow(rule), .weight = 1};
        put_in_queue(state, i);
        if (rule->kind != RULE_COLUMN)
            continue;
        if (rule->is_first)
            state->carries[rule->carry] = (Range){0, 0};
        state->carries[rule->carry + 1] =
            rule->is_last ? (Range){0, rule->slack ? far : 0} : (Range){-far, far};
    }
}

bool state_start(State *state, const Network *network, bool is_counting, Arena *arena) {
    const System *system = network->system;
    size_t count = system->unknown_count;
    *state = (State){.network = network,
                     .arena = arena,
                     .is_counting = is_counting,
                     .ring_mask = (size_t)digits_below(bit_length(network->rule_count))};
    state->change_room = 2 * (count + network->carry_count) + 1;
    state->sets = ARENA_NEW(arena, DigitSet, count + system->base);
    state->carries = ARENA_NEW(arena, Range, network->carry_count);
    state->rules = ARENA_NEW(arena, RuleState, network->rule_count);
    for (size_t i = 0; i < COUNT_OF(state->queues); i++)
        state->queues[i].numbers = ARENA_NEW(arena, uint32_t, state->ring_mask + 1);
    state->changes = ARENA_NEW(arena, Change, state->change_room);
    state->digits = ARENA_NEW(arena, uint8_t, count);
    if (arena->failed)
        return false;
    start_rules(state);
    for (unsigned digit = 0; digit < system->base; digit++)
        state->sets[count + digit] = only_digit(digit);
    /* Each starts with every digit, so that it is open until `narrow_from_start` narrows it. */
    for (size_t i = 0; i < count; i++)
        state->sets[i] = digits_below(system->base);
    return true;
}
