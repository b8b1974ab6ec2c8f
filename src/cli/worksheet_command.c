#include "cli/batch.h"
#include "cli/commands.h"

/* The page's head depends on all its puzzles, so their entries are kept until the last. */
static ExitStatus add_puzzle(void *context, Workspace *workspace) {
    unsigned solutions;
    if (!crypta_sheet_add(&workspace->output.text, workspace->solver, workspace->puzzle,
                          workspace->source, context, &solutions, &workspace->error))
        return EXIT_TROUBLE;
    if (solutions != 1) {
        char text[80];
        (void)snprintf(text, sizeof text, "warning: puzzle %lu of the input has %s",
                       (unsigned long)workspace->index + 1,
                       solutions ? "more than one solution" : "no solution");
        warn_about(workspace, text);
    }
    return solutions ? EXIT_SOLVED : EXIT_UNSOLVED;
}

ExitStatus worksheet_command(Settings *settings) {
    const char *const *values = settings->line->values;
    crypta_sheet sheet = {.title = values[OPTION_TITLE],
                          .rules = settings->request.rules,
                          .explained = values[OPTION_EXPLANATIONS],
                          .easiest_first = values[OPTION_EASIEST_FIRST],
                          .interactive = values[OPTION_INTERACTIVE],
                          .timeout = settings->request.timeout};
    crypta_buffer entries = {}, page = {};
    ExitStatus status = run_batch(settings, &(BatchCommand){.answer = add_puzzle,
                                                            .context = &sheet,
                                                            .keeps_tags = true,
                                                            .collects = &entries});
    if (entries.size)
        crypta_sheet_print(&page, &entries, &sheet);
    if (entries.failed || page.failed)
        status = complain("out of memory");
    else if (page.size)
        console_write(stdout, page.data, page.size);
    crypta_buffer_free(&entries);
    crypta_buffer_free(&page);
    return status;
}
