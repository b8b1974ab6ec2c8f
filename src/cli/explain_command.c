#include "cli/batch.h"
#include "cli/commands.h"
#include "cli/platform.h"

typedef struct {
    crypta_extent extent;
    crypta_explanation_style style;
} Lesson;

static ExitStatus explain_one(void *context, Workspace *workspace) {
    const Lesson *lesson = context;
    crypta_buffer *out = &workspace->output.text;
    if (!parse_source(workspace))
        return EXIT_TROUBLE;
    crypta_explanation *explanation = crypta_explain_within(workspace->solver, workspace->puzzle,
                                                            &lesson->extent, &workspace->error);
    if (!explanation)
        return EXIT_TROUBLE;
    crypta_explanation_style style = lesson->style;
    style.file = workspace->request.file;
    style.line = workspace->source->line;
    if (workspace->index && !style.json && !style.only_nudge)
        crypta_buffer_append(out, "\n", 1);
    crypta_print_explanation_as(out, workspace->puzzle, explanation, &style);
    ExitStatus status = explanation->solvable ? EXIT_SOLVED : EXIT_UNSOLVED;
    crypta_explanation_free(explanation);
    return status;
}

ExitStatus explain_command(Settings *settings) {
    const CommandLine *line = settings->line;
    uint64_t letters = 0, steps = 0;
    if (!read_number(line, OPTION_HINT, 1, CRYPTA_MAX_EXPLAINED_UNKNOWNS, &letters) ||
        !read_number(line, OPTION_STEPS, 1, UINT32_MAX, &steps))
        return EXIT_TROUBLE;
    Lesson lesson = {{(size_t)letters, (size_t)steps, settings->request.timeout},
                     {.json = settings->request.json,
                      .only_nudge = line->values[OPTION_NUDGE] != nullptr,
                      .figures = is_terminal(stdout)}};
    return run_batch(settings, &(BatchCommand){.answer = explain_one, .context = &lesson});
}
