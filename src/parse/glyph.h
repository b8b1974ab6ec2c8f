/* What each character means in a puzzle. */
#ifndef CRYPTA_PARSE_GLYPH_H
#define CRYPTA_PARSE_GLYPH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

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
    SIGN_ROOT = 0x221A,
    SIGN_UNEQUAL = 0x2260,
    SIGN_AT_MOST = 0x2264,
    SIGN_AT_LEAST = 0x2265,
    SIGN_RULE = 0x2500
};

typedef struct {
    GlyphKind kind;
    uint32_t code;
    const char *end; /* invisible characters before a glyph are part of it */
} Glyph;

Glyph wide_glyph_at(const char *at, const char *end);

/* The first glyph from `*at` on that is not white space; `*at` moves to its start. */
Glyph skip_spaces(const char **at, const char *end);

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
    return code < 0x80 ? (Glyph){ascii_kind(code), code, at + 1} : wide_glyph_at(at, end);
}

static inline bool is_symbol(Glyph glyph) {
    return glyph.kind >= GLYPH_LETTER && glyph.kind <= GLYPH_BLANK;
}

static inline bool is_sign(Glyph glyph, uint32_t code) {
    return glyph.kind == GLYPH_SIGN && glyph.code == code;
}

#endif
