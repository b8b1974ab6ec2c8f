/* The lines of a stream that have arrived and are not yet given out. Each is classified once, when
 * it is first looked at. */
#ifndef CRYPTA_READ_WINDOW_H
#define CRYPTA_READ_WINDOW_H

#include "base/buffer.h"
#include "parse/lines.h"

typedef struct {
    size_t start, stop; /* offsets in the stream */
    LineShape shape;
} WindowLine;

/* Start from {}. Offsets in the stream may wrap round, so only their differences count. */
typedef struct {
    Buffer text;
    size_t origin; /* the offset of the text's first byte */
    Buffer lines;  /* of WindowLine, of which `first` are given out */
    size_t first, count;
    size_t scan;        /* the offset of the first line that is not classified */
    size_t searched;    /* bytes from there on that hold no line end */
    size_t line_ends;   /* bytes from there on that are line ends */
    size_t line_number; /* lines given out */
    size_t
        kept_from; /* the offset of the `kept_count` lines that were dropped but are still wanted */
    size_t kept_count;
    bool is_shapeless; /* nothing asks for the lines' shapes, so they are not found */
    bool has_ended;
    bool ends_in_nul;
    bool expects_more;          /* and it can be had without waiting */
    bool after_carriage_return; /* so a line feed may be the rest of that line end */
    bool skips_line;            /* the rest of one that was too long */
} Window;

/* A size of 0 ends the stream, and so does a NUL byte. */
void window_feed(Window *window, const char *data, size_t size);
void window_free(Window *window);

/* Classifies one more line, if it has arrived whole and is within the limit on a puzzle's text. */
bool window_extend(Window *window);

void window_drop(Window *window, size_t count);

/* Drops lines, but keeps their text at the start of the span until the next drop. */
void window_set_aside(Window *window, size_t count);

/* Drops every line that is classified, and the next one however long it is. */
void window_drop_all(Window *window);

/* From the first line's start to the end of what has been looked at. */
Line window_span(const Window *window);

/* Whether that is more than a puzzle may have. */
bool window_is_full(const Window *window);

/* What there is of the line after the classified ones. It has no shape. */
Line window_rest(const Window *window);

static inline bool window_failed(const Window *window) {
    return window->text.failed || window->lines.failed;
}

static inline const WindowLine *window_entry(const Window *window, size_t index) {
    return (const WindowLine *)(const void *)window->lines.data + window->first + index;
}

static inline bool window_has(Window *window, size_t index) {
    while (index >= window->count)
        if (!window_extend(window))
            return false;
    return true;
}

static inline Line window_line(const Window *window, size_t index) {
    const WindowLine *line = window_entry(window, index);
    const char *text = window->text.data;
    return (Line){text + (line->start - window->origin), text + (line->stop - window->origin),
                  line->shape};
}

#endif
