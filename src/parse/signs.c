#include "parse/signs.h"

enum { UPRIGHT_EQUALS = 0x2016, PARALLEL = 0x2225 };

Operator column_sign(Glyph glyph) {
    if (may_be_times(glyph))
        return OP_MULTIPLY;
    if (is_sign_among(glyph, "=|") || is_sign(glyph, UPRIGHT_EQUALS) || is_sign(glyph, PARALLEL))
        return OP_EQUAL;
    if (is_sign_among(glyph, "/:"))
        return OP_DIVIDE;
    return is_sign(glyph, '+') ? OP_ADD : is_sign(glyph, '-') ? OP_SUBTRACT : OP_NONE;
}

size_t count_signs(const char *at, const char *end) {
    size_t count = 0;
    for (Glyph glyph; (glyph = skip_spaces(&at, end)).kind != GLYPH_END; count++) {
        Glyph next = glyph_at(at = glyph.end, end);
        if (is_sign_among(glyph, "=|") && next.code == glyph.code)
            next = glyph_at(at = next.end, end);
        if (!column_sign(glyph) || !is_space_or_end(next))
            return 0;
    }
    return count > 1 ? count : 0;
}
