#include "print/json.h"

#include "base/unicode.h"
#include "draw/line.h"
#include "layout/layout.h"

#include <crypta/print.h>

static void print_escaped(Buffer *out, const char *text, size_t size) {
    for (const char *end = text + size, *stop; text < end; text = stop + (stop < end)) {
        for (stop = text;
             stop < end && (unsigned char)*stop >= ' ' && *stop != '"' && *stop != '\\';)
            stop++;
        buffer_add(out, text, (size_t)(stop - text));
        if (stop < end && (*stop >= ' ' || *stop == '\n'))
            buffer_add(out, (char[]){'\\', (char)(*stop == '\n' ? 'n' : *stop)}, 2);
        else if (stop < end)
            buffer_format(out, "\\u%04x", (unsigned)*stop);
    }
}

void json_string(Buffer *out, const char *text, size_t size) {
    buffer_byte(out, '"');
    print_escaped(out, text, size);
    buffer_byte(out, '"');
}

/* Some readers of JSON lines take U+0085, U+2028 and U+2029 for line ends. */
void json_user_string(Buffer *out, const char *text, size_t size) {
    if (is_ascii(text, size)) {
        json_string(out, text, size);
        return;
    }
    buffer_byte(out, '"');
    for (const char *at = text, *end = text + size; at < end;) {
        uint32_t code;
        size_t length = decode_character(at, end, &code);
        if (code == 0x85 || code == 0x2028 || code == 0x2029 || code == NOT_A_CHARACTER)
            buffer_format(out, "\\u%04x", code == NOT_A_CHARACTER ? 0xFFFDU : (unsigned)code);
        else
            print_escaped(out, at, length);
        at += length;
    }
    buffer_byte(out, '"');
}

void json_open(Buffer *out, const char *file, size_t line) {
    buffer_byte(out, '{');
    if (file) {
        buffer_text(out, "\"file\":");
        json_user_string(out, file, strlen(file));
        buffer_byte(out, ',');
    }
    if (line) {
        buffer_text(out, "\"line\":");
        buffer_number(out, line);
        buffer_byte(out, ',');
    }
}

/* A line has only symbols, operators and single quotes: nothing to escape. */
void json_puzzle(Buffer *out, const Puzzle *puzzle) {
    Pen pen = {.out = out, .puzzle = puzzle};
    buffer_text(out, "\"puzzle\":");
    if (puzzle->drawn && shows_working(puzzle)) {
        Buffer drawing = {};
        crypta_print_puzzle(&drawing, puzzle, nullptr, true);
        json_string(out, buffer_string(&drawing), drawing.size);
        out->failed |= drawing.failed;
        crypta_buffer_free(&drawing);
    } else {
        buffer_byte(out, '"');
        draw_line(&pen);
        buffer_byte(out, '"');
    }
    for (const Expr *given = *puzzle->givens; given; given = given->next) {
        buffer_text(out, given == *puzzle->givens ? ",\"given\":[\"" : ",\"");
        draw_expr(&pen, given);
        buffer_text(out, given->next ? "\"" : "\"]");
    }
    buffer_text(out, ",\"base\":");
    buffer_number(out, puzzle->rules.base);
}

void json_error(Buffer *out, const crypta_error *error) {
    buffer_text(out, "\"error\":{\"message\":");
    json_user_string(out, error->message, strlen(error->message));
    buffer_text(out, ",\"column\":");
    buffer_number(out, error->column ? error->column : 1);
    buffer_byte(out, '}');
}
