/* The engine that chooses an unknown at each node, and narrows the others after each digit. */
#include "solve/narrowing/lone_blanks.h"
#include "solve/narrowing/narrow.h"
#include "solve/searching/task.h"

typedef struct {
    Symbol unknown;
    DigitSet digits; /* still to try */
    size_t change_count;
} Choice;

static bool pass_prefix(const Progress *progress, State *state) {
    for (size_t i = 0; i < state->network->system->unknown_count; i++)
        state->digits[i] =
            is_single(state->sets[i]) ? (uint8_t)lowest_bit(state->sets[i]) : ANY_DIGIT;
    return pass_rows(progress, state->digits, 1);
}

static void reach_leaf(const Progress *progress, State *state, Arena *sums) {
    Truth truth = complete_filling(state);
    if (truth != TRUTH_TRUE || !count_open_lone_blanks(state)) {
        pass_filling(progress, state->digits, truth);
        return;
    }
    ArenaMark mark = arena_mark(state->arena);
    Integer *more = &progress->tally->more;
    Integer sum = integer_add(state->arena, *more, count_lone_fillings(state));
    if (!state->arena->failed) {
        *more = integer_copy(sums, sum);
        integers_keep(sums, (ArenaMark){}, more, 1);
        is_under_limit(progress);
    }
    arena_release(state->arena, mark);
}

static void search(Progress *progress, State *state, Choice *choices, Arena *sums) {
    size_t depth = 0, last_depth = progress->task->depth;
    for (bool holds = narrow_from_start(state, progress->task->prefix);;) {
        bool is_cut = last_depth && depth == last_depth;
        Symbol unknown = holds && !is_cut ? choose_unknown(state) : NO_UNKNOWN;
        if (unknown != NO_UNKNOWN)
            choices[depth++] = (Choice){unknown, state->sets[unknown], state->change_count};
        else if (holds && last_depth)
            pass_prefix(progress, state);
        else if (holds)
            reach_leaf(progress, state, sums);
        while (depth && !choices[depth - 1].digits)
            depth--;
        if (!depth || state->arena->failed || !search_goes_on(progress, state->effort))
            return;
        Choice *choice = &choices[depth - 1];
        undo_changes(state, choice->change_count);
        state->effort = 0;
        holds = narrow_to_digit(state, choice->unknown, lowest_bit(choice->digits));
        choice->digits &= choice->digits - 1;
        progress->tally->nodes++;
    }
}

static void run(Searcher *searcher, const Task *task, Tally *tally) {
    const Network *network = task->plan->network;
    Progress progress = progress_start(task, tally);
    Arena *arena = &searcher->scratch;
    State state;
    Choice *choices = ARENA_NEW(arena, Choice, network->searched_count);
    if (state_start(&state, network, !task->listing, arena))
        search(&progress, &state, choices, &searcher->sums);
    if (arena->failed || searcher->sums.failed)
        tally->ending = SEARCH_NO_MEMORY;
}

const Engine narrowing_engine = {.run = run, .can_list = true};
