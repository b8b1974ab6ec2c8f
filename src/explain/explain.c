/* crypta_explain: an argument, put in words. */
#include "base/error.h"
#include "draw/columns.h"
#include "explain/argument.h"
#include "explain/notation.h"
#include "explain/phrases.h"
#include "layout/layout.h"
#include "solve/solver.h"

#include <crypta/explain.h>
#include <stdlib.h>

typedef struct {
    crypta_explanation shown; /* first, so that it stands for the whole */
    Arena arena;
} Explanation;

typedef struct {
    Argument argument;
    Arena *arena; /* the explanation's */
    Buffer text;
    Move voice;
    crypta_step *steps;
    size_t step_count;
} Narrator;

static const char *take_text(Narrator *narrator) {
    buffer_byte(&narrator->text, '\0');
    narrator->arena->failed |= narrator->text.failed;
    const char *text = arena_copy(narrator->arena, narrator->text.data, narrator->text.size);
    narrator->text.size = 0;
    return text;
}

static void add_step(Narrator *narrator, const char *rule, unsigned depth, const Knowledge *known) {
    size_t count = narrator->argument.board->puzzle.unknown_count;
    uint64_t *candidates = ARENA_NEW(narrator->arena, uint64_t, count);
    for (size_t i = 0; candidates && i < count; i++)
        candidates[i] = known[i].possible;
    narrator->steps[narrator->step_count++] =
        (crypta_step){rule, take_text(narrator), depth, candidates};
}

static void say_case(const Move *voice, int variable, DigitSet values) {
    const Board *board = voice->board;
    size_t with_columns = 0;
    for (size_t i = 0; i < board->clue_count; i++)
        with_columns += board->clues[i].column_count > 0;
    say_is(voice, variable, values);
    if (is_carry(board, variable) && with_columns > 1) {
        say(voice, " in ");
        say_expr(voice, board->clues[board->variables[variable].clue].cleared, NULL);
    }
}

static void narrate(Narrator *narrator, Knowledge *known, Chain chain, unsigned depth);

static void narrate_supposition(Narrator *narrator, Knowledge *known, const Link *link,
                                unsigned depth) {
    const Move *voice = &narrator->voice;
    Knowledge *supposed = copy_knowledge(&narrator->argument.prover, known);
    if (!supposed)
        return;
    say(voice, "We know that ");
    say_case(voice, link->variable, known[link->variable].possible);
    say(voice, ". Suppose ");
    say_is(voice, link->variable, link->value);
    say(voice, ".");
    narrow(voice->board, supposed, link->variable, link->value);
    add_step(narrator, "suppose", depth + 1, supposed);
    narrate(narrator, supposed, link->refutation, depth + 1);
    narrow(voice->board, known, link->variable, ~link->value);
    say(voice, "Supposing ");
    say_is(voice, link->variable, link->value);
    say(voice, " led to a contradiction, so ");
    say_case(voice, link->variable, known[link->variable].possible);
    say(voice, ".");
    add_step(narrator, "refuted", depth, known);
}

static void narrate(Narrator *narrator, Knowledge *known, Chain chain, unsigned depth) {
    for (size_t i = 0; i < chain.count; i++) {
        const Link *link = &chain.links[i];
        if (link->refutation.count) {
            narrate_supposition(narrator, known, link, depth);
            continue;
        }
        Outcome outcome =
            use_again(&narrator->argument.prover.ladder, known, link->use, &narrator->text);
        add_step(narrator,
                 outcome == OUTCOME_CONTRADICTION ? "contradiction" : rung_name(link->use), depth,
                 known);
        if (outcome == OUTCOME_CONTRADICTION)
            return;
    }
}

/* The unknowns that are open but the same in every solution, up to `most` of them. */
static size_t settle_from_solver(Narrator *narrator, Knowledge *known, size_t most,
                                 int *variables) {
    const Argument *argument = &narrator->argument;
    size_t count = 0;
    for (int i = 0; !is_carry(argument->board, i) && count < most; i++)
        if (!known[i].settled && is_single(argument->in_solutions[i]))
            variables[count++] = i;
    for (size_t i = 0; i < count; i++)
        narrow(argument->board, known, variables[i], argument->in_solutions[variables[i]]);
    return count;
}

static void narrate_search(Narrator *narrator, Knowledge *known, size_t most) {
    const Argument *argument = &narrator->argument;
    const Move *voice = &narrator->voice;
    int variables[MAX_EXPLAINED];
    size_t count = settle_from_solver(narrator, known, most, variables);
    say(voice, "The rules run out here, and supposing would take too long to read. A computer "
               "search through ");
    say_number(voice, (int64_t)argument->nodes);
    say(voice, " partial fillings, which is not a deduction, finds ");
    say(voice, !argument->count      ? "no solution"
               : argument->count > 1 ? "that in every solution "
                                     : "that ");
    say_settled(&(Move){voice->board, known, voice->text, NULL, 0, 0}, "", variables, count);
    say(voice, ".");
    add_step(narrator, "search", 0, known);
}

static void narrate_cases(Narrator *narrator, const Knowledge *known) {
    const Argument *argument = &narrator->argument;
    const Move *voice = &narrator->voice;
    size_t listed = argument->count < LISTED_SOLUTIONS ? (size_t)argument->count : LISTED_SOLUTIONS;
    say(voice, argument->count < COUNTED_SOLUTIONS
                   ? "No open letter is the same in every solution. A computer search finds "
                   : "The rules settle no more. A computer search finds at least ");
    say_number(voice, (int64_t)argument->count);
    say(voice, listed < argument->count ? " cases, among them" : " cases");
    for (size_t solution = 0; solution < listed; solution++) {
        const char *joint = solution ? "; " : ": ";
        for (int i = 0; !is_carry(argument->board, i); i++) {
            const Puzzle *puzzle = argument->board->original;
            bool is_place = puzzle->unknowns[i].is_place;
            if (is_place ? !is_named(puzzle, (size_t)i) : known[i].settled)
                continue;
            say(voice, joint);
            say(voice, (is_place ? puzzle : &argument->board->puzzle)->unknowns[i].name);
            say(voice, "=");
            draw_value(
                &(Pen){.out = voice->text, .puzzle = puzzle, .digits = argument->listed[solution]},
                (size_t)i, true);
            joint = " ";
        }
    }
    say(voice, ".");
    add_step(narrator, "cases", 0, known);
}

static void draw_figure(Narrator *narrator) {
    const Puzzle *named = &narrator->argument.board->puzzle;
    Figure figure = {0};
    if (named->drawn || shows_working(named))
        figure = lay_out(named, narrator->argument.prover.arena);
    draw_figure_or_line(&(Pen){.out = &narrator->text, .puzzle = named}, &figure);
}

static void draw_solution(Narrator *narrator, const uint8_t *digits) {
    const Puzzle *puzzle = &narrator->argument.board->puzzle;
    Pen pen = {.out = &narrator->text, .puzzle = puzzle, .digits = digits};
    if (puzzle->working.layout && puzzle->working.summary)
        draw_expr(&pen, puzzle->working.summary);
    else
        draw_line(&pen);
}

/* Whether the puzzle has a solution once its givens are left out. */
static bool blames_givens(Narrator *narrator, crypta_solver *solver) {
    const Puzzle *puzzle = narrator->argument.board->original;
    Arena *arena = narrator->argument.prover.arena;
    Puzzle *bare = *puzzle->givens ? arena_copy(arena, puzzle, sizeof *puzzle) : NULL;
    if (!bare)
        return false;
    Expr **link = &bare->conditions;
    for (const Expr *each = puzzle->conditions; each != *puzzle->givens;
         each = each->next, link = &(*link)->next)
        if (!(*link = arena_copy(arena, each, sizeof *each)))
            return false;
    *link = NULL;
    crypta_result result;
    crypta_error error;
    bool solved = crypta_solve(solver, bare, &(crypta_search){.limit = 1}, &result, &error);
    arena->failed |= solved ? result.timed_out : error.status == CRYPTA_NO_MEMORY;
    return solved && result.count > 0;
}

static void say_conclusion(Narrator *narrator, crypta_solver *solver, bool hinting) {
    const Argument *argument = &narrator->argument;
    const Move *voice = &narrator->voice;
    if (!argument->count) {
        say(voice,
            blames_givens(narrator, solver)
                ? "So what was given is wrong: the puzzle has a solution, but none with that."
                : "So the puzzle has no solution.");
    } else if (argument->count > 1) {
        say(voice, hinting ? "The other letters differ between the puzzle's solutions."
                           : "So the puzzle has more than one solution.");
    } else if (!hinting) {
        say(voice, "So the only solution is ");
        draw_solution(narrator, argument->listed[0]);
        say(voice, ".");
    }
}

static void tell(Narrator *narrator, crypta_solver *solver, size_t hint,
                 crypta_explanation *shown) {
    Argument *argument = &narrator->argument;
    const Board *board = argument->board;
    bool hinting = hint && argument->count;
    size_t missing = hinting ? cut_to_hint(argument, hint) : SIZE_MAX;
    Knowledge *known = copy_knowledge(&argument->prover, board->start);
    narrator->steps = ARENA_NEW(narrator->arena, crypta_step, count_steps(argument->chain) + 2);
    if (!known || !narrator->steps)
        return;
    narrator->voice = (Move){.board = board, .known = known, .text = &narrator->text};
    draw_figure(narrator);
    shown->figure = take_text(narrator);
    say_notation(&narrator->voice);
    shown->notation = take_text(narrator);
    narrate(narrator, known, argument->chain, 0);
    if (!argument->proven && missing)
        narrate_search(narrator, known, missing);
    if (argument->count > 1 && !hinting)
        narrate_cases(narrator, known);
    if (missing)
        say_conclusion(narrator, solver, hinting);
    shown->conclusion = take_text(narrator);
    shown->steps = narrator->steps;
    shown->step_count = narrator->step_count;
    shown->difficulty = argument->difficulty;
    shown->solvable = argument->count > 0;
}

static crypta_explanation *explain(Solver *solver, const Puzzle *puzzle, size_t hint,
                                   crypta_error *error) {
    Explanation *explanation = calloc(1, sizeof *explanation);
    if (!explanation) {
        fail_no_memory(error);
        return NULL;
    }
    Arena working = {.deadline = deadline_of(solver)};
    Narrator narrator = {.arena = &explanation->arena};
    bool argued = argue(&narrator.argument, solver, puzzle, &working, error);
    if (argued)
        tell(&narrator, solver, hint, &explanation->shown);
    if (argued && (working.failed || explanation->arena.failed ||
                   narrator.argument.prover.ladder.scratch.failed))
        argued = fail_exhausted(solver, error);
    argument_end(&narrator.argument);
    crypta_buffer_free(&narrator.text);
    arena_free(&working);
    if (argued)
        return &explanation->shown;
    crypta_explanation_free(&explanation->shown);
    return NULL;
}

crypta_explanation *crypta_explain_within(crypta_solver *solver, const crypta_puzzle *puzzle,
                                          size_t hint, double timeout, crypta_error *error) {
    error = ERROR_OR_SPARE(error);
    if (!check_present(solver, "the solver", error) || !check_puzzle(puzzle, error) ||
        !check_timeout(timeout, error))
        return NULL;
    Deadline outer = tighten_deadline(&solver->deadline, timeout);
    crypta_explanation *explanation = explain(solver, puzzle, hint, error);
    solver->deadline = outer;
    return explanation;
}

crypta_explanation *crypta_explain(crypta_solver *solver, const crypta_puzzle *puzzle, size_t hint,
                                   crypta_error *error) {
    return crypta_explain_within(solver, puzzle, hint, 0, error);
}

void crypta_explanation_free(crypta_explanation *explanation) {
    if (explanation)
        arena_free(&((Explanation *)explanation)->arena);
    free(explanation);
}
