#include "parse/lines.h"

#include "parse/grammar.h"

#include <string.h>

static bool is_sign_among(Glyph glyph, const char *signs) {
    return glyph.kind == GLYPH_SIGN && glyph.code < 0x80 && strchr(signs, (int)glyph.code);
}

static bool is_relation(Glyph glyph) {
    return is_sign_among(glyph, "=<>") || is_sign(glyph, SIGN_UNEQUAL) ||
           is_sign(glyph, SIGN_AT_MOST) || is_sign(glyph, SIGN_AT_LEAST);
}

static bool is_binary_operator(Glyph glyph) {
    return is_sign_among(glyph, "+-*/%^") || is_sign(glyph, SIGN_TIMES);
}

static bool is_rule_stroke(Glyph glyph) {
    return is_sign_among(glyph, "-_=~") || is_sign(glyph, SIGN_RULE);
}

const char *before_comment(const char *at, const char *end) {
    const char *comment = memchr(at, '#', (size_t)(end - at));
    return comment ? comment : end;
}

bool crypta_has_relation(const char *text, size_t size) {
    const char *end = text + size;
    bool in_word = false;
    for (const char *at = text; at < end;) {
        Glyph glyph = glyph_at(at, end);
        if (is_relation(glyph) || (!in_word && predicate_at(at, end)))
            return true;
        in_word = is_symbol(glyph);
        at = glyph.end;
    }
    return false;
}

/* What one pass over a line finds. */
typedef struct {
    Glyph first, last;
    size_t strokes, others;
    size_t words, longest_word; /* runs of symbols */
    bool inner_operator;        /* one that no row has between its symbols */
    bool bracket;               /* as in a long division */
    bool ends_in_times;         /* a lone x after a word */
} Survey;

static Survey survey_line(const char *at, const char *end) {
    Survey survey = {.first = skip_spaces(&at, end)};
    size_t run = 0;
    bool after_operator = false;
    for (Glyph glyph; (glyph = glyph_at(at, end)).kind != GLYPH_END; at = glyph.end) {
        bool symbol = is_symbol(glyph) || is_sign_among(glyph, "*.");
        if (glyph.kind != GLYPH_ACCENT)
            run = symbol ? run + 1 : 0;
        if (glyph.kind == GLYPH_SPACE || glyph.kind == GLYPH_ACCENT)
            continue;
        survey.inner_operator |= symbol && after_operator;
        after_operator |= survey.words && !symbol && is_binary_operator(glyph);
        survey.ends_in_times = run == 1 && glyph.code == 'x' && survey.longest_word > 1;
        survey.words += run == 1;
        survey.longest_word = run > survey.longest_word ? run : survey.longest_word;
        survey.bracket |= is_sign_among(glyph, ")|");
        survey.strokes += is_rule_stroke(glyph);
        survey.others += !is_rule_stroke(glyph) && !is_sign(glyph, '+');
        survey.last = glyph;
    }
    return survey;
}

static bool is_title(const Survey *survey) {
    size_t signs = (survey->first.code | 0x20) == 'x' || is_sign(survey->first, '*');
    signs += (survey->last.code | 0x20) == 'x' || is_sign(survey->last, '*');
    bool numbered = survey->first.kind == GLYPH_DIGIT;
    return is_sign(survey->last, ':') ||
           (survey->longest_word > 1 && survey->words > 1 + signs && !numbered);
}

LineKind classify_line(const char *at, const char *end) {
    const char *stop = before_comment(at, end);
    if (at < stop && is_ascii_letter((unsigned char)*at) && memchr(at, '=', (size_t)(stop - at)))
        return LINE_WHOLE;
    Survey survey = survey_line(at, stop);
    if (survey.first.kind == GLYPH_END)
        return stop == end ? LINE_EMPTY : LINE_COMMENT;
    if (survey.strokes && !survey.others)
        return LINE_RULE;
    if (is_sign(survey.first, '=') && !survey.inner_operator)
        return LINE_TOTAL;
    if (crypta_has_relation(at, (size_t)(stop - at)))
        return LINE_WHOLE;
    if (is_binary_operator(survey.last) || survey.ends_in_times)
        return LINE_OPEN;
    bool stray = !survey.bracket && (survey.inner_operator || is_title(&survey));
    return stray ? LINE_STRAY : LINE_ROW;
}

static bool needs_both_operands(Glyph glyph) {
    return is_binary_operator(glyph) || is_relation(glyph) || is_sign(glyph, '&');
}

static bool is_joining_word(const char *piece) {
    return !strcmp(piece, "and") || !strcmp(piece, "&&") || !strcmp(piece, "x") ||
           !strcmp(piece, "X");
}

bool crypta_pieces_join(const char *first, const char *second) {
    size_t first_size = strlen(first), second_size = strlen(second);
    Survey before = survey_line(first, first + first_size);
    Survey after = survey_line(second, second + second_size);
    if (is_joining_word(first) || is_joining_word(second))
        return true;
    /* Two attempts at a puzzle stay apart, even if one is broken. */
    if (before.words && crypta_has_relation(first, first_size) &&
        crypta_has_relation(second, second_size) && after.words)
        return false;
    bool spaced_letters = before.others == 1 && after.others == 1 && before.words && after.words;
    return spaced_letters || needs_both_operands(before.last) || is_sign_among(before.last, "(") ||
           needs_both_operands(after.first) || is_sign_among(after.first, "!),;");
}
