/* crypta_generate: the parts of a space of candidates, as a job. */
#include "base/error.h"
#include "base/job.h"
#include "generate/walk.h"
#include "read/options.h"

#include <stdlib.h>

typedef struct {
    Space space;
    crypta_request request;
    const crypta_sink *sink;
    crypta_harvest *totals;
    crypta_error *error;
    bool failed;
} Generation;

static void close_worker(void *context) {
    Walk *walk = context;
    crypta_solver_free(walk->checker.solver);
    crypta_puzzle_free(walk->checker.puzzle);
    crypta_buffer_free(&walk->checker.output.text);
    arena_free(&walk->checker.grading);
    free(walk->checker.verdicts.entries);
    arena_free(&walk->memory);
    free(walk);
}

static void *open_worker(void *context) {
    const Generation *generation = context;
    Walk *walk = calloc(1, sizeof *walk);
    if (!walk)
        return NULL;
    Checker *checker = &walk->checker;
    checker->space = &generation->space;
    checker->request = &generation->request;
    checker->solver = crypta_solver_new(checker->space->recipe.kernel, &checker->error);
    checker->puzzle = crypta_puzzle_new();
    walk->longest_with_weights = longest_with_weights(checker->space, checker->request);
    if (checker->solver && checker->puzzle &&
        verdicts_start(&checker->verdicts, checker->space->pool_size))
        return walk;
    close_worker(walk);
    return NULL;
}

static void run_part(void *context, void *worker, uint64_t index, const crypta_sink *output) {
    const Generation *generation = context;
    const Space *space = &generation->space;
    Walk *walk = worker;
    uint64_t part = shard_part(&generation->request.runner, index);
    walk->sink = output;
    if (space->recipe.shuffled) {
        walk->taking = part < space->part_count ? TAKE_FIRST : TAKE_OTHERS;
        part = shuffled_number(part % space->part_count, space->part_count, space->recipe.seed);
    }
    const Shape *shape = space->shapes + space->shape_count - 1;
    while (shape->first_part > part)
        shape--;
    walk_part(walk, shape, part - shape->first_part);
    if (!walk->stopped)
        walk_report(walk);
}

/* With a limit each puzzle is a record, so that the output can stop after any one. */
static bool take_record(void *context, int kind, const void *data, size_t size) {
    Generation *generation = context;
    if (kind == RECORD_PUZZLES)
        return !size || sink_write(generation->sink, 0, data, size);
    if (kind == RECORD_ERROR) {
        memcpy(generation->error, data, size);
        generation->failed = true;
        return false;
    }
    crypta_harvest part, *sum = generation->totals;
    memcpy(&part, data, sizeof part);
    sum->puzzles += part.puzzles;
    sum->candidates += part.candidates;
    sum->nodes += part.nodes;
    return !generation->request.limit || sum->puzzles < generation->request.limit;
}

/* Faults in the givens are found once, on a puzzle that has every letter of the list. */
static bool check_givens(Puzzle *puzzle, const WordList *list, const crypta_rules *rules,
                         crypta_error *error) {
    if (!rules->given_count || alphabet_size(list) > MAX_UNKNOWNS)
        return true;
    if (!declare_in_givens(puzzle, rules, error))
        return false;
    for (size_t i = 0; i < alphabet_size(list); i++)
        if (!whole_number_named(puzzle, letter_at(list, i)))
            puzzle_unknown(puzzle, letter_at(list, i));
    return parse_options(puzzle, rules, error);
}

static bool run(Generation *generation) {
    const crypta_runner *runner = &generation->request.runner;
    const Space *space = &generation->space;
    crypta_job job = {.context = generation,
                      .part_count =
                          shard_size(runner, space->part_count * (space->recipe.shuffled ? 2 : 1)),
                      .open_worker = open_worker,
                      .close_worker = close_worker,
                      .run_part = run_part,
                      .results = {take_record, generation}};
    return job_run(runner, &job) ? !generation->failed : fail_no_memory(generation->error);
}

bool crypta_generate(crypta_words *words, const crypta_recipe *recipe,
                     const crypta_request *request, const crypta_sink *sink, crypta_harvest *totals,
                     crypta_error *error) {
    error = ERROR_OR_SPARE(error);
    if (!check_present(words, "the word list", error) ||
        !check_present(recipe, "the recipe", error) ||
        !check_present(request, "the request", error) ||
        !check_present(sink && sink->write, "the sink", error) ||
        !check_present(totals, "the totals", error) || !check_runner(&request->runner, error))
        return false;
    if (request->rules.blank_count)
        return FAIL(error, CRYPTA_BAD_INPUT, "puzzles from words have no blanks");
    Generation generation = {.request = *request, .sink = sink, .totals = totals, .error = error};
    crypta_rules *rules = &generation.request.rules;
    rules->maximize = rules->minimize = rules->show = NULL;
    *totals = (crypta_harvest){0};
    Puzzle *sample = crypta_puzzle_new();
    if (!sample)
        return fail_no_memory(error);
    bool generated =
        crypta_kernel_name(recipe->kernel, error) && puzzle_reset(sample, rules, error) &&
        space_build(&generation.space, words, recipe, &sample->rules, &sample->arena, error) &&
        check_givens(sample, words, rules, error) && run(&generation);
    crypta_puzzle_free(sample);
    return generated;
}
