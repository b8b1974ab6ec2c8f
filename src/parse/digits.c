#include "parse/digits.h"

#include "draw/line.h"

unsigned digit_named_by(const Unknown *letter) {
    unsigned past_nine = (unsigned)(letter->name[0] - 'A');
    return letter->name_size == 1 && past_nine < NAMED_DIGITS - 10 ? 10 + past_nine : NO_DIGIT;
}

const char *match_bracketed_digit(Glyph bracket, const char *end, unsigned *digit) {
    Glyph tens = glyph_at(bracket.end, end), units = glyph_at(tens.end, end);
    Glyph closer = glyph_at(units.end, end);
    if (tens.kind != GLYPH_DIGIT || units.kind != GLYPH_DIGIT || !is_sign(closer, ']'))
        return nullptr;
    *digit = (tens.code - '0') * 10 + units.code - '0';
    return closer.end;
}
