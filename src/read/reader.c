/* crypta_reader: the blocks of a stream, within the limit on a puzzle's text. */
#include "parse/comments.h"
#include "parse/tags.h"
#include "parse/wrapping.h"
#include "read/cut.h"

#include <crypta/check.h>
#include <crypta/worksheet.h>

#include <stdlib.h>

struct crypta_reader {
    Cutter cutter;
    bool skips_rows; /* the rest of a drawing that was too long */
    bool keeps_tags;
    size_t held; /* the lines of a puzzle that waits to see if tags follow it */
};

crypta_reader *crypta_reader_new(void) {
    return calloc(1, sizeof(crypta_reader));
}

crypta_reader *crypta_line_reader_new(void) {
    crypta_reader *reader = crypta_reader_new();
    if (reader)
        reader->cutter.window.is_shapeless = true;
    return reader;
}

crypta_reader *crypta_sheet_reader_new(void) {
    crypta_reader *reader = crypta_reader_new();
    if (reader)
        reader->keeps_tags = true;
    return reader;
}

void crypta_reader_free(crypta_reader *reader) {
    if (reader)
        window_free(&reader->cutter.window);
    free(reader);
}

bool crypta_reader_feed(crypta_reader *reader, const char *data, size_t size) {
    if (!reader || (size && !data))
        return false;
    Window *window = &reader->cutter.window;
    if (!window->has_ended)
        window_feed(window, data, size);
    return !window_failed(window);
}

void crypta_reader_expect_more(crypta_reader *reader) {
    if (reader)
        reader->cutter.window.expects_more = true;
}

bool crypta_reader_has_ended(const crypta_reader *reader) {
    return !reader || reader->cutter.window.has_ended;
}

static crypta_source source_of(const Window *window, size_t size) {
    return (crypta_source){window_span(window).at, size,
                           window->line_number + 1 - window->kept_count};
}

/* Gives out enough of a puzzle that is too long for the parser to refuse it, and drops the rest. */
static bool give_overlong(crypta_reader *reader, crypta_source *source) {
    Window *window = &reader->cutter.window;
    reader->skips_rows = window->count > 0;
    reader->held = 0;
    *source = source_of(window, CRYPTA_MAX_TEXT + 1);
    window_drop_all(window);
    reader->cutter.block = (Block){};
    return true;
}

/* Whether the first line is a part of the binary data that the stream is known to end in. */
static bool is_binary(Window *window) {
    if (!window->ends_in_nul || !window_has(window, 0))
        return false;
    Line line = window_line(window, 0);
    for (Glyph glyph; (glyph = glyph_at(line.at, line.end)).kind != GLYPH_END; line.at = glyph.end)
        if (glyph.kind == GLYPH_NOT_TEXT)
            return true;
    return false;
}

/* Only the text before a tab can make a line a comment, and a heading has no tab. */
static Cut cut_line(Window *window) {
    if (!window_has(window, 0))
        return (Cut){CUT_WAIT, 0};
    Line line = window_line(window, 0);
    Glyph first = skip_spaces(&line.at, line.end);
    const char *tab = memchr(line.at, '\t', (size_t)(line.end - line.at));
    if (tab && !is_sign(first, '#') && first_glyph(tab, line.end).kind != GLYPH_END)
        return (Cut){CUT_GIVE, 1};
    const char *end = before_comment(line.at, tab ? tab : line.end);
    return (Cut){end == line.at || is_wrapping_line(line.at, end) ? CUT_SKIP : CUT_GIVE, 1};
}

static Cut next_cut(crypta_reader *reader) {
    Window *window = &reader->cutter.window;
    if (is_binary(window)) {
        while (window_extend(window))
            continue;
        return (Cut){CUT_GIVE, window->count};
    }
    if (window->is_shapeless)
        return cut_line(window);
    if (reader->skips_rows && window_has(window, 0)) {
        LineKind kind = window_entry(window, 0)->shape.kind;
        if ((reader->skips_rows = kind != LINE_EMPTY && kind != LINE_WHOLE))
            return (Cut){CUT_SKIP, 1};
    }
    return cut_block(&reader->cutter);
}

static bool is_tag_line(const Window *window, size_t index) {
    Line line = window_line(window, index);
    return is_sign(first_glyph(line.at, line.end), '#') && next_tag(line.at, line.end).kind;
}

static bool is_empty_line(const Window *window) {
    Line line = window_line(window, 0);
    return first_glyph(line.at, line.end).kind == GLYPH_END;
}

/* Tags that follow no puzzle are set aside for the next. If none is straight under them, they go
 * out alone, to be refused. */
static Cut next_cut_with_tags(crypta_reader *reader) {
    Window *window = &reader->cutter.window;
    Cut cut = {CUT_GIVE, reader->held};
    while (!reader->held && (cut = next_cut(reader)).kind == CUT_SKIP) {
        if (window->kept_count && is_empty_line(window))
            return (Cut){CUT_GIVE, cut.count};
        (window->kept_count || is_tag_line(window, 0) ? window_set_aside : window_drop)(window,
                                                                                        cut.count);
    }
    if (cut.kind == CUT_WAIT)
        return window->has_ended && window->kept_count ? (Cut){CUT_GIVE, 0} : cut;
    while (window_has(window, cut.count) && is_tag_line(window, cut.count))
        cut.count++;
    reader->held = window_has(window, cut.count) || window->has_ended ? 0 : cut.count;
    return reader->held ? (Cut){CUT_WAIT, 0} : cut;
}

bool crypta_reader_next(crypta_reader *reader, crypta_source *source) {
    if (!reader || !source || !reader->cutter.window.text.data ||
        window_failed(&reader->cutter.window))
        return false;
    Window *window = &reader->cutter.window;
    Cut cut;
    while ((cut = (reader->keeps_tags ? next_cut_with_tags : next_cut)(reader)).kind == CUT_SKIP)
        window_drop(window, cut.count);
    if (cut.kind == CUT_WAIT)
        return window_is_full(window) && give_overlong(reader, source);
    Line span = window_span(window);
    *source = source_of(
        window, (size_t)((cut.count ? window_line(window, cut.count - 1) : span).end - span.at));
    window_drop(window, cut.count);
    return true;
}
