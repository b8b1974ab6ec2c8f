#include "parse/sheet.h"

#include "base/unicode.h"
#include "parse/edges.h"
#include "parse/rule_lines.h"
#include "parse/wrapping.h"

/* The end of the dots or underscores that a row starts with, after any sign. */
static const char *skip_filling(const Line *line, uint32_t filling, const char **start) {
    *start = start_of(line);
    Glyph glyph = glyph_at(*start, line->end);
    if (is_sign_among(glyph, "+-") || is_sign(glyph, SIGN_TIMES) || is_small_cross(glyph))
        *start = glyph.end;
    const char *at = *start;
    while ((glyph = glyph_at(at, line->end)).code == filling)
        at = glyph.end;
    return at;
}

/* Where a page loses leading spaces, people indent with dots. A rule that has them settles it. */
static bool settle_indentation(const Page *page, uint32_t filling, bool (*is_filling)(Glyph)) {
    bool is_certain = false;
    size_t filled_rows = 0, leading = 0, least = SIZE_MAX, most = 0;
    const char *first = nullptr, *start;
    for (const Line *line = page->lines; line < page->lines + page->count; line++) {
        const char *end = skip_filling(line, filling, &start);
        size_t size = (size_t)(end - start);
        is_certain |= is_rule(line) && size > 1 && is_rule_stroke(glyph_at(end, line->end));
        if (is_rule(line) || !is_symbol(glyph_at(end, line->end)))
            continue;
        first = first || !size ? first : start;
        filled_rows += size > 0;
        leading += size;
        least = size < least ? size : least;
        most = size > most ? size : most;
    }
    for (const Line *line = page->lines; is_certain && line < page->lines + page->count; line++) {
        const char *end = skip_filling(line, filling, &start);
        strip(page->scanner, start, end);
    }
    bool is_possible = filled_rows > 1 && least != most &&
                       leading == count_in_rows(page, nullptr, is_filling) &&
                       count_in_rows(page, nullptr, is_letter) &&
                       !declared_kind(page->scanner->puzzle, glyph_at(first, first + 1));
    return is_certain || !is_possible ||
           FAIL_AT(page->scanner, first,
                   "these may be hidden digits or indentation: write ? for a digit, or indent with "
                   "spaces");
}

/* Points that stand one under another in every row are more likely decimal than blanks. */
static bool check_decimal_points(const Page *page) {
    const char *point = nullptr;
    size_t rows = 0, decimals = 0;
    for (const Line *line = page->lines; line < page->lines + page->count; line++) {
        if (is_rule(line))
            continue;
        const char *at = memchr(line->at, '.', (size_t)(line->end - line->at));
        if (!at || at == start_of(line) || count_glyphs(line, is_full_stop) > 1)
            return true;
        size_t length = character_count(
            at + 1, skip_run(skip_run(at + 1, line->end, GLYPH_LETTER), line->end, GLYPH_DIGIT));
        if (!length || (rows++ && length != decimals))
            return true;
        decimals = length;
        point = point ? point : at;
    }
    return rows < 3 || declared_kind(page->scanner->puzzle, glyph_at(point, point + 1)) ||
           FAIL_AT(page->scanner, point,
                   "these may be decimal points or blanks: leave out the points, or write the "
                   "blanks as ?");
}

/* Small x is the usual way to type a hidden digit, so it is a letter only among small letters. */
static bool check_small_cross(const Sheet *sheet) {
    bool has_lower_case = sheet->scanner->puzzle->rules.case_sensitive;
    for (size_t i = 0; i < sheet->row_count; i++)
        has_lower_case |= sheet->rows[i].has_lower_case;
    const char *cross = sheet->small_cross;
    return !cross || has_lower_case ||
           FAIL_AT(sheet->scanner, cross,
                   "this may be a hidden digit or a letter: use %s %s for a digit, or write "
                   "a capital for a letter",
                   option_name(&sheet->scanner->puzzle->rules, "the blank"),
                   *cross == '\xD1' ? "\xD1\x85" : "x");
}

static bool has_wide_space(const Page *page) {
    const char *at = in_original(page->scanner, page->lines->at);
    const char *end = in_original(page->scanner, page->lines[page->count - 1].end);
    for (; (at = memchr(at, '\xE3', (size_t)(end - at))) != nullptr && end - at >= 3; at++)
        if (!memcmp(at, "\xE3\x80\x80", 3))
            return true;
    return false;
}

bool read_sheet(Sheet *sheet, Line *lines, size_t count) {
    Page page = {sheet->scanner, lines, count};
    sheet->scanner->is_east_asian = has_wide_space(&page);
    drop_comments(&page);
    settle_letter_lines(&page);
    settle_lone_minus(&page);
    if (!settle_underscore_lines(&page) || !settle_indentation(&page, '.', is_full_stop) ||
        !settle_indentation(&page, '_', is_underscore))
        return false;
    if (!settle_dot_lines(&page) || !settle_label(&page))
        return false;
    settle_last_mark(&page);
    return check_decimal_points(&page) && read_rows(sheet, page.lines, page.count) &&
           check_small_cross(sheet);
}
