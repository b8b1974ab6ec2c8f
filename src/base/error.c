#include "base/error.h"

#include "base/unicode.h"

#include <stdarg.h>
#include <stdio.h>

void error_set(crypta_error *error, crypta_status status, const char *format, ...) {
    error->status = status;
    error->line = error->column = 0;
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    if (size >= (int)sizeof error->message)
        error->message[whole_characters(error->message, sizeof error->message - 2)] = '\0';
}

void error_locate(crypta_error *error, const char *text, const char *place) {
    error->line = error->column = 1;
    for (const char *at = text; at < place;) {
        const char *end = line_end(at, place);
        if (end == place) {
            error->column += character_count(at, end);
            return;
        }
        at = next_line(end, place);
        error->line++;
    }
}
