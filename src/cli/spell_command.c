#include "cli/batch.h"
#include "cli/commands.h"
#include "cli/operands.h"
#include "cli/word_lists.h"

#include <string.h>

static ExitStatus spell_one(void *context, Workspace *workspace) {
    const crypta_words *words = context;
    size_t count;
    if (workspace->index > 1)
        return EXIT_SOLVED; /* the second puzzle has had the error */
    if (workspace->index) {
        workspace->error =
            (crypta_error){CRYPTA_BAD_INPUT, 0, 0, "spell takes one puzzle, and this is another"};
        return EXIT_TROUBLE;
    }
    if (!parse_source(workspace) ||
        !crypta_spell(workspace->solver, workspace->puzzle, words, &workspace->request,
                      &workspace->output.text, &count, &workspace->error))
        return EXIT_TROUBLE;
    if (!count)
        warn_about(workspace, "the puzzle's letters spell no word of the list");
    return count ? EXIT_SOLVED : EXIT_UNSOLVED;
}

/* Cuts the line short after the puzzle. `path` is the word list that follows it, or null. */
static bool split_operands(CommandLine *line, const char **path) {
    crypta_buffer pieces = {};
    Operand puzzle = {true, "-"};
    size_t puzzle_end = 0;
    next_operand_of(line, &puzzle_end, &pieces, &puzzle);
    bool is_piped = puzzle.is_file && !strcmp(puzzle.text, "-");
    crypta_buffer_free(&pieces);
    *path = nullptr;
    for (const Argument *at = line->arguments + puzzle_end; at < line->arguments + line->count;
         at++) {
        if (at->id != OPERAND && at->id != OPTION_FILE)
            continue;
        if (*path)
            return !complain("spell takes one puzzle and one word list");
        *path = at->text;
    }
    line->count = puzzle_end;
    return !is_piped || !*path || strcmp(*path, "-") != 0 ||
           !complain("standard input cannot hold both the puzzle and the words");
}

ExitStatus spell_command(Settings *settings) {
    const CommandLine *line = settings->line;
    CommandLine puzzle_alone = *line;
    WordLists lists = {};
    const char *path;
    ExitStatus status = EXIT_TROUBLE;
    if (split_operands(&puzzle_alone, &path) &&
        (path ? read_word_file(&lists, settings, path) : add_theme(&lists, settings, "everyday"))) {
        settings->line = &puzzle_alone;
        status = run_batch(settings, &(BatchCommand){.answer = spell_one, .context = lists.words});
        settings->line = line;
    }
    free_word_lists(&lists);
    return status;
}
