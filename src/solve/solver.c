#include "solve/solver.h"

#include "base/clock.h"
#include "base/error.h"
#include "model/evaluate.h"

#include <stdlib.h>

static bool switch_off(const char *name, size_t size, Tuning *tuning, crypta_error *error) {
    bool is_all = size == strlen("all") && !memcmp(name, "all", size), is_known = false;
    for (size_t i = 0; i < pass_count(); i++) {
        const char *own = pass_name(i);
        if (own && (is_all || (strlen(own) == size && !memcmp(own, name, size)))) {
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

bool solver_search(Solver *solver, const Puzzle *puzzle, const Expr *extra, Task *task,
                   const crypta_runner *runner, Rendering *rendering, Tally *tally,
                   crypta_error *error) {
    arena_reset(&solver->arena);
    solver->searcher.scratch.deadline = task->deadline;
    if (!system_of_puzzle(&solver->system, puzzle, extra, &solver->arena) ||
        !make_plan(solver, !task->listing, task->limit)) {
        *tally = (Tally){.ending = SEARCH_NO_MEMORY};
    } else if (solver->system.is_too_large && !solver->system.impossible) {
        *tally = (Tally){.ending = SEARCH_TOO_LARGE};
    } else {
        task->plan = &solver->plan;
        run_task(&solver->searcher, task, runner, rendering, tally);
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
