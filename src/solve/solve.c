/* crypta_solve: the limit, the order of the solutions, the goal and the shown values. */
#include "base/error.h"
#include "base/job.h"
#include "solve/optimize.h"
#include "solve/sort_rows.h"

/* Holds solutions back until it is known whether they are few enough to sort. */
typedef struct {
    Solver *solver;
    const Puzzle *puzzle;
    const crypta_search *search;
    crypta_error *error;
    bool failed;
    bool timed_out;
    bool streaming;
    uint64_t count;
    Rendering rendering;
} Collector;

/* Returns how many of the rows it has tallied, which is fewer after a failure or a timeout. */
static size_t tally_values(Collector *collector, const uint8_t *rows, size_t count) {
    const Puzzle *puzzle = collector->puzzle;
    ValueTable *table = &collector->solver->values;
    for (size_t i = 0; i < count; i++, rows += puzzle->unknown_count) {
        if (!value_table_add(table, rows, collector->error)) {
            collector->timed_out = table->scratch.failed && has_passed(table->scratch.deadline);
            collector->failed = !collector->timed_out;
            return i;
        }
    }
    return count;
}

static bool pass_on(Collector *collector, const uint8_t *rows, size_t count) {
    const crypta_search *search = collector->search;
    Buffer *held = &collector->solver->held;
    size_t width = collector->puzzle->unknown_count;
    if (collector->count <= CRYPTA_SORTED_SOLUTIONS) {
        buffer_add(held, rows, count * width);
        collector->failed = held->failed && !fail_no_memory(collector->error);
        return !collector->failed;
    }
    size_t waiting = collector->streaming ? 0 : (size_t)collector->count - count;
    collector->streaming = true;
    if ((waiting && !search->on_solutions(search->context, (uint8_t *)held->data, waiting)) ||
        !search->on_solutions(search->context, rows, count))
        return false;
    if (search->render && !search->limit && !collector->puzzle->shown)
        atomic_store(&collector->rendering.wanted, true);
    return true;
}

static bool collect(void *context, const uint8_t *rows, size_t count) {
    Collector *collector = context;
    const crypta_search *search = collector->search;
    if (search->limit && count > search->limit - collector->count)
        count = (size_t)(search->limit - collector->count);
    if (collector->puzzle->shown)
        count = tally_values(collector, rows, count);
    collector->count += count;
    return !collector->failed &&
           (!count || !search->on_solutions || pass_on(collector, rows, count)) &&
           !collector->timed_out;
}

static bool give_sorted(Collector *collector) {
    const crypta_search *search = collector->search;
    Buffer *held = &collector->solver->held;
    size_t count = (size_t)collector->count, size = held->size + ROW_PADDING;
    if (!search->on_solutions || collector->streaming || !count)
        return true;
    if (!buffer_reserve(held, size + ROW_PADDING))
        return fail_no_memory(collector->error);
    uint8_t *rows = (uint8_t *)held->data;
    memset(rows + held->size, 0, ROW_PADDING);
    sort_rows(rows, count, collector->puzzle->unknown_count, collector->puzzle->digit_bound,
              rows + size);
    search->on_solutions(search->context, rows + size, count);
    return true;
}

static bool write_count(Solver *solver, const Tally *tally, crypta_result *result) {
    Buffer *text = &solver->text;
    buffer_clear(text);
    if (result->count < UINT64_MAX)
        buffer_number(text, result->count);
    else
        integer_write(text, tally_exact_count(&solver->results, tally));
    if (text->failed || solver->results.failed)
        return false;
    memcpy(result->exact_count, text->data, text->size);
    result->exact_count[text->size] = '\0';
    return true;
}

/* Finds the best value, and then the solutions that have it. */
static bool search_for_best(Collector *collector, Task *task, Tally *tally, Optimum *optimum) {
    Solver *solver = collector->solver;
    const crypta_runner *runner = &collector->search->runner;
    *tally = (Tally){.ending = SEARCH_FINISHED};
    if (!optimize(solver, collector->puzzle, task, runner, optimum, collector->error) ||
        (optimum->found && !optimum->timed_out &&
         !solver_search(solver, collector->puzzle, optimum->is_best, task, runner,
                        &collector->rendering, tally, collector->error)))
        return false;
    tally->nodes += optimum->nodes;
    if (optimum->timed_out)
        tally->ending = SEARCH_TIMED_OUT;
    if (optimum->found && !collector->count && !tally_count(tally)) {
        Deadline later = with_grace(solver->deadline);
        solver->values.scratch.deadline = &later;
        task->listing = true;
        collect(collector, optimum->digits, 1);
        solver->values.scratch.deadline = nullptr;
    }
    return true;
}

static bool check_search(const crypta_search *search, const Puzzle *puzzle, crypta_error *error) {
    if (!check_timeout(search->timeout, error))
        return false;
    if (!search->render != !search->on_text || (search->render && !search->on_solutions))
        return FAIL(error, CRYPTA_BAD_INPUT,
                    "render and on_text go together, and with on_solutions");
    if (search->runner.shard_count && (search->limit || puzzle->goal || puzzle->shown))
        return FAIL(error, CRYPTA_BAD_INPUT,
                    "one puzzle's search is split between the shards, so no shard can decide %s",
                    option_name(&puzzle->rules, "a limit, a goal or a shown value"));
    return check_runner(&search->runner, error);
}

static bool solve(Solver *solver, const Puzzle *puzzle, const crypta_search *search,
                  crypta_result *result, crypta_error *error) {
    arena_reset(&solver->results);
    buffer_clear(&solver->held);
    if (puzzle->shown)
        value_table_start(&solver->values, puzzle, deadline_of(solver));
    Collector collector = {.solver = solver, .puzzle = puzzle, .search = search, .error = error};
    collector.rendering.search = search;
    Task task = {.limit = search->limit,
                 .node_limit = search->node_limit,
                 .deadline = deadline_of(solver),
                 .listing = search->on_solutions || puzzle->shown,
                 .listen = collect,
                 .context = &collector};
    Tally tally;
    Optimum optimum;
    optimum.found = false;
    bool searched = puzzle->goal ? search_for_best(&collector, &task, &tally, &optimum)
                                 : solver_search(solver, puzzle, nullptr, &task, &search->runner,
                                                 &collector.rendering, &tally, error);
    if (!searched || collector.failed || !give_sorted(&collector))
        return false;
    if (collector.timed_out)
        tally.ending = SEARCH_TIMED_OUT;

    result->count =
        task.listing ? collector.count + collector.rendering.count : tally_count(&tally);
    if (search->limit && result->count > search->limit)
        result->count = search->limit;
    result->complete = tally.ending == SEARCH_FINISHED;
    result->timed_out = tally.ending == SEARCH_TIMED_OUT;
    result->nodes = tally.nodes;
    result->best = optimum.found ? solver->best.data : nullptr;
    result->values = nullptr;
    result->value_count = 0;
    if (!write_count(solver, &tally, result))
        return fail_no_memory(error);
    return !puzzle->shown ||
           value_table_list(&solver->values, with_grace(solver->deadline), result, error);
}

bool crypta_solve(crypta_solver *solver, const crypta_puzzle *puzzle, const crypta_search *search,
                  crypta_result *result, crypta_error *error) {
    static const crypta_search every_solution = {};
    error = ERROR_OR_SPARE(error);
    search = search ? search : &every_solution;
    if (!check_present(solver, "the solver", error) || !check_puzzle(puzzle, error) ||
        !check_present(result, "the result", error) || !check_search(search, puzzle, error))
        return false;
    Deadline outer = tighten_deadline(&solver->deadline, search->timeout);
    bool solved = solve(solver, puzzle, search, result, error);
    solver->deadline = outer;
    return solved;
}
