/* crypta_explain: an argument, put in words. */
#include "base/error.h"
#include "draw/line.h"
#include "explain/argument.h"
#include "explain/notation.h"
#include "explain/picture.h"
#include "explain/rows.h"
#include "explain/script.h"
#include "explain/wording.h"
#include "layout/layout.h"
#include "solve/solver.h"

#include <stdlib.h>

typedef struct {
    crypta_explanation shown; /* first, so that it stands for the whole */
    Arena arena;
} Explanation;

typedef struct {
    Argument argument;
    Script script;
    Move voice;
    crypta_solver *solver;
} Narrator;

/* Settles the unknowns that are open but the same in every solution, up to `most` of them. */
static void narrate_search(Narrator *narrator, size_t most) {
    const Argument *argument = &narrator->argument;
    const Move *voice = &narrator->voice;
    int unknowns[MAX_EXPLAINED];
    size_t count = 0;
    for (int i = 0; (size_t)i < argument->board->unknown_count && count < most; i++)
        if (!is_settled(voice, i) && is_single(argument->in_solutions[i]))
            unknowns[count++] = i;
    say(voice, "The rules run out here, and the cases would take too long to read. A computer "
               "search, which is not a deduction, finds ");
    say(voice, !argument->count      ? "no solution"
               : argument->count > 1 ? "that in every solution "
                                     : "that ");
    for (size_t i = 0; i < count; i++) {
        say_joint(voice, i, count, " and ");
        say_is(voice, unknowns[i], argument->in_solutions[unknowns[i]]);
        narrow(argument->board, voice->notes, unknowns[i], argument->in_solutions[unknowns[i]]);
    }
    say(voice, ".");
    write_report(&narrator->script, "search", voice->notes);
}

/* A grid's rows of signs say nothing on one line. */
static void draw_equations(const Pen *pen, const Expr *first) {
    for (const Expr *statement = first; statement; statement = statement->next) {
        if (statement->kind == EXPR_SIGNS)
            continue;
        buffer_text(pen->out, statement == first ? "" : "; ");
        draw_expr(pen, statement);
    }
}

/* `7654 / 32 = 239, remainder 6`, or the same for a root. */
static void draw_quotient(const Pen *pen, const Working *working) {
    const Expr *rest = working->rows[working->row_count - 1].word;
    bool has_rest = false;
    for (size_t i = 0; i < rest->length; i++)
        has_rest |= symbol_digit(rest->symbols[i], pen->digits) != 0;
    buffer_text(pen->out, working->operand ? "" : ROOT_SIGN);
    draw_expr(pen, working->total);
    buffer_text(pen->out, working->operand ? " / " : "");
    if (working->operand)
        draw_expr(pen, working->operand);
    buffer_text(pen->out, " = ");
    draw_expr(pen, working->multiplier);
    buffer_text(pen->out, has_rest ? ", remainder " : "");
    if (has_rest)
        draw_expr(pen, rest);
}

static void draw_solution(Narrator *narrator, const uint8_t *digits) {
    const Puzzle *puzzle = narrator->argument.board->puzzle;
    Pen pen = {.out = narrator->voice.text, .puzzle = puzzle, .digits = digits};
    if (has_rows(puzzle) && puzzle->working.layout != &multiplication_layout)
        draw_quotient(&pen, &puzzle->working);
    else if (puzzle->working.layout && puzzle->working.summary)
        draw_expr(&pen, puzzle->working.summary);
    else if (puzzle->working.layout == &grid_layout)
        draw_equations(&pen, puzzle->statements);
    else
        draw_line(&pen);
}

static void say_open_letters(const Move *voice, const uint8_t *digits) {
    const Puzzle *puzzle = voice->board->puzzle;
    for (size_t i = 0, said = 0; i < puzzle->unknown_count; i++) {
        if (!is_named(puzzle, i) || (!puzzle->unknowns[i].is_place && is_settled(voice, (int)i)))
            continue;
        SAY_FORMAT(voice, "%s%s=", said++ ? " " : "", puzzle->unknowns[i].name);
        draw_value(&(Pen){.out = voice->text, .puzzle = puzzle, .digits = digits}, i, true);
    }
}

static void narrate_cases(Narrator *narrator) {
    const Argument *argument = &narrator->argument;
    const Move *voice = &narrator->voice;
    size_t listed = argument->count < LISTED_SOLUTIONS ? (size_t)argument->count : LISTED_SOLUTIONS;
    say(voice, argument->count >= COUNTED_SOLUTIONS
                   ? "The rules settle no more. A computer search finds at least "
               : count_steps(&narrator->script)
                   ? "Nothing else is the same in every solution. A computer search finds "
                   : "No digit is the same in every solution. A computer search finds ");
    say_number(voice, (int64_t)argument->count);
    say(voice, listed < argument->count ? " cases, among them" : " cases");
    for (size_t solution = 0; solution < listed; solution++) {
        say(voice, !solution ? ": " : argument->board->puzzle->blank_count ? ", or " : "; ");
        if (argument->board->puzzle->blank_count)
            draw_solution(narrator, argument->listed[solution]);
        else
            say_open_letters(voice, argument->listed[solution]);
    }
    say(voice, ".");
    write_report(&narrator->script, "cases", voice->notes);
}

/* Whether the puzzle has a solution once its givens are left out. */
static bool blames_givens(const Narrator *narrator) {
    const Puzzle *puzzle = narrator->argument.board->puzzle;
    Arena *arena = narrator->argument.prover.arena;
    Puzzle *bare = *puzzle->givens ? arena_copy(arena, puzzle, sizeof *puzzle) : nullptr;
    if (!bare)
        return false;
    Expr **link = &bare->conditions;
    for (const Expr *each = puzzle->conditions; each != *puzzle->givens;
         each = each->next, link = &(*link)->next)
        if (!(*link = arena_copy(arena, each, sizeof *each)))
            return false;
    *link = nullptr;
    crypta_result result;
    crypta_error error;
    bool solved =
        crypta_solve(narrator->solver, bare, &(crypta_search){.limit = 1}, &result, &error);
    arena->failed |= solved ? result.timed_out : error.status == CRYPTA_NO_MEMORY;
    return solved && result.count > 0;
}

static void say_conclusion(Narrator *narrator, bool is_given_wrong, bool is_hint) {
    const Argument *argument = &narrator->argument;
    const Move *voice = &narrator->voice;
    if (!argument->count) {
        say(voice,
            is_given_wrong
                ? "So what was given is wrong: the puzzle has a solution, but none with that."
                : "So the puzzle has no solution.");
    } else if (argument->count > 1) {
        say(voice, is_hint ? "The other letters differ between the puzzle's solutions."
                           : "So the puzzle has more than one solution.");
    } else if (!is_hint) {
        say(voice, "So the only solution is ");
        draw_solution(narrator, argument->listed[0]);
        say(voice, ".");
    }
}

/* A pupil who has gone wrong is not sent further that way. */
static void say_next_look(const Narrator *narrator, bool is_given_wrong) {
    const Script *script = &narrator->script;
    const Move *voice = &narrator->voice;
    if (!is_given_wrong) {
        say(voice, script->nudge ? script->nudge : "There is nothing left to find.");
    } else if (script->last_nudge) {
        SAY_FORMAT(voice, "Something that was given is wrong, so l%s", script->last_nudge + 1);
    } else {
        say(voice, "Something that was given is wrong, so check each digit again.");
    }
}

static void tell(Narrator *narrator, const crypta_extent *extent, crypta_explanation *shown) {
    Argument *argument = &narrator->argument;
    Script *script = &narrator->script;
    const Board *board = script->board = argument->board;
    bool is_hint = extent->letters && argument->count,
         is_given_wrong = !argument->count && blames_givens(narrator);
    size_t missing = is_hint ? cut_to_hint(argument, extent->letters) : SIZE_MAX;
    Notes *notes = copy_notes(argument->start, argument->prover.arena);
    if (!notes)
        return;
    narrator->voice = (Move){.board = board, .notes = notes, .text = &script->text};
    draw_picture(&script->text, board, nullptr);
    shown->figure = take_text(script);
    say_notation(&narrator->voice);
    shown->notation = take_text(script);
    write_chain(script, &argument->prover.ladder, notes, argument->chain);
    if (!argument->proven && missing)
        narrate_search(narrator, missing);
    if (argument->count > 1 && !is_hint)
        narrate_cases(narrator);
    say_next_look(narrator, is_given_wrong);
    shown->nudge = take_text(script);

    size_t count = count_steps(script);
    bool stops_short = extent->steps && count - script->given_count > extent->steps;
    if (stops_short && is_given_wrong)
        say(&narrator->voice, "What was given is wrong, as the later steps show.");
    else if (!stops_short && missing)
        say_conclusion(narrator, is_given_wrong, is_hint);
    shown->conclusion = take_text(script);
    shown->step_count = stops_short ? script->given_count + extent->steps : count;
    shown->steps =
        arena_copy(script->arena, script->steps.data, shown->step_count * sizeof(crypta_step));
    shown->difficulty = argument->difficulty;
    shown->work = argument->work;
    shown->carry_count = script->carry_count;
    shown->solvable = argument->count > 0;
}

static crypta_explanation *explain(Solver *solver, const Puzzle *puzzle,
                                   const crypta_extent *extent, crypta_error *error) {
    Explanation *explanation = calloc(1, sizeof *explanation);
    if (!explanation) {
        fail_no_memory(error);
        return nullptr;
    }
    Arena working = {.deadline = deadline_of(solver)};
    Narrator narrator = {.script.arena = &explanation->arena, .solver = solver};
    bool argued = argue(&narrator.argument, solver, puzzle, &working, error);
    if (argued)
        tell(&narrator, extent, &explanation->shown);
    if (argued && (explanation->arena.failed || has_failed(&narrator.argument)))
        argued = fail_exhausted(solver, error);
    argument_end(&narrator.argument);
    crypta_buffer_free(&narrator.script.text);
    crypta_buffer_free(&narrator.script.steps);
    arena_free(&working);
    if (argued)
        return &explanation->shown;
    crypta_explanation_free(&explanation->shown);
    return nullptr;
}

crypta_explanation *crypta_explain_within(crypta_solver *solver, const crypta_puzzle *puzzle,
                                          const crypta_extent *extent, crypta_error *error) {
    error = ERROR_OR_SPARE(error);
    if (!check_present(solver, "the solver", error) || !check_puzzle(puzzle, error) ||
        !check_present(extent, "the extent", error) || !check_timeout(extent->timeout, error))
        return nullptr;
    Deadline outer = tighten_deadline(&solver->deadline, extent->timeout);
    crypta_explanation *explanation = explain(solver, puzzle, extent, error);
    solver->deadline = outer;
    return explanation;
}

crypta_explanation *crypta_explain(crypta_solver *solver, const crypta_puzzle *puzzle, size_t hint,
                                   crypta_error *error) {
    return crypta_explain_within(solver, puzzle, &(crypta_extent){.letters = hint}, error);
}

void crypta_explanation_free(crypta_explanation *explanation) {
    if (explanation)
        arena_free(&((Explanation *)explanation)->arena);
    free(explanation);
}
