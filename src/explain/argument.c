#include "explain/argument.h"

#include "base/error.h"
#include "explain/grade.h"
#include "solve/solver.h"

enum {
    MOST_WORK = 4000,
    MOST_WORDS = 20000,
    MOST_WORDS_IN_FULL = 320,
    EFFORT_FOR_A_CHAIN = 2000000,
    EFFORT_FOR_SHORTENING = 1500000
};

static bool note_solutions(void *context, const uint8_t *digits, size_t count) {
    Argument *argument = context;
    size_t width = argument->board->unknown_count;
    for (; count--; digits += width, argument->count++) {
        if (argument->count < LISTED_SOLUTIONS)
            memcpy(argument->listed[argument->count], digits, width);
        for (size_t i = 0; i < width; i++)
            argument->in_solutions[i] |= only_digit(digits[i]);
    }
    return true;
}

static bool consult_solver(Argument *argument, crypta_solver *solver, crypta_error *error) {
    const Board *board = argument->board;
    crypta_search search = {
        .limit = COUNTED_SOLUTIONS, .on_solutions = note_solutions, .context = argument};
    crypta_result result;
    memset(argument->in_solutions, 0, sizeof argument->in_solutions);
    if (!crypta_solve(solver, board->puzzle, &search, &result, error))
        return false;
    if (result.timed_out)
        return fail_exhausted(solver, error);
    for (size_t i = 0; !result.complete && i < board->unknown_count; i++)
        argument->in_solutions[i] = ~(DigitSet)0;
    return true;
}

/* Keeps of the chain only what settles an unknown, or leads to that. */
static void trim_to_settled(Argument *argument) {
    Prover *prover = &argument->prover;
    Chain *chain = &argument->chain;
    Notes *notes = copy_notes(argument->start, prover->arena);
    Link *links = arena_copy(prover->arena, chain->links, chain->count * sizeof *links);
    DigitSet goal[MAX_EXPLAINED];
    if (!notes || !links)
        return;
    follow(&prover->ladder, notes, *chain, nullptr);
    for (size_t i = 0; i < argument->board->unknown_count; i++)
        goal[i] = notes->of[i].settled ? notes->of[i].possible : 0;
    Chain trimmed = {
        links, trim(&prover->ladder, argument->start, goal, links, chain->count, chain->count)};
    *chain = without_idle_carries(&prover->ladder, argument->start, goal, trimmed, prover->arena);
}

/* With several solutions, the goal is what they share. */
static Goal goal_of(const Argument *argument, DigitSet *shared) {
    for (size_t i = 0; i < argument->board->unknown_count; i++)
        shared[i] = is_single(argument->in_solutions[i]) ? argument->in_solutions[i] : 0;
    return argument->count ? shared : nullptr;
}

/* The grade is that of the first chain, since a pupil does not search for a short one. */
static bool start_argument(Argument *argument, crypta_solver *solver, const Puzzle *puzzle,
                           Arena *arena, size_t most_work, crypta_error *error) {
    Prover *prover = &argument->prover;
    *prover = (Prover){.arena = arena, .effort_limit = EFFORT_FOR_A_CHAIN};
    argument->count = 0;
    if (puzzle->goal)
        return FAIL(error, CRYPTA_BAD_INPUT,
                    "a best value cannot be explained; leave out the goal");
    if (puzzle->unknown_count > MAX_EXPLAINED)
        return FAIL(error, CRYPTA_PAST_LIMIT,
                    "the puzzle passes the limit of %d letters and blanks in an explanation",
                    MAX_EXPLAINED);
    if (!(argument->board = board_new(puzzle, arena)) ||
        !(argument->start = first_notes(argument->board, arena)) ||
        !ladder_start(&prover->ladder, argument->board))
        return fail_exhausted(solver, error);
    if (!consult_solver(argument, solver, error))
        return false;
    DigitSet shared[MAX_EXPLAINED];
    Proof first = prove_plainly(prover, argument->start, goal_of(argument, shared), most_work);
    argument->chain = first.chain;
    argument->proven = first.length != NO_PROOF;
    argument->work = argument->proven ? first.length : 0;
    argument->difficulty = grade_of(first);
    return !has_failed(argument) || fail_exhausted(solver, error);
}

/* The search counts the words of the abridged telling, which is kept only if the full one is long.
 */
static void shorten(Argument *argument) {
    Prover *prover = &argument->prover;
    Notes *start = argument->start;
    DigitSet shared[MAX_EXPLAINED];
    Goal goal = goal_of(argument, shared);
    prover->effort_limit = prover->ladder.effort + EFFORT_FOR_SHORTENING;
    start->abridges = true;
    Proof best = prove_briefly(prover, start, goal, argument->proven ? &argument->chain : nullptr,
                               MOST_WORDS);
    start->abridges = argument->proven = best.length != NO_PROOF;
    if (!argument->proven)
        return;
    argument->chain = without_idle_carries(&prover->ladder, start, goal, best.chain, prover->arena);
    Buffer text = {};
    start->abridges = false;
    start->abridges =
        length_of(&prover->ladder, start, argument->chain, &text) > MOST_WORDS_IN_FULL;
    prover->arena->failed |= text.failed;
    crypta_buffer_free(&text);
}

bool argue(Argument *argument, crypta_solver *solver, const Puzzle *puzzle, Arena *arena,
           crypta_error *error) {
    if (!start_argument(argument, solver, puzzle, arena, MOST_WORK, error))
        return false;
    shorten(argument);
    if (!argument->proven || argument->count >= COUNTED_SOLUTIONS) {
        argument->chain = deduce_all(&argument->prover, argument->start);
        trim_to_settled(argument);
    }
    return !has_failed(argument) || fail_exhausted(solver, error);
}

void argument_end(Argument *argument) {
    arena_free(&argument->prover.ladder.scratch);
}

bool has_failed(const Argument *argument) {
    return argument->prover.arena->failed || argument->prover.ladder.scratch.failed;
}

size_t cut_to_hint(Argument *argument, size_t count) {
    const Board *board = argument->board;
    Notes *notes = copy_notes(argument->start, argument->prover.arena);
    size_t length = 0, settled = 0;
    for (; notes && length < argument->chain.count && settled < count; length++) {
        const Link *link = &argument->chain.links[length];
        size_t before = count_settled(board, notes);
        follow(&argument->prover.ladder, notes, (Chain){link, 1}, nullptr);
        settled += restates_given(link) ? 0 : count_settled(board, notes) - before;
    }
    if (settled < count)
        return count - settled;
    argument->chain.count = length;
    trim_to_settled(argument);
    return 0;
}

unsigned grade_puzzle(crypta_solver *solver, const Puzzle *puzzle, unsigned hardest, Arena *arena,
                      crypta_error *error) {
    Argument argument;
    arena_reset(arena);
    bool argued =
        start_argument(&argument, solver, puzzle, arena,
                       most_work_within(hardest < HARDEST ? hardest : HARDEST - 1), error);
    argument_end(&argument);
    return argued ? argument.difficulty : 0;
}
