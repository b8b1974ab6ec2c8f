#include "cli/batch.h"
#include "cli/commands.h"

static ExitStatus export_one(void *context, Workspace *workspace) {
    const Settings *settings = context;
    if (workspace->index) {
        workspace->error =
            (crypta_error){CRYPTA_BAD_INPUT, 0, 0, "a model holds one puzzle, and this is another"};
        return EXIT_TROUBLE;
    }
    bool exported = parse_source(workspace) &&
                    crypta_export(&workspace->output.text, workspace->puzzle,
                                  settings->line->values[OPTION_DATA], &workspace->error);
    return exported ? EXIT_SOLVED : EXIT_TROUBLE;
}

ExitStatus export_command(Settings *settings) {
    return run_batch(settings, &(BatchCommand){.answer = export_one, .context = settings});
}
