#include "parse/lines.h"

#include "base/unicode.h"
#include "parse/calls.h"
#include "parse/comments.h"
#include "parse/foreign.h"
#include "parse/labels.h"
#include "parse/logic.h"
#include "parse/plain.h"
#include "parse/signs.h"
#include "parse/whole_numbers.h"
#include "parse/wrapping.h"

bool is_rule_stroke(Glyph glyph) {
    return is_sign_among(glyph, "-_=~") || glyph.code == '_' || is_sign(glyph, SIGN_RULE);
}

/* Japanese text draws rules with its long-vowel mark or the numeral one, which are also letters. */
static bool is_long_vowel(Glyph glyph) {
    return glyph.code == 0x30FC || glyph.code == 0x4E00;
}

bool has_relation_in(const char *at, const char *end) {
    if (memchr(at, '=', (size_t)(end - at)) || find_range(at, end))
        return true;
    bool has_predicate = false, has_closed = false;
    for (bool in_word = false; at < end;) {
        Glyph glyph = glyph_at(at, end);
        has_predicate |= !in_word && predicate_at(at, end);
        /* In `A ) PRIME ( BC`, the brackets are a division's. */
        if (is_relation(glyph) || (has_predicate && (!has_closed || is_sign(glyph, ')'))))
            return true;
        has_closed |= is_sign(glyph, ')');
        in_word = is_symbol(glyph);
        at = glyph.end;
    }
    return false;
}

/* What one pass over a line finds. */
typedef struct {
    Glyph first, last;
    size_t glyphs, symbols, strokes, leading_strokes, dots, long_vowels, pluses, relations, corners;
    size_t words, longest_word; /* runs of symbols */
    size_t open_brackets;
    bool inner_operator; /* one that no row has between its symbols */
    bool inner_times;    /* a star or a small x between symbols */
    bool bracket;        /* as in a long division */
    bool divides;
    bool free_operator; /* one that is not first, and follows no semicolon */
    bool has_full_stop;
    bool ends_in_times;      /* a lone x after a word */
    bool starts_with_phrase; /* a word of several letters, with no sign before the next word */
} Survey;

/* The rules can make a blank of any sign that arithmetic has no use for. */
static bool may_be_cell(Glyph glyph) {
    return is_symbol(glyph) || is_dot(glyph) || is_sign_among(glyph, "#$&@") ||
           (glyph.kind == GLYPH_SIGN && glyph.code >= 0x80 && glyph.code != SIGN_TIMES &&
            glyph.code != SIGN_ROOT && glyph.code != SIGN_RULE && !is_relation(glyph));
}

static void count_glyph(Survey *survey, Glyph glyph) {
    survey->inner_times |= is_symbol(glyph) && survey->symbols > 1 && !is_small_cross(glyph) &&
                           may_be_times(survey->last) && survey->last.code != 'X' &&
                           is_symbol(survey->first);
    survey->free_operator |=
        survey->glyphs && is_binary_operator(glyph) && !is_sign(survey->last, ';');
    survey->leading_strokes += survey->leading_strokes == survey->glyphs && is_rule_stroke(glyph);
    survey->glyphs++;
    survey->symbols += may_be_cell(glyph);
    survey->strokes += is_rule_stroke(glyph);
    survey->dots += is_dot(glyph);
    survey->long_vowels += is_long_vowel(glyph);
    survey->pluses += is_sign(glyph, '+');
    survey->relations += is_relation(glyph);
    survey->corners += is_sign_among(glyph, ",/|.");
    survey->has_full_stop |= is_sign(glyph, '.');
    survey->divides |= is_sign_among(glyph, "/:") || is_sign(glyph, SIGN_ROOT);
    survey->bracket |= is_sign_among(glyph, "|\\") || is_sign(glyph, SIGN_ROOT) ||
                       (is_sign(glyph, ')') && !survey->open_brackets && survey->words);
    survey->open_brackets += is_sign(glyph, '(');
    survey->inner_operator |= is_sign(glyph, ')') && survey->open_brackets;
    survey->last = glyph;
}

static Survey survey_line(const char *at, const char *end) {
    Survey survey = {.first = skip_spaces(&at, end)};
    size_t run = 0;
    bool after_operator = false;
    for (Glyph glyph; (glyph = glyph_at(at, end)).kind != GLYPH_END; at = glyph.end) {
        bool symbol = may_be_cell(glyph);
        if (glyph.kind != GLYPH_ACCENT)
            run = symbol ? run + 1 : 0;
        if (glyph.kind == GLYPH_SPACE || glyph.kind == GLYPH_ACCENT)
            continue;
        survey.inner_operator |= symbol && after_operator;
        after_operator |= survey.words && !symbol && is_binary_operator(glyph);
        survey.ends_in_times = run == 1 && is_small_cross(glyph) && survey.longest_word > 1;
        survey.starts_with_phrase |= run == 1 && survey.words == 1 &&
                                     survey.glyphs == survey.longest_word && survey.glyphs > 1 &&
                                     !survey.dots && is_symbol(glyph) && !is_cross(glyph);
        survey.words += run == 1;
        survey.longest_word = run > survey.longest_word ? run : survey.longest_word;
        count_glyph(&survey, glyph);
    }
    return survey;
}

/* A rule may have a sign at one end, dots for its indentation, or the corner of a bracket. */
static bool is_rule(const Survey *survey) {
    size_t others = survey->pluses;
    if (survey->strokes > 2)
        others += (size_t)(may_be_times(survey->last) + may_be_times(survey->first));
    if (survey->strokes > 1 && is_sign_among(survey->first, ",/|.") && survey->last.code != '_')
        others += survey->corners;
    return (survey->strokes && survey->strokes + others == survey->glyphs) ||
           (survey->long_vowels > 2 && survey->long_vowels == survey->glyphs);
}

static bool is_title(const Survey *survey) {
    size_t signs = (size_t)may_be_times(survey->first) + may_be_times(survey->last);
    return survey->longest_word > 1 && survey->words > 1 + signs;
}

/* What has been seen of a row or a rule. */
typedef struct {
    bool is_rule, has_lower_case;
    size_t symbols, run, longest_run, gap;
} RowStart;

/* Whether the bracket at `at` is first closed at the end of the text. */
static bool is_bracketed(const char *at, const char *end) {
    Glyph glyph = glyph_at(at, end);
    for (uint32_t closer = closing_bracket(glyph);
         glyph.kind != GLYPH_END && !is_sign(glyph, closer);)
        glyph = glyph_at(glyph.end, end);
    return glyph.kind != GLYPH_END && skip_run(glyph.end, end, GLYPH_SPACE) == end;
}

static bool starts_remark(const RowStart *row, const char *at, const char *end) {
    enum { LEFT_ARROW = 0x2190 };
    Glyph glyph = glyph_at(at, end), next = glyph_at(glyph.end, end);
    if (!row->gap || row->symbols < 2)
        return false;
    if (closing_bracket(glyph))
        return !has_relation_in(at, end) || is_bracketed(at, end);
    if (glyph.code == LEFT_ARROW || (is_sign(glyph, '<') && is_sign(next, '-')))
        return glyph.code == LEFT_ARROW || !is_symbol(glyph_at(next.end, end));
    bool changes_case =
        is_lower_case(glyph.code) && !row->has_lower_case && !has_relation_in(at, end);
    return is_symbol(glyph) && !is_cross(glyph) && (row->longest_run > 1 || is_symbol(next)) &&
           (row->gap > 1 || row->is_rule || changes_case) && !keyword_at(at, end);
}

/* Whether the line is a row or a rule, and then something that stands apart from it. */
static bool has_remark(const char *at, const char *end) {
    Glyph glyph = skip_spaces(&at, end), next = glyph_at(glyph.end, end);
    RowStart row = {.is_rule = is_rule_stroke(glyph) && is_rule_stroke(next)};
    if (predicate_at(at, end) || (match_name(at, end, "not") && has_relation_in(at, end)))
        return false;
    if (!row.is_rule && column_sign(glyph) &&
        (glyph.kind == GLYPH_SIGN || next.kind == GLYPH_SPACE))
        at = glyph.end;
    for (; (glyph = glyph_at(at, end)).kind != GLYPH_END; at = glyph.end) {
        if (glyph.kind == GLYPH_SPACE) {
            row.gap += glyph.code == '\t' ? 2 : 1;
            row.run = 0;
        } else if (starts_remark(&row, at, end)) {
            return true;
        } else if (row.is_rule ? is_rule_stroke(glyph) : may_be_cell(glyph)) {
            row.has_lower_case |= is_lower_case(glyph.code);
            row.symbols += glyph.code != '$';
            row.longest_run = ++row.run > row.longest_run ? row.run : row.longest_run;
            row.gap = 0;
        } else if (glyph.kind != GLYPH_ACCENT) {
            return false;
        }
    }
    return false;
}

static LineKind kind_of(const Survey *survey, bool has_relation, bool is_remarked) {
    if (is_rule(survey) || (is_remarked && survey->leading_strokes > 2))
        return LINE_RULE;
    if (survey->dots > 2 && survey->dots == survey->glyphs)
        return LINE_DOTS;
    if (is_remarked)
        return LINE_STRAY;
    if ((is_sign(survey->first, '=') || (is_sign(survey->last, '=') && survey->relations == 1)) &&
        !survey->inner_operator)
        return LINE_TOTAL;
    if (has_relation)
        return LINE_WHOLE;
    if ((is_binary_operator(survey->last) || survey->ends_in_times) && !survey->starts_with_phrase)
        return LINE_OPEN;
    return !survey->bracket && (survey->inner_operator || is_title(survey)) ? LINE_STRAY : LINE_ROW;
}

static unsigned traits_of(const Survey *survey) {
    Glyph first = survey->first, last = survey->last;
    bool has_sign = is_sign_among(first, "+-") || is_sign_among(last, "+-");
    bool has_times = may_be_times(first) || may_be_times(last);
    return (has_sign || has_times ? HAS_SIGN : 0) | (has_times ? HAS_TIMES : 0) |
           (survey->bracket ? HAS_BRACKET : 0) | (survey->inner_operator ? HAS_OPERATOR : 0) |
           (survey->divides ? HAS_DIVISION : 0) | (survey->has_full_stop ? HAS_DOTS : 0) |
           (survey->inner_times && is_symbol(last) ? IS_PRODUCT : 0) |
           (is_sign(first, '+') ? STARTS_WITH_PLUS : 0) | (survey->free_operator ? 0 : IS_STEPS) |
           (is_sign(first, SIGN_TIMES) || is_small_cross(first) ? STARTS_WITH_TIMES : 0) |
           (is_sign(first, '-') ? STARTS_WITH_MINUS : 0) |
           (is_relation(first) && first.code != '>' ? STARTS_WITH_RELATION : 0) |
           (is_relation(last) || is_sign_among(last, "+-/") || is_sign(last, SIGN_TIMES) ? ENDS_OPEN
                                                                                         : 0) |
           (is_sign(last, ';') ? ENDS_WITH_SEMICOLON : 0);
}

/* Two signs that are set well apart start a grid's row of signs, whatever has got into the rest. */
static bool starts_like_signs(const char *at, const char *end) {
    Glyph first = skip_spaces(&at, end);
    at = first.end;
    Glyph second = skip_spaces(&at, end);
    return first.kind == GLYPH_SIGN && column_sign(first) && !is_dot(first) && at - first.end > 1 &&
           second.kind == GLYPH_SIGN && column_sign(second) && !is_dot(second) &&
           glyph_at(second.end, end).kind == GLYPH_SPACE;
}

static unsigned traits_of_signs(const char *at, const char *end, const Survey *survey) {
    size_t count = count_signs(at, end), alike = 0, equals = 0;
    if (!count)
        return starts_like_signs(at, end) ? IS_SIGNS | (is_sign(survey->first, '=') ? IS_EQUALS : 0)
                                          : 0;
    skip_spaces(&at, end);
    size_t width = character_count(at, survey->last.end);
    for (Glyph glyph; (glyph = skip_spaces(&at, end)).kind != GLYPH_END; at = glyph.end) {
        alike += glyph.code == survey->first.code;
        equals += column_sign(glyph) == OP_EQUAL;
    }
    if (equals && equals < count && is_symbol(survey->first) && is_symbol(survey->last))
        return 0; /* as in x = x */
    bool is_separator = alike == count && width < 2 * count && !is_sign_among(survey->first, "+/:");
    return IS_SIGNS | (equals == survey->glyphs ? IS_EQUALS : 0) |
           (is_separator ? IS_SEPARATOR : 0);
}

/* In capitals, these are more likely words of a puzzle. */
static inline unsigned logic_traits(const char *at, const char *end) {
    static const char *const endings[] = {" or", " and", "||", "&&"};
    unsigned traits =
        end - at > 3 && !memcmp(at, "or ", 3) && keyword_at(at, end) ? STARTS_WITH_OR : 0;
    for (size_t i = 0; end - at > 4 && (end[-1] > 'Z' || end[-1] == '&') && i < COUNT_OF(endings);
         i++) {
        const char *word = end - strlen(endings[i]);
        if (memcmp(word, endings[i], strlen(endings[i])) != 0)
            continue;
        Glyph before = last_glyph(at, &word);
        traits |= is_symbol(before) || is_sign_among(before, ")}!") ? ENDS_IN_LOGIC : 0;
    }
    return traits;
}

static LineShape classify_any_line(const char *at, const char *end) {
    at = skip_quote_marks(at, end);
    const char *stop = before_comment(at, end);
    Glyph first = skip_spaces(&at, stop);
    if (first.kind == GLYPH_END)
        return (LineShape){.kind = stop == end ? LINE_EMPTY : LINE_COMMENT};
    unsigned traits = foreign_traits(at, stop);
    if (is_wrapping_line(at, stop))
        return (LineShape){.kind = LINE_HEADING, .traits = traits};
    const char *label_end = match_numbering(at, stop);
    traits |= label_end ? IS_NUMBERED : 0;
    label_end = label_end ? label_end : match_caption(at, stop);
    const char *rest = label_end ? label_end : at;
    bool has_relation = has_relation_in(rest, stop);
    if (skip_spaces(&rest, stop).kind == GLYPH_END)
        return (LineShape){LINE_ROW, traits | HAS_LABEL | IS_OPTIONAL, 1};
    /* `7)` may be a divisor, and `1.` the start of a row. */
    bool may_be_row = label_end && !has_relation && rest == label_end;
    Survey survey = survey_line(may_be_row ? at : rest, stop);
    bool is_remarked = has_remark(rest, stop);
    traits |=
        traits_of(&survey) | traits_of_signs(rest, stop, &survey) | (is_remarked ? HAS_REMARK : 0) |
        (label_end && !may_be_row ? HAS_LABEL : 0) |
        (label_end && label_end[-1] == ')' && !closing_bracket(first) && !has_relation ? HAS_BRACKET
                                                                                       : 0) |
        (is_sign(first, '#') && !has_relation ? IS_OPTIONAL : 0);
    LineKind kind = kind_of(&survey, has_relation, is_remarked);
    traits |= kind == LINE_WHOLE ? logic_traits(rest, survey.last.end) : 0;
    /* In an equation, a star is no blank. */
    if (kind == LINE_WHOLE && survey.free_operator)
        traits |= HAS_OPERATOR;
    if (kind == LINE_RULE)
        traits &=
            ~(unsigned)(HAS_SIGN | STARTS_WITH_MINUS | STARTS_WITH_RELATION | ENDS_OPEN | IS_STEPS);
    return (LineShape){kind, traits, survey.symbols};
}

LineShape classify_line(const char *at, const char *end) {
    PlainLine equation = match_plain_line(at, end);
    /* The length of a division tells whether the lines under it can be its steps. */
    if (equation.has_equals && !(equation.traits & HAS_DIVISION))
        return (LineShape){LINE_WHOLE, equation.traits | logic_traits(at, end), 1};
    LineShape shape;
    return match_plain_row(at, end, &shape) ? shape : classify_any_line(at, end);
}
