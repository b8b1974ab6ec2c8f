#include "cli/batch.h"
#include "cli/commands.h"

static ExitStatus solve_one(void *context, Workspace *workspace) {
    (void)context;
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

/* A fault in the digits is reported once, and not for every puzzle. */
static bool check_decode(const crypta_request *request) {
    crypta_request alone = {.rules = {.base = request->rules.base,
                                      .digits = request->rules.digits,
                                      .option_name = request->rules.option_name},
                            .limit = 1,
                            .decode = request->decode};
    crypta_error error = {.message = "out of memory"};
    crypta_solver *solver = crypta_solver_new(NULL, &error);
    crypta_puzzle *puzzle = crypta_puzzle_new();
    crypta_output output = {0};
    crypta_result result;
    bool is_valid = solver && puzzle &&
                    crypta_answer(solver, puzzle, &(crypta_source){"A=A", 3, 0}, &alone, &output,
                                  &result, &error);
    crypta_buffer_free(&output.text);
    crypta_puzzle_free(puzzle);
    crypta_solver_free(solver);
    return is_valid || !complain("%s", error.message);
}

ExitStatus solve_command(Settings *settings) {
    if (settings->request.decode && !check_decode(&settings->request))
        return EXIT_TROUBLE;
    return run_batch(settings, &(BatchCommand){.answer = solve_one, .splits_work = true});
}
