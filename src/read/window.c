#include "read/window.h"

#include "base/unicode.h"

#include <assert.h>

static size_t first_offset(const Window *window) {
    if (window->kept_count)
        return window->kept_from;
    return window->count ? window_entry(window, 0)->start : window->scan;
}

void window_feed(Window *window, const char *data, size_t size) {
    Buffer *text = &window->text;
    size_t line_ends = 0, used = first_offset(window) - window->origin;
    if (used) {
        memmove(text->data, text->data + used, text->size -= used);
        window->origin += used;
    }
    const char *nul = size ? memchr(data, '\0', size) : nullptr;
    window->has_ended = !size || nul;
    window->ends_in_nul = nul != nullptr;
    window->expects_more = false;
    size = nul ? (size_t)(nul + 1 - data) : size;
    if (size && window->after_carriage_return && *data == '\n') {
        /* The CR that is already there ends its line just as well. */
        data++;
        size--;
    }
    window->after_carriage_return = size && data[size - 1] == '\r';
    buffer_add(text, data, size);
    /* Only a feed can report that memory ran out, so it makes room for every line. */
    for (size_t i = 0; i < size; i++)
        line_ends += data[i] == '\n' || data[i] == '\r';
    window->line_ends += line_ends;
    buffer_reserve(&window->lines, (window->line_ends + 1) * sizeof(WindowLine));
}

void window_free(Window *window) {
    crypta_buffer_free(&window->text);
    crypta_buffer_free(&window->lines);
}

Line window_rest(const Window *window) {
    const char *at = window->text.data + (window->scan - window->origin);
    return (Line){.at = at, .end = at + window->searched};
}

Line window_span(const Window *window) {
    return (Line){.at = window->text.data + (first_offset(window) - window->origin),
                  .end = window_rest(window).end};
}

bool window_is_full(const Window *window) {
    Line span = window_span(window);
    return span.end - span.at > CRYPTA_MAX_TEXT;
}

static void pass_line(Window *window, const char *stop) {
    const char *next = next_line(stop, window->text.data + window->text.size);
    window->line_ends -= (size_t)(next - stop);
    window->scan = window->origin + (size_t)(next - window->text.data);
    window->searched = 0;
}

bool window_extend(Window *window) {
    const char *end = window->text.data + window->text.size;
    Line line = window_rest(window);
    const char *stop = line_end(line.end, end);
    if (window->skips_line) {
        window->skips_line = stop == end;
        window->line_number += stop < end;
        pass_line(window, stop);
        return stop < end && window_extend(window);
    }
    window->searched = (size_t)(stop - line.at);
    if ((stop == end && !(window->has_ended && line.at < end)) || window_is_full(window))
        return false;
    bool has_nul = stop == end && window->ends_in_nul;
    WindowLine *entry = (WindowLine *)(void *)window->lines.data + window->first + window->count++;
    window->lines.size += sizeof *entry;
    assert(window->lines.size <= window->lines.capacity);
    entry->start = window->scan;
    entry->stop = window->scan + window->searched;
    entry->shape = has_nul || window->is_shapeless ? (LineShape){.kind = LINE_ROW}
                                                   : classify_line(line.at, stop);
    pass_line(window, stop);
    return true;
}

void window_drop(Window *window, size_t count) {
    enum { FEWEST_WORTH_MOVING = 64 };
    window->kept_count = 0;
    window->first += count;
    window->count -= count;
    window->line_number += count;
    if (window->first >= FEWEST_WORTH_MOVING && window->first >= window->count) {
        window->lines.size = window->count * sizeof(WindowLine);
        memmove(window->lines.data, window_entry(window, 0), window->lines.size);
        window->first = 0;
    }
}

void window_set_aside(Window *window, size_t count) {
    size_t kept_count = window->kept_count + count;
    window->kept_from = first_offset(window);
    window_drop(window, count);
    window->kept_count = kept_count;
}

void window_drop_all(Window *window) {
    window_drop(window, window->count);
    window->skips_line = true;
}
