#include "solve/solver.h"

#include "base/clock.h"
#include "base/error.h"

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
        return find_kernel(nullptr, error);
    size_t size = strcspn(text, ",");
    memcpy(name, text, size < sizeof name ? size : sizeof name - 1);
    for (text += size; *text; text += size)
        if (!switch_off(text + 1, (size = strcspn(text + 1, ",") + 1) - 1, tuning, error))
            return nullptr;
    return find_kernel(*name ? name : nullptr, error);
}

crypta_solver *crypta_solver_new(const char *kernel, crypta_error *error) {
    error = ERROR_OR_SPARE(error);
    Tuning tuning;
    const Kernel *found = read_kernel(kernel, &tuning, error);
    Solver *solver = found ? calloc(1, sizeof *solver) : nullptr;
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
    const Kernel *found = read_kernel(kernel, &(Tuning){}, ERROR_OR_SPARE(error));
    return found ? found->name : nullptr;
}
