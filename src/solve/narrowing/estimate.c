#include "solve/narrowing/estimate.h"

#include "base/random.h"
#include "solve/narrowing/lone_blanks.h"
#include "solve/narrowing/narrow.h"

/* This keeps the estimates finite. */
static constexpr double LARGEST_ESTIMATE = 1e100;

static unsigned random_digit(Random *random, DigitSet digits) {
    for (uint64_t skipped = random_next(random) % bit_count(digits); skipped; skipped--)
        digits &= digits - 1;
    return lowest_bit(digits);
}

static DigitSet digits_that_hold(State *state, Symbol unknown) {
    DigitSet holding = 0;
    size_t start = state->change_count;
    for (DigitSet left = state->sets[unknown]; left; left &= left - 1) {
        holding |=
            narrow_to_digit(state, unknown, lowest_bit(left)) ? only_digit(lowest_bit(left)) : 0;
        undo_changes(state, start);
    }
    return holding;
}

/* Knuth's estimate: each step stands for as many as there were choices on the way to it. A careful
 * walk keeps to the digits that hold, so it finds the deep parts of a search that mostly fails. */
static double walk_down(State *state, Random *random, bool is_careful, double enough,
                        size_t *solved) {
    size_t start = state->change_count;
    double effort = 0, ways = 1;
    for (bool goes_on = true; goes_on && effort < enough;) {
        uint64_t before = state->effort;
        Symbol unknown = choose_unknown(state);
        DigitSet digits = 0;
        if (unknown == NO_UNKNOWN) {
            *solved += complete_filling(state) == TRUTH_TRUE;
            state->effort += count_open_lone_blanks(state) * state->network->most_totals;
        } else {
            digits = is_careful ? digits_that_hold(state, unknown) : state->sets[unknown];
        }
        effort += ways * (double)(state->effort - before);
        if (!digits || !arena_spend(state->arena, (size_t)(state->effort - before)))
            break;
        before = state->effort;
        ways *= bit_count(digits);
        goes_on = narrow_to_digit(state, unknown, random_digit(random, digits));
        effort += is_careful ? 0 : ways * (double)(state->effort - before);
    }
    undo_changes(state, start);
    return effort;
}

/* The walks go on for longest where they are about to overrule another engine. */
static double effort_allowed(Estimating how, double mean) {
    if (how.is_careful && mean < how.hopeless)
        return smaller(30 * mean, how.hopeless / 4);
    return smaller(mean, how.hopeless) / 50;
}

/* A condition is checked only once it is too late to avoid, so a search in the order of the digits
 * can fail for long where a random walk succeeds. */
static bool has_condition(const Network *network) {
    const Columnwise *each = network->conditions;
    while (each && each->kind != BY_COLUMNS_OTHER)
        each = each->next;
    return each != nullptr;
}

double estimate_narrowing(const Network *network, Estimating how, Arena *scratch) {
    constexpr int FEWEST_WALKS = 4;
    constexpr int MOST_WALKS = 2000;
    constexpr int MOST_EFFORT = 2000000;
    State state;
    if (!state_start(&state, network, how.is_counting, scratch) ||
        !narrow_from_start(&state, nullptr))
        return 0;
    Random random = {};
    how.limit = has_condition(network) ? 0 : how.limit;
    double first = (double)state.effort, total = 0;
    /* Under a limit, a walk must reach the end to show whether solutions are easy to find. */
    double enough = smaller(how.hopeless * FEWEST_WALKS, LARGEST_ESTIMATE);
    size_t solved = 0;
    for (size_t walks = 1;; walks++) {
        total += walk_down(&state, &random, how.is_careful,
                           how.limit ? UNBOUNDED : enough * (double)walks, &solved);
        double mean = smaller(total / (double)walks, LARGEST_ESTIMATE);
        if (how.limit && solved)
            return first + smaller(mean, (double)state.effort * (double)how.limit);
        if (walks == MOST_WALKS || how.hopeless == UNBOUNDED || state.effort > MOST_EFFORT ||
            (mean >= enough && !how.limit) ||
            (walks >= FEWEST_WALKS && (double)state.effort >= effort_allowed(how, mean)))
            return first + mean;
    }
}
