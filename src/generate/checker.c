#include "generate/checker.h"

#include "base/error.h"
#include "base/job.h"
#include "explain/argument.h"

#include <stdlib.h>

enum { NODES_IN_AN_EFFORT = 64, EFFORT_OF_GRADING = 16 };

bool checker_start(Checker *checker, const Space *space, const crypta_request *request) {
    checker->space = space;
    checker->request = request;
    checker->solver = crypta_solver_new(space->recipe.kernel, &checker->error);
    checker->puzzle = crypta_puzzle_new();
    checker->trial = crypta_puzzle_new();
    return checker->solver && checker->puzzle && checker->trial &&
           verdicts_start(&checker->verdicts, space->pool_size);
}

void checker_free(Checker *checker) {
    crypta_solver_free(checker->solver);
    crypta_puzzle_free(checker->puzzle);
    crypta_puzzle_free(checker->trial);
    crypta_buffer_free(&checker->text);
    crypta_buffer_free(&checker->solutions);
    crypta_buffer_free(&checker->output.text);
    arena_free(&checker->scratch);
    free(checker->verdicts.entries);
}

bool checker_report(Checker *checker, const crypta_sink *sink) {
    Buffer *text = &checker->output.text;
    bool wanted = sink_write(sink, RECORD_PUZZLES, text->data, text->size);
    if (wanted && checker->findings.totals.candidates)
        wanted = sink_write(sink, RECORD_FINDINGS, &checker->findings, sizeof checker->findings);
    if (wanted && checker->error.status)
        sink_write(sink, RECORD_ERROR, &checker->error, sizeof checker->error);
    text->size = 0;
    checker->findings = (Findings){};
    return wanted && !checker->error.status;
}

bool note_refusal(Checker *checker, const crypta_error *refusal) {
    if (refusal->status != CRYPTA_BAD_INPUT) {
        checker->error = *refusal;
        checker->error.line = checker->error.column = 0;
    }
    return false;
}

bool parse_trial(Checker *checker) {
    crypta_error refusal;
    if (checker->text.failed)
        return fail_no_memory(&checker->error);
    return crypta_parse(checker->trial, checker->text.data, checker->text.size,
                        &checker->request->rules, &refusal) ||
           note_refusal(checker, &refusal);
}

void adopt_trial(Checker *checker) {
    Puzzle *former = checker->puzzle;
    checker->puzzle = checker->trial;
    checker->trial = former;
}

bool count_solutions(Checker *checker, const Puzzle *puzzle, const crypta_search *search,
                     crypta_result *result) {
    if (!crypta_solve(checker->solver, puzzle, search, result, &checker->error))
        return false;
    checker->findings.totals.nodes += result->nodes;
    checker->findings.effort += puzzle->unknown_count * (1 + 4 * puzzle->working.row_count) / 2 +
                                result->nodes / NODES_IN_AN_EFFORT;
    return true;
}

static bool keep_solutions(void *context, const uint8_t *digits, size_t count) {
    Checker *checker = context;
    buffer_add(&checker->solutions, digits, count * checker->puzzle->unknown_count);
    return !checker->solutions.failed;
}

size_t list_solutions(Checker *checker, size_t most) {
    crypta_search search = {.limit = most, .on_solutions = keep_solutions, .context = checker};
    crypta_result result;
    checker->solutions.size = 0;
    if (!count_solutions(checker, checker->puzzle, &search, &result))
        return 0;
    return checker->solutions.failed ? fail_no_memory(&checker->error) : (size_t)result.count;
}

typedef struct {
    const Puzzle *puzzle;
    DigitSet used;
} Usage;

static bool note_digits(void *context, const uint8_t *digits, size_t count) {
    Usage *usage = context;
    size_t width = usage->puzzle->unknown_count;
    for (size_t i = 0; i < count * width; i++)
        usage->used |= usage->puzzle->unknowns[i % width].is_place ? 0 : only_digit(digits[i]);
    return true;
}

bool is_unique(Checker *checker, const Puzzle *puzzle) {
    bool all_digits = checker->space->recipe.all_digits;
    Usage usage = {puzzle, 0};
    crypta_search search = {
        .limit = 2, .on_solutions = all_digits ? note_digits : nullptr, .context = &usage};
    crypta_result result;
    return count_solutions(checker, puzzle, &search, &result) && result.count == 1 &&
           (!all_digits || usage.used == checker->space->rules->digits);
}

bool has_wanted_grade(Checker *checker, const Puzzle *puzzle) {
    const unsigned *range = checker->space->recipe.difficulty;
    checker->findings.unique_count++;
    if (!range[1])
        return true;
    checker->findings.effort +=
        EFFORT_OF_GRADING * puzzle->unknown_count * (1 + puzzle->working.row_count);
    checker->grade =
        grade_puzzle(checker->solver, puzzle, range[1], &checker->scratch, &checker->error);
    return checker->grade >= range[0] && checker->grade <= range[1];
}
