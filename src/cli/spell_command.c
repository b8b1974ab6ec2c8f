#include "cli/batch.h"
#include "cli/commands.h"
#include "cli/operands.h"
#include "cli/word_lists.h"

#include <stdlib.h>

static ExitStatus spell_one(void *context, Workspace *workspace) {
    crypta_buffer *out = &workspace->output.text;
    size_t count;
    if (!parse_source(workspace))
        return EXIT_TROUBLE;
    if (workspace->index && !workspace->request.json)
        crypta_buffer_append(out, "\n", 1);
    if (!crypta_spell(out, context, workspace->puzzle, &workspace->request, &count,
                      &workspace->error))
        return EXIT_TROUBLE;
    return count ? EXIT_SOLVED : EXIT_UNSOLVED;
}

/* The word list is a file that follows the puzzles. Its place in the arguments is past the last if
 * there is none. */
static size_t find_word_list(const CommandLine *line) {
    size_t sources = 0, last = line->count;
    for (size_t i = 0; i < line->count; i++) {
        sources += line->arguments[i].id == OPERAND || line->arguments[i].id == OPTION_FILE;
        last = line->arguments[i].id == OPERAND ? i : last;
    }
    return sources > 1 && last < line->count && names_file(line->arguments[last].text)
               ? last
               : line->count;
}

static ExitStatus spell_without(const Settings *settings, size_t place, crypta_words *words) {
    CommandLine line = *settings->line;
    Settings own = *settings;
    if (!(line.arguments = malloc((line.count + 1) * sizeof *line.arguments)))
        return complain("out of memory");
    line.count = 0;
    for (size_t i = 0; i < settings->line->count; i++)
        if (i != place)
            line.arguments[line.count++] = settings->line->arguments[i];
    own.line = &line;
    ExitStatus status = run_batch(&own, &(BatchCommand){.answer = spell_one, .context = words});
    free(line.arguments);
    return status;
}

ExitStatus spell_command(Settings *settings) {
    const CommandLine *line = settings->line;
    size_t place = find_word_list(line);
    WordLists lists = {0};
    bool has_words = place < line->count
                         ? read_word_file(&lists, settings, line->arguments[place].text)
                         : add_theme(&lists, settings, "everyday");
    ExitStatus status = has_words ? spell_without(settings, place, lists.words) : EXIT_TROUBLE;
    free_word_lists(&lists);
    return status;
}
