#include "read/pieces.h"

#include "parse/lines.h"

bool piece_has_relation(const char *text) {
    return has_relation_in(text, text + strlen(text));
}

typedef struct {
    Glyph first, last;
    bool has_symbol, has_relation, is_one_symbol, is_joining_word;
} Piece;

static bool is_joining_word(const char *text) {
    return !strcmp(text, "and") || !strcmp(text, "or");
}

static Piece survey_piece(const char *text) {
    const char *at = text, *end = text + strlen(text), *last = end;
    Piece piece = {.first = skip_spaces(&at, end), .last = last_glyph(text, &last)};
    for (Glyph glyph = piece.first; glyph.kind != GLYPH_END; glyph = glyph_at(glyph.end, end))
        piece.has_symbol |= is_symbol(glyph) || is_dot(glyph);
    piece.has_relation = has_relation_in(text, end);
    piece.is_one_symbol = piece.has_symbol && piece.first.end == piece.last.end;
    piece.is_joining_word =
        is_joining_word(text) ||
        (piece.first.end == end && (is_cross(piece.first) || is_sign_among(piece.first, ";:")));
    return piece;
}

static bool needs_both_operands(Glyph glyph) {
    return is_binary_operator(glyph) || is_relation(glyph);
}

static bool is_plain_piece(const char *text, char edge) {
    return is_ascii_letter((unsigned char)edge) && text[1] && !strchr(text, '\\') &&
           !is_joining_word(text);
}

bool pieces_join(const char *first, const char *second) {
    if (!strcmp(first, "not") && *second)
        return true;
    if (!*first || !*second ||
        (is_plain_piece(first, first[strlen(first) - 1]) && is_plain_piece(second, *second)))
        return false;
    Piece before = survey_piece(first), after = survey_piece(second);
    if (before.is_joining_word || after.is_joining_word || is_sign_among(before.last, ",&") ||
        is_sign_among(after.first, ",&;"))
        return true;
    /* Two attempts at a puzzle stay apart, even if one is broken. */
    if (before.has_symbol && before.has_relation && after.has_symbol && after.has_relation)
        return false;
    return (before.is_one_symbol && after.is_one_symbol) || needs_both_operands(before.last) ||
           is_sign_among(before.last, "(") || needs_both_operands(after.first) ||
           is_sign_among(after.first, "!)");
}
