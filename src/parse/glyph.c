#include "parse/glyph.h"

#include "base/bits.h"
#include "base/unicode.h"

#include <wctype.h>

enum { DOTLESS_I = 0x131, JOINER = 0x200D };

typedef struct {
    uint32_t first, last;
    GlyphKind kind;
    uint32_t code; /* of `first`, with the others following on; 0 keeps the character's own */
} Range;

/* The first range that holds a character decides. */
static const Range ranges[] = {
    {0x00A0, 0x00A0, GLYPH_SPACE, 0},
    {0x00AB, 0x00AB, GLYPH_QUOTE, 0},
    {0x00B2, 0x00B3, GLYPH_SUPERSCRIPT, '2'},
    {0x00B7, 0x00B7, GLYPH_SIGN, SIGN_TIMES},
    {0x00B9, 0x00B9, GLYPH_SUPERSCRIPT, '1'},
    {0x00BB, 0x00BB, GLYPH_QUOTE, 0},
    {0x00F7, 0x00F7, GLYPH_SIGN, '/'},
    {0x02B0, 0x02FF, GLYPH_SIGN, 0}, /* raised letters and apostrophes, which libc calls letters */
    {0x0300, 0x036F, GLYPH_ACCENT, 0},
    {0x0900, 0x0DFF, GLYPH_LETTER, 0},
    {0x1160, 0x11FF, GLYPH_SIGN, 0}, /* pieces of a decomposed Hangul syllable */
    {0x2000, 0x200A, GLYPH_SPACE, 0},
    {0x2010, 0x2010, GLYPH_SIGN, '-'},
    {0x2011, 0x2011, GLYPH_SIGN, '-'},
    {0x2012, 0x2012, GLYPH_SIGN, '-'},
    {0x2013, 0x2013, GLYPH_SIGN, '-'},
    {0x2014, 0x2014, GLYPH_SIGN, '-'},
    {0x2018, 0x201F, GLYPH_QUOTE, 0},
    {0x202F, 0x202F, GLYPH_SPACE, 0},
    {0x2044, 0x2044, GLYPH_SIGN, '/'},
    {0x205F, 0x205F, GLYPH_SPACE, 0},
    {0x2070, 0x2070, GLYPH_SUPERSCRIPT, '0'},
    {0x2074, 0x2079, GLYPH_SUPERSCRIPT, '4'},
    {0x2071, 0x209F, GLYPH_SIGN, 0}, /* an exponent such as a raised n must not join its word */
    {0x2212, 0x2212, GLYPH_SIGN, '-'},
    {0x2215, 0x2215, GLYPH_SIGN, '/'},
    {0x2217, 0x2217, GLYPH_SIGN, '*'},
    {0x2219, 0x2219, GLYPH_SIGN, SIGN_TIMES},
    {0x22C5, 0x22C5, GLYPH_SIGN, SIGN_TIMES},
    {0x2502, 0x2502, GLYPH_SIGN, '|'},
    {0x25A1, 0x25A1, GLYPH_BLANK, '?'},
    {0x25A0, 0x25FF, GLYPH_LETTER, 0},
    {0x2610, 0x2610, GLYPH_BLANK, '?'},
    {0x2715, 0x2715, GLYPH_SIGN, SIGN_TIMES},
    {0x2716, 0x2716, GLYPH_SIGN, SIGN_TIMES},
    {0x2795, 0x2795, GLYPH_SIGN, '+'},
    {0x2796, 0x2796, GLYPH_SIGN, '-'},
    {0x2797, 0x2797, GLYPH_SIGN, '/'},
    {0x231A, 0x231B, GLYPH_LETTER, 0},
    {0x23E9, 0x23FA, GLYPH_LETTER, 0},
    {0x2600, 0x27BF, GLYPH_LETTER, 0},
    {0x27CC, 0x27CC, GLYPH_SIGN, '|'},
    {0x2B12, 0x2B55, GLYPH_LETTER, 0},
    {0x3000, 0x3000, GLYPH_SPACE, 0},
    {0x3099, 0x309A, GLYPH_ACCENT, 0},
    {0xFEFF, 0xFEFF, GLYPH_SPACE, 0},
    {0x1F1E6, 0x1F1FF, GLYPH_SIGN, 0}, /* half a flag */
    {0x1F3FB, 0x1F3FF, GLYPH_SIGN, 0}, /* a skin tone */
    {0x1F7F0, 0x1F7F0, GLYPH_SIGN, '='},
    {0x1F000, 0x1FAFF, GLYPH_LETTER, 0},
};

static bool is_invisible(uint32_t code) {
    return code == 0xAD || (code >= 0x200B && code <= 0x200F) || code == 0x2060 ||
           (code >= 0xFE00 && code <= 0xFE0F) || (code >= 0xE0100 && code <= 0xE01EF);
}

static bool fits_wide_character(uint32_t code) {
    return code <= WINT_MAX;
}

static Glyph classify(uint32_t code, const char *end) {
    enum { FULL_WIDTH_FIRST = 0xFF01, FULL_WIDTH_LAST = 0xFF5E };
    if (code >= FULL_WIDTH_FIRST && code <= FULL_WIDTH_LAST)
        code = code - FULL_WIDTH_FIRST + '!';
    if (code < 0x80)
        return (Glyph){ascii_kind(code), code, end};
    if (code == NOT_A_CHARACTER)
        return (Glyph){GLYPH_NOT_TEXT, code, end};
    /* Greek, Cyrillic, Arabic, CJK and the like lie between the ranges. */
    bool is_between = (code >= 0x370 && code < 0x900) || (code > 0x309A && code < 0xFEFF);
    for (const Range *range = ranges; !is_between && range < ranges + COUNT_OF(ranges); range++)
        if (code >= range->first && code <= range->last)
            return (Glyph){range->kind, range->code ? range->code + code - range->first : code,
                           end};
    if (code == 0x2015 || code == 0x203E || code == 0xAF || (code >= 0x2500 && code <= 0x257F))
        return (Glyph){GLYPH_SIGN, SIGN_RULE, end};
    bool letter = fits_wide_character(code) && iswalpha((wint_t)code);
    return (Glyph){letter ? GLYPH_LETTER : GLYPH_SIGN, code, end};
}

Glyph wide_glyph_at(const char *at, const char *end) {
    for (bool joined = false; at < end;) {
        uint32_t code;
        at += decode_character(at, end, &code);
        if (is_invisible(code)) {
            joined |= code == JOINER;
            continue;
        }
        /* Joined emoji look like one picture, so reading them as two letters would mislead. */
        bool picture = (code >= 0x2600 && code <= 0x2BFF) || (code >= 0x1F000 && code <= 0x1FAFF);
        return joined && picture ? (Glyph){GLYPH_SIGN, JOINER, at} : classify(code, at);
    }
    return (Glyph){GLYPH_END, 0, end};
}

Glyph skip_spaces(const char **at, const char *end) {
    Glyph glyph = glyph_at(*at, end);
    for (; glyph.kind == GLYPH_SPACE; glyph = glyph_at(*at, end))
        *at = glyph.end;
    return glyph;
}

bool is_lower_case(uint32_t letter) {
    return folded_letter(letter) != letter;
}

uint32_t folded_letter(uint32_t letter) {
    if (letter < 0x80)
        return letter - 'a' < 26 ? letter - 'a' + 'A' : letter;
    if (letter == DOTLESS_I || !fits_wide_character(letter))
        return letter;
    return (uint32_t)towupper((wint_t)letter);
}

/* libc cannot answer this. The ranges are those of Unicode's canonical decompositions, for the
 * upper-case letters of Latin, Greek and Cyrillic, and for kana. */
bool is_composed(uint32_t letter) {
    static const uint16_t composed[][2] = {
        {0xC0, 0xC5},   {0xC7, 0xCF},   {0xD1, 0xD6},     {0xD9, 0xDD},     {0x100, 0x10F},
        {0x112, 0x125}, {0x128, 0x130}, {0x134, 0x137},   {0x139, 0x13E},   {0x143, 0x148},
        {0x14C, 0x151}, {0x154, 0x165}, {0x168, 0x17E},   {0x1A0, 0x1A1},   {0x1AF, 0x1B0},
        {0x1CD, 0x1F0}, {0x1F4, 0x21F}, {0x226, 0x233},   {0x386, 0x390},   {0x3AA, 0x3B0},
        {0x400, 0x401}, {0x403, 0x403}, {0x407, 0x407},   {0x40C, 0x40E},   {0x419, 0x419},
        {0x4D0, 0x4D3}, {0x4DA, 0x4F9}, {0x1E00, 0x1E9B}, {0x1EA0, 0x1FFC}, {0x3094, 0x3094}};
    /* Bit n is the kana n places after U+304C, which is KA with its voicing mark. */
    const uint64_t voiced_kana = 0x36DB02A555555U;
    enum { FIRST_VOICED = 0x304C, KATAKANA = 0x30A0, KATAKANA_OFFSET = 0x60 };
    letter = folded_letter(letter);
    if (letter >= KATAKANA && letter < KATAKANA + KATAKANA_OFFSET)
        letter -= KATAKANA_OFFSET;
    for (size_t i = 0; i < COUNT_OF(composed) && letter >= composed[i][0]; i++)
        if (letter <= composed[i][1])
            return true;
    return letter - FIRST_VOICED < 64 && (voiced_kana >> (letter - FIRST_VOICED) & 1);
}
