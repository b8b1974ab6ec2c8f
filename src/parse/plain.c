#include "parse/plain.h"

#include "parse/glyph.h"

enum {
    BYTE_SYMBOL = 1 << 0,
    BYTE_HIGH = 1 << 1,
    BYTE_SPACE = 1 << 2,
    BYTE_EQUALS = 1 << 3,
    BYTE_OPERATOR = 1 << 4,
    BYTE_DIVISION = 1 << 5,
    BYTE_ODD = 1 << 6 /* no plain line has it */
};

#define WITHIN(b, first, last) ((b) >= (first) && (b) <= (last))

/* Past ASCII, the symbols are the bytes of Greek, Cyrillic and Chinese letters. */
#define CLASS(b)                                                                                   \
    (WITHIN((b) | 0x20, 'a', 'z') || WITHIN(b, '0', '9') ? BYTE_SYMBOL                             \
     : WITHIN(b, 0x80, 0xBF) || WITHIN(b, 0xCE, 0xD1) || WITHIN(b, 0xE5, 0xE9)                     \
         ? BYTE_SYMBOL | BYTE_HIGH                                                                 \
     : (b) == ' '                                           ? BYTE_SPACE                           \
     : (b) == '='                                           ? BYTE_EQUALS                          \
     : (b) == '/'                                           ? BYTE_OPERATOR | BYTE_DIVISION        \
     : (b) == '+' || (b) == '-' || (b) == '*' || (b) == '^' ? BYTE_OPERATOR                        \
     : WITHIN(b, ';', '>')                                  ? 0                                    \
                                                            : BYTE_ODD)
#define CLASSES_4(b) CLASS(b), CLASS((b) + 1), CLASS((b) + 2), CLASS((b) + 3)
#define CLASSES_16(b) CLASSES_4(b), CLASSES_4((b) + 4), CLASSES_4((b) + 8), CLASSES_4((b) + 12)
#define CLASSES_64(b)                                                                              \
    CLASSES_16(b), CLASSES_16((b) + 16), CLASSES_16((b) + 32), CLASSES_16((b) + 48)

static const uint8_t classes[] = {CLASSES_64(0), CLASSES_64(64), CLASSES_64(128), CLASSES_64(192)};

static inline unsigned class_of(char byte) {
    return classes[(unsigned char)byte];
}

/* Strides, of which the last may overlap, spare most lines a mispredicted end of the loop. */
static unsigned classes_in(const char *at, const char *end) {
    enum { STRIDE = 12 };
    unsigned found = 0;
    for (; end - at < STRIDE && at < end; at++)
        found |= class_of(*at);
    for (; at < end; at += STRIDE) {
        at = end - at < STRIDE ? end - STRIDE : at;
        for (size_t i = 0; i < STRIDE; i++)
            found |= class_of(at[i]);
    }
    return found;
}

static bool has_wide_gap(const char *at, const char *end) {
    bool has_gap = false;
    for (; at + 1 < end; at++)
        has_gap |= !memcmp(at, "  ", 2);
    return has_gap;
}

static const char *skip_plain_numbering(const char *at, const char *end) {
    const char *mark = at;
    while (mark < end && *mark >= '0' && *mark <= '9')
        mark++;
    return mark > at && end - mark > 2 && (*mark == '.' || *mark == ')') && mark[1] == ' '
               ? mark + 2
               : at;
}

PlainLine match_plain_line(const char *at, const char *end) {
    const char *start = skip_plain_numbering(at, end);
    if (start == end || !(class_of(*start) & class_of(end[-1]) & BYTE_SYMBOL))
        return (PlainLine){};
    unsigned in_any = classes_in(start, end);
    if ((in_any & BYTE_ODD) || ((in_any & BYTE_SPACE) && has_wide_gap(start, end)))
        return (PlainLine){};
    return (PlainLine){start,
                       (start > at ? HAS_LABEL | IS_NUMBERED : 0U) |
                           (in_any & BYTE_OPERATOR ? HAS_OPERATOR : 0U) |
                           (in_any & BYTE_DIVISION ? HAS_DIVISION : 0U),
                       !(in_any & BYTE_HIGH), in_any & BYTE_EQUALS};
}

static const char *skip_byte(const char *at, const char *end, char byte) {
    while (at < end && *at == byte)
        at++;
    return at;
}

bool match_plain_row(const char *at, const char *end, LineShape *shape) {
    at = skip_byte(at, end, ' ');
    if (at < end && skip_byte(at, end, '-') == end) {
        *shape = (LineShape){.kind = LINE_RULE};
        return true;
    }
    unsigned traits = IS_STEPS;
    if (at < end && (*at == '+' || *at == '-')) {
        traits |= HAS_SIGN | (*at == '+' ? STARTS_WITH_PLUS : STARTS_WITH_MINUS);
        at = skip_byte(at + 1, end, ' ');
    }
    /* An X at either end may be a times sign. */
    if (at == end || *at == 'X' || end[-1] == 'X')
        return false;
    for (const char *byte = at; byte < end; byte++)
        if (!(*byte >= 'A' && *byte <= 'Z') && !(*byte >= '0' && *byte <= '9') && *byte != '?')
            return false;
    *shape = (LineShape){LINE_ROW, traits, (size_t)(end - at)};
    return true;
}
