/* crypta_generate: the parts of a space of candidates, as a job. */
#include "base/error.h"
#include "base/job.h"
#include "generate/drawn.h"
#include "generate/sample.h"
#include "generate/shortfall.h"
#include "generate/walk.h"
#include "read/options.h"

#include <stdlib.h>

typedef struct {
    Space space;
    crypta_request request;
    const crypta_sink *sink;
    Sample sample;
    Findings findings;
    crypta_error *error;
    bool failed;
    bool is_refused; /* by the sink */
} Generation;

static void close_worker(void *context) {
    Walk *walk = context;
    checker_free(&walk->checker);
    arena_free(&walk->memory);
    free(walk);
}

static void *open_worker(void *context) {
    const Generation *generation = context;
    Walk *walk = calloc(1, sizeof *walk);
    if (!walk)
        return nullptr;
    if (generation->space.list)
        walk->longest_with_weights = longest_with_weights(&generation->space, &generation->request);
    if (checker_start(&walk->checker, &generation->space, &generation->request))
        return walk;
    close_worker(walk);
    return nullptr;
}

static void walk_words(const Space *space, Walk *walk, uint64_t part) {
    if (space->recipe.shuffled) {
        walk->taking = part < space->part_count ? TAKE_FIRST : TAKE_OTHERS;
        part = shuffled_number(part % space->part_count, space->part_count, space->recipe.seed);
    }
    const Shape *shape = space->shapes + space->shape_count - 1;
    while (shape->first_part > part)
        shape--;
    walk_part(walk, shape, part - shape->first_part);
}

/* A part is some cells of words, or one random calculation. */
static void run_part(void *context, void *worker, uint64_t index, const crypta_sink *output) {
    const Generation *generation = context;
    Walk *walk = worker;
    uint64_t part = shard_part(&generation->request.runner, index);
    walk->sink = output;
    if (generation->space.list)
        walk_words(&generation->space, walk, part);
    else if (!walk->stopped)
        offer_calculation(&walk->checker, part);
    if (!walk->stopped)
        walk->stopped = !checker_report(&walk->checker, output);
}

static bool take_findings(Generation *generation, const void *data) {
    Findings part, *sum = &generation->findings;
    memcpy(&part, data, sizeof part);
    sum->totals.puzzles += part.totals.puzzles;
    sum->totals.candidates += part.totals.candidates;
    sum->totals.nodes += part.totals.nodes;
    sum->unique_count += part.unique_count;
    sum->effort += part.effort;
    if (generation->space.is_sample)
        return sample_wants_more(&generation->sample, sum->effort);
    return !generation->request.limit || sum->totals.puzzles < generation->request.limit;
}

static bool take_record(void *context, int kind, const void *data, size_t size) {
    Generation *generation = context;
    if (kind == RECORD_FINDINGS)
        return take_findings(generation, data);
    if (kind == RECORD_ERROR) {
        memcpy(generation->error, data, size);
        generation->failed = true;
        return false;
    }
    if (size && generation->space.is_sample)
        sample_offer(&generation->sample, data, generation->findings.effort);
    else if (size)
        generation->is_refused = !sink_write(generation->sink, 0, data, size);
    return !generation->is_refused;
}

/* Faults in the givens are found once, on a puzzle that has every letter of the list. */
static bool check_givens(Puzzle *puzzle, const WordList *list, const crypta_rules *rules,
                         crypta_error *error) {
    if (!rules->given_count || !list || alphabet_size(list) > MAX_UNKNOWNS)
        return true;
    if (!declare_in_givens(puzzle, rules, error))
        return false;
    for (size_t i = 0; i < alphabet_size(list); i++)
        if (!whole_number_named(puzzle, letter_at(list, i)))
            puzzle_unknown(puzzle, letter_at(list, i));
    return parse_options(puzzle, rules, error);
}

static bool run_parts(Generation *generation) {
    const crypta_runner *runner = &generation->request.runner;
    const Space *space = &generation->space;
    uint64_t part_count =
        space->list ? space->part_count * (space->recipe.shuffled ? 2 : 1) : (uint64_t)1 << 62;
    crypta_job job = {.context = generation,
                      .part_count = shard_size(runner, part_count),
                      .open_worker = open_worker,
                      .close_worker = close_worker,
                      .run_part = run_part,
                      .results = {take_record, generation}};
    return job_run(runner, &job) ? !generation->failed : fail_no_memory(generation->error);
}

static bool run_for_sample(Generation *generation) {
    Sample *sample = &generation->sample;
    bool is_done =
        sample_start(sample, &generation->space, generation->request.limit, generation->sink)
            ? run_parts(generation)
            : fail_no_memory(generation->error);
    if (is_done)
        sample_finish(sample);
    generation->findings.totals.puzzles = sample->taken;
    sample_free(sample);
    return is_done && (!sample->failed || fail_no_memory(generation->error));
}

/* A shard may well find nothing, and a sink that stops has had enough. */
static bool run(Generation *generation) {
    const crypta_request *request = &generation->request;
    bool is_sample = generation->space.is_sample;
    if (!(is_sample ? run_for_sample : run_parts)(generation))
        return false;
    *generation->error = (crypta_error){};
    if (generation->findings.totals.puzzles < (is_sample ? request->limit : 1) &&
        request->runner.shard_count < 2 && !generation->is_refused &&
        !generation->sample.is_refused)
        explain_shortfall(&generation->space, &generation->findings, request->limit,
                          generation->error);
    return true;
}

bool crypta_generate(crypta_words *words, const crypta_recipe *recipe,
                     const crypta_request *request, const crypta_sink *sink, crypta_harvest *totals,
                     crypta_error *error) {
    error = ERROR_OR_SPARE(error);
    if (!check_present(recipe, "the recipe", error) ||
        !check_present(request, "the request", error) ||
        !check_present(sink && sink->write, "the sink", error) ||
        !check_present(totals, "the totals", error) || !check_runner(&request->runner, error))
        return false;

    Generation generation = {.request = *request, .sink = sink, .error = error};
    crypta_rules *rules = &generation.request.rules;
    rules->maximize = rules->minimize = rules->show = nullptr;
    *totals = (crypta_harvest){};
    Puzzle *specimen = crypta_puzzle_new();
    if (!specimen)
        return fail_no_memory(error);
    bool generated = crypta_kernel_name(recipe->kernel, error) &&
                     puzzle_reset(specimen, rules, error) &&
                     space_build(&generation.space, words, recipe, request, &specimen->rules,
                                 &specimen->arena, error) &&
                     check_givens(specimen, words, rules, error) && run(&generation);
    crypta_puzzle_free(specimen);
    *totals = generation.findings.totals;
    return generated;
}
