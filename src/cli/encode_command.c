#include "cli/batch.h"
#include "cli/commands.h"

#include <string.h>

static ExitStatus encode_one(void *context, Workspace *workspace) {
    const crypta_cipher *cipher = context;
    crypta_search search = {.limit = 2, .timeout = 5};
    crypta_result result;
    if (!crypta_encode(workspace->puzzle, workspace->source->text, workspace->source->size, cipher,
                       &workspace->request.rules, &workspace->error) ||
        !crypta_solve(workspace->solver, workspace->puzzle, &search, &result, &workspace->error))
        return EXIT_TROUBLE;
    crypta_buffer *out = &workspace->output.text;
    bool drawn = cipher->worked || workspace->request.columns;
    if (drawn && workspace->index)
        crypta_buffer_append(out, "\n", 1);
    size_t start = out->size;
    crypta_print_puzzle(out, workspace->puzzle, nullptr, drawn);
    /* Nothing says that the next puzzle is drawn too, so an unasked drawing ends itself. */
    if (!drawn && !out->failed && memchr(out->data + start, '\n', out->size - start))
        crypta_buffer_append(out, "\n", 1);
    crypta_buffer_append(out, "\n", 1);
    if (result.count > 1)
        warn_about(workspace, "warning: this puzzle has more than one solution");
    else if (result.timed_out)
        warn_about(workspace, "warning: 5 seconds were too few to count this puzzle's solutions");
    else if (!result.count)
        warn_about(workspace, "warning: this puzzle has no solution under the rules");
    return EXIT_SOLVED;
}

ExitStatus encode_command(Settings *settings) {
    const CommandLine *line = settings->line;
    unsigned order = CRYPTA_ORDER_0_9;
    if (!line->values[OPTION_KEY])
        return complain("encode needs a key, as in --key BLACKHORSE");
    if (!read_choice(line, OPTION_ORDER, &order))
        return EXIT_TROUBLE;
    crypta_cipher cipher = {line->values[OPTION_KEY], (crypta_order)order,
                            line->values[OPTION_LONG]};
    return run_batch(settings, &(BatchCommand){.answer = encode_one, .context = &cipher});
}
