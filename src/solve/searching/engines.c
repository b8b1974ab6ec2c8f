#include "solve/searching/engines.h"

#include <assert.h>

static const Engine *const engines[] = {[ENGINE_BACKTRACKING] = &backtracking_engine,
                                        [ENGINE_MERGING] = &merging_engine,
                                        [ENGINE_LATTICE] = &lattice_engine,
                                        [ENGINE_NARROWING] = &narrowing_engine};

static_assert(COUNT_OF(engines) == ENGINE_COUNT, "every engine has a row");

void run_task(Searcher *searcher, const Task *task, const crypta_runner *runner,
              Rendering *rendering, Tally *tally) {
    if (task->plan->impossible) {
        *tally = (Tally){.ending = SEARCH_FINISHED};
        return;
    }
    const Engine *engine = engines[task->plan->engine];
    do {
        assert(engine && (engine->can_list || !task->listing));
        run_in_parts(engine, searcher, task, runner, rendering, tally);
        engine = engine->fallback;
    } while (tally->ending == SEARCH_GAVE_UP);
}
