#include "parse/wrapping.h"

#include "base/unicode.h"
#include "parse/comments.h"
#include "parse/labels.h"
#include "parse/signs.h"

#include <assert.h>

enum { MOST_LAYERS = 8 };

void strip([[maybe_unused]] const Scanner *scanner, const char *at, const char *end) {
    assert(scanner->text != scanner->original);
    memset((char *)at, ' ', (size_t)(end - at));
}

void put_separator(const Scanner *scanner, const char *at) {
    strip(scanner, at, at + 1);
    *(char *)at = ';';
}

static bool starts_with(const char *at, const char *end, const char *prefix) {
    return (size_t)(end - at) >= strlen(prefix) && !memcmp(at, prefix, strlen(prefix));
}

static bool is_fence(const char *at, const char *end) {
    static const char *const delimiters[] = {"$$", "\\[", "\\]", "<pre>", "</pre>"};
    if (starts_with(at, end, "```"))
        return !memchr(at, '=', (size_t)(end - at));
    for (size_t i = 0; i < COUNT_OF(delimiters); i++)
        if (starts_with(at, end, delimiters[i]))
            return first_glyph(at + strlen(delimiters[i]), end).kind == GLYPH_END;
    return false;
}

/* An equation with no sentence round it is not a heading, even before a colon. */
static bool is_bare_equation(const char *at, const char *end) {
    Glyph before = {};
    bool has_equals = false, has_operator = false;
    for (Glyph glyph; (glyph = skip_spaces(&at, end)).kind != GLYPH_END; before = glyph) {
        if (is_symbol(before) && is_symbol(glyph))
            return false;
        has_equals |= is_sign(glyph, '=');
        has_operator |= is_binary_operator(glyph);
        for (at = glyph.end; is_symbol(glyph) && is_symbol(glyph_at(at, end));)
            at = glyph_at(at, end).end;
    }
    return has_equals && has_operator;
}

bool is_wrapping_line(const char *at, const char *end) {
    skip_spaces(&at, end);
    const char *mark = end;
    Glyph last = last_glyph(at, &mark);
    if (is_sign(last, ':'))
        return !count_signs(at, end) && !is_bare_equation(at, mark);
    bool may_be_row = is_sign(last, '.') && !memchr(at, ' ', (size_t)(mark - at));
    return is_fence(at, end) || (!may_be_row && match_numbering(at, end) == last.end);
}

static bool is_declared(const Scanner *scanner, Glyph glyph) {
    return declared_kind(scanner->puzzle, glyph) != nullptr;
}

/* The end of the bracket or quote that closes the one at `at`, or null. */
static const char *find_closer(const char *at, const char *end, const char **closer_at) {
    Glyph opener = glyph_at(at, end);
    uint32_t closer = closing_bracket(opener);
    size_t depth = 1;
    at = opener.end;
    for (Glyph glyph; (glyph = glyph_at(at, end)).kind != GLYPH_END; at = glyph.end) {
        bool closes = closer ? is_sign(glyph, closer) : glyph.kind == GLYPH_QUOTE;
        depth += closer && is_sign(glyph, opener.code);
        if (closes && !--depth) {
            *closer_at = at;
            return glyph.end;
        }
    }
    return nullptr;
}

static bool strip_brackets(const Scanner *scanner, const char *at, const char *end) {
    Glyph first = skip_spaces(&at, end);
    const char *closer_at, *after = nullptr;
    if ((closing_bracket(first) || first.kind == GLYPH_QUOTE) && !is_declared(scanner, first))
        after = find_closer(at, end, &closer_at);
    if (!after || first_glyph(after, end).kind != GLYPH_END)
        return false;
    strip(scanner, at, first.end);
    strip(scanner, closer_at, after);
    return true;
}

/* The delimiters of LaTeX and Markdown. Stars are blanks in a drawing. */
static bool strip_markup(const Scanner *scanner, const char *at, const char *end, bool with_stars) {
    static const char *const pairs[][2] = {
        {"$", "$"}, {"`", "`"}, {"\\(", "\\)"}, {"\\[", "\\]"}, {"*", "*"}};
    Glyph first = skip_spaces(&at, end);
    const char *mark = end;
    end = last_glyph(at, &mark).end;
    for (size_t i = 0; i < COUNT_OF(pairs) - !with_stars && !is_declared(scanner, first); i++) {
        size_t size = strlen(pairs[i][0]);
        if ((size_t)(end - at) <= 2 * size || !starts_with(at, end, pairs[i][0]) ||
            !starts_with(end - size, end, pairs[i][1]))
            continue;
        /* In *7 + 3 = 2*, the stars hide digits. */
        if (first.code == '*' && (glyph_at(first.end, end).kind == GLYPH_DIGIT ||
                                  glyph_at(first.end, end).kind == GLYPH_SPACE))
            return false;
        strip(scanner, at, at + size);
        strip(scanner, end - size, end);
        return true;
    }
    return false;
}

bool strip_outer_wrapping(Scanner *scanner) {
    size_t size = (size_t)(scanner->end - scanner->text);
    char *copy = ARENA_NEW(&scanner->puzzle->arena, char, size + 1);
    if (!copy)
        return fail_no_memory(scanner->error);
    scanner->text = scanner->at = memcpy(copy, scanner->text, size);
    const char *end = scanner->end = copy + size;
    bool is_hash_a_blank = is_declared(scanner, (Glyph){.kind = GLYPH_SIGN, .code = '#'});
    for (const char *at = copy, *stop; at < end; at = next_line(stop, end)) {
        stop = line_end(at, end);
        strip(scanner, at, skip_quote_marks(at, stop));
        const char *content_end = before_comment(at, stop);
        if (is_hash_a_blank && content_end > skip_run(at, stop, GLYPH_SPACE))
            content_end = before_wordy_comment(at, stop);
        strip(scanner, is_wrapping_line(at, content_end) ? at : content_end, stop);
    }
    for (int layer = 0; layer < MOST_LAYERS; layer++)
        if (!strip_brackets(scanner, copy, end) && !strip_markup(scanner, copy, end, false))
            break;
    return true;
}

/* The run of ? and ! that a text ends with, and what tells whether it is punctuation. */
typedef struct {
    const char *at, *end;
    size_t letters_before;
    size_t questions, exclamations; /* in the run */
    size_t earlier_questions, earlier_exclamations;
} Marks;

static Marks last_marks(const Scanner *scanner, const char *at, const char *end) {
    Marks marks = {};
    for (Glyph glyph; (glyph = skip_spaces(&at, end)).kind != GLYPH_END; at = glyph.end) {
        bool is_mark = (glyph.code == '?' || glyph.code == '!') && glyph.end[-1] != ')' &&
                       glyph.end[-1] != ']' && !is_declared(scanner, glyph) &&
                       !is_sign(glyph_at(glyph.end, end), '=');
        if (is_mark) {
            marks.at = marks.at ? marks.at : at;
            marks.end = glyph.end;
            ++*(glyph.code == '?' ? &marks.questions : &marks.exclamations);
        } else if (glyph.kind != GLYPH_QUOTE && glyph.kind != GLYPH_ACCENT) {
            bool is_letter = as_declared(scanner, glyph).kind == GLYPH_LETTER;
            marks = (Marks){
                .letters_before = is_letter ? 1 + (marks.at ? 0 : marks.letters_before) : 0,
                .earlier_questions = marks.earlier_questions + marks.questions +
                                     (glyph.code == '?' && is_sign(glyph_at(glyph.end, end), '=')),
                .earlier_exclamations = marks.earlier_exclamations + marks.exclamations};
        }
    }
    return marks;
}

static bool strip_full_stop(const Scanner *scanner, const char *at, const char *end) {
    const char *mark = end;
    Glyph last = last_glyph(at, &mark);
    if (last.kind == GLYPH_QUOTE)
        last = last_glyph(at, &mark);
    const char *before = mark;
    if (!is_sign(last, '.') || is_declared(scanner, last) || is_sign(last_glyph(at, &before), '.'))
        return false;
    strip(scanner, mark, last.end);
    return true;
}

static bool strip_marks(const Scanner *scanner, const char *at, const char *end) {
    enum { SHORTEST_WORD = 3 };
    Marks marks = last_marks(scanner, at, end);
    if (!marks.at || !marks.letters_before)
        return false;
    bool is_punctuation = marks.letters_before >= SHORTEST_WORD &&
                          !(marks.questions && marks.earlier_questions) &&
                          !(marks.exclamations && marks.earlier_exclamations) &&
                          (marks.questions < 2 || marks.exclamations);
    if (is_punctuation == takes_other_reading(scanner, DOUBT_LAST_MARK))
        return false;
    strip(scanner, marks.at, marks.end);
    return true;
}

bool strip_last_mark(const Scanner *scanner, const char *at, const char *end) {
    return strip_full_stop(scanner, at, end) || strip_marks(scanner, at, end);
}

/* As in `$A + B = C$?` and `(A + B = C)!` */
static bool strip_mark_after_wrapping(const Scanner *scanner, const char *at, const char *end) {
    Glyph first = skip_spaces(&at, end), last = last_glyph(at, &end);
    const char *mark = end, *closer_at;
    if (is_declared(scanner, first) || (last.code != '?' && last.code != '!'))
        return false;
    Glyph before = last_glyph(at, &end);
    bool is_wrapped = closing_bracket(first)
                          ? find_closer(at, mark, &closer_at) == before.end
                          : is_sign_among(first, "$`*") && before.code == first.code;
    if (is_wrapped)
        strip(scanner, mark, last.end);
    return is_wrapped;
}

/* In `- A - B = - C`, the dashes are all minus signs. */
static bool has_spaced_negation(const char *at, const char *end) {
    for (Glyph glyph, before = {}; (glyph = skip_spaces(&at, end)).kind != GLYPH_END;
         at = glyph.end, before = glyph)
        if (is_sign(before, '=') && is_sign(glyph, '-') && match_bullet(at, end))
            return true;
    return false;
}

static bool strip_label(const Scanner *scanner, const char *at, const char *end) {
    Glyph first = skip_spaces(&at, end);
    const char *stop = line_end(at, end), *after = match_numbering(at, stop);
    if (after && after[-1] == '.' && is_declared(scanner, glyph_at(after - 1, end)))
        after = nullptr;
    if (!after && !is_declared(scanner, first))
        after = match_bullet(at, stop);
    if (after && first.code == '-' &&
        has_spaced_negation(at, end) != takes_other_reading(scanner, DOUBT_BULLET))
        return false;
    bool is_certain = true;
    after = after ? after : match_any_caption(at, stop, &is_certain);
    if (!is_certain && !takes_other_reading(scanner, DOUBT_COLON))
        after = nullptr;
    if (!after && scanner->has_all_unknowns)
        after = match_connective(at, stop);
    if (after)
        strip(scanner, at, after);
    return after != nullptr;
}

void strip_labels(const Scanner *scanner, const char *at, const char *end) {
    for (int layer = 0; layer < MOST_LAYERS && strip_label(scanner, at, end);)
        layer++;
}

void strip_line_wrapping(const Scanner *scanner, const char *at, const char *end) {
    /* Punctuation may stand on both sides of a bracket, but `ABC!.` has a factorial. */
    bool is_punctuated = false;
    for (int layer = 0; layer < MOST_LAYERS; layer++) {
        if (strip_label(scanner, at, end))
            continue;
        if (strip_brackets(scanner, at, end) || strip_markup(scanner, at, end, true))
            is_punctuated = false;
        else if (!is_punctuated &&
                 (strip_mark_after_wrapping(scanner, at, end) || strip_last_mark(scanner, at, end)))
            is_punctuated = true;
        else
            return;
    }
}
