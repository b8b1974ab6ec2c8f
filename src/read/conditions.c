#include "read/conditions.h"

#include "parse/calls.h"
#include "parse/comments.h"
#include "parse/labels.h"
#include "parse/logic.h"
#include "parse/whole_numbers.h"

static size_t bit_for(Glyph letter) {
    return folded_letter(letter.code) % (LETTER_SET_WORDS * 64);
}

static bool has_letter(const LetterSet *letters, Glyph letter) {
    return letters->bits[bit_for(letter) / 64] >> bit_for(letter) % 64 & 1;
}

static void add_letter(LetterSet *letters, Glyph letter) {
    letters->bits[bit_for(letter) / 64] |= (uint64_t)1 << bit_for(letter) % 64;
}

void add_whole_numbers(LetterSet *letters, const Line *line) {
    const char *at = line->at, *end = before_comment(at, line->end);
    for (; (at = find_range(at, end)) != nullptr; at = glyph_at(at, end).end)
        add_letter(letters, glyph_at(at, end));
}

void add_letters(LetterSet *letters, const Line *line) {
    const char *end = before_comment(line->at, line->end);
    for (Glyph glyph = glyph_at(line->at, end); glyph.kind != GLYPH_END;
         glyph = glyph_at(glyph.end, end))
        if (glyph.kind == GLYPH_LETTER)
            add_letter(letters, glyph);
}

/* The end of a label, or of a word of the language, if one is at `at`; otherwise null. */
static const char *match_other_than_word(const char *at, const char *end, bool is_first) {
    const char *after = match_connective(at, end);
    if (!after && (function_at(at, end) || keyword_at(at, end)))
        for (after = at; is_symbol(glyph_at(after, end));)
            after = glyph_at(after, end).end;
    if (!after && is_first && !(after = match_numbering(at, end)))
        after = match_caption(at, end);
    return after;
}

bool is_condition_on(const LetterSet *letters, const Line *line, bool is_apart) {
    const char *at = line->at, *end = before_comment(at, line->end);
    size_t known = 0, unknown = 0;
    LetterSet declared = {};
    add_whole_numbers(&declared, line);
    bool is_first = true, has_number = false, has_arithmetic = false;
    for (Glyph glyph; (glyph = skip_spaces(&at, end)).kind != GLYPH_END; is_first = false) {
        const char *after = match_other_than_word(at, end, is_first);
        size_t length = 0, missing = 0;
        has_arithmetic |= !after && !is_first && (is_binary_operator(glyph) || is_sign(glyph, ':'));
        for (; !after && is_symbol(glyph); glyph = glyph_at(at = glyph.end, end), length++) {
            bool is_known = glyph.kind == GLYPH_LETTER && has_letter(letters, glyph);
            bool is_last_mark = glyph.code == '?' && skip_run(glyph.end, end, GLYPH_SPACE) == end;
            bool is_declared = glyph.kind == GLYPH_LETTER && has_letter(&declared, glyph);
            known += is_known;
            has_arithmetic |= is_cross(glyph) && !is_known;
            has_number |= glyph.kind == GLYPH_DIGIT;
            missing += !is_known && !is_declared && glyph.kind != GLYPH_DIGIT &&
                       !is_small_cross(glyph) && !is_last_mark;
        }
        unknown += length > 1 ? 2 * missing : missing;
        at = after ? after : length ? at : glyph.end;
    }
    if (is_apart && has_arithmetic)
        return false;
    bool only_declares = !unknown && !has_arithmetic && find_range(line->at, end) &&
                         !memchr(line->at, '(', (size_t)(end - line->at));
    return (unknown < 2 && known + unknown > 0) || only_declares ||
           (has_number && known && !has_arithmetic);
}
