#include "solve/narrowing/narrow.h"

#include "solve/narrowing/rules.h"

/* In terms of a column. */
enum { EFFORT_OF_A_RULE = 8, EFFORT_OF_A_CONDITION = 200 };

static void fill_digits(State *state) {
    for (size_t i = 0; i < state->network->system->unknown_count; i++)
        state->digits[i] = (uint8_t)lowest_bit(state->sets[i]);
}

static Truth truth_of(State *state, const Expr *condition) {
    state->effort += EFFORT_OF_A_CONDITION;
    return condition_truth(&(Filling){state->arena, state->network->system->base, state->digits},
                           condition);
}

/* Another rule may yet refute the node, so only a whole filling in doubt is an error. */
static bool check_condition(State *state, const LocalRule *rule) {
    if (state->rules[rule - state->network->rules].open_count)
        return true;
    fill_digits(state);
    Truth truth = truth_of(state, rule->condition);
    state->in_doubt |= truth == TRUTH_TOO_LARGE;
    return truth != TRUTH_FALSE && !state->arena->failed;
}

static bool run_rule(State *state, const LocalRule *rule) {
    state->effort += EFFORT_OF_A_RULE;
    if (!arena_spend(state->arena, EFFORT_OF_A_RULE * (size_t)rule->unknown_count))
        return false;
    switch (rule->kind) {
    case RULE_COLUMN:
        return narrow_by_column(state, rule);
    case RULE_MULTIPLE:
        return narrow_by_multiple(state, rule);
    case RULE_CONDITION:
        return check_condition(state, rule);
    }
    return true;
}

/* Takes the digits that are taken from the open letters. If those then have only as many digits as
 * they are, a digit that one alone can have is its own. */
static bool narrow_letters(State *state) {
    const Network *network = state->network;
    const Symbol *end = network->letters + network->letter_count;
    DigitSet once = 0, twice = 0;
    state->effort += network->letter_count;
    for (const Symbol *letter = network->letters; letter < end; letter++) {
        if (!is_single(state->sets[*letter]) && !narrow_set(state, *letter, ~state->taken))
            return false;
        twice |= once & state->sets[*letter];
        once |= state->sets[*letter];
    }
    DigitSet claimed = once & ~twice & ~state->taken;
    if (bit_count(once) != network->letter_count || !claimed)
        return bit_count(once) >= network->letter_count;
    for (const Symbol *letter = network->letters; letter < end; letter++)
        if (state->sets[*letter] & claimed && !narrow_set(state, *letter, claimed))
            return false;
    return true;
}

static bool run_rules(State *state) {
    for (size_t before = SIZE_MAX; before != state->change_count;) {
        for (const LocalRule *rule; (rule = next_waiting(state));)
            if (!run_rule(state, rule)) {
                state->rules[rule - state->network->rules].weight += 0.5F;
                return false;
            }
        before = state->change_count;
        if (!narrow_letters(state))
            return false;
    }
    return true;
}

bool narrow_from_start(State *state, const uint8_t *prefix) {
    const System *system = state->network->system;
    for (size_t i = 0; i < system->unknown_count; i++) {
        bool is_set = prefix && prefix[i] != ANY_DIGIT;
        if (!narrow_set(state, (Symbol)i, is_set ? only_digit(prefix[i]) : system->domains[i]))
            return false;
    }
    return run_rules(state);
}

bool narrow_to_digit(State *state, Symbol unknown, unsigned digit) {
    return narrow_set(state, unknown, only_digit(digit)) && run_rules(state);
}

/* A rule counts for more the fewer unknowns it has open, and the more often it has failed. One
 * with two open is about to settle both. The figures did best on skeletons and wide sums together.
 */
static float promise_of(State *state, Symbol unknown) {
    static const float by_open_count[] = {0, 1.5F, 2.5F, 1, 0.25F, 0};
    const Watchers *watchers = &state->network->watchers[unknown];
    float promise = 0;
    uint32_t count = watchers->first_slow ? watchers->first_slow : watchers->first_minor;
    state->effort += count / 4;
    for (uint32_t i = 0; i < count; i++) {
        const RuleState *rule = &state->rules[watchers->rules[i]];
        size_t last = COUNT_OF(by_open_count) - 1;
        promise += rule->weight * by_open_count[rule->open_count < last ? rule->open_count : last];
    }
    return promise / (float)bit_count(state->sets[unknown]);
}

Symbol choose_unknown(State *state) {
    const Network *network = state->network;
    Symbol best = NO_UNKNOWN;
    float most = -1;
    state->effort += network->searched_count / 2;
    for (size_t i = 0; i < network->searched_count; i++) {
        Symbol unknown = network->searched[i];
        if (i == network->first_lone && (best != NO_UNKNOWN || state->is_counting))
            break;
        float promise = is_single(state->sets[unknown]) ? -1 : promise_of(state, unknown);
        best = promise > most ? unknown : best;
        most = promise > most ? promise : most;
    }
    return best;
}

Truth complete_filling(State *state) {
    Truth worst = TRUTH_TRUE;
    fill_digits(state);
    for (const Columnwise *each = state->network->conditions; each && worst; each = each->next) {
        if (each->kind == BY_COLUMNS_MULTIPLE && !complete_multiple(state, each))
            worst = TRUTH_FALSE;
        else if (each->kind == BY_COLUMNS_OTHER && state->in_doubt)
            worst = truth_of_both(worst, truth_of(state, each->condition));
    }
    return state->arena->failed ? TRUTH_FALSE : worst;
}
