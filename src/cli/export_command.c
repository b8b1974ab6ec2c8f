#include "cli/batch.h"
#include "cli/commands.h"

static ExitStatus export_one(void *context, Desk *desk, const crypta_source *source,
                             uint64_t index) {
    const Settings *settings = context;
    if (index) {
        desk->error =
            (crypta_error){CRYPTA_BAD_INPUT, 0, 0, "a model holds one puzzle, and this is another"};
        return EXIT_TROUBLE;
    }
    bool exported = crypta_parse(desk->puzzle, source->text, source->size, &desk->request.rules,
                                 &desk->error) &&
                    crypta_export(&desk->output.text, desk->puzzle,
                                  settings->line->values[OPTION_DATA], &desk->error);
    return exported ? EXIT_SOLVED : EXIT_TROUBLE;
}

ExitStatus export_command(Settings *settings) {
    return run_batch(settings, &(BatchCommand){.answer = export_one, .context = settings});
}
