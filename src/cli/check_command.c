#include "cli/batch.h"
#include "cli/commands.h"
#include "cli/input.h"
#include "cli/platform.h"

#include <string.h>

/* The answer that was given as operands. */
typedef struct {
    crypta_source source;
    const char *name, *file;
} Answer;

static ExitStatus status_of(const crypta_mark *mark) {
    return mark->verdict == CRYPTA_WRONG ? EXIT_UNSOLVED : EXIT_SOLVED;
}

static ExitStatus check_line(void *, Workspace *workspace) {
    crypta_mark mark;
    return crypta_check_line(workspace->solver, workspace->puzzle, workspace->source,
                             &workspace->request, &workspace->output.text, &mark, &workspace->error)
               ? status_of(&mark)
               : EXIT_TROUBLE;
}

static ExitStatus check_answer(void *context, Workspace *workspace) {
    const Answer *answer = context;
    crypta_source marked = {answer->source.text, answer->source.size, workspace->source->line};
    crypta_mark mark;
    if (workspace->index) {
        workspace->error = (crypta_error){CRYPTA_BAD_INPUT, 0, 0,
                                          "an answer belongs to one puzzle, and this is another"};
        return EXIT_TROUBLE;
    }
    if (!parse_source(workspace))
        return EXIT_TROUBLE;
    if (!crypta_check(workspace->solver, workspace->puzzle, marked.text, marked.size,
                      &workspace->request, &mark, &workspace->error)) {
        workspace->source = &answer->source;
        workspace->source_name = answer->name;
        workspace->request.file = answer->file;
        return EXIT_TROUBLE;
    }
    crypta_print_mark(&workspace->output.text, workspace->puzzle, &marked, &workspace->request,
                      &mark);
    return status_of(&mark);
}

static bool is_input(const Argument *argument) {
    return argument->id == OPERAND || argument->id == OPTION_FILE;
}

/* A last dot is a full stop, as in `S is 9.`, and no sign of a file that is missing. */
static bool names_answer_file(const char *text) {
    const char *dot = strrchr(text, '.');
    return names_file(text) && (!dot || dot[1] || file_exists(text));
}

/* The answer is a file, or the rest of the operands, as in an unquoted `S=9 E=5`. */
static bool gather_answer(const CommandLine *line, const Argument *puzzle, crypta_buffer *text,
                          Answer *answer) {
    size_t count = 0;
    *answer = (Answer){.name = "<answer>"};
    crypta_buffer_append(text, "", 0);
    for (const Argument *at = line->arguments; at < line->arguments + line->count; at++) {
        if (at == puzzle || !is_input(at))
            continue;
        bool is_file = at->id == OPTION_FILE || (!count && names_answer_file(at->text));
        if (count++ && (is_file || answer->source.line))
            return !complain("check takes one puzzle and its answer; put --file before each file "
                             "of puzzles and answers");
        if (is_file) {
            *answer = (Answer){.source.line = 1, .name = input_name(at->text)};
            answer->file = strcmp(at->text, "-") ? at->text : nullptr;
            if (!read_whole(at->text, "Type the answer. Ctrl-D ends.\n", CRYPTA_MAX_TEXT, text))
                return false;
        } else {
            crypta_buffer_append(text, " ", count > 1);
            crypta_buffer_append(text, at->text, strlen(at->text));
        }
    }
    answer->source.text = text->size ? text->data : "";
    answer->source.size = text->size;
    return !text->failed || !complain("out of memory");
}

static ExitStatus check_operands(Settings *settings, Argument *puzzle) {
    const CommandLine *line = settings->line;
    CommandLine alone = *line;
    alone.arguments = puzzle;
    alone.count = 1;
    crypta_buffer text = {};
    Answer answer;
    ExitStatus status = EXIT_TROUBLE;
    if (gather_answer(line, puzzle, &text, &answer)) {
        settings->line = &alone;
        status = run_batch(settings, &(BatchCommand){.answer = check_answer, .context = &answer});
        settings->line = line;
    }
    crypta_buffer_free(&text);
    return status;
}

ExitStatus check_command(Settings *settings) {
    const CommandLine *line = settings->line;
    Argument *first = nullptr;
    size_t inputs = 0, operands = 0;
    for (Argument *at = line->arguments; at < line->arguments + line->count; at++) {
        first = !first && is_input(at) ? at : first;
        inputs += is_input(at);
        operands += at->id == OPERAND;
    }
    /* As in a count, a line that fails keeps its place in the output. */
    settings->request.question = CRYPTA_COUNT;
    if (operands && inputs > 1)
        return check_operands(settings, first);
    if (operands && !names_file(first->text) && !strchr(first->text, '\t'))
        return complain("check needs an answer after the puzzle, as in "
                        "`crypta check SEND+MORE=MONEY S=9,E=5`");
    return run_batch(settings, &(BatchCommand){.answer = check_line, .by_lines = true});
}
