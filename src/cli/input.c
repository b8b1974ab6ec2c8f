#include "cli/input.h"

#include "cli/console.h"
#include "cli/platform.h"

#include <errno.h>
#include <string.h>

enum { READ_SIZE = 32 * 1024, WRITER_BLOCK = 4096, GRACE_MILLISECONDS = 100 };

static FILE *open_input(const char *path, const char *prompt) {
    FILE *file = strcmp(path, "-") ? open_to_read(path) : stdin;
    if (file == stdin && is_terminal(stdin))
        console_write(stderr, prompt, strlen(prompt));
    return file;
}

static void close_input(FILE *file) {
    if (file && file != stdin)
        fclose(file);
}

const char *input_name(const char *path) {
    return strcmp(path, "-") ? path : "<stdin>";
}

bool read_whole(const char *path, const char *prompt, size_t limit, crypta_buffer *text) {
    FILE *file = open_input(path, prompt);
    char bytes[READ_SIZE];
    long size = -1;
    while (file && text->size <= limit && !text->failed &&
           (size = read_available(file, bytes, sizeof bytes)) > 0)
        crypta_buffer_append(text, bytes, (size_t)size);
    int failure = text->failed ? ENOMEM : size < 0 ? errno : 0;
    close_input(file);
    return !failure || !complain("cannot read %s: %s", input_name(path), reading_failure(failure));
}

static void close_file(Input *input) {
    close_input(input->file);
    crypta_reader_free(input->reader);
    input->file = nullptr;
    input->reader = nullptr;
}

void input_close(Input *input) {
    close_file(input);
    crypta_buffer_free(&input->joined);
}

/* These two return an errno, or 0. */
static int open_file(Input *input, const char *path) {
    input->from_file = (Item){.name = input_name(path)};
    input->from_file.file = strcmp(path, "-") ? path : nullptr;
    input->file = open_input(
        path, input->by_lines ? "Type a puzzle, a tab and an answer. Ctrl-D ends.\n"
                              : "Type a puzzle such as SEND+MORE=MONEY, or paste a drawn one "
                                "and an empty line. Ctrl-D ends.\n");
    if (!input->file)
        return errno;
    input->from_file.by_hand = is_terminal(input->file);
    input->reader = input->by_lines     ? crypta_line_reader_new()
                    : input->keeps_tags ? crypta_sheet_reader_new()
                                        : crypta_reader_new();
    return input->reader ? 0 : ENOMEM;
}

static int read_more(Input *input) {
    char bytes[READ_SIZE];
    long size = read_available(input->file, bytes, sizeof bytes);
    if (size < 0)
        return errno;
    if (!crypta_reader_feed(input->reader, bytes, (size_t)size))
        return ENOMEM;
    /* A writer that sends whole blocks has stopped where its buffer did, and soon goes on. */
    if (size && has_input(input->file, size % WRITER_BLOCK ? 0 : GRACE_MILLISECONDS))
        crypta_reader_expect_more(input->reader);
    return 0;
}

static bool next_operand(Input *input, Operand *operand) {
    bool first = !input->started;
    input->started = true;
    *operand = (Operand){true, "-"};
    return next_operand_of(input->line, &input->next, &input->joined, operand) || first;
}

bool input_next(Input *input, bool may_wait, Item *item) {
    int failure = 0;
    while (!failure) {
        *item = input->from_file;
        if (input->file && crypta_reader_next(input->reader, &item->source))
            return true;
        if (input->file && crypta_reader_has_ended(input->reader))
            close_file(input);
        size_t place = input->next;
        Operand operand;
        if (!input->file && !next_operand(input, &operand))
            return false;
        if (!input->file && !operand.is_file) {
            *item = (Item){.source = {operand.text, strlen(operand.text), 0},
                           .name = "<argument>",
                           .by_hand = true};
            return true;
        }
        if (!may_wait) {
            input->next = place;
            return false;
        }
        failure = input->file ? read_more(input) : open_file(input, operand.text);
    }
    close_file(input);
    *item = (Item){.source.text = "", .name = input->from_file.name, .failure = failure};
    return true;
}
