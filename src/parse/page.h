/* The lines of a puzzle, before they are read as rows. */
#ifndef CRYPTA_PARSE_PAGE_H
#define CRYPTA_PARSE_PAGE_H

#include "parse/lines.h"
#include "parse/scanner.h"

typedef struct {
    Scanner *scanner;
    Line *lines;
    size_t count;
} Page;

static inline bool is_rule(const Line *line) {
    return line->shape.kind == LINE_RULE;
}

static inline const char *start_of(const Line *line) {
    return skip_run(line->at, line->end, GLYPH_SPACE);
}

static inline size_t count_glyphs(const Line *line, bool (*matches)(Glyph)) {
    size_t count = 0;
    for (Glyph glyph = glyph_at(line->at, line->end); glyph.kind != GLYPH_END;
         glyph = glyph_at(glyph.end, line->end))
        count += matches(glyph);
    return count;
}

/* Over the rows, less `left_out`. */
static inline size_t count_in_rows(const Page *page, const Line *left_out, bool (*matches)(Glyph)) {
    size_t count = 0;
    for (const Line *line = page->lines; line < page->lines + page->count; line++)
        count += line == left_out || is_rule(line) ? 0 : count_glyphs(line, matches);
    return count;
}

static inline bool is_letter(Glyph glyph) {
    return glyph.kind == GLYPH_LETTER && !is_small_cross(glyph);
}

static inline bool is_full_stop(Glyph glyph) {
    return is_sign(glyph, '.');
}

static inline bool is_underscore(Glyph glyph) {
    return glyph.code == '_';
}

#endif
