#include "solve/search.h"

#include "model/evaluate.h"
#include "solve/exact_bounds.h"

/* Steps repeat until the next block has BUDGET nodes. */
enum {

    MOST_OVERSHOOT = (WIDEST_VECTOR - 1) * CRYPTA_MAX_BASE + WIDEST_VECTOR,
    MOST_CHILDREN = 2 * BUDGET + MOST_OVERSHOOT,
    QUEUE_SIZE = 2 * MOST_CHILDREN + WIDEST_VECTOR,
    ROW_BYTES = 8192,
    NODES_BETWEEN_POLLS = 1 << 16
};

typedef struct {
    Searcher *searcher;
    const Task *task;
    const Plan *plan;
    Block *blocks;

    size_t last_level;
    bool traced;
    bool in_doubt; /* some node has passed a check that was too large to decide */
    Tally tally;
    uint64_t next_poll;
    Sieve sieve;
} Search;

void searcher_free(Searcher *searcher) {
    arena_free(&searcher->block_memory);
    arena_free(&searcher->scratch);
}

static uint64_t saturating_product(uint64_t leaves, Integer worth) {
    uint64_t factor = worth.limbs ? UINT64_MAX : (uint64_t)worth.value;
    if (worth.limbs && worth.value == 2)
        factor = (uint64_t)worth.limbs[1] << 32 | worth.limbs[0];
    return (leaves | factor) >> 32 && factor && leaves > UINT64_MAX / factor ? UINT64_MAX
                                                                             : leaves * factor;
}

uint64_t tally_count(const Tally *tally, const Plan *plan) {
    uint64_t first = saturating_product(tally->leaves[0], plan->leaf_worth[0]);
    uint64_t sum = first + saturating_product(tally->leaves[1], plan->leaf_worth[1]);
    return sum < first ? UINT64_MAX : sum;
}

static bool end_search(Search *search, Ending ending) {
    if (search->tally.ending == SEARCH_FINISHED)
        search->tally.ending = ending;
    return false;
}

static bool poll(Search *search) {
    const Task *task = search->task;
    search->next_poll = search->tally.nodes + NODES_BETWEEN_POLLS;
    if ((task->deadline != 0 && crypta_seconds() >= task->deadline) ||
        (task->node_limit && search->tally.nodes >= task->node_limit))
        return end_search(search, SEARCH_TIMED_OUT);
    return !task->listen || task->listen(task->context, NULL, 0) ||
           end_search(search, SEARCH_STOPPED);
}

static bool bounds_allow(Search *search, const Check *check, size_t level, uint8_t *least) {
    const Plan *plan = search->plan;
    uint8_t most[MAX_UNKNOWNS];
    memcpy(most, least, plan->system->unknown_count);
    for (; level <= plan->count; level++) {
        DigitSet domain = plan->system->domains[plan->unknowns[level]];
        least[plan->unknowns[level]] = (uint8_t)lowest_bit(domain);
        most[plan->unknowns[level]] = (uint8_t)highest_bit(domain);
    }
    return exact_bounds_allow(check->constraint, least, most, &search->searcher->scratch);
}

/* Whether the conditions hold on a whole filling. If only one that is too large could refute it,
 * the search ends. */
static bool confirm_all(Search *search, const uint8_t *digits) {
    const System *system = search->plan->system;
    Filling filling = {&search->searcher->scratch, system->base, digits};
    Truth worst = TRUTH_TRUE;
    for (const Constraint *each = system->constraints; each && worst; each = each->next) {
        Truth truth = each->condition ? condition_truth(&filling, each->condition) : TRUTH_TRUE;
        worst = truth == TRUTH_TRUE ? worst : truth;
    }
    if (filling.arena->failed || worst == TRUTH_TOO_LARGE)
        return end_search(search, filling.arena->failed ? SEARCH_NO_MEMORY : SEARCH_TOO_LARGE);
    return worst == TRUTH_TRUE;
}

static bool check_exactly(void *context, CheckKind kind, const Check *check, size_t level,
                          uint32_t link) {
    Search *search = context;
    const System *system = search->plan->system;
    const Program *program = &check->constraint->program;
    /* Big numbers can be slow, so they bring the next poll nearer. */
    bool slow = program_result(program)->bound > 0x1p500 || program->size > BUDGET;
    uint64_t cost = slow ? NODES_BETWEEN_POLLS : program->size * 16;
    search->next_poll -= cost < search->next_poll ? cost : search->next_poll;
    if (search->tally.ending || (search->tally.nodes >= search->next_poll && !poll(search)))
        return false;
    uint8_t digits[MAX_UNKNOWNS];
    fill_with_least(system, digits);
    trace_digits(search->blocks, search->plan->unknowns, level, link, digits);
    Filling filling = {&search->searcher->scratch, system->base, digits};
    Truth truth = kind == CHECK_CONFIRM ? condition_truth(&filling, check->constraint->condition)
                                        : (Truth)bounds_allow(search, check, level, digits);
    if (filling.arena->failed)
        return end_search(search, SEARCH_NO_MEMORY);
    /* Another condition may yet refute the node, so only a leaf in doubt is an error. */
    if (truth == TRUTH_TOO_LARGE && level > search->plan->count)
        return confirm_all(search, digits);
    search->in_doubt |= truth == TRUTH_TOO_LARGE;
    return truth != TRUTH_FALSE;
}

static bool give_rows(Search *search, const uint8_t *rows, size_t count) {
    const Task *task = search->task;
    size_t width = search->plan->system->unknown_count;
    for (size_t i = 0; search->in_doubt && !task->depth && i < count; i++)
        if (!confirm_all(search, rows + i * width))
            return false;
    return !count || !task->listing || task->listen(task->context, rows, count) ||
           end_search(search, SEARCH_STOPPED);
}

static bool list_leaves(Search *search, const Block *block) {
    const Plan *plan = search->plan;
    size_t width = plan->system->unknown_count, level = search->last_level, count = 0;
    uint8_t rows[ROW_BYTES + 2 * MAX_UNKNOWNS], *row = rows;
    /* The leaf level stands for no unknown, so its digit goes past the end of the row. */
    size_t own = level > plan->count ? width : plan->unknowns[level];
    for (size_t i = 0; i < block->tail; i++) {
        for (DigitSet left = block_get(block, i).choices; left; left &= left - 1) {
            if (search->in_doubt || search->task->depth)
                fill_with_least(plan->system, row);
            trace_digits(search->blocks, plan->unknowns, level, block->links[i], row);
            row[own] = (uint8_t)lowest_bit(left);
            row += width;
            count++;
            if (row < rows + ROW_BYTES)
                continue;
            if (!give_rows(search, rows, count))
                return false;
            row = rows;
            count = 0;
        }
    }
    return give_rows(search, rows, count);
}

static void count_leaves(Search *search, const Block *block) {
    const Level *level = &search->plan->levels.at[search->last_level];
    uint64_t *leaves = search->tally.leaves;
    bool zero_matters = integer_compare(search->plan->leaf_worth[0], search->plan->leaf_worth[1]);
    /* The equation's last unknown has one digit at the most. */
    if (!zero_matters && (level->domain == 1 || (level->weight && !level->span))) {
        leaves[0] += block->tail;
        return;
    }
    for (size_t i = 0; i < block->tail; i++) {
        Node node = block_get(block, i);
        uint64_t takes_zero = node.choices & level->takes & 1;
        leaves[0] += takes_zero;
        leaves[node.free & 1] += bit_count(node.choices) - takes_zero;
    }
}

static bool reach_leaves(Search *search, const Block *block) {
    const Task *task = search->task;
    if ((task->listing || search->in_doubt) && !list_leaves(search, block))
        return false;
    count_leaves(search, block);
    return !task->limit || tally_count(&search->tally, search->plan) < task->limit ||
           end_search(search, SEARCH_STOPPED);
}

/* Moves the queue back to the start of its memory. */
static void rewind_queue(Block *block, bool traced) {
    size_t head = block->head, count = block->tail - head;
    if (block->wide) {
        memmove(block->nodes, block->nodes + head, count * sizeof *block->nodes);
    } else {
        memmove(block->residuals, block->residuals + head, count * sizeof *block->residuals);
        memmove(block->masks, block->masks + head, count * sizeof *block->masks);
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
    node.choices &= only_digit(search->task->prefix[search->plan->unknowns[level]]);
    block_put(block, 0, node);
    block->tail = node.choices != 0;
}

/* Makes the next block of children from the block at `level`. */
static bool fill_children(Search *search, size_t level) {
    const Plan *plan = search->plan;
    const Kernel *kernel = search->searcher->kernel;
    Block *block = &search->blocks[level], *children = block + 1;
    Step *step = block->wide ? portable_kernel.step : kernel->step;
    bool sieved = plan->schedule.levels != NULL;
    children->head = children->tail = 0;
    children->wide = level + 1 < plan->levels.first_narrow;
    do {
        if (block->tail + BUDGET + MOST_OVERSHOOT > QUEUE_SIZE)
            rewind_queue(block, search->traced);
        size_t first = children->tail;
        step(&plan->levels.at[level], block, search->traced);
        search->tally.nodes += children->tail - first + 1;
        if (sieved && children->tail > first)
            (children->wide ? &portable_kernel : kernel)->sift(&search->sieve, level + 1, first);
        if (search->tally.ending || (search->tally.nodes >= search->next_poll && !poll(search)))
            return false;
    } while (block->head < block->tail && children->tail < BUDGET);
    if (level < search->task->prefix_length && children->tail)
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
    for (; searcher->block_count < count; searcher->block_count++) {
        Block *block = &searcher->blocks[searcher->block_count];
        block->residuals = ARENA_ALIGNED(arena, uint32_t, 3 * (size_t)QUEUE_SIZE + MOST_CHILDREN);
        if (!block->residuals)
            return false;
        block->masks = block->residuals + QUEUE_SIZE;
        block->ids = block->masks + QUEUE_SIZE;
        block->links = block->ids + QUEUE_SIZE;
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
    size_t capacity = BUDGET + WIDEST_VECTOR * ((size_t)search->plan->system->base + 1);
    arena_reset(arena);
    sieve->schedule = schedule;
    sieve->blocks = search->blocks;
    sieve->capacity = capacity;
    sieve->column_size = capacity + BUDGET;
    sieve->check_exactly = check_exactly;
    sieve->context = search;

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

Tally search_run(Searcher *searcher, const Task *task) {

    const Plan *plan = task->plan;
    if (plan->impossible)
        return (Tally){.ending = SEARCH_FINISHED};
    Search search;
    search.searcher = searcher;
    search.task = task;
    search.plan = plan;
    search.blocks = searcher->blocks;

    search.last_level =
        task->depth ? task->depth : plan->count + (plan->schedule.checks_leaves || !plan->count);
    search.traced = task->listing || plan->schedule.levels;
    search.in_doubt = false;
    search.tally = (Tally){.ending = SEARCH_FINISHED};
    search.next_poll = task->deadline != 0 ? 0 : NODES_BETWEEN_POLLS;
    if (!reserve_blocks(searcher, plan->count + 2, plan->levels.first_narrow) ||
        (plan->schedule.levels && !prepare_sieve(&search)))
        return (Tally){.ending = SEARCH_NO_MEMORY};

    Block *root = searcher->blocks;
    root->head = 0;
    root->tail = 1;
    root->wide = plan->levels.first_narrow > 0;
    root->ids[0] = 0;
    block_put(root, 0, (Node){0, plan->system->digits, 1});
    backtrack(&search);
    return search.tally;
}
