#include "solve/solver.h"

#include "base/clock.h"
#include "base/error.h"
#include "model/evaluate.h"
#include "solve/cases.h"

#include <stdlib.h>

static bool is_named_so(const char *name, size_t size, const char *own) {
    return strlen(own) == size && !memcmp(own, name, size);
}

static bool switch_off(const char *name, size_t size, Tuning *tuning, crypta_error *error) {
    bool is_all = is_named_so(name, size, "all"),
         is_known = is_all || is_named_so(name, size, "cases");
    tuning->keeps_whole |= is_known;
    for (size_t i = 0; i < pass_count(); i++) {
        const char *own = pass_name(i);
        if (own && (is_all || is_named_so(name, size, own))) {
            tuning->passes_off |= (PassSet)1 << i;
            is_known = true;
        }
    }
    return is_known ||
           FAIL(error, CRYPTA_BAD_INPUT, "the planner has no pass \"%.*s\"", (int)size, name);
}

/* A kernel's name, which may be empty, and then a comma before each pass that is to be left out. */
static const Kernel *read_kernel(const char *text, Tuning *tuning, crypta_error *error) {
    enum { LONGEST_NAME = 32 };
    char name[LONGEST_NAME] = "";
    *tuning = usual_tuning();
    if (!text)
        return find_kernel(NULL, error);
    size_t size = strcspn(text, ",");
    memcpy(name, text, size < sizeof name ? size : sizeof name - 1);
    for (text += size; *text; text += size)
        if (!switch_off(text + 1, (size = strcspn(text + 1, ",") + 1) - 1, tuning, error))
            return NULL;
    return find_kernel(*name ? name : NULL, error);
}

crypta_solver *crypta_solver_new(const char *kernel, crypta_error *error) {
    error = ERROR_OR_SPARE(error);
    Tuning tuning;
    const Kernel *found = read_kernel(kernel, &tuning, error);
    Solver *solver = found ? calloc(1, sizeof *solver) : NULL;
    if (solver) {
        solver->searcher.kernel = found;
        solver->tuning = tuning;
        solver->deadline.clock = clock_seconds;
        solver->arena.deadline = &solver->deadline;
    } else if (found) {
        fail_no_memory(error);
    }
    return solver;
}

void crypta_solver_set_clock(crypta_solver *solver, double (*seconds)(void)) {
    if (solver)
        solver->deadline.clock = seconds ? seconds : clock_seconds;
}

bool check_timeout(double timeout, crypta_error *error) {
    return timeout >= 0 || FAIL(error, CRYPTA_BAD_INPUT, "the timeout must be 0 or more seconds");
}

bool fail_exhausted(const Solver *solver, crypta_error *error) {
    return has_passed(&solver->deadline) ? FAIL(error, CRYPTA_TIMED_OUT, "the time ran out")
                                         : fail_no_memory(error);
}

void crypta_solver_free(crypta_solver *solver) {
    if (!solver)
        return;
    searcher_free(&solver->searcher);
    arena_free(&solver->arena);
    arena_free(&solver->results);
    crypta_buffer_free(&solver->held);
    crypta_buffer_free(&solver->text);
    crypta_buffer_free(&solver->best);
    value_table_clear(&solver->values);
    free(solver);
}

const char *crypta_kernel_name(const char *kernel, crypta_error *error) {
    const Kernel *found = read_kernel(kernel, &(Tuning){0}, ERROR_OR_SPARE(error));
    return found ? found->name : NULL;
}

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

/* `part` is NULL for the whole puzzle. */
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

/* Each case is planned afresh, which takes about as long as a few nodes for each pair of unknowns.
 */
static bool repays_dividing(const Inquiry *inquiry, Divide divide) {
    enum { NODES_FOR_A_PAIR = 8 };
    const Solver *solver = inquiry->solver;
    double count = (double)inquiry->puzzle->unknown_count;
    return divide.count && divide.count <= inquiry->cases_left && !solver->plan.impossible &&
           solver->plan.estimate * solver->tuning.boldness >
               (double)divide.count * count * count * NODES_FOR_A_PAIR;
}

/* Adds the case's solutions and nodes to `sum`, and takes them from what the task may yet do. */
static void search_case(Inquiry *inquiry, Case whole, Task *task, Tally *sum) {
    Arena *results = &inquiry->solver->results;
    Ending planning = inquiry->arena.failed ? SEARCH_NO_MEMORY : plan_search(inquiry, &whole, task);
    Divide divide = planning ? (Divide){0} : find_divide(inquiry->puzzle, whole);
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
    Inquiry inquiry = {solver, puzzle, extra, runner, rendering, {0}, MOST_CASES};
    solver->searcher.scratch.deadline = task->deadline;
    if (solver->tuning.keeps_whole || (!puzzle->has_phrases && !keeps_blanks_apart(puzzle))) {
        run_plan(&inquiry, plan_search(&inquiry, NULL, task), task, tally);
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
    return system_start(&solver->system, rules, capacity, &solver->arena) ? &solver->system : NULL;
}

bool solver_is_unique(Solver *solver, uint64_t *nodes, crypta_error *error) {
    Plan *plan = &solver->plan;
    if (!make_plan(solver, true, 2))
        return fail_no_memory(error);
    /* Where symmetry multiplies every solution, there is no need to find one. */
    if (is_several(plan->leaf_worth[0]) && is_several(plan->leaf_worth[1]))
        return false;
    Tally tally;
    run_task(&solver->searcher, &(Task){.plan = plan, .limit = 2}, &(crypta_runner){0}, NULL,
             &tally);
    *nodes += tally.nodes;
    return tally.ending == SEARCH_NO_MEMORY ? fail_no_memory(error) : tally_count(&tally) == 1;
}
