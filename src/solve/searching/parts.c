#include "solve/searching/parts.h"

#include "base/job.h"

#include <stdlib.h>

/* A listing's parts are smaller, so that one that is ahead of its turn can hold its output. */
static constexpr int WORTH_SPLITTING = 400000;
static constexpr int NODES_IN_A_COUNT = 200000;
static constexpr int NODES_IN_A_LISTING = 20000;
enum { FEWEST_PARTS = 16, PARTS_FOR_SHARDS = 512, PREFIX_BYTES = 1 << 20 };

typedef enum { RECORD_ROWS, RECORD_TEXT, RECORD_TALLY } RecordKind;

typedef struct {
    const Engine *engine;
    const Task *task;
    const crypta_runner *runner;
    Rendering *rendering;
    Searcher *lent; /* the caller's, whose memory is warm */
    atomic_flag lent_in_use;
    size_t width;
    size_t depth;
    Buffer prefixes; /* rows of digits */
    Tally tally;
    Arena sums; /* holds the tally's `more` */
} Split;

typedef struct {
    Split *split;
    Searcher *searcher;
    const crypta_sink *output;
    Buffer text;
} Worker;

static bool keep_prefixes(void *context, const uint8_t *rows, size_t count) {
    Split *split = context;
    buffer_add(&split->prefixes, rows, count * split->width);
    return !split->prefixes.failed;
}

/* Goes down level by level until there are enough prefixes, or the search goes no deeper. */
static Ending find_prefixes(Split *split, double wanted) {
    Task probe = {.plan = split->task->plan, .deadline = split->task->deadline, .listing = true};
    probe.listen = keep_prefixes;
    probe.context = split;
    for (uint64_t nodes_before = 0;;) {
        probe.depth = ++split->depth;
        split->prefixes.size = 0;
        Tally tally = run_engine(split->engine, split->lent, &probe);
        size_t count = split->prefixes.size / split->width;
        if (tally.ending || !count || (double)count >= wanted ||
            split->depth == probe.plan->count || tally.nodes == nodes_before)
            return split->prefixes.failed ? SEARCH_NO_MEMORY : tally.ending;
        nodes_before = tally.nodes;
    }
}

static void *open_worker(void *context) {
    Split *split = context;
    Worker *worker = calloc(1, sizeof *worker);
    if (!worker)
        return nullptr;
    worker->split = split;
    worker->searcher = split->lent;
    if (atomic_flag_test_and_set(&split->lent_in_use) &&
        (worker->searcher = calloc(1, sizeof(Searcher))))
        worker->searcher->kernel = split->lent->kernel;
    if (worker->searcher)
        return worker;
    free(worker);
    return nullptr;
}

static void close_worker(void *context) {
    Worker *worker = context;
    if (worker->searcher != worker->split->lent) {
        searcher_free(worker->searcher);
        free(worker->searcher);
    }
    crypta_buffer_free(&worker->text);
    free(worker);
}

/* A record of text starts with the number of its rows. */
static bool send_rows(void *context, const uint8_t *rows, size_t count) {
    Worker *worker = context;
    Rendering *rendering = worker->split->rendering;
    if (!count || !rendering || !atomic_load(&rendering->wanted))
        return sink_write(worker->output, RECORD_ROWS, rows, count * worker->split->width);
    worker->text.size = 0;
    buffer_add(&worker->text, &count, sizeof count);
    rendering->search->render(rendering->search->context, rows, count, &worker->text);
    return !worker->text.failed &&
           sink_write(worker->output, RECORD_TEXT, worker->text.data, worker->text.size);
}

static void run_part(void *context, void *opened, uint64_t part, const crypta_sink *output) {
    const Split *split = context;
    Worker *worker = opened;
    Task task = *split->task;
    task.prefix =
        (const uint8_t *)split->prefixes.data + shard_part(split->runner, part) * split->width;
    task.prefix_length = split->depth;
    task.listen = send_rows;
    task.context = worker;
    worker->output = output;
    Tally tally = tally_for(task.plan);
    if (has_passed(task.deadline))
        tally.ending = SEARCH_TIMED_OUT;
    else
        tally = run_engine(split->engine, worker->searcher, &task);
    /* The limbs follow the tally, since the worker goes on before the record is read. */
    Buffer *record = &worker->text;
    record->size = 0;
    buffer_add(record, &tally, sizeof tally);
    if (tally.more.limbs)
        buffer_add(record, tally.more.limbs, (size_t)tally.more.value * sizeof *tally.more.limbs);
    if (record->failed)
        sink_write(output, RECORD_TALLY, &(Tally){.ending = SEARCH_NO_MEMORY}, sizeof tally);
    else
        sink_write(output, RECORD_TALLY, record->data, record->size);
}

/* After a timeout the later parts are still heard, so that nothing found is lost. */
static bool add_tally(Split *split, const char *data, size_t size) {
    Tally part, *sum = &split->tally;
    memcpy(&part, data, sizeof part);
    if (part.more.limbs &&
        !(part.more.limbs = arena_copy(&split->sums, data + sizeof part, size - sizeof part)))
        part.more.value = 0;
    sum->more = integer_add(&split->sums, sum->more, part.more);
    integers_keep(&split->sums, (ArenaMark){}, &sum->more, 1);
    sum->leaves[0] += part.leaves[0];
    sum->leaves[1] += part.leaves[1];
    sum->nodes += part.nodes;
    if (split->task->limit && tally_count(sum) >= split->task->limit)
        part.ending = SEARCH_STOPPED;
    if (part.ending)
        sum->ending = part.ending;
    return sum->ending == SEARCH_FINISHED || sum->ending == SEARCH_TIMED_OUT;
}

static bool take_text(Rendering *rendering, const char *data, size_t size) {
    size_t count;
    memcpy(&count, data, sizeof count);
    rendering->count += count;
    return rendering->search->on_text(rendering->search->context, data + sizeof count,
                                      size - sizeof count);
}

static bool take_record(void *context, int kind, const void *data, size_t size) {
    Split *split = context;
    const Task *task = split->task;
    if (kind == RECORD_TALLY)
        return add_tally(split, data, size);
    bool wanted = kind == RECORD_TEXT
                      ? take_text(split->rendering, data, size)
                      : !task->listen || task->listen(task->context, data, size / split->width);
    if (!wanted)
        split->tally.ending = SEARCH_STOPPED;
    return wanted;
}

/* A plain count is the same in any order, so alone on one thread it needs no parts. */
static double parts_wanted(const Task *task, const crypta_runner *runner) {
    const Plan *plan = task->plan;
    bool small = plan->estimate < WORTH_SPLITTING || (!task->listing && !runner->run);
    if ((small && !runner->shard_count) || !plan->count || task->node_limit)
        return 0;
    double parts = plan->estimate / (task->listing ? NODES_IN_A_LISTING : NODES_IN_A_COUNT);
    double most =
        (double)PREFIX_BYTES / (double)(plan->system->unknown_count * plan->system->digit_bound);
    return smaller(larger(parts, runner->shard_count ? PARTS_FOR_SHARDS : FEWEST_PARTS), most);
}

static Tally run_parts(const Engine *engine, Searcher *searcher, const Task *task,
                       const crypta_runner *runner, Rendering *rendering, double wanted) {
    Split split = {.engine = engine,
                   .tally = tally_for(task->plan),
                   .task = task,
                   .runner = runner,
                   .rendering = rendering,
                   .lent = searcher,
                   .lent_in_use = ATOMIC_FLAG_INIT,
                   .width = task->plan->system->unknown_count};
    split.tally.ending = find_prefixes(&split, wanted);
    crypta_job job = {.context = &split,
                      .part_count = shard_size(runner, split.prefixes.size / split.width),
                      .open_worker = open_worker,
                      .close_worker = close_worker,
                      .run_part = run_part,
                      .results = {take_record, &split}};
    if (!split.tally.ending && !job_run(runner, &job))
        split.tally.ending = SEARCH_NO_MEMORY;
    split.tally.more = integer_copy(&searcher->sums, split.tally.more);
    if (split.sums.failed || searcher->sums.failed)
        split.tally.ending = SEARCH_NO_MEMORY;
    arena_free(&split.sums);
    crypta_buffer_free(&split.prefixes);
    return split.tally;
}

void run_in_parts(const Engine *engine, Searcher *searcher, const Task *task,
                  const crypta_runner *runner, Rendering *rendering, Tally *tally) {
    double wanted = engine->can_list ? parts_wanted(task, runner) : 0;
    if (wanted > 0) {
        *tally = run_parts(engine, searcher, task, runner, rendering, wanted);
        return;
    }
    /* The first shard has all that is not split. The others must know if the engine gives up. */
    *tally = !runner->shard || engine->fallback ? run_engine(engine, searcher, task)
                                                : tally_for(task->plan);
    if (runner->shard)
        *tally = (Tally){.ending = tally->ending};
}
