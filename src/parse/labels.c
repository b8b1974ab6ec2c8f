#include "parse/labels.h"

#include "base/bits.h"

static bool is_roman(const char *at, const char *end) {
    enum { LONGEST = 5 };
    for (const char *letter = at; letter < end; letter++)
        if (!strchr(*at & 0x20 ? "ivx" : "IVX", *letter))
            return false;
    return end - at <= LONGEST;
}

/* `12`, `3b` or `1.2` */
static const char *skip_number(const char *at, const char *end) {
    at = skip_run(at, end, GLYPH_DIGIT);
    for (Glyph glyph;
         is_sign(glyph = glyph_at(at, end), '.') && glyph_at(glyph.end, end).kind == GLYPH_DIGIT;)
        at = skip_run(glyph.end, end, GLYPH_DIGIT);
    Glyph letter = glyph_at(at, end);
    return is_small_letter(letter) ? letter.end : at;
}

/* The end of a number, perhaps after a word as in `No. 5`; or of one letter or a Roman numeral. */
static const char *match_counter(const char *at, const char *end, bool *has_number) {
    const char *letters_end = skip_run(at, end, GLYPH_LETTER), *number = letters_end;
    Glyph glyph = glyph_at(number, end);
    bool is_one_letter = letters_end == glyph_at(at, end).end;
    if (letters_end > at && !is_one_letter) {
        number = is_sign(glyph, '.') && !is_roman(at, letters_end) ? glyph.end : number;
        glyph = skip_spaces(&number, end);
    }
    if (is_sign(glyph, '#'))
        glyph = glyph_at(number = glyph.end, end);
    *has_number = glyph.kind == GLYPH_DIGIT;
    if (*has_number)
        return skip_number(number, end);
    return letters_end > at && (is_one_letter || is_roman(at, letters_end)) ? letters_end : nullptr;
}

static bool is_circled_number(Glyph glyph) {
    return (glyph.code >= 0x2460 && glyph.code <= 0x249B) ||
           (glyph.code >= 0x2776 && glyph.code <= 0x2793);
}

/* In `(1) + A` and `(A) x B`, the brackets hold an operand. */
static bool continues_arithmetic(const char *at, const char *end) {
    Glyph next = skip_spaces(&at, end);
    bool is_times = is_small_cross(next) || (is_cross(next) && !is_symbol(glyph_at(next.end, end)));
    bool opens_emphasis = is_sign(next, '*') && is_sign(glyph_at(next.end, end), '*') &&
                          is_sign(last_glyph(at, &end), '*');
    return (is_binary_operator(next) && !opens_emphasis) || is_relation(next) || is_times ||
           is_sign_among(next, "!:") || next.kind == GLYPH_SUPERSCRIPT;
}

const char *match_numbering(const char *at, const char *end) {
    Glyph first = glyph_at(at, end);
    if (is_circled_number(first))
        return first.end;
    uint32_t closer = closing_bracket(first);
    bool has_number;
    const char *mark_at = match_counter(closer ? first.end : at, end, &has_number);
    if (!mark_at)
        return nullptr;
    Glyph mark = glyph_at(mark_at, end);
    /* Wide punctuation has its own white space. */
    bool is_wide = mark.end - mark_at > 1;
    bool is_apart = is_wide || is_space_or_end(glyph_at(mark.end, end));
    if (closer)
        return is_sign(mark, closer) && is_apart && !continues_arithmetic(mark.end, end) ? mark.end
                                                                                         : nullptr;
    if (is_sign(mark, '.') && is_sign(glyph_at(mark.end, end), ')'))
        return glyph_at(mark.end, end).end;
    if (is_sign(mark, ')') || (is_sign(mark, ',') && is_wide && first.kind == GLYPH_DIGIT))
        return mark.end;
    if (!is_sign(mark, '.') || is_sign_among(first_glyph(mark.end, end), ")|"))
        return nullptr;
    if (first.kind == GLYPH_DIGIT)
        return is_apart || !is_dot(glyph_at(mark.end, end)) ? mark.end : nullptr;
    return is_apart && (has_number || !continues_arithmetic(mark.end, end)) ? mark.end : nullptr;
}

const char *match_bullet(const char *at, const char *end) {
    static const uint16_t dots[] = {0x2022, 0x2023, 0x2043, 0x30FB, 0xF0B7, SIGN_DOT};
    Glyph glyph = glyph_at(at, end);
    bool is_apart = glyph_at(glyph.end, end).kind == GLYPH_SPACE;
    for (size_t i = 0; i < COUNT_OF(dots); i++)
        if (glyph.code == dots[i] && (is_apart || glyph.code != SIGN_DOT))
            return glyph.end;
    /* These are letters too, but no letter stands apart before a longer word. */
    if (is_apart && (glyph.code == 0x25E6 || glyph.code == 0x25AA || glyph.code == 0x25CF)) {
        Glyph next = first_glyph(glyph.end, end);
        return is_symbol(next) && is_symbol(glyph_at(next.end, end)) ? glyph.end : nullptr;
    }
    return is_apart && is_sign_among(glyph, "-+*>") ? glyph.end : nullptr;
}

const char *skip_quote_marks(const char *at, const char *end) {
    for (const char *mark = at; is_sign(skip_spaces(&mark, end), '>'); at = mark) {
        mark = glyph_at(mark, end).end;
        if (!is_space_or_end(glyph_at(mark, end)) && *mark != '>')
            break;
    }
    return at;
}

/* What tells a caption from the words of a puzzle. */
typedef struct {
    const char *stop;
    bool has_lower_case, has_phrase, has_operator;
} Stretch;

/* Up to the first colon or relation. */
static Stretch survey_stretch(const char *at, const char *end) {
    Stretch stretch = {};
    size_t run = 0, run_before = 0;
    for (Glyph glyph; (glyph = glyph_at(at, end)).kind != GLYPH_END && !is_sign(glyph, ':') &&
                      !is_relation(glyph);
         at = glyph.end) {
        stretch.has_operator |= is_binary_operator(glyph) || is_sign(glyph, SIGN_ROOT) ||
                                (is_small_cross(glyph) && !is_symbol(glyph_at(glyph.end, end)));
        stretch.has_lower_case |= is_small_letter(glyph);
        if (glyph.kind == GLYPH_SPACE || glyph.kind == GLYPH_SIGN) {
            run_before = glyph.kind == GLYPH_SIGN ? 0 : run ? run : run_before;
            run = 0;
        } else if (is_symbol(glyph)) {
            run++;
            stretch.has_phrase |= run_before && run + run_before > 2;
        }
    }
    stretch.stop = at;
    return stretch;
}

const char *match_any_caption(const char *at, const char *end, bool *is_certain) {
    Stretch caption = survey_stretch(at, end);
    Glyph colon = glyph_at(caption.stop, end);
    if (!is_sign(colon, ':') || caption.stop == at || caption.has_operator)
        return nullptr;
    Stretch rest = survey_stretch(colon.end, end);
    const char *last = caption.stop;
    bool touches = last_glyph(at, &last).end == caption.stop;
    bool is_lopsided = colon.end - caption.stop > 1 || /* a wide colon */
                       (touches && glyph_at(colon.end, end).kind == GLYPH_SPACE);
    bool is_row = rest.stop == end, has_number;
    const char *counter_end = match_counter(at, end, &has_number);
    bool is_counter = counter_end && has_number && glyph_at(at, end).kind != GLYPH_DIGIT &&
                      is_sign(first_glyph(counter_end, end), ':');
    bool is_prose = caption.has_phrase || (caption.has_lower_case && !rest.has_lower_case);
    *is_certain = is_prose || (is_counter ? is_lopsided || rest.has_operator
                                          : is_lopsided && (rest.has_operator || is_row));
    return colon.end;
}

const char *match_caption(const char *at, const char *end) {
    bool is_certain = false;
    const char *after = match_any_caption(at, end, &is_certain);
    return is_certain ? after : nullptr;
}

const char *match_connective(const char *at, const char *end) {
    static const char *const words[] = {"where", "given", "with", "if",   "and",
                                        "that",  "wobei", "mit",  "avec", "donde"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        const char *after = match_name(at, end, words[i]);
        Glyph next = after ? first_glyph(after, end) : (Glyph){};
        if ((is_symbol(next) || (is_sign(next, '(') && *after == ' ')) &&
            !continues_arithmetic(after, end))
            return after;
    }
    return nullptr;
}
