#include "cli/batch.h"
#include "cli/commands.h"

/* The key comes after all the puzzles, so it is kept until then. */
typedef struct {
    const Settings *settings;
    crypta_buffer key;
    size_t count;
    char warning[96];
} Worksheet;

static ExitStatus add_puzzle(void *context, Desk *desk, const crypta_source *source,
                             uint64_t index) {
    (void)index;
    Worksheet *sheet = context;
    const char *const *values = sheet->settings->line->values;
    crypta_buffer *out = &desk->output.text;
    size_t start = out->size;
    bool solvable;
    if (!sheet->count)
        crypta_worksheet_open(out, values[OPTION_TITLE] ? values[OPTION_TITLE] : "Cryptarithms",
                              &desk->request.rules);
    if (!crypta_parse(desk->puzzle, source->text, source->size, &desk->request.rules,
                      &desk->error) ||
        !crypta_worksheet_add(out, &sheet->key, desk->solver, desk->puzzle, sheet->count + 1,
                              values[OPTION_EXPLANATIONS], &solvable, &desk->error)) {
        out->size = start;
        return EXIT_TROUBLE;
    }
    sheet->count++;
    (void)snprintf(sheet->warning, sizeof sheet->warning,
                   "crypta: warning: puzzle %lu has no solution, as the key says\n",
                   (unsigned long)sheet->count);
    desk->warning = solvable ? NULL : sheet->warning;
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
