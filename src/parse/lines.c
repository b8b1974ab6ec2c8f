#include "parse/lines.h"

#include "parse/grammar.h"
#include "parse/scanner.h"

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

static bool is_dot(Glyph glyph) {
    return is_sign_among(glyph, "*.");
}

/* Japanese text draws rules with its long-vowel mark, which is also a letter. */
static bool is_long_vowel(Glyph glyph) {
    return glyph.code == 0x30FC;
}

RuleLine read_rule_line(const char *at, const char *end) {
    RuleLine rule = {.sign.kind = GLYPH_END};
    size_t lone_count = 0;
    for (Glyph first; (first = skip_spaces(&at, end)).kind != GLYPH_END;) {
        size_t length = 0;
        for (Glyph glyph; (glyph = glyph_at(at, end)).kind > GLYPH_SPACE; at = glyph.end, length++)
            if (length && (glyph.code | 0x20) == 'x')
                break;
        rule.runs += length > 2;
        lone_count += length == 1;
        rule.sign = length == 1 ? first : rule.sign;
    }
    if (lone_count != 1 || !rule.runs)
        rule.sign.kind = GLYPH_END;
    return rule;
}

bool is_numbered(const char *at, const char *end) {
    skip_spaces(&at, end);
    const char *after = skip_numbering(at, end);
    return after != at && after[-1] == '.';
}

const char *before_comment(const char *at, const char *end) {
    const char *comment = memchr(at, '#', (size_t)(end - at));
    return comment ? comment : end;
}

bool crypta_has_relation(const char *text, size_t size) {
    const char *end = text + size;
    bool in_word = false;
    if (memchr(text, '=', size))
        return true;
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
    size_t glyphs, strokes, dots, long_vowels, pluses, relations;
    size_t words, longest_word; /* runs of symbols */
    bool inner_operator;        /* one that no row has between its symbols */
    bool bracket;               /* as in a long division */
    bool ends_in_times;         /* a lone x after a word */
    bool starts_with_phrase;    /* a word of several letters, with no sign before the next word */
} Survey;

static void count_glyph(Survey *survey, Glyph glyph) {
    survey->glyphs++;
    survey->strokes += is_rule_stroke(glyph);
    survey->dots += is_dot(glyph);
    survey->long_vowels += is_long_vowel(glyph);
    survey->pluses += is_sign(glyph, '+');
    survey->relations += is_relation(glyph);
    survey->bracket |= is_sign_among(glyph, ")|");
    survey->last = glyph;
}

static Survey survey_line(const char *at, const char *end) {
    Survey survey = {.first = skip_spaces(&at, end)};
    size_t run = 0;
    bool after_operator = false;
    for (Glyph glyph; (glyph = glyph_at(at, end)).kind != GLYPH_END; at = glyph.end) {
        bool symbol = is_symbol(glyph) || is_dot(glyph);
        if (glyph.kind != GLYPH_ACCENT)
            run = symbol ? run + 1 : 0;
        if (glyph.kind == GLYPH_SPACE || glyph.kind == GLYPH_ACCENT)
            continue;
        survey.inner_operator |= symbol && after_operator;
        after_operator |= survey.words && !symbol && is_binary_operator(glyph);
        survey.ends_in_times = run == 1 && glyph.code == 'x' && survey.longest_word > 1;
        survey.starts_with_phrase |= run == 1 && survey.words == 1 &&
                                     survey.glyphs == survey.longest_word && survey.glyphs > 1 &&
                                     !survey.dots && is_symbol(glyph) && (glyph.code | 0x20) != 'x';
        survey.words += run == 1;
        survey.longest_word = run > survey.longest_word ? run : survey.longest_word;
        count_glyph(&survey, glyph);
    }
    return survey;
}

static bool is_rule(const Survey *survey) {
    bool times =
        is_sign(survey->last, '*') || is_sign(survey->last, SIGN_TIMES) || survey->last.code == 'x';
    size_t signs = survey->pluses + (times && survey->strokes > 2);
    return (survey->strokes && survey->strokes + signs == survey->glyphs) ||
           (survey->long_vowels > 2 && survey->long_vowels == survey->glyphs);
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
    const char *equals = memchr(at, '=', (size_t)(stop - at)), *after = equals ? equals + 1 : stop;
    if (glyph_at(at, stop).kind == GLYPH_LETTER && is_symbol(skip_spaces(&after, stop)))
        return LINE_WHOLE; /* the usual case, which needs no survey */
    Survey survey = survey_line(at, stop);
    if (survey.first.kind == GLYPH_END)
        return stop == end ? LINE_EMPTY : LINE_COMMENT;
    if (is_rule(&survey))
        return LINE_RULE;
    if (survey.dots > 2 && survey.dots == survey.glyphs)
        return LINE_DOTS;
    if ((is_sign(survey.first, '=') || (is_sign(survey.last, '=') && survey.relations == 1)) &&
        !survey.inner_operator)
        return LINE_TOTAL;
    if (crypta_has_relation(at, (size_t)(stop - at)))
        return LINE_WHOLE;
    if ((is_binary_operator(survey.last) || survey.ends_in_times) && !survey.starts_with_phrase)
        return LINE_OPEN;
    bool stray = !survey.bracket && (survey.inner_operator || is_title(&survey));
    return stray ? LINE_STRAY : LINE_ROW;
}

static bool needs_both_operands(Glyph glyph) {
    return is_binary_operator(glyph) || is_relation(glyph);
}

static bool is_joining_word(const char *piece) {
    return !strcmp(piece, "and") || (piece[0] && !piece[1] && strchr("xX;", piece[0]));
}

bool crypta_pieces_join(const char *first, const char *second) {
    size_t first_size = strlen(first), second_size = strlen(second);
    if (first_size > 1 && second_size > 1 &&
        is_ascii_letter((unsigned char)first[first_size - 1]) &&
        is_ascii_letter((unsigned char)second[0]) && !is_joining_word(first) &&
        !is_joining_word(second))
        return false; /* the usual case, which needs no survey */
    Survey before = survey_line(first, first + first_size);
    Survey after = survey_line(second, second + second_size);
    if (is_joining_word(first) || is_joining_word(second) || is_sign_among(before.last, ",&") ||
        is_sign_among(after.first, ",&;"))
        return true;
    /* Two attempts at a puzzle stay apart, even if one is broken. */
    if (before.words && crypta_has_relation(first, first_size) &&
        crypta_has_relation(second, second_size) && after.words)
        return false;
    bool spaced_letters = before.glyphs == 1 && after.glyphs == 1 && before.words && after.words;
    return spaced_letters || needs_both_operands(before.last) || is_sign_among(before.last, "(") ||
           needs_both_operands(after.first) || is_sign_among(after.first, "!)");
}
