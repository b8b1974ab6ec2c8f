/* A part is a run of puzzles, as many as take about a millisecond. Where the runs are cut makes no
 * difference to the output, and shards go by the number of the puzzle. */
#include "cli/batch.h"

#include "base/clock.h"
#include "cli/input.h"
#include "cli/platform.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static constexpr int LONGEST_RUN = 1024;
static constexpr int RUN_BYTES = 64 * 1024;
static constexpr int SPILL_BYTES = 64 * 1024;
/* Trying other rules takes several more searches, which a large batch should not pay for. */
enum { PUZZLES_WITH_OTHER_RULES = 100 };
enum { RECORD_OUTPUT, RECORD_MESSAGE, RECORD_TOTALS };

typedef struct {
    ExitStatus status;
    uint64_t puzzles, nodes;
} Totals;

typedef struct {
    Settings *settings;
    const BatchCommand *command;
    Input input;
    uint64_t seen;
    bool alone; /* the input is one puzzle */
    atomic_size_t run_length;
    double started;
    Totals totals;
} Batch;

typedef struct {
    Item item; /* its text is in the worker's buffer, at `offset` */
    size_t offset;
    uint64_t index;
} Entry;

typedef struct {
    Workspace workspace;
    crypta_buffer texts, message;
    size_t count;
    Entry entries[LONGEST_RUN + 1];
} Worker;

static void close_worker(void *context) {
    Worker *worker = context;
    crypta_solver_free(worker->workspace.solver);
    crypta_puzzle_free(worker->workspace.puzzle);
    crypta_buffer_free(&worker->workspace.output.text);
    crypta_buffer_free(&worker->texts);
    crypta_buffer_free(&worker->message);
    free(worker);
}

static void *open_worker(void *context) {
    const Settings *settings = ((Batch *)context)->settings;
    Worker *worker = malloc(sizeof *worker);
    if (!worker)
        return nullptr;
    worker->texts = worker->message = (crypta_buffer){};
    worker->workspace = (Workspace){.puzzle = crypta_puzzle_new(), .request = settings->request};
    worker->workspace.solver = crypta_solver_new(settings->kernel, &worker->workspace.error);
    crypta_solver_set_clock(worker->workspace.solver, steady_seconds);
    if (worker->workspace.solver && worker->workspace.puzzle)
        return worker;
    close_worker(worker);
    return nullptr;
}

static bool in_shard(const Batch *batch, uint64_t index) {
    const crypta_runner *runner = &batch->settings->request.runner;
    return !runner->shard_count || index % runner->shard_count == runner->shard;
}

/* It waits for input only while it has nothing to answer, which is what a co-process needs. */
static bool claim_part(void *context, void *opened) {
    Batch *batch = context;
    Worker *worker = opened;
    size_t wanted = atomic_load(&batch->run_length);
    bool may_split = batch->settings->request.runner.shard_count && batch->command->splits_work;
    worker->count = worker->texts.size = 0;
    for (;;) {
        /* Whether to split the first puzzle depends on whether a second comes. */
        bool undecided = may_split && batch->seen == 1 && worker->count < LONGEST_RUN;
        if (!undecided && (worker->count >= wanted || worker->texts.size >= RUN_BYTES))
            return true;
        Entry *entry = &worker->entries[worker->count];
        if (!input_next(&batch->input, !worker->count || undecided, &entry->item)) {
            if (undecided && worker->count)
                batch->alone = true;
            return worker->count > 0;
        }
        entry->index = entry->item.failure ? 0 : batch->seen++;
        if (entry->index && !in_shard(batch, entry->index))
            continue;
        entry->offset = worker->texts.size;
        crypta_buffer_append(&worker->texts, entry->item.source.text, entry->item.source.size);
        worker->count++;
    }
}

static void send(const crypta_sink *sink, int kind, crypta_buffer *text) {
    if (text->size)
        sink->write(sink->context, kind, text->data, text->size);
    text->size = 0;
    text->failed = false;
}

static void append_text(crypta_buffer *buffer, const char *text) {
    crypta_buffer_append(buffer, text, strlen(text));
}

static void report_failure(Worker *worker, const Item *item) {
    Workspace *workspace = &worker->workspace;
    if (item->failure) {
        const char *pieces[] = {"crypta: cannot read ", item->name, ": ",
                                reading_failure(item->failure), "\n"};
        for (size_t i = 0; i < sizeof pieces / sizeof *pieces; i++)
            append_text(&worker->message, pieces[i]);
        return;
    }
    crypta_request for_stderr = workspace->request;
    for_stderr.colour = wants_colour(stderr);
    crypta_print_failure(&workspace->output.text, workspace->source, &workspace->request,
                         &workspace->error);
    if (!workspace->request.json)
        crypta_print_error(&worker->message, workspace->source_name, workspace->source, &for_stderr,
                           &workspace->error);
}

void warn_about(Workspace *workspace, const char *text) {
    (void)snprintf(workspace->warning, sizeof workspace->warning, "crypta: %s\n", text);
}

bool parse_source(Workspace *workspace) {
    return crypta_parse(workspace->puzzle, workspace->source->text, workspace->source->size,
                        &workspace->request.rules, &workspace->error);
}

static ExitStatus answer_entry(const Batch *batch, Worker *worker, Entry *entry) {
    Item *item = &entry->item;
    Workspace *workspace = &worker->workspace;
    ExitStatus status = EXIT_TROUBLE;
    size_t start = workspace->output.text.size;
    workspace->request.file = item->file;
    if (worker->texts.failed && !item->failure)
        item->failure = ENOMEM;
    if (!item->failure) {
        item->source.text = worker->texts.data + entry->offset;
        workspace->request.remarks = item->by_hand;
        workspace->request.other_rules = entry->index < PUZZLES_WITH_OTHER_RULES;
        workspace->source = &item->source;
        workspace->source_name = item->name;
        workspace->index = entry->index;
        status = batch->command->answer(batch->command->context, workspace);
    }
    if (workspace->output.text.failed) {
        workspace->output.text.size = start < workspace->output.text.size ? start : 0;
        workspace->output.text.failed = false;
        workspace->error = (crypta_error){CRYPTA_NO_MEMORY, 0, 0, "out of memory"};
        status = EXIT_TROUBLE;
    }
    if (status == EXIT_TROUBLE) {
        report_failure(worker, item);
        if (!item->failure && workspace->error.status == CRYPTA_TIMED_OUT)
            status = EXIT_TIMEOUT;
    }
    if (*workspace->warning)
        append_text(&worker->message, workspace->warning);
    *workspace->warning = '\0';
    if (workspace->output.text.size >= SPILL_BYTES || worker->message.size) {
        send(&workspace->output.sink, RECORD_OUTPUT, &workspace->output.text);
        send(&workspace->output.sink, RECORD_MESSAGE, &worker->message);
    }
    return status;
}

static void adapt_run_length(Batch *batch, size_t count, double seconds) {
    const double aim = 0.001;
    double fitting = seconds * 2 > aim ? (double)count * aim / seconds : 2.0 * (double)count;
    atomic_store(&batch->run_length, fitting < LONGEST_RUN ? (size_t)fitting + 1 : LONGEST_RUN);
}

static void run_part(void *context, void *opened, uint64_t part, const crypta_sink *output) {
    Batch *batch = context;
    Worker *worker = opened;
    Workspace *workspace = &worker->workspace;
    Totals totals = {EXIT_SOLVED, 0, 0};
    double started = clock_seconds();
    bool splitting = part == 0 && batch->alone;
    workspace->output.sink = *output;
    workspace->nodes = 0;
    if (!splitting)
        workspace->request.runner.shard = workspace->request.runner.shard_count = 0;
    for (Entry *entry = worker->entries; entry < worker->entries + worker->count; entry++) {
        if (!splitting && !entry->item.failure && !in_shard(batch, entry->index))
            continue;
        totals.status = worse_status(totals.status, answer_entry(batch, worker, entry));
        totals.puzzles++;
    }
    totals.nodes = workspace->nodes;
    send(output, RECORD_OUTPUT, &workspace->output.text);
    output->write(output->context, RECORD_TOTALS, &totals, sizeof totals);
    adapt_run_length(batch, worker->count, clock_seconds() - started);
}

static bool take_record(void *context, int kind, const void *data, size_t size) {
    Batch *batch = context;
    if (kind == RECORD_OUTPUT && batch->command->collects) {
        crypta_buffer_append(batch->command->collects, data, size);
        return true;
    }
    if (kind != RECORD_TOTALS) {
        console_write(kind == RECORD_OUTPUT ? stdout : stderr, data, size);
        return true;
    }
    Totals part;
    memcpy(&part, data, sizeof part);
    batch->totals.status = worse_status(batch->totals.status, part.status);
    batch->totals.puzzles += part.puzzles;
    batch->totals.nodes += part.nodes;
    /* Someone who types the puzzles is not waiting for them. */
    if (part.puzzles > 1)
        show_progress(batch->totals.puzzles, 0, batch->started);
    return true;
}

void report_stats(const Settings *settings, const char *noun, uint64_t count, uint64_t nodes,
                  double started) {
    if (settings->line->values[OPTION_STATS])
        complain("%.0f %s%s, %.0f nodes, time %.6f s, kernel %s", (double)count, noun,
                 count == 1 ? "" : "s", (double)nodes, clock_seconds() - started,
                 settings->kernel_name);
}

ExitStatus run_batch(Settings *settings, const BatchCommand *command) {
    Batch batch = {.settings = settings, .command = command, .input.line = settings->line};
    batch.input.by_lines = command->by_lines;
    batch.input.keeps_tags = command->keeps_tags;
    batch.started = clock_seconds();
    atomic_init(&batch.run_length, 1);
    crypta_job job = {.context = &batch,
                      .part_count = UINT64_MAX,
                      .open_worker = open_worker,
                      .close_worker = close_worker,
                      .claim_part = claim_part,
                      .run_part = run_part,
                      .results = {take_record, &batch}};
    const crypta_runner *runner = &settings->request.runner;
    bool ran = runner->run(runner->context, &job);
    input_close(&batch.input);
    report_stats(settings, "puzzle", batch.totals.puzzles, batch.totals.nodes, batch.started);
    if (!ran)
        return complain("out of memory");
    if (!batch.seen && batch.totals.status != EXIT_TROUBLE)
        return complain("there is no puzzle in the input; try `crypta --help`");
    return batch.totals.status;
}
