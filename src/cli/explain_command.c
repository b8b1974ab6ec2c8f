#include "cli/batch.h"
#include "cli/commands.h"

static ExitStatus explain_one(void *context, Workspace *workspace) {
    const uint64_t *hint = context;
    crypta_buffer *out = &workspace->output.text;
    if (!parse_source(workspace))
        return EXIT_TROUBLE;
    crypta_explanation *explanation =
        crypta_explain_within(workspace->solver, workspace->puzzle, (size_t)*hint,
                              workspace->request.timeout, &workspace->error);
    if (!explanation)
        return EXIT_TROUBLE;
    if (workspace->index && !workspace->request.json)
        crypta_buffer_append(out, "\n", 1);
    crypta_print_explanation_from(out, workspace->puzzle, explanation, workspace->request.json,
                                  workspace->request.file, workspace->source->line);
    ExitStatus status = explanation->solvable ? EXIT_SOLVED : EXIT_UNSOLVED;
    crypta_explanation_free(explanation);
    return status;
}

ExitStatus explain_command(Settings *settings) {
    uint64_t hint = 0;
    if (!read_number(settings->line, OPTION_HINT, 1, CRYPTA_MAX_EXPLAINED_UNKNOWNS, &hint))
        return EXIT_TROUBLE;
    return run_batch(settings, &(BatchCommand){.answer = explain_one, .context = &hint});
}
