/* The reader and parser. Whatever is accepted must print as text that reads back the same, and a
 * file must be cut in the same places however it arrives. */
#include "draw/line.h"

#include <crypta/crypta.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static int some_width(uint32_t code) {
    return code >= 0x300 && code < 0x370 ? 0 : code >= 0x3000 ? 2 : 1;
}

static void print(Buffer *out, const crypta_puzzle *puzzle, bool columns) {
    if (columns)
        crypta_print_puzzle(out, puzzle, nullptr, true);
    else
        draw_line(&(Pen){.out = out, .puzzle = puzzle});
}

static void check_reads_back(crypta_puzzle *puzzle, const crypta_rules *rules, bool columns) {
    Buffer first = {}, second = {};
    crypta_error error = {};
    print(&first, puzzle, columns);
    bool parsed = crypta_parse(puzzle, first.data, first.size, rules, &error);
    if (parsed)
        print(&second, puzzle, columns);
    if (strcmp(buffer_string(&first), buffer_string(&second)) != 0) {
        fprintf(stderr, "%s\nreads back as\n%s%s\n", first.data, second.data, error.message);
        abort();
    }
    crypta_buffer_free(&first);
    crypta_buffer_free(&second);
}

/* A failure leaves the puzzle as it was parsed, since it has been parsed before. */
static void make_sheet(crypta_puzzle *puzzle, const crypta_source *source,
                       const crypta_rules *rules, bool is_interactive) {
    crypta_sheet sheet = {.rules = *rules, .interactive = is_interactive, .timeout = 0.02};
    crypta_solver *solver = crypta_solver_new(nullptr, nullptr);
    Buffer entries = {}, page = {};
    crypta_sheet_add(&entries, solver, puzzle, source, &sheet, nullptr, nullptr);
    crypta_sheet_print(&page, &entries, &sheet);
    if (page.failed)
        abort();
    crypta_buffer_free(&entries);
    crypta_buffer_free(&page);
    crypta_solver_free(solver);
}

static void mark_line(crypta_puzzle *puzzle, const crypta_source *line, crypta_request request) {
    crypta_solver *solver = crypta_solver_new(nullptr, nullptr);
    crypta_error error;
    Buffer out = {};
    request.timeout = 0.02;
    if (!crypta_check_line(solver, puzzle, line, &request, &out, &(crypta_mark){}, &error))
        crypta_print_error(&out, "input", line, &request, &error);
    crypta_buffer_free(&out);
    crypta_solver_free(solver);
}

static void try_source(const crypta_source *source, const crypta_request *request, bool columns) {
    crypta_puzzle *puzzle = crypta_puzzle_new();
    crypta_error error;
    Buffer out = {};
    if (crypta_parse(puzzle, source->text, source->size, &request->rules, &error)) {
        crypta_export(&out, puzzle, columns, &error);
        make_sheet(puzzle, source, &request->rules, columns);
        check_reads_back(puzzle, &request->rules, columns);
    } else {
        crypta_print_failure(&out, source, request, &error);
        crypta_print_error(&out, "input", source, request, &error);
    }
    if (memchr(source->text, '\t', source->size))
        mark_line(puzzle, source, *request);
    crypta_buffer_free(&out);
    crypta_puzzle_free(puzzle);
}

/* Notes the line of each puzzle. With a request, it also tries them. */
static void cut(const char *text, size_t size, size_t longest_piece, const crypta_request *request,
                Buffer *lines) {
    crypta_reader *reader = size % 3 ? crypta_reader_new() : crypta_sheet_reader_new();
    for (size_t at = 0, piece = 1; piece; at += piece) {
        piece = size - at < longest_piece ? size - at : longest_piece;
        crypta_reader_feed(reader, text + at, piece);
        crypta_reader_expect_more(reader);
        for (crypta_source source; crypta_reader_next(reader, &source);) {
            buffer_format(lines, "%zu ", source.line);
            if (request)
                try_source(&source, request, size % 2);
        }
    }
    crypta_reader_free(reader);
}

/* The size picks the rules, so that any text file serves as a seed. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static bool has_locale;
    has_locale = has_locale || setlocale(LC_CTYPE, "C.UTF-8");
    static const crypta_blank blanks[] = {{"x", 0}, {"#", 6}};
    crypta_request request = {.json = true,
                              .rules = {.base = size % 5 ? 10 : 7,
                                        .case_sensitive = size % 7 == 0,
                                        .digits_are_letters = size % 11 == 0,
                                        .character_width = some_width,
                                        .blanks = blanks,
                                        .blank_count = size % 13 ? 0 : COUNT_OF(blanks)}};
    Buffer in_pieces = {}, at_once = {};
    cut((const char *)data, size, size % 61 + 1, &request, &in_pieces);
    cut((const char *)data, size, size, nullptr, &at_once);
    /* Lines before a NUL byte are given out if it has not yet arrived. */
    if (!memchr(data, 0, size) && strcmp(buffer_string(&in_pieces), buffer_string(&at_once)) != 0) {
        fprintf(stderr, "puzzles start on lines %s or %s\n", in_pieces.data, at_once.data);
        abort();
    }
    crypta_buffer_free(&in_pieces);
    crypta_buffer_free(&at_once);
    return 0;
}
