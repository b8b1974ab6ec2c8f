#include "cli/batch.h"
#include "cli/commands.h"

/* The key comes after all the puzzles, so it is kept until then. */
typedef struct {
    const Settings *settings;
    crypta_buffer key;
    size_t count;
    char warning[96];
} Worksheet;

static ExitStatus add_puzzle(void *context, Workspace *workspace) {
    Worksheet *sheet = context;
    const char *const *values = sheet->settings->line->values;
    crypta_buffer *out = &workspace->output.text;
    size_t start = out->size;
    bool solvable;
    if (!sheet->count)
        crypta_worksheet_open(out, values[OPTION_TITLE] ? values[OPTION_TITLE] : "Cryptarithms",
                              &workspace->request.rules);
    if (!parse_source(workspace) ||
        !crypta_worksheet_add_within(out, &sheet->key, workspace->solver, workspace->puzzle,
                                     sheet->count + 1, values[OPTION_EXPLANATIONS],
                                     workspace->request.timeout, &solvable, &workspace->error)) {
        out->size = start;
        return EXIT_TROUBLE;
    }
    sheet->count++;
    (void)snprintf(sheet->warning, sizeof sheet->warning,
                   "crypta: warning: puzzle %lu has no solution, as the key says\n",
                   (unsigned long)sheet->count);
    workspace->warning = solvable ? NULL : sheet->warning;
    return solvable ? EXIT_SOLVED : EXIT_UNSOLVED;
}

ExitStatus worksheet_command(Settings *settings) {
    Worksheet sheet = {.settings = settings};
    crypta_worksheet_open_key(&sheet.key);
    ExitStatus status = run_batch(
        settings, &(BatchCommand){.answer = add_puzzle, .context = &sheet, .serial = true});
    crypta_worksheet_close(&sheet.key);
    if (sheet.key.failed)
        status = complain("out of memory");
    else if (sheet.count)
        console_write(stdout, sheet.key.data, sheet.key.size);
    crypta_buffer_free(&sheet.key);
    return status;
}
