#include "print/decode.h"

#include "base/error.h"
#include "base/unicode.h"
#include "parse/glyph.h"

#include <stdlib.h>

enum { NO_DIGIT = -1, NOT_A_DIGIT = 1000 };

/* Reads a digit as crypta draws it, or else one other character. */
static int scan_digit(const char **at, const char *end) {
    Glyph glyph = glyph_at(*at, end);
    const char *start = *at;
    *at = glyph.end;
    if (*start == '[' && start[1] >= '0' && start[1] <= '9') {
        char *stop;
        unsigned long number = strtoul(start + 1, &stop, 10);
        *at = *stop == ']' ? stop + 1 : *at;
        return *stop == ']' && number < NOT_A_DIGIT ? (int)number : NOT_A_DIGIT;
    }
    if (glyph.kind == GLYPH_DIGIT)
        return (int)glyph.code - '0';
    if (glyph.kind == GLYPH_LETTER)
        return is_ascii_letter(glyph.code) ? (int)(glyph.code | 0x20) - 'a' + 10 : NOT_A_DIGIT;
    return glyph.kind == GLYPH_NOT_TEXT ? NOT_A_DIGIT : NO_DIGIT;
}

bool check_code(const char *code, const Puzzle *puzzle, crypta_error *error) {
    bool has_digit_in_it = false;
    for (const char *at = code, *end = code + strlen(code); at < end;) {
        const char *start = at;
        int digit = scan_digit(&at, end);
        if (digit >= (int)puzzle->digit_bound)
            return FAIL(error, CRYPTA_BAD_INPUT, "character %lu of %s is no digit of base %u",
                        (unsigned long)character_count(code, start) + 1,
                        option_name(&puzzle->rules, "the text to decode"), puzzle->rules.base);
        has_digit_in_it |= digit != NO_DIGIT;
    }
    return has_digit_in_it || FAIL(error, CRYPTA_BAD_INPUT, "%s has no digits",
                                   option_name(&puzzle->rules, "the text to decode"));
}

static bool has_digit_of(const Pen *pen, size_t unknown, unsigned digit) {
    return pen->digits[unknown] == digit && is_digit_letter(&pen->puzzle->unknowns[unknown]);
}

void draw_letters_of_digit(const Pen *pen, unsigned digit) {
    size_t count = 0;
    for (size_t i = 0; i < pen->puzzle->unknown_count; i++)
        count += has_digit_of(pen, i, digit);
    for (size_t i = 0, drawn = 0; drawn < count; i++) {
        if (!has_digit_of(pen, i, digit))
            continue;
        buffer_text(pen->out, drawn++ ? "/" : count > 1 ? "[" : "");
        draw_name(pen->out, pen->puzzle, i);
    }
    buffer_text(pen->out, !count ? "?" : count > 1 ? "]" : "");
}

void draw_decoded(const Pen *pen, const char *code) {
    for (const char *at = code, *end = code + strlen(code); at < end;) {
        const char *start = at;
        int digit = scan_digit(&at, end);
        if (digit == NO_DIGIT)
            buffer_add(pen->out, start, (size_t)(at - start));
        else
            draw_letters_of_digit(pen, (unsigned)digit);
    }
}
