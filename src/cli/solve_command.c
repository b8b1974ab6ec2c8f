#include "cli/batch.h"
#include "cli/commands.h"

static ExitStatus solve_one(void *, Workspace *workspace) {
    crypta_result result;
    const crypta_request *request = &workspace->request;
    if (!crypta_answer(workspace->solver, workspace->puzzle, workspace->source, request,
                       &workspace->output, &result, &workspace->error))
        return EXIT_TROUBLE;
    workspace->nodes += result.nodes;
    if (result.timed_out)
        return EXIT_TIMEOUT;
    /* A part with no solution does not show that the puzzle has none. */
    bool solved = request->question == CRYPTA_UNIQUE ? result.count == 1
                                                     : result.count || request->runner.shard_count;
    return solved ? EXIT_SOLVED : EXIT_UNSOLVED;
}

ExitStatus solve_command(Settings *settings) {
    return run_batch(settings, &(BatchCommand){.answer = solve_one, .splits_work = true});
}
