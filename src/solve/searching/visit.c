#include "solve/searching/visit.h"

#include "model/outline.h"
#include "solve/lowering/exact_bounds.h"
#include "solve/lowering/rough.h"

static bool bounds_allow(const Search *search, CheckKind kind, const Check *check, size_t level,
                         const uint8_t *digits) {
    Arena *arena = &search->searcher->scratch;
    Extremes extremes = extremes_from(&search->confirmer, level, digits);
    if (kind == CHECK_EXACT_BOUNDS)
        return exact_bounds_allow(check->constraint, extremes.digits[0], extremes.digits[1], arena);
    if (kind == CHECK_DIGITS)
        return bounds_within(arena, &extremes, check->constraint->condition).range.high > 0;
    return rough_truth(arena, &extremes, check->constraint->condition) != TRUTH_FALSE;
}

/* Whether the conditions hold on a whole filling. If only one that is too large could refute it,
 * the search ends. */
static bool confirm_all(Search *search, uint8_t *digits) {
    const System *system = search->plan->system;
    const Arena *arena = &search->searcher->scratch;
    Truth worst = TRUTH_TRUE;
    for (const Constraint *each = system->constraints; each && worst; each = each->next)
        if (each->condition)
            worst = truth_of_both(
                worst, confirm(&search->confirmer, each, search->plan->count + 1, digits));
    if (arena->failed || worst == TRUTH_TOO_LARGE)
        return end_search(&search->progress, arena->failed ? SEARCH_NO_MEMORY : SEARCH_TOO_LARGE);
    return worst == TRUTH_TRUE;
}

bool check_exactly(void *context, CheckKind kind, const Check *check, size_t level, uint32_t link) {
    Search *search = context;
    const Program *program = &check->constraint->program;
    if (!search_goes_on(&search->progress, program->size * 16))
        return false;
    uint8_t *digits = search->digits;
    trace_digits(search->blocks, search->plan->unknowns, level, link, digits);
    Truth truth = kind == CHECK_CONFIRM
                      ? confirm(&search->confirmer, check->constraint, level, digits)
                      : (Truth)bounds_allow(search, kind, check, level, digits);
    if (search->searcher->scratch.failed)
        return end_search(&search->progress, SEARCH_NO_MEMORY);
    /* Another condition may yet refute the node, so only a leaf in doubt is an error. */
    if (truth == TRUTH_TOO_LARGE && level > search->plan->count)
        return confirm_all(search, digits);
    search->in_doubt |= truth == TRUTH_TOO_LARGE;
    return truth != TRUTH_FALSE;
}

static bool give_rows(Search *search, uint8_t *rows, size_t count) {
    const Task *task = search->progress.task;
    size_t width = search->plan->system->unknown_count;
    for (size_t i = 0; search->in_doubt && !task->depth && i < count; i++)
        if (!confirm_all(search, rows + i * width))
            return false;
    return pass_rows(&search->progress, rows, count);
}

static bool list_leaves(Search *search, const Block *block) {
    const Plan *plan = search->plan;
    size_t width = plan->system->unknown_count, level = search->last_level, count = 0;
    uint8_t *rows = search->rows, *row = rows;
    /* The leaf level stands for no unknown, so its digit goes past the end of the row. */
    size_t own = level > plan->count ? width : plan->unknowns[level];
    for (size_t i = 0; i < block->tail; i++) {
        for (DigitSet left = block_get(block, i).choices; left; left &= left - 1) {
            if (search->in_doubt || search->progress.task->depth)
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
    uint64_t *leaves = search->progress.tally->leaves;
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

bool reach_leaves(Search *search, const Block *block) {
    const Task *task = search->progress.task;
    if ((task->listing || search->in_doubt) && !list_leaves(search, block))
        return false;
    count_leaves(search, block);
    return is_under_limit(&search->progress);
}
