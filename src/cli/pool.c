/* Every thread, the caller's too, takes the next part and runs it. The part at the head of the
 * line writes straight through; the others keep their records until their turn, and wait if too
 * many are kept. Further threads start only once a job has proved long. */
#include "cli/pool.h"

#include "base/clock.h"
#include "cli/console.h"
#include "cli/platform.h"
#include "cli/quota.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { SLOTS_PER_THREAD = 16, BYTES_PER_THREAD = 1024 * 1024, REUSED_CAPACITY = 64 * 1024 };

static constexpr double SECONDS_BEFORE_HELPERS = 0.0005;

typedef struct {
    int kind;
    size_t size;
} Header;

typedef struct Run Run;

typedef struct {
    Run *run;
    uint64_t part;
    crypta_buffer records;
    bool done;
} Slot;

struct Run {
    Pool *pool;
    const crypta_job *job;
    double started;
    Lock *claiming; /* held while a part is claimed, which may wait for input */
    Lock *lock;     /* for everything below */
    uint64_t head, next;
    size_t kept_bytes;
    double worked; /* seconds in finished parts */
    bool exhausted, stopped, out_of_memory;
    size_t slot_count, helper_count;
    Slot *slots;
    Thread **helpers;
};

static void help(void *context);

/* Reading the quota takes longer than a small puzzle. Until then there is only one thread. */
static void keep_to_quota(Pool *pool) {
    assert(atomic_load(&pool->working) == 1);
    unsigned cores = quota_cores("");
    pool->jobs = cores < pool->jobs ? cores : pool->jobs;
    pool->is_quota_due = false;
}

static void start_helpers_if_useful(Run *run, double worked) {
    Pool *pool = run->pool;
    if (worked <= SECONDS_BEFORE_HELPERS)
        return;
    if (pool->is_quota_due)
        keep_to_quota(pool);
    while (run->helper_count + 1 < pool->jobs && !run->exhausted &&
           run->next + run->helper_count < run->job->part_count &&
           atomic_load(&pool->working) < pool->jobs) {
        atomic_fetch_add(&pool->working, 1);
        run->helpers[run->helper_count] = thread_start(help, run);
        if (!run->helpers[run->helper_count]) {
            atomic_fetch_sub(&pool->working, 1);
            return;
        }
        run->helper_count++;
    }
}

static void wait_for_change(Run *run) {
    atomic_fetch_sub(&run->pool->working, 1);
    lock_wait(run->lock);
    atomic_fetch_add(&run->pool->working, 1);
}

static void stop(Run *run, bool out_of_memory) {
    run->stopped = true;
    run->out_of_memory |= out_of_memory;
    lock_wake_all(run->lock);
}

/* Only the head's thread calls these two. It gives up the lock meanwhile. */
static void deliver(Run *run, Header header, const void *data) {
    const crypta_sink *results = &run->job->results;
    if (run->stopped)
        return;
    lock_release(run->lock);
    bool wanted = results->write(results->context, header.kind, data, header.size);
    lock_take(run->lock);
    if (!wanted)
        stop(run, false);
}

static void deliver_kept(Run *run, Slot *slot) {
    crypta_buffer *records = &slot->records;
    for (size_t at = 0; at < records->size && !run->stopped;) {
        Header header;
        memcpy(&header, records->data + at, sizeof header);
        deliver(run, header, records->data + at + sizeof header);
        at += sizeof header + header.size;
    }
    run->kept_bytes -= records->size;
    records->size = 0;
    if (records->capacity > REUSED_CAPACITY)
        crypta_buffer_free(records);
}

static void keep(Run *run, Slot *slot, Header header, const void *data) {
    size_t before = slot->records.size;
    lock_release(run->lock);
    crypta_buffer_append(&slot->records, &header, sizeof header);
    crypta_buffer_append(&slot->records, data, header.size);
    lock_take(run->lock);
    run->kept_bytes += slot->records.size - before;
    if (slot->records.failed)
        stop(run, true);
}

static bool write_record(void *context, int kind, const void *data, size_t size) {
    Slot *slot = context;
    Run *run = slot->run;
    lock_take(run->lock);
    if (run->helper_count + 1 < run->pool->jobs && !run->job->claim_part)
        start_helpers_if_useful(run, clock_seconds() - run->started);
    while (size && slot->part != run->head && !run->stopped &&
           run->kept_bytes > (size_t)BYTES_PER_THREAD * run->pool->jobs)
        wait_for_change(run);
    if (slot->part == run->head) {
        deliver_kept(run, slot);
        if (size)
            deliver(run, (Header){kind, size}, data);
    } else if (size && !run->stopped) {
        keep(run, slot, (Header){kind, size}, data);
    }
    bool wanted = !run->stopped;
    uint64_t head = run->head;
    lock_release(run->lock);
    if (!size && !run->job->claim_part)
        show_progress(head, run->job->part_count, run->started);
    return wanted;
}

/* Gives the next part a slot; null if there is no more to do. */
static Slot *claim(Run *run, void *worker) {
    const crypta_job *job = run->job;
    atomic_fetch_sub(&run->pool->working, 1);
    lock_take(run->claiming);
    lock_take(run->lock);
    while (run->next - run->head >= run->slot_count && !run->stopped)
        lock_wait(run->lock);
    bool more = !run->stopped && !run->exhausted && run->next < job->part_count;
    lock_release(run->lock);
    more = more && (!job->claim_part || job->claim_part(job->context, worker));
    atomic_fetch_add(&run->pool->working, 1);

    lock_take(run->lock);
    Slot *slot = more ? &run->slots[run->next % run->slot_count] : nullptr;
    run->exhausted = !more;
    if (slot) {
        slot->run = run;
        slot->part = run->next++;
        start_helpers_if_useful(run, run->worked);
    }
    lock_release(run->lock);
    lock_release(run->claiming);
    return slot;
}

/* The head also passes on the finished parts that waited behind it. */
static void finish(Run *run, Slot *slot, double seconds) {
    lock_take(run->lock);
    run->worked += seconds;
    slot->done = true;
    for (bool at_head = slot->part == run->head; at_head && slot->done;) {
        deliver_kept(run, slot);
        slot->done = false;
        slot = &run->slots[++run->head % run->slot_count];
        lock_wake_all(run->lock);
    }
    uint64_t head = run->head;
    lock_release(run->lock);
    if (!run->job->claim_part)
        show_progress(head, run->job->part_count, run->started);
}

/* Returns false if there is no memory for a worker. */
static bool work(Run *run) {
    const crypta_job *job = run->job;
    void *worker = job->open_worker(job->context);
    if (!worker)
        return false;
    for (Slot *slot; (slot = claim(run, worker));) {
        double started = clock_seconds();
        job->run_part(job->context, worker, slot->part, &(crypta_sink){write_record, slot});
        finish(run, slot, clock_seconds() - started);
    }
    job->close_worker(worker);
    return true;
}

static void help(void *context) {
    Run *run = context;
    work(run);
    atomic_fetch_sub(&run->pool->working, 1);
}

static bool run_with_helpers(Run *run) {
    bool worked = work(run);
    /* The job is exhausted or never began, so no further thread starts. */
    atomic_fetch_sub(&run->pool->working, 1);
    for (size_t i = 0; i < run->helper_count; i++)
        thread_join(run->helpers[i]);
    atomic_fetch_add(&run->pool->working, 1);
    for (size_t i = 0; i < run->slot_count; i++)
        crypta_buffer_free(&run->slots[i].records);
    return worked && !run->out_of_memory;
}

static bool run_job(void *context, const crypta_job *job) {
    Pool *pool = context;
    Run run = {.pool = pool, .job = job, .started = clock_seconds()};
    run.slot_count = (size_t)SLOTS_PER_THREAD * pool->jobs;
    run.slots = calloc(run.slot_count, sizeof *run.slots);
    run.helpers = calloc(pool->jobs, sizeof(Thread *));
    run.claiming = lock_new();
    run.lock = lock_new();
    bool ran = run.slots && run.helpers && run.claiming && run.lock && run_with_helpers(&run);
    lock_free(run.lock);
    lock_free(run.claiming);
    free(run.slots);
    free(run.helpers);
    return ran;
}

crypta_runner pool_runner(Pool *pool, unsigned jobs) {
    pool->jobs = jobs ? jobs : available_cores();
    pool->jobs = pool->jobs < MAX_JOBS ? pool->jobs : MAX_JOBS;
    pool->is_quota_due = !jobs && pool->jobs > 1;
    atomic_init(&pool->working, 1);
    return (crypta_runner){.run = run_job, .context = pool};
}
