#include "parse/edges.h"

#include "parse/labels.h"
#include "parse/rows.h"
#include "parse/wrapping.h"

static bool is_question_mark(Glyph glyph) {
    return glyph.code == '?';
}

static bool is_digit_or_hash(Glyph glyph) {
    return glyph.kind == GLYPH_DIGIT || glyph.code == '#';
}

/* Whether the drawing is all in letters, but for lines that start with `#` and have hardly any. */
static bool has_only_letters(const Page *page) {
    for (const Line *line = page->lines; line < page->lines + page->count; line++) {
        bool may_be_comment =
            (line->shape.traits & IS_OPTIONAL) && (line == page->lines || !is_rule(line - 1));
        if (may_be_comment ? count_glyphs(line, is_letter) > 1
                           : count_glyphs(line, is_digit_or_hash) > 0)
            return false;
    }
    return true;
}

/* A line at the top or bottom that starts with `#` is a comment, unless it could be a row. */
static bool is_comment(const Page *page, const Line *line, const Line *neighbour) {
    if (!(line->shape.traits & IS_OPTIONAL) || !is_sign(glyph_at(start_of(line), line->end), '#') ||
        (is_rule(neighbour) && neighbour < line))
        return false;
    if (line->shape.kind == LINE_STRAY ||
        (count_glyphs(line, is_small_letter) > 1 && !count_in_rows(page, line, is_small_letter)))
        return true;
    bool touches_word = is_symbol(glyph_at(start_of(line) + 1, line->end));
    if (is_rule(neighbour) || !count_in_rows(page, line, is_letter) ||
        (neighbour > line && (neighbour->shape.traits & HAS_SIGN)))
        return false;
    if (!declared_kind(page->scanner->puzzle, glyph_at(start_of(line), line->end)) &&
        has_only_letters(page))
        return true;
    return line->shape.symbols <= (touches_word ? 3 : 2) &&
           right_edge(page->scanner, line) != right_edge(page->scanner, neighbour);
}

void drop_comments(Page *page) {
    enum { MOST_AT_AN_EDGE = 8 };
    for (int i = 0; i < MOST_AT_AN_EDGE && page->count > 1; i++) {
        const Line *last = page->lines + page->count - 1;
        bool is_at_top = is_comment(page, page->lines, page->lines + 1);
        if (!is_at_top && !is_comment(page, last, last - 1))
            return;
        page->lines += is_at_top;
        page->count--;
    }
}

bool is_divisor(const Page *page) {
    size_t rows = 0, rows_above_rule = 0;
    bool is_ruled = false;
    if (memchr(page->lines->at, '(', (size_t)(page->lines->end - page->lines->at)))
        return (page->lines->shape.traits & HAS_BRACKET) != 0;
    for (const Line *line = page->lines; line < page->lines + page->count; line++) {
        if (line > page->lines && (line->shape.traits & (HAS_BRACKET | STARTS_WITH_PLUS)))
            return false;
        is_ruled |= is_rule(line);
        rows += !is_rule(line);
        rows_above_rule += !is_ruled;
    }
    return rows <= 2 || rows_above_rule < 2;
}

bool settle_label(Page *page) {
    Scanner *scanner = page->scanner;
    Line *first = page->lines;
    const char *at = start_of(first), *after = match_numbering(at, first->end);
    if (!after && !(after = match_caption(at, first->end)) && (unsigned char)*at >= 0x80 &&
        !is_dot(glyph_at(at, first->end)) &&
        !declared_kind(scanner->puzzle, glyph_at(at, first->end)))
        after = match_bullet(at, first->end);
    if (!after || page->count < 2 ||
        (after[-1] == ')' && !closing_bracket(glyph_at(at, after)) && is_divisor(page)))
        return true;
    const char *rest = after;
    bool is_alone = skip_spaces(&rest, first->end).kind == GLYPH_END;
    if (after[-1] == '.') {
        bool has_dots = count_in_rows(page, nullptr, is_full_stop) > 1;
        bool is_aligned = right_edge(page->scanner, first) == right_edge(page->scanner, first + 1);
        unsigned below = first[1].shape.traits;
        bool is_tied = is_rule(first + 1) ||
                       (below & (STARTS_WITH_PLUS | STARTS_WITH_MINUS | STARTS_WITH_TIMES)) ||
                       (has_dots && (below & (HAS_TIMES | HAS_BRACKET)));
        if (is_alone ? is_tied && (is_aligned || !has_dots || is_rule(first + 1))
                     : rest == after && (has_dots || is_aligned))
            return true;
        if (is_alone && has_dots)
            return FAIL_AT(scanner, at,
                           "this may be numbering or a row with a blank: start the line with #, "
                           "or write the blank as ?");
    }
    strip(scanner, at, after);
    first->shape.traits &= ~(unsigned)HAS_BRACKET;
    page->lines += is_alone;
    page->count -= is_alone;
    return true;
}

void settle_last_mark(const Page *page) {
    const Line *last = page->lines + page->count - 1;
    const char *mark = last->end;
    uint32_t code = last_glyph(last->at, &mark).code, widest = 0;
    if (code == '.' || code == '?') {
        if (count_in_rows(page, nullptr, code == '.' ? is_full_stop : is_question_mark) > 1)
            return;
        for (const Line *line = page->lines; line < last; line++)
            if (!is_rule(line) && right_edge(page->scanner, line) > widest)
                widest = right_edge(page->scanner, line);
        if (right_edge(page->scanner, last) == widest)
            return;
    }
    if (!is_rule(last))
        strip_last_mark(page->scanner, last->at, last->end);
}
