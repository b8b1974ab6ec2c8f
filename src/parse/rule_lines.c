#include "parse/rule_lines.h"

#include "parse/edges.h"

static bool fail_rule_or_row(const Page *page, const Line *line) {
    return FAIL_AT(page->scanner, start_of(line),
                   "this may be a rule or a row of blanks: draw a rule with -, or write the blanks "
                   "as ?");
}

static bool is_rule_of_letters(const Line *line) {
    return is_rule(line) && is_letter(glyph_at(start_of(line), line->end));
}

void settle_letter_lines(const Page *page) {
    bool has_strokes = false;
    for (const Line *line = page->lines; line < page->lines + page->count; line++)
        has_strokes |= is_rule(line) && !is_rule_of_letters(line);
    for (Line *line = page->lines; has_strokes && line < page->lines + page->count; line++)
        if (is_rule_of_letters(line))
            line->shape.kind = LINE_ROW;
}

void settle_lone_minus(const Page *page) {
    Line *dash = nullptr;
    for (Line *line = page->lines; line < page->lines + page->count; line++) {
        if (line->shape.traits & HAS_BRACKET)
            return;
        if (!is_rule(line))
            continue;
        if (dash && dash == page->lines + 1)
            dash->shape.kind = LINE_ROW;
        dash = !dash && count_glyphs(line, is_rule_stroke) == 1 && *start_of(line) != '_' ? line
                                                                                          : nullptr;
    }
}

static bool is_other_than_underscore(Glyph glyph) {
    return glyph.kind != GLYPH_SPACE && !is_underscore(glyph);
}

static bool is_underscore_line(const Line *line) {
    return is_rule(line) && !count_glyphs(line, is_other_than_underscore);
}

/* With a sign before them, underscores are blanks. */
static bool is_signed_underscores(const Line *line) {
    const char *start = start_of(line);
    Glyph first = glyph_at(start, line->end);
    return is_rule(line) && count_glyphs(line, is_other_than_underscore) == 1 &&
           count_glyphs(line, is_underscore) && !is_underscore(first) &&
           !is_sign_among(first, ",/|.");
}

bool settle_underscore_lines(const Page *page) {
    Line *end = page->lines + page->count;
    size_t own = 0, others = 0, longest = 0;
    for (const Line *line = page->lines; line < end; line++) {
        longest = !is_rule(line) && line->shape.symbols > longest ? line->shape.symbols : longest;
        own += is_underscore_line(line);
        others += is_rule(line) && !is_underscore_line(line) && !is_signed_underscores(line);
    }
    bool has_blanks = count_in_rows(page, nullptr, is_underscore) > 0;
    for (Line *line = page->lines; line < end; line++) {
        if (is_signed_underscores(line) && has_blanks && !others && !own)
            return fail_rule_or_row(page, line);
        if (is_signed_underscores(line) && (others || own))
            line->shape.kind = LINE_ROW;
        if (!is_underscore_line(line))
            continue;
        bool is_above_bracket = line + 1 < end && (line[1].shape.traits & HAS_BRACKET) &&
                                (line > page->lines || !has_blanks);
        bool is_out_of_place = line == page->lines || is_rule(line - 1) ||
                               (line + 1 < end && is_rule(line + 1)) ||
                               count_glyphs(line, is_underscore) == 1;
        bool could_be_row = has_blanks && count_glyphs(line, is_underscore) <= longest;
        bool is_above_sign = line == page->lines && line + 1 < end &&
                             (line[1].shape.traits & HAS_SIGN) && line[1].shape.kind != LINE_RULE;
        bool is_doubtful = could_be_row || is_above_sign || (has_blanks && own > 1);
        if (!others && is_doubtful && !is_above_bracket)
            return fail_rule_or_row(page, line);
        if (others && !is_above_bracket && (could_be_row || is_out_of_place))
            line->shape.kind = LINE_ROW;
    }
    return true;
}

bool settle_dot_lines(const Page *page) {
    bool has_rule = false, has_equals = false;
    for (const Line *line = page->lines; line < page->lines + page->count; line++) {
        has_rule |= is_rule(line) || ((line->shape.traits & HAS_BRACKET) &&
                                      (line > page->lines || is_divisor(page)));
        has_equals |= line->shape.kind == LINE_TOTAL;
    }
    for (Line *line = page->lines; !has_rule && line < page->lines + page->count; line++) {
        if (line->shape.kind != LINE_DOTS)
            continue;
        /* An = stands for the rule, and a rule has a row under it. */
        if (has_equals || line + 1 == page->lines + page->count || line < page->lines + 2 ||
            is_rule(line - 1))
            return fail_rule_or_row(page, line);
        line->shape.kind = LINE_RULE;
    }
    return true;
}
