/* A mark as text or JSON, and the lines of a batch of answers. */
#include "base/error.h"
#include "base/unicode.h"
#include "draw/line.h"
#include "parse/glyph.h"
#include "print/json.h"
#include "print/style.h"

#include <crypta/check.h>

static const char *const verdicts[] = {
    [CRYPTA_RIGHT] = "right", [CRYPTA_PARTIAL] = "partial", [CRYPTA_WRONG] = "wrong"};

/* Each takes its key with the punctuation round it, and prints nothing for an empty value. */
static void print_json_text(Buffer *out, const char *key, const char *text) {
    if (text && *text) {
        buffer_text(out, key);
        json_string(out, text, strlen(text));
    }
}

static void print_json_place(Buffer *out, const char *key, size_t place) {
    if (place) {
        buffer_text(out, key);
        buffer_number(out, place);
    }
}

static void print_json_mark(Buffer *out, const Puzzle *puzzle, const crypta_source *answer,
                            const char *file, const crypta_mark *mark) {
    json_open(out, file, answer->line);
    json_puzzle(out, puzzle);
    buffer_text(out, ",\"answer\":");
    json_user_string(out, answer->text, answer->size);
    print_json_text(out, ",\"verdict\":", verdicts[mark->verdict]);
    print_json_text(out, ",\"rule\":", mark->rule);
    print_json_place(out, ",\"column\":", mark->column);
    print_json_place(out, ",\"row\":", mark->row);
    print_json_text(out, ",\"reason\":", mark->reason);
    buffer_text(out, "}\n");
}

void crypta_print_mark(crypta_buffer *out, const crypta_puzzle *puzzle, const crypta_source *answer,
                       const crypta_request *request, const crypta_mark *mark) {
    if (!out || !puzzle || !puzzle->statements || !answer || !answer->text || !request || !mark ||
        (unsigned)mark->verdict > CRYPTA_WRONG) {
        fail_buffer(out);
        return;
    }
    if (request->json) {
        print_json_mark(out, puzzle, answer, request->file, mark);
        return;
    }
    set_style(out, request->colour, mark->verdict == CRYPTA_WRONG ? STYLE_RED : STYLE_GREEN);
    buffer_text(out, verdicts[mark->verdict]);
    set_style(out, request->colour, STYLE_PLAIN);
    buffer_byte(out, '\t');
    draw_line(&(Pen){.out = out, .puzzle = puzzle});
    if (mark->reason && *mark->reason) {
        buffer_byte(out, '\t');
        buffer_text(out, mark->reason);
    }
    buffer_byte(out, '\n');
}

/* A line that is not text is left for the parser to name. */
static bool fail_no_tab(Puzzle *puzzle, const crypta_source *line, const crypta_rules *rules,
                        crypta_error *error) {
    if (memchr(line->text, '\0', line->size) || line->size > CRYPTA_MAX_TEXT)
        return crypta_parse(puzzle, line->text, line->size, rules, error);
    error_set(error, CRYPTA_BAD_INPUT,
              "this line has no tab: write a puzzle on one line, then a tab, then the answer");
    error_locate(error, line->text, line->text + line->size);
    return false;
}

/* A name or a score beside the two fields is the likelier cause of an error than a slip in them. */
static bool blame_third_field(const crypta_source *line, const crypta_source *answer,
                              crypta_error *error) {
    const char *tab = memchr(answer->text, '\t', answer->size);
    if (tab && error->status == CRYPTA_BAD_INPUT && error->line) {
        error_set(error, CRYPTA_BAD_INPUT,
                  "this line has a third field: keep only the puzzle and the answer, or put # "
                  "before a remark");
        error_locate(error, line->text, tab + 1);
    }
    return false;
}

bool crypta_check_line(crypta_solver *solver, crypta_puzzle *puzzle, const crypta_source *line,
                       const crypta_request *request, crypta_buffer *out, crypta_mark *mark,
                       crypta_error *error) {
    error = ERROR_OR_SPARE(error);
    if (!check_present(line && line->text, "the line", error) ||
        !check_present(request, "the request", error) || !check_present(out, "the buffer", error))
        return false;
    const char *end = line->text + line->size, *start = skip_run(line->text, end, GLYPH_SPACE);
    const char *tab = memchr(start, '\t', (size_t)(end - start));
    if (!tab || line->size > CRYPTA_MAX_TEXT)
        return fail_no_tab(puzzle, line, &request->rules, error);
    start = skip_run(tab, end, GLYPH_SPACE);
    while (end > start && (end[-1] == ' ' || end[-1] == '\t'))
        end--;
    crypta_source answer = {start, (size_t)(end - start), line->line};
    if (!crypta_parse(puzzle, line->text, (size_t)(tab - line->text), &request->rules, error))
        return blame_third_field(line, &answer, error);
    if (!crypta_check(solver, puzzle, answer.text, answer.size, request, mark, error)) {
        error->column += error->line == 1 ? character_count(line->text, start) : 0;
        return blame_third_field(line, &answer, error);
    }
    crypta_print_mark(out, puzzle, &answer, request, mark);
    return !out->failed || fail_no_memory(error);
}
