/* The engine that backtracks over blocks of nodes. */
#include "solve/searching/visit.h"

#include <stdlib.h>

/* Steps repeat until the next block has BUDGET nodes. */
enum {
    MOST_OVERSHOOT = (WIDEST_VECTOR - 1) * CRYPTA_MAX_BASE + WIDEST_VECTOR,
    MOST_CHILDREN = 2 * BUDGET + MOST_OVERSHOOT,
    QUEUE_SIZE = 2 * MOST_CHILDREN + WIDEST_VECTOR
};

/* Moves the queue back to the start of its memory. */
static void rewind_queue(Block *block, bool traced) {
    size_t head = block->head, count = block->tail - head;
    if (block->wide) {
        memmove(block->nodes, block->nodes + head, count * sizeof *block->nodes);
    } else {
        memmove(block->residuals, block->residuals + head, count * sizeof *block->residuals);
        memmove(block->masks, block->masks + head, count * sizeof *block->masks);
        if (!block->packed)
            memmove(block->frees, block->frees + head, count * sizeof *block->frees);
    }
    if (traced)
        memmove(block->ids, block->ids + head, count * sizeof *block->ids);
    block->head = 0;
    block->tail = count;
}

/* Above the end of the prefix, a block has one node at the most. */
static void follow_prefix(const Search *search, size_t level) {
    Block *block = &search->blocks[level];
    Node node = block_get(block, 0);
    node.choices &= only_digit(search->progress.task->prefix[search->plan->unknowns[level]]);
    block_put(block, 0, node);
    block->tail = node.choices != 0;
}

/* Makes the next block of children from the block at `level`. */
static bool fill_children(Search *search, size_t level) {
    const Plan *plan = search->plan;
    const Kernel *kernel = search->searcher->kernel;
    Block *block = &search->blocks[level], *children = block + 1;
    Step *step = block->wide ? portable_kernel.step : kernel->step;
    bool sieved = plan->schedule.levels != nullptr;
    children->head = children->tail = 0;
    children->packed = block->packed;
    children->wide = level + 1 < plan->levels.first_narrow;
    do {
        if (block->tail + BUDGET + MOST_OVERSHOOT > QUEUE_SIZE)
            rewind_queue(block, search->traced);
        size_t first = children->tail;
        step(&plan->levels.at[level], block, search->traced);
        search->progress.tally->nodes += children->tail - first + 1;
        size_t effort =
            sieved ? (children->tail - first) * plan->schedule.levels[level + 1].effort : 0;
        if (sieved && children->tail > first)
            (children->wide ? &portable_kernel : kernel)->sift(&search->sieve, level + 1, first);
        if (!search_goes_on(&search->progress, effort))
            return false;
    } while (block->head < block->tail && children->tail < BUDGET);
    if (level < search->progress.task->prefix_length && children->tail)
        follow_prefix(search, level + 1);
    return true;
}

static void backtrack(Search *search) {
    size_t level = 0;
    while (fill_children(search, level)) {
        const Block *children = &search->blocks[level + 1];
        if (children->tail && level + 1 < search->last_level) {
            level++;
            continue;
        }
        if (children->tail && !reach_leaves(search, children))
            return;
        while (search->blocks[level].head == search->blocks[level].tail)
            if (!level--)
                return;
    }
}

static bool reserve_blocks(Searcher *searcher, size_t count, size_t wide_count) {
    Arena *arena = &searcher->block_memory;
    if (count > searcher->block_count) {
        Block *blocks = realloc(searcher->blocks, count * sizeof *blocks);
        if (!blocks)
            return false;
        searcher->blocks = blocks;
    }
    for (; searcher->block_count < count; searcher->block_count++) {
        Block *block = &searcher->blocks[searcher->block_count];
        block->residuals = ARENA_ALIGNED(arena, uint32_t, 4 * (size_t)QUEUE_SIZE + MOST_CHILDREN);
        if (!block->residuals)
            return false;
        block->masks = block->residuals + QUEUE_SIZE;
        block->ids = block->masks + QUEUE_SIZE;
        block->links = block->ids + QUEUE_SIZE;
        block->frees = block->links + MOST_CHILDREN;
    }
    for (; searcher->wide_count < wide_count; searcher->wide_count++)
        if (!(searcher->blocks[searcher->wide_count].nodes = ARENA_NEW(arena, Node, QUEUE_SIZE)))
            return false;
    return true;
}

static bool prepare_sieve(Search *search) {
    const Schedule *schedule = &search->plan->schedule;
    Arena *arena = &search->searcher->scratch;
    Sieve *sieve = &search->sieve;
    size_t capacity = BUDGET + WIDEST_VECTOR * ((size_t)search->plan->system->digit_bound + 1);
    sieve->schedule = schedule;
    sieve->blocks = search->searcher->blocks;
    sieve->capacity = capacity;
    sieve->column_size = capacity + BUDGET;
    sieve->check_exactly = check_exactly;
    sieve->context = search;
    fill_with_least(search->plan->system, search->digits);
    search->confirmer = confirmer_start(search->plan, arena, &search->searcher->memo);

    sieve->rests = ARENA_ZEROED(arena, Rest, schedule->optional_count);
    sieve->entries = ARENA_ALIGNED(arena, int32_t, capacity);
    sieve->allowed = ARENA_ALIGNED(arena, DigitSet, capacity);
    sieve->scratch = ARENA_ALIGNED(arena, double, 2 * schedule->slot_count * capacity);
    sieve->words = ARENA_ALIGNED(arena, uint64_t, capacity);

    sieve->columns = ARENA_NEW(arena, uint64_t *, search->last_level + 1);
    for (size_t level = 0; !arena->failed && level <= search->last_level; level++)
        sieve->columns[level] = ARENA_ALIGNED(
            arena, uint64_t, schedule->levels[level].column_count * sieve->column_size);

    return !arena->failed;
}

static bool prepare_tracing(Search *search) {
    Arena *arena = &search->searcher->scratch;
    size_t width = search->plan->system->unknown_count;
    search->digits = ARENA_NEW(arena, uint8_t, width);
    search->rows = ARENA_NEW(arena, uint8_t, ROW_BYTES + 2 * (width + 1));
    return !arena->failed && (!search->plan->schedule.levels || prepare_sieve(search));
}

static void run(Searcher *searcher, const Task *task, Tally *tally) {
    const Plan *plan = task->plan;
    Search search;
    search.searcher = searcher;
    search.progress = progress_start(task, tally);
    search.plan = plan;
    search.last_level =
        task->depth ? task->depth : plan->count + (plan->schedule.checks_leaves || !plan->count);
    search.traced = task->listing || plan->schedule.levels;
    search.in_doubt = false;
    if (!reserve_blocks(searcher, plan->count + 2, plan->levels.first_narrow) ||
        (search.traced && !prepare_tracing(&search))) {
        tally->ending = SEARCH_NO_MEMORY;
        return;
    }

    Block *root = search.blocks = searcher->blocks;
    root->head = 0;
    root->tail = 1;
    root->packed = plan->system->digit_bound <= PACKED_BASE;
    root->wide = plan->levels.first_narrow > 0;
    root->ids[0] = 0;
    block_put(root, 0, (Node){0, plan->system->digits, 1});
    backtrack(&search);
}

const Engine backtracking_engine = {.run = run, .can_list = true};
