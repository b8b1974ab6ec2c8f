/* Errors, shown at their place in the input. */
#include "base/unicode.h"
#include "print/json.h"
#include "print/style.h"

#include <crypta/print.h>

enum { CONTEXT_CHARACTERS = 60, LONGEST_INPUT = 10000 };

typedef struct {
    const char *at, *end;
    size_t number; /* in the file; 0 if there is none */
} Line;

static Line blamed_line(const crypta_source *source, const crypta_error *error) {
    const char *end = source->text + source->size;
    Line line = {source->text, line_end(source->text, end), source->line};
    for (size_t i = 1; i < error->line && line.end < end; i++) {
        line.at = next_line(line.end, end);
        line.end = line_end(line.at, end);
        line.number += source->line != 0;
    }
    return line;
}

static const char *skip_characters(const char *at, const char *end, size_t count) {
    for (uint32_t code; count && at < end; count--)
        at += decode_character(at, end, &code);
    return at;
}

/* Control characters and stray bytes must not reach a terminal, or break a line of fields. */
static void write_harmless(Buffer *out, const char *at, const char *end) {
    while (at < end) {
        uint32_t code;
        size_t size = decode_character(at, end, &code);
        if (code < ' ' || (code >= 0x7F && code < 0xA0) || code == NOT_A_CHARACTER)
            buffer_byte(out, code == '\t' ? ' ' : '.');
        else
            buffer_add(out, at, size);
        at += size;
    }
}

static bool can_print(Buffer *out, const crypta_source *source, const crypta_request *request,
                      const crypta_error *error) {
    if (out && source && source->text && request && error)
        return true;
    fail_buffer(out);
    return false;
}

void crypta_print_failure(crypta_buffer *out, const crypta_source *source,
                          const crypta_request *request, const crypta_error *error) {
    if (!can_print(out, source, request, error))
        return;
    Line line = blamed_line(source, error);
    line.end = skip_characters(line.at, line.end, LONGEST_INPUT);
    if (request->json) {
        json_open(out, request->file, line.number);
        buffer_text(out, "\"input\":");
        json_user_string(out, line.at, (size_t)(line.end - line.at));
        buffer_byte(out, ',');
        json_error(out, error);
        buffer_text(out, "}\n");
    } else if (request->question != CRYPTA_LIST) {
        buffer_text(out, error->status == CRYPTA_TIMED_OUT ? "timeout\t" : "error\t");
        write_harmless(out, line.at, line.end);
        buffer_byte(out, '\n');
    }
}

void crypta_print_error(crypta_buffer *out, const char *name, const crypta_source *source,
                        const crypta_request *request, const crypta_error *error) {
    if (!can_print(out, name ? source : nullptr, request, error))
        return;
    Line line = blamed_line(source, error);
    size_t before = error->column ? error->column - 1 : 0;
    set_style(out, request->colour, STYLE_BOLD);
    write_harmless(out, name, name + strlen(name));
    buffer_byte(out, ':');
    buffer_number(out, line.number ? line.number : error->line ? error->line : 1);
    buffer_byte(out, ':');
    buffer_number(out, before + 1);
    buffer_text(out, ": ");
    set_style(out, request->colour, STYLE_RED);
    write_harmless(out, error->message, error->message + strlen(error->message));
    set_style(out, request->colour, STYLE_PLAIN);

    size_t hidden = before > CONTEXT_CHARACTERS ? before - CONTEXT_CHARACTERS : 0;
    const char *start = skip_characters(line.at, line.end, hidden);
    const char *place = skip_characters(start, line.end, before - hidden);
    const char *stop = skip_characters(place, line.end, CONTEXT_CHARACTERS);
    buffer_text(out, hidden ? "\n  ..." : "\n  ");
    write_harmless(out, start, stop);
    buffer_text(out, stop < line.end ? "...\n" : "\n");
    buffer_repeat(out, ' ',
                  (hidden ? 5 : 2) + display_width(start, place, request->rules.character_width));
    buffer_text(out, "^\n");
}
