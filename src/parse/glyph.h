/* What each character means in a puzzle. */
#ifndef CRYPTA_PARSE_GLYPH_H
#define CRYPTA_PARSE_GLYPH_H

#include "base/bits.h"

#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef enum {
    GLYPH_END,
    GLYPH_SPACE,
    GLYPH_LETTER,
    GLYPH_DIGIT,
    GLYPH_BLANK,
    GLYPH_ACCENT,      /* combines with the letter before it */
    GLYPH_SUPERSCRIPT, /* its code is the plain digit */
    GLYPH_QUOTE,
    GLYPH_SIGN, /* anything else; a variant of an ASCII sign has that sign's code */
    GLYPH_NOT_TEXT
} GlyphKind;

enum {
    SIGN_TIMES = 0xD7, /* apart from `*`, which may be a blank or half of `**` */
    SIGN_DOT = 0xB7,   /* times on a line, and a blank in a drawing */
    SIGN_ROOT = 0x221A,
    SIGN_UNEQUAL = 0x2260,
    SIGN_AT_MOST = 0x2264,
    SIGN_AT_LEAST = 0x2265,
    SIGN_RULE = 0x2500
};

typedef struct {
    GlyphKind kind;
    uint32_t code;   /* of a digit, the ASCII one */
    const char *end; /* invisible characters before a glyph are part of it */
} Glyph;

/* For all that one byte does not decide. */
Glyph long_glyph_at(const char *at, const char *end);

/* The last glyph before `*end` that is not white space; `*end` moves to its start. Without one,
 * the glyph is of kind GLYPH_END. */
Glyph last_glyph(const char *at, const char **end);

const char *skip_run(const char *at, const char *end, GlyphKind kind);

/* The end of `name` if the text at `at` is that word, in any case; otherwise null. */
const char *match_name(const char *at, const char *end, const char *name);

/* The end of the base that is written after a word, as `_{7}` or in lowered digits; or null. */
const char *match_own_base(const char *at, const char *end, unsigned *base);

/* The bracket that closes this one, in any script; 0 if the glyph opens none. */
uint32_t closing_bracket(Glyph glyph);

bool is_lower_case(uint32_t letter);
uint32_t folded_letter(uint32_t letter);

/* Whether the letter could also be written as a plainer letter and a combining accent. */
bool is_composed(uint32_t letter);

static inline bool is_ascii_letter(uint32_t code) {
    return (code | 0x20) - 'a' < 26;
}

static inline GlyphKind ascii_kind(uint32_t code) {
    if (is_ascii_letter(code))
        return GLYPH_LETTER;
    if (code - '0' < 10)
        return GLYPH_DIGIT;
    if (code == ' ' || code - '\t' < 5)
        return GLYPH_SPACE;
    if (code == '"' || code == '\'')
        return GLYPH_QUOTE;
    if (code == '?')
        return GLYPH_BLANK;
    return code ? GLYPH_SIGN : GLYPH_NOT_TEXT;
}

static inline Glyph glyph_at(const char *at, const char *end) {
    if (at == end)
        return (Glyph){GLYPH_END, 0, end};
    uint32_t code = (unsigned char)*at;
    bool looks_ahead = code == '(' || (code >= '[' && code <= '_');
    return code < 0x80 && !looks_ahead ? (Glyph){ascii_kind(code), code, at + 1}
                                       : long_glyph_at(at, end);
}

/* The first glyph from `*at` on that is not white space; `*at` moves to its start. */
ALWAYS_INLINE Glyph skip_spaces(const char **at, const char *end) {
    Glyph glyph;
    while ((glyph = glyph_at(*at, end)).kind == GLYPH_SPACE)
        *at = glyph.end;
    return glyph;
}

/* The same, for a caller that stays where it is. */
ALWAYS_INLINE Glyph first_glyph(const char *at, const char *end) {
    return skip_spaces(&at, end);
}

static inline bool is_space_or_end(Glyph glyph) {
    return glyph.kind == GLYPH_SPACE || glyph.kind == GLYPH_END;
}

static inline bool is_symbol(Glyph glyph) {
    return glyph.kind == GLYPH_LETTER || glyph.kind == GLYPH_DIGIT || glyph.kind == GLYPH_BLANK;
}

static inline bool is_sign(Glyph glyph, uint32_t code) {
    return glyph.kind == GLYPH_SIGN && glyph.code == code;
}

/* With constant signs, the loop becomes a few comparisons. */
ALWAYS_INLINE bool is_sign_among(Glyph glyph, const char *signs) {
    bool is_among = false;
    for (size_t i = 0; i < strlen(signs); i++)
        is_among |= glyph.code == (unsigned char)signs[i];
    return is_among && glyph.kind == GLYPH_SIGN;
}

static inline bool is_relation(Glyph glyph) {
    return is_sign_among(glyph, "=<>") || is_sign(glyph, SIGN_UNEQUAL) ||
           is_sign(glyph, SIGN_AT_MOST) || is_sign(glyph, SIGN_AT_LEAST);
}

static inline bool is_binary_operator(Glyph glyph) {
    return is_sign_among(glyph, "+-*/%^") || is_sign(glyph, SIGN_TIMES) || is_sign(glyph, SIGN_DOT);
}

/* A sign that is a blank in the rows of a drawing. */
static inline bool is_dot(Glyph glyph) {
    return is_sign_among(glyph, "*.") || is_sign(glyph, SIGN_DOT);
}

/* A cross is a letter that people also write for times: x, or the Cyrillic ha. */
static inline bool is_small_cross(Glyph glyph) {
    return glyph.code == 'x' || glyph.code == 0x445;
}

static inline bool is_cross(Glyph glyph) {
    return is_small_cross(glyph) || glyph.code == 'X' || glyph.code == 0x425;
}

/* The answer is the same if the rules have made the glyph a blank. */
static inline bool may_be_times(Glyph glyph) {
    return is_cross(glyph) || glyph.code == '*' || glyph.code == SIGN_TIMES ||
           glyph.code == SIGN_DOT;
}

/* A small cross may be times, so it does not show that a text is in lower case. */
static inline bool is_small_letter(Glyph glyph) {
    return glyph.kind == GLYPH_LETTER && !is_small_cross(glyph) && is_lower_case(glyph.code);
}

#endif
