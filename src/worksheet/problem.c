#include "worksheet/problem.h"

#include "base/error.h"
#include "explain/argument.h"
#include "explain/grade.h"
#include "layout/layout.h"
#include "worksheet/clues.h"
#include "worksheet/html.h"
#include "worksheet/tags.h"

static bool keep_solutions(void *context, const uint8_t *digits, size_t count) {
    Problem *problem = context;
    if (!problem->sheet->interactive)
        count = count && !problem->solutions.size;
    buffer_add(&problem->solutions, digits, count * problem->puzzle->unknown_count);
    return !problem->solutions.failed;
}

static bool find_solutions(Problem *problem, Solver *solver, crypta_error *error) {
    crypta_search search = {
        .limit = CRYPTA_SORTED_SOLUTIONS, .on_solutions = keep_solutions, .context = problem};
    crypta_result result;
    if (!crypta_solve(solver, problem->puzzle, &search, &result, error))
        return false;
    problem->count = result.count;
    problem->is_complete = result.complete;
    buffer_string(&problem->solutions); /* so that a solution with no unknowns has a place */
    return (!result.timed_out && !problem->solutions.failed) || fail_exhausted(solver, error);
}

/* A puzzle that cannot be explained is an error only where the key must explain it. */
static bool find_grade(Problem *problem, Solver *solver, crypta_error *error) {
    const Puzzle *puzzle = problem->puzzle;
    bool has_one = problem->count == 1 && problem->is_complete;
    if (!problem->sheet->explained && (puzzle->goal || puzzle->unknown_count > MAX_EXPLAINED))
        return true;
    if (problem->sheet->explained || problem->sheet->interactive) {
        problem->explanation = crypta_explain(solver, puzzle, 0, error);
        problem->grade = problem->explanation && has_one ? problem->explanation->difficulty : 0;
        return problem->explanation != nullptr;
    }
    if (!has_one)
        return true;
    Arena scratch = {.deadline = deadline_of(solver)};
    problem->grade = grade_puzzle(solver, puzzle, HARDEST, &scratch, error);
    arena_free(&scratch);
    return problem->grade != 0;
}

/* A sum is set in columns even where clues follow it on its line. */
static void arrange(Problem *problem) {
    const Puzzle *puzzle = problem->puzzle;
    Puzzle bare = *puzzle;
    take_out_clues(problem);
    if (problem->arena.failed)
        return;
    bare.statements = problem->statements;
    problem->figure = lay_out(&bare, &problem->arena);
    if (problem->figure.conditions)
        problem->figure.conditions = without_clues(problem, problem->figure.conditions);
}

static unsigned features_of(const Problem *problem) {
    const Puzzle *puzzle = problem->puzzle;
    const Layout *layout = puzzle->working.layout;
    unsigned features =
        (count_letters(puzzle) ? HAS_LETTERS : 0) | (puzzle->blank_count ? HAS_BLANKS : 0) |
        (puzzle->place_count ? HAS_WHOLE_NUMBERS : 0) | (problem->grade ? HAS_GRADE : 0);
    if (problem->figure.entries &&
        (!layout || layout == &column_layout || layout == &multiplication_layout))
        features |= HAS_CARRIES;
    features |= layout == &root_layout ? HAS_ROOT : 0;
    size_t first = 0;
    while (first < puzzle->unknown_count && is_blank(&puzzle->unknowns[first]))
        first++;
    if (first < puzzle->unknown_count && starts_right_to_left(puzzle->unknowns[first].name))
        features |= RUNS_RIGHT_TO_LEFT;
    return features;
}

bool problem_prepare(Problem *problem, Solver *solver, const crypta_source *source,
                     crypta_error *error) {
    if ((source && !read_tags(problem, source, error)) || !find_solutions(problem, solver, error) ||
        !find_grade(problem, solver, error))
        return false;
    arrange(problem);
    problem->features |= features_of(problem);
    return !problem->arena.failed || fail_no_memory(error);
}

void problem_free(Problem *problem) {
    crypta_explanation_free(problem->explanation);
    crypta_buffer_free(&problem->solutions);
    arena_free(&problem->arena);
}
