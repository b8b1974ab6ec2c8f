#include "solve/searching/task.h"

#include <stdckdint.h>
#include <stdlib.h>

void searcher_free(Searcher *searcher) {
    arena_free(&searcher->block_memory);
    arena_free(&searcher->scratch);
    arena_free(&searcher->sums);
    memo_free(&searcher->memo);
    free(searcher->blocks);
}

bool end_search(const Progress *progress, Ending ending) {
    if (progress->tally->ending == SEARCH_FINISHED)
        progress->tally->ending = ending;
    return false;
}

bool poll_task(Progress *progress) {
    const Task *task = progress->task;
    progress->next_poll = progress->tally->nodes + NODES_BETWEEN_POLLS;
    if (has_passed(task->deadline) ||
        (task->node_limit && progress->tally->nodes >= task->node_limit))
        return end_search(progress, SEARCH_TIMED_OUT);
    return !task->listen || task->listen(task->context, nullptr, 0) ||
           end_search(progress, SEARCH_STOPPED);
}

bool pass_rows(const Progress *progress, const uint8_t *rows, size_t count) {
    const Task *task = progress->task;
    if (!count || !task->listing)
        return true;
    if (!task->listen(task->context, rows, count))
        return end_search(progress, SEARCH_STOPPED);
    /* A listener may take any time, which the nodes do not show. */
    return !has_passed(task->deadline) || end_search(progress, SEARCH_TIMED_OUT);
}

bool is_under_limit(const Progress *progress) {
    uint64_t limit = progress->task->limit;
    return !limit || tally_count(progress->tally) < limit || end_search(progress, SEARCH_STOPPED);
}

void pass_filling(const Progress *progress, const uint8_t *digits, Truth truth) {
    if (truth == TRUTH_TOO_LARGE)
        end_search(progress, SEARCH_TOO_LARGE);
    if (truth != TRUTH_TRUE || !pass_rows(progress, digits, 1))
        return;
    progress->tally->leaves[0]++;
    is_under_limit(progress);
}

static uint64_t saturating_product(uint64_t leaves, Integer worth) {
    uint64_t factor = worth.limbs ? UINT64_MAX : (uint64_t)worth.value;
    if (worth.limbs && worth.value == 2)
        factor = (uint64_t)worth.limbs[1] << 32 | worth.limbs[0];
    return ckd_mul(&leaves, leaves, factor) ? UINT64_MAX : leaves;
}

uint64_t tally_count(const Tally *tally) {
    uint64_t first = saturating_product(tally->leaves[0], tally->worth[0]);
    uint64_t sum = first + saturating_product(tally->leaves[1], tally->worth[1]);
    uint64_t all = sum + saturating_product(1, tally->more);
    return sum < first || all < sum ? UINT64_MAX : all;
}

Integer tally_exact_count(Arena *arena, const Tally *tally) {
    Integer count = tally->more;
    for (size_t i = 0; i < COUNT_OF(tally->leaves); i++)
        count = integer_add(
            arena, count,
            integer_multiply(arena, integer_of_unsigned(arena, tally->leaves[i]), tally->worth[i]));
    return count;
}
