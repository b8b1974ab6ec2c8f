#include "parse/glyph.h"

#include "base/bits.h"
#include "base/unicode.h"

enum { DOTLESS_I = 0x131, JOINER = 0x200D };

typedef struct {
    uint32_t first, last;
    GlyphKind kind;
    uint32_t code; /* 0 keeps the character's own; superscripts count up from it */
} Range;

/* The first range that holds a character decides. */
static const Range ranges[] = {
    {0x00A0, 0x00A0, GLYPH_SPACE, 0},
    {0x00AB, 0x00AB, GLYPH_QUOTE, 0},
    {0x00B2, 0x00B3, GLYPH_SUPERSCRIPT, '2'},
    {0x00B7, 0x00B7, GLYPH_SIGN, SIGN_DOT},
    {0x00B9, 0x00B9, GLYPH_SUPERSCRIPT, '1'},
    {0x00BB, 0x00BB, GLYPH_QUOTE, 0},
    {0x00F7, 0x00F7, GLYPH_SIGN, '/'},
    {0x02B0, 0x02FF, GLYPH_SIGN, 0}, /* raised letters and apostrophes, which libc calls letters */
    {0x0300, 0x036F, GLYPH_ACCENT, 0},
    {0x0964, 0x0965, GLYPH_SIGN, '.'},
    {0x0900, 0x0DFF, GLYPH_LETTER, 0},
    {0x1160, 0x11FF, GLYPH_SIGN, 0}, /* pieces of a decomposed Hangul syllable */
    {0x2000, 0x200A, GLYPH_SPACE, 0},
    {0x2010, 0x2014, GLYPH_SIGN, '-'},
    {0x2018, 0x201F, GLYPH_QUOTE, 0},
    {0x202F, 0x202F, GLYPH_SPACE, 0},
    {0x2044, 0x2044, GLYPH_SIGN, '/'},
    {0x205F, 0x205F, GLYPH_SPACE, 0},
    {0x2070, 0x2070, GLYPH_SUPERSCRIPT, '0'},
    {0x2074, 0x2079, GLYPH_SUPERSCRIPT, '4'},
    {0x2071, 0x209F, GLYPH_SIGN, 0}, /* an exponent such as a raised n must not join its word */
    {0x2150, 0x218F, GLYPH_SIGN, 0}, /* fractions and Roman numerals */
    {0x2212, 0x2212, GLYPH_SIGN, '-'},
    {0x2215, 0x2215, GLYPH_SIGN, '/'},
    {0x2217, 0x2217, GLYPH_SIGN, '*'},
    {0x2219, 0x2219, GLYPH_SIGN, SIGN_DOT},
    {0x2236, 0x2236, GLYPH_SIGN, ':'},
    {0x22C5, 0x22C5, GLYPH_SIGN, SIGN_DOT},
    {0x24B6, 0x24E9, GLYPH_LETTER, 0}, /* letters in circles */
    {0x2502, 0x2502, GLYPH_SIGN, '|'},
    {0x25A1, 0x25A2, GLYPH_BLANK, 0},
    {0x25A0, 0x25FF, GLYPH_LETTER, 0},
    {0x2610, 0x2610, GLYPH_BLANK, 0},
    {0x2715, 0x2716, GLYPH_SIGN, SIGN_TIMES},
    {0x2768, 0x2793, GLYPH_SIGN, 0}, /* brackets, and numbers in circles */
    {0x2795, 0x2795, GLYPH_SIGN, '+'},
    {0x2796, 0x2796, GLYPH_SIGN, '-'},
    {0x2797, 0x2797, GLYPH_SIGN, '/'},
    {0x231A, 0x231B, GLYPH_LETTER, 0},
    {0x23E9, 0x23FA, GLYPH_LETTER, 0},
    {0x2600, 0x27BF, GLYPH_LETTER, 0},
    {0x27CC, 0x27CC, GLYPH_SIGN, '|'},
    {0x2A2F, 0x2A2F, GLYPH_SIGN, SIGN_TIMES},
    {0x2B1C, 0x2B1C, GLYPH_BLANK, 0},
    {0x2B12, 0x2B55, GLYPH_LETTER, 0},
    {0x3000, 0x3000, GLYPH_SPACE, 0},
    {0x3001, 0x3001, GLYPH_SIGN, ','},
    {0x3002, 0x3002, GLYPH_SIGN, '.'},
    {0x3099, 0x309A, GLYPH_ACCENT, 0},
    {0xFEFF, 0xFEFF, GLYPH_SPACE, 0},
    {0x1F100, 0x1F10C, GLYPH_SIGN, 0}, /* numbers with a stop or a comma */
    {0x1F1E6, 0x1F1FF, GLYPH_SIGN, 0}, /* half a flag */
    {0x1F3FB, 0x1F3FF, GLYPH_SIGN, 0}, /* a skin tone */
    {0x1F7F0, 0x1F7F0, GLYPH_SIGN, '='},
    {0x1F000, 0x1FAFF, GLYPH_LETTER, 0},
};

/* libc calls the digits of other scripts letters. These are the zeros of Unicode 14. */
static const uint32_t zeros[] = {
    0x660,   0x6F0,   0x7C0,   0x966,   0x9E6,   0xA66,   0xAE6,   0xB66,   0xBE6,   0xC66,
    0xCE6,   0xD66,   0xDE6,   0xE50,   0xED0,   0xF20,   0x1040,  0x1090,  0x17E0,  0x1810,
    0x1946,  0x19D0,  0x1A80,  0x1A90,  0x1B50,  0x1BB0,  0x1C40,  0x1C50,  0xA620,  0xA8D0,
    0xA900,  0xA9D0,  0xA9F0,  0xAA50,  0xABF0,  0x104A0, 0x10D30, 0x11066, 0x110F0, 0x11136,
    0x111D0, 0x112F0, 0x11450, 0x114D0, 0x11650, 0x116C0, 0x11730, 0x118E0, 0x11950, 0x11C50,
    0x11D50, 0x11DA0, 0x16A60, 0x16AC0, 0x16B50, 0x1D7CE, 0x1D7D8, 0x1D7E2, 0x1D7EC, 0x1D7F6,
    0x1E140, 0x1E2F0, 0x1E950, 0x1FBF0};

static bool is_invisible(uint32_t code) {
    return code == 0xAD || (code >= 0x200B && code <= 0x200F) || code == 0x2060 ||
           (code >= 0x202A && code <= 0x202C) || (code >= 0x2066 && code <= 0x2069) ||
           (code >= 0xFE00 && code <= 0xFE0F) || (code >= 0xE0100 && code <= 0xE01EF);
}

/* Ideographs, kana and Hangul are letters even where the system has a class apart for them. */
static bool is_east_asian_letter(uint32_t code) {
    return (code >= 0x3041 && code <= 0x3096) || (code >= 0x30A1 && code <= 0x30FA) ||
           (code >= 0x3400 && code <= 0x4DBF) || (code >= 0x4E00 && code <= 0x9FFF) ||
           (code >= 0xAC00 && code <= 0xD7A3) || (code >= 0x20000 && code <= 0x323AF);
}

static Glyph classify(uint32_t code, const char *end) {
    enum { FULL_WIDTH_FIRST = 0xFF01, FULL_WIDTH_LAST = 0xFF5E };
    if (code >= FULL_WIDTH_FIRST && code <= FULL_WIDTH_LAST)
        code = code - FULL_WIDTH_FIRST + '!';
    if (code < 0x80)
        return (Glyph){ascii_kind(code), code, end};
    if (code == NOT_A_CHARACTER)
        return (Glyph){GLYPH_NOT_TEXT, code, end};
    for (const uint32_t *zero = zeros; zero < zeros + COUNT_OF(zeros) && code >= *zero; zero++)
        if (code - *zero < 10)
            return (Glyph){GLYPH_DIGIT, '0' + code - *zero, end};
    /* Greek, Cyrillic, Arabic, CJK and the like lie between the ranges. */
    bool is_between = (code >= 0x370 && code < 0x900) || (code > 0x309A && code < 0xFEFF);
    for (const Range *range = ranges; !is_between && range < ranges + COUNT_OF(ranges); range++)
        if (code >= range->first && code <= range->last) {
            uint32_t offset = range->kind == GLYPH_SUPERSCRIPT ? code - range->first : 0;
            return (Glyph){range->kind, range->code ? range->code + offset : code, end};
        }
    if (code == 0x2015 || code == 0x203E || code == 0xAF || (code >= 0x2500 && code <= 0x257F))
        return (Glyph){GLYPH_SIGN, SIGN_RULE, end};
    bool letter = is_east_asian_letter(code) || system_letter_class(code) == LETTER_YES;
    return (Glyph){letter ? GLYPH_LETTER : GLYPH_SIGN, code, end};
}

static Glyph character_at(const char *at, const char *end) {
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

/* Empty brackets are a blank. Round ones need a space inside, since `()` ends a row on one line. */
static Glyph bracket_or_blank(Glyph bracket, const char *end) {
    enum { WIDEST_GAP = 4 };
    const char *at = bracket.end;
    Glyph next = character_at(at, end);
    for (int gap = 0; gap < WIDEST_GAP && next.kind == GLYPH_SPACE && next.code >= ' '; gap++)
        next = character_at(at = next.end, end);
    bool is_empty =
        is_sign(next, closing_bracket(bracket)) && (bracket.code == '[' || at != bracket.end);
    return is_empty ? (Glyph){GLYPH_BLANK, '?', next.end} : bracket;
}

static Glyph backslash_or_command(Glyph backslash, const char *end) {
    static const struct {
        const char *name;
        uint32_t sign;
    } commands[] = {{"times", SIGN_TIMES}, {"cdot", SIGN_TIMES}, {"div", '/'}, {"/", SIGN_ROOT}};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        size_t size = strlen(commands[i].name);
        const char *name = backslash.end;
        if ((size_t)(end - name) >= size && !memcmp(name, commands[i].name, size) &&
            (name + size == end || name[size] < 'a' || name[size] > 'z' || size == 1))
            return (Glyph){GLYPH_SIGN, commands[i].sign, name + size};
    }
    return backslash;
}

static unsigned with_digit(unsigned base, uint32_t digit) {
    enum { PAST_ANY_BASE = 1000 };
    return base < PAST_ANY_BASE ? base * 10 + digit : base;
}

static const char *match_braced_base(const char *at, const char *end, unsigned *base) {
    Glyph brace = character_at(at, end), glyph = character_at(brace.end, end);
    if (!is_sign(brace, '{') || glyph.kind != GLYPH_DIGIT)
        return nullptr;
    for (*base = 0; glyph.kind == GLYPH_DIGIT; glyph = character_at(glyph.end, end))
        *base = with_digit(*base, glyph.code - '0');
    return is_sign(glyph, '}') ? glyph.end : nullptr;
}

const char *match_own_base(const char *at, const char *end, unsigned *base) {
    enum { LOWERED_ZERO = 0x2080 };
    Glyph glyph = character_at(at, end);
    if (is_sign(glyph, '_'))
        return match_braced_base(glyph.end, end, base);
    const char *after = nullptr;
    for (*base = 0; glyph.code - LOWERED_ZERO < 10; glyph = character_at(after = glyph.end, end))
        *base = with_digit(*base, glyph.code - LOWERED_ZERO);
    return after;
}

Glyph long_glyph_at(const char *at, const char *end) {
    Glyph glyph = character_at(at, end);
    if (is_sign(glyph, '_') && character_at(glyph.end, end).kind != GLYPH_DIGIT &&
        !match_braced_base(glyph.end, end, &(unsigned){}))
        glyph.kind = GLYPH_BLANK;
    if (is_sign(glyph, '\\'))
        return backslash_or_command(glyph, end);
    return is_sign_among(glyph, "([") ? bracket_or_blank(glyph, end) : glyph;
}

Glyph last_glyph(const char *at, const char **end) {
    /* Glyphs can only be found forward, so this starts from the last ASCII capital. That is a whole
     * glyph, unless an invisible character comes before it. */
    const char *stop = *end, *from = stop > at ? stop - 1 : at;
    while (from > at && (*from < 'A' || *from > 'Z' || (from[-1] & 0x80)))
        from--;
    Glyph last = {GLYPH_END, 0, at};
    *end = at;
    for (Glyph glyph; (glyph = skip_spaces(&from, stop)).kind != GLYPH_END; from = glyph.end) {
        last = glyph;
        *end = from;
    }
    return last;
}

const char *skip_run(const char *at, const char *end, GlyphKind kind) {
    for (Glyph glyph; (glyph = glyph_at(at, end)).kind == kind;)
        at = glyph.end;
    return at;
}

const char *match_name(const char *at, const char *end, const char *name) {
    for (; *name; name++, at++)
        if (at == end || (*at | 0x20) != *name)
            return nullptr;
    return is_symbol(glyph_at(at, end)) ? nullptr : at;
}

uint32_t closing_bracket(Glyph glyph) {
    /* In these ranges, each opening bracket has its closing one straight after it. */
    static const uint16_t pairs[][2] = {
        {'(', ')'},       {0xF3A, 0xF3D},   {0x2329, 0x232A}, {0x2768, 0x2775}, {0x27E6, 0x27EF},
        {0x2983, 0x2998}, {0x3008, 0x3011}, {0x3014, 0x301B}, {0xFD3E, 0xFD3F}, {0xFE59, 0xFE5E},
        {0xFF5F, 0xFF60}, {0xFF62, 0xFF63}, {0x2039, 0x203A}};
    if (is_sign_among(glyph, "[{"))
        return glyph.code + 2;
    for (size_t i = 0; glyph.kind == GLYPH_SIGN && i < COUNT_OF(pairs); i++)
        if (glyph.code >= pairs[i][0] && glyph.code < pairs[i][1])
            return (glyph.code - pairs[i][0]) % 2 ? 0 : glyph.code + 1;
    return 0;
}

bool is_lower_case(uint32_t letter) {
    return folded_letter(letter) != letter;
}

uint32_t folded_letter(uint32_t letter) {
    if (letter < 0x80)
        return letter - 'a' < 26 ? letter - 'a' + 'A' : letter;
    return letter == DOTLESS_I ? letter : system_capital(letter);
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
