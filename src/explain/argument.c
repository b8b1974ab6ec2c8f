#include "explain/argument.h"

#include "base/error.h"
#include "solve/solver.h"

enum { EFFORT_FOR_A_SUM = 40000, MOST_STEPS = 300, HARDEST = 5 };

static bool note_solutions(void *context, const uint8_t *digits, size_t count) {
    Argument *argument = context;
    size_t width = argument->board->puzzle.unknown_count;
    for (; count--; digits += width, argument->count++) {
        if (argument->count < LISTED_SOLUTIONS)
            memcpy(argument->listed[argument->count], digits, width);
        for (size_t i = 0; i < width; i++)
            argument->in_solutions[i] |= only_digit(digits[i]);
        mark_carries(argument->board, digits, argument->in_solutions);
    }
    return true;
}

static bool consult_solver(Argument *argument, crypta_solver *solver, crypta_error *error) {
    const Board *board = argument->board;
    crypta_search search = {
        .limit = COUNTED_SOLUTIONS, .on_solutions = note_solutions, .context = argument};
    crypta_result result;
    memset(argument->in_solutions, 0, sizeof argument->in_solutions);
    if (!crypta_solve(solver, board->original, &search, &result, error))
        return false;
    if (result.timed_out)
        return fail_exhausted(solver, error);
    argument->nodes = result.nodes;
    for (size_t i = 0; !result.complete && i < board->variable_count; i++)
        argument->in_solutions[i] = ~(DigitSet)0;
    return true;
}

typedef struct {
    unsigned hardest_rule, suppositions, depth;
} Measure;

static void measure(Chain chain, unsigned depth, Measure *found) {
    found->depth = depth > found->depth ? depth : found->depth;
    for (size_t i = 0; i < chain.count; i++) {
        const Link *link = &chain.links[i];
        found->suppositions += link->refutation.count > 0;
        if (link->refutation.count)
            measure(link->refutation, depth + 1, found);
        else if (rung_grade(link->use) > found->hardest_rule)
            found->hardest_rule = rung_grade(link->use);
    }
}

static unsigned grade(const Argument *argument) {
    enum { FEW = 2, SEVERAL = 7 };
    Measure found = {1, 0, 0};
    measure(argument->chain, 0, &found);
    if (!argument->proven || found.suppositions > SEVERAL)
        return HARDEST;
    return !found.suppositions                             ? found.hardest_rule
           : found.suppositions <= FEW && found.depth == 1 ? 3
                                                           : 4;
}

/* Trims the chain to what it comes to: all of that, or only what it settles. */
static void trim_to_result(Argument *argument, bool only_settled) {
    Prover *prover = &argument->prover;
    const Board *board = argument->board;
    Knowledge *known = copy_knowledge(prover, board->start);
    DigitSet goal[MAX_EXPLAINED];
    if (!known)
        return;
    for (size_t i = 0; i < argument->chain.count; i++)
        follow(prover, known, &argument->chain.links[i]);
    for (size_t i = 0; i < board->puzzle.unknown_count; i++)
        goal[i] = known[i].settled || (!only_settled && !is_single(known[i].possible))
                      ? known[i].possible
                      : ~(DigitSet)0;
    trim(prover, board->start, goal, &argument->chain);
}

static void find_chain(Argument *argument) {
    Prover *prover = &argument->prover;
    const Board *board = argument->board;
    /* A plain sum gets a few milliseconds, and other conditions more. */
    for (size_t i = 0; i < board->clue_count; i++)
        prover->effort_limit += board->clues[i].is_sum ? EFFORT_FOR_A_SUM : 4 * EFFORT_FOR_A_SUM;
    /* With several solutions, the goal is what they share. */
    DigitSet shared[MAX_EXPLAINED];
    for (size_t i = 0; i < board->puzzle.unknown_count; i++)
        shared[i] = is_single(argument->in_solutions[i]) ? argument->in_solutions[i] : ~(DigitSet)0;
    Goal goal = argument->count ? shared : NULL;
    argument->proven = prove(prover, board->start, goal, argument->count > 1, &argument->chain);
    if (argument->proven && argument->count <= 1)
        trim(prover, board->start, goal, &argument->chain);
    if (count_steps(argument->chain) > MOST_STEPS) {
        size_t plain = 0;
        while (plain < MOST_STEPS && !argument->chain.links[plain].refutation.count)
            plain++;
        argument->chain.count = plain;
        argument->proven = false;
    }
    if (!argument->proven || argument->count > 1)
        trim_to_result(argument, false);
}

bool argue(Argument *argument, crypta_solver *solver, const Puzzle *puzzle, Arena *arena,
           crypta_error *error) {
    argument->prover = (Prover){.arena = arena, .in_solutions = argument->in_solutions};
    argument->count = 0;
    if (puzzle->goal)
        return FAIL(error, CRYPTA_BAD_INPUT,
                    "a best value cannot be explained; leave out the goal");
    if (puzzle->unknown_count > MAX_EXPLAINED)
        return FAIL(error, CRYPTA_PAST_LIMIT,
                    "the puzzle passes the limit of %d letters and blanks in an explanation",
                    MAX_EXPLAINED);
    if (!(argument->board = board_new(puzzle, arena)) ||
        !ladder_start(&argument->prover.ladder, argument->board))
        return fail_exhausted(solver, error);
    if (!consult_solver(argument, solver, error))
        return false;
    find_chain(argument);
    argument->difficulty = grade(argument);
    return (!arena->failed && !argument->prover.ladder.scratch.failed) ||
           fail_exhausted(solver, error);
}

void argument_end(Argument *argument) {
    arena_free(&argument->prover.ladder.scratch);
}

static size_t count_settled(const Board *board, const Knowledge *known) {
    size_t count = 0;
    for (size_t i = 0; i < board->puzzle.unknown_count; i++)
        count += known[i].settled;
    return count;
}

size_t cut_to_hint(Argument *argument, size_t count) {
    const Board *board = argument->board;
    Knowledge *known = copy_knowledge(&argument->prover, board->start);
    size_t length = 0, settled = 0;
    for (; known && length < argument->chain.count && settled < count; length++) {
        const Link *link = &argument->chain.links[length];
        size_t before = count_settled(board, known);
        follow(&argument->prover, known, link);
        settled += restates_given(board, link->use) ? 0 : count_settled(board, known) - before;
    }
    if (settled < count)
        return count - settled;
    argument->chain.count = length;
    trim_to_result(argument, true);
    return 0;
}

unsigned grade_puzzle(crypta_solver *solver, const Puzzle *puzzle, Arena *arena,
                      crypta_error *error) {
    Argument argument;
    arena_reset(arena);
    bool argued = argue(&argument, solver, puzzle, arena, error);
    argument_end(&argument);
    return argued ? argument.difficulty : 0;
}
