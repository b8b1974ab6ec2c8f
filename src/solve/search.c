/* Planning and running one search: whole, or case by case. */
#include "base/error.h"
#include "solve/cases.h"
#include "solve/solver.h"

static bool make_plan(Solver *solver, bool is_counting, uint64_t limit) {
    return plan_build(&solver->plan, &solver->system, is_counting, limit, solver->tuning,
                      &solver->arena, &solver->searcher.scratch);
}

/* One call of `solver_search`. */
typedef struct {
    Solver *solver;
    const Puzzle *puzzle;
    const Expr *extra;
    const crypta_runner *runner;
    Rendering *rendering;
    Arena arena;       /* for the cases */
    size_t cases_left; /* that may yet be made */
} Inquiry;

/* `part` is null for the whole puzzle. */
static Ending plan_search(const Inquiry *inquiry, const Case *part, const Task *task) {
    Solver *solver = inquiry->solver;
    System *system = &solver->system;
    arena_reset(&solver->arena);
    if (!system_of_puzzle(system, inquiry->puzzle, inquiry->extra, &solver->arena))
        return SEARCH_NO_MEMORY;
    if (part) {
        system->conditions = part->conditions;
        memcpy(system->domains, part->domains, system->unknown_count * sizeof *part->domains);
    }
    if (!make_plan(solver, !task->listing, task->limit))
        return SEARCH_NO_MEMORY;
    return system->is_too_large && !system->impossible ? SEARCH_TOO_LARGE : SEARCH_FINISHED;
}

static void run_plan(const Inquiry *inquiry, Ending planning, Task *task, Tally *tally) {
    task->plan = &inquiry->solver->plan;
    if (planning)
        *tally = (Tally){.ending = planning};
    else
        run_task(&inquiry->solver->searcher, task, inquiry->runner, inquiry->rendering, tally);
}

/* Each case is planned afresh, which takes as long as a few nodes for each pair of unknowns. */
static constexpr double NODES_FOR_A_PAIR = 8;
static constexpr double NODES_FOR_READING_DIGITS = 30;

static bool repays_dividing(const Inquiry *inquiry, Divide divide) {
    const Solver *solver = inquiry->solver;
    if (!divide.count || divide.count > inquiry->cases_left || solver->plan.impossible)
        return false;
    double count = (double)inquiry->puzzle->unknown_count, node_cost = 1;
    for (const Constraint *each = solver->system.constraints; each; each = each->next)
        node_cost = each->reads_digits ? NODES_FOR_READING_DIGITS : node_cost;
    return solver->plan.estimate * node_cost * solver->tuning.boldness >
           (double)divide.count * count * count * NODES_FOR_A_PAIR;
}

/* Adds the case's solutions and nodes to `sum`, and takes them from what the task may yet do. */
static void search_case(Inquiry *inquiry, Case whole, Task *task, Tally *sum) {
    Arena *results = &inquiry->solver->results;
    Ending planning = inquiry->arena.failed ? SEARCH_NO_MEMORY : plan_search(inquiry, &whole, task);
    Divide divide = planning ? (Divide){} : find_divide(inquiry->puzzle, whole);
    if (repays_dividing(inquiry, divide)) {
        ArenaMark mark = arena_mark(&inquiry->arena);
        inquiry->cases_left -= divide.count;
        for (size_t i = 0; i < divide.count && !sum->ending;
             i++, arena_release(&inquiry->arena, mark))
            search_case(inquiry, case_at(inquiry->puzzle, whole, divide, i, &inquiry->arena), task,
                        sum);
        return;
    }
    Tally tally;
    run_plan(inquiry, planning, task, &tally);
    sum->more =
        integer_copy(results, integer_add(results, sum->more, tally_exact_count(results, &tally)));
    sum->nodes += tally.nodes;
    sum->ending = results->failed ? SEARCH_NO_MEMORY : tally.ending;
    if (!sum->ending && task->limit && tally_count(&tally) >= task->limit)
        sum->ending = SEARCH_STOPPED;
    if (!sum->ending &&
        ((task->node_limit && tally.nodes >= task->node_limit) || has_passed(task->deadline)))
        sum->ending = SEARCH_TIMED_OUT;
    task->limit -= task->limit && !sum->ending ? tally_count(&tally) : 0;
    task->node_limit -= task->node_limit && !sum->ending ? tally.nodes : 0;
}

bool solver_search(Solver *solver, const Puzzle *puzzle, const Expr *extra, Task *task,
                   const crypta_runner *runner, Rendering *rendering, Tally *tally,
                   crypta_error *error) {
    enum { MOST_CASES = 2048 };
    Inquiry inquiry = {solver, puzzle, extra, runner, rendering, {}, MOST_CASES};
    solver->searcher.scratch.deadline = task->deadline;
    if (solver->tuning.keeps_whole || (!puzzle->has_phrases && !keeps_blanks_apart(puzzle))) {
        run_plan(&inquiry, plan_search(&inquiry, nullptr, task), task, tally);
    } else {
        Task rest = *task;
        *tally = (Tally){.ending = SEARCH_FINISHED};
        search_case(&inquiry, whole_case(puzzle, &inquiry.arena), &rest, tally);
        arena_free(&inquiry.arena);
    }
    if (tally->ending == SEARCH_NO_MEMORY && has_passed(task->deadline))
        tally->ending = SEARCH_TIMED_OUT;
    if (tally->ending == SEARCH_TOO_LARGE)
        return fail_value_too_large(error);
    return tally->ending != SEARCH_NO_MEMORY || fail_no_memory(error);
}

static bool is_several(Integer worth) {
    return worth.limbs || worth.value > 1;
}

System *solver_start_system(Solver *solver, const crypta_rules *rules, size_t capacity) {
    arena_reset(&solver->arena);
    return system_start(&solver->system, rules, capacity, &solver->arena) ? &solver->system
                                                                          : nullptr;
}

bool solver_is_unique(Solver *solver, uint64_t *nodes, crypta_error *error) {
    Plan *plan = &solver->plan;
    if (!make_plan(solver, true, 2))
        return fail_no_memory(error);
    /* Where symmetry multiplies every solution, there is no need to find one. */
    if (is_several(plan->leaf_worth[0]) && is_several(plan->leaf_worth[1]))
        return false;
    Tally tally;
    run_task(&solver->searcher, &(Task){.plan = plan, .limit = 2}, &(crypta_runner){}, nullptr,
             &tally);
    *nodes += tally.nodes;
    return tally.ending == SEARCH_NO_MEMORY ? fail_no_memory(error) : tally_count(&tally) == 1;
}
