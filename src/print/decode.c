#include "print/decode.h"

#include "parse/digits.h"
#include "parse/scanner.h"

#include <crypta/print.h>

/* One digit of a message, or one character that stays as it is. */
typedef struct {
    const char *end;
    bool is_kept;
    unsigned digit; /* NO_DIGIT if it only looks like one */
} Piece;

static Piece piece_at(const char *at, const char *end, const crypta_rules *rules) {
    Glyph glyph = glyph_at(at, end);
    Piece piece = {.end = glyph.end, .digit = NO_DIGIT};
    if (glyph.kind == GLYPH_DIGIT) {
        piece.digit = glyph.code - '0';
    } else if (glyph.kind == GLYPH_LETTER) {
        Unknown letter;
        if (read_letter(glyph, end, rules->case_sensitive, &letter))
            piece.digit = digit_named_by(&letter);
    } else if (glyph.kind != GLYPH_SUPERSCRIPT) {
        /* Where no digit passes 9, brackets can only be punctuation. */
        bool may_be_digit = is_sign(glyph, '[') && (rules->base > 10 || rules->digits >> 10);
        const char *closed =
            may_be_digit ? match_bracketed_digit(glyph, end, &piece.digit) : nullptr;
        piece.is_kept = !closed;
        piece.end = closed ? closed : glyph.end;
    }
    return piece;
}

static bool is_known_digit(const crypta_rules *rules, unsigned digit) {
    return digit < CRYPTA_MAX_BASE && (digit < rules->base || has_digit(rules->digits, digit));
}

static bool check_message(const char *message, const crypta_rules *rules, crypta_error *error) {
    const char *end = message + strlen(message), *option = option_name(rules, "decoding");
    bool has_digits = false;
    for (const char *at = message; at < end;) {
        if (glyph_at(at, end).kind == GLYPH_NOT_TEXT)
            return fail_not_text(&(Scanner){.error = error, .original = message, .text = message},
                                 at);
        Piece piece = piece_at(at, end, rules);
        if (!piece.is_kept && !is_known_digit(rules, piece.digit))
            return FAIL(error, CRYPTA_BAD_INPUT, "%s takes digits of base %u, not '%.*s'", option,
                        rules->base, (int)(piece.end - at), at);
        has_digits |= !piece.is_kept;
        at = piece.end;
    }
    return has_digits || FAIL(error, CRYPTA_BAD_INPUT, "%s needs at least one digit", option);
}

bool crypta_can_decode(const crypta_request *request, crypta_error *error) {
    error = ERROR_OR_SPARE(error);
    if (!check_present(request, "the request", error) ||
        !check_present(request->decode, "the text to decode", error))
        return false;
    crypta_rules rules = request->rules;
    rules.base = rules.base ? rules.base : 10;
    if (request->question != CRYPTA_LIST || rules.show)
        return FAIL(error, CRYPTA_BAD_INPUT, "%s needs the solutions, so it cannot be used with %s",
                    option_name(&rules, "decoding"),
                    option_name(&rules, "a count or a shown value"));
    if (check_message(request->decode, &rules, error))
        return true;
    /* A place in the message would be taken for one in the puzzle. */
    error->line = error->column = 0;
    return false;
}

static bool is_letter_for(const Pen *pen, size_t unknown, unsigned digit) {
    return pen->digits[unknown] == digit && is_digit_letter(&pen->puzzle->unknowns[unknown]);
}

void print_letters_for(const Pen *pen, unsigned digit) {
    size_t count = 0, first = 0;
    for (size_t i = pen->puzzle->unknown_count; i--;) {
        if (is_letter_for(pen, i, digit)) {
            first = i;
            count++;
        }
    }
    if (count < 2) {
        buffer_text(pen->out, count ? pen->puzzle->unknowns[first].name : "?");
        return;
    }
    for (size_t i = first; i < pen->puzzle->unknown_count; i++) {
        if (is_letter_for(pen, i, digit)) {
            buffer_byte(pen->out, i == first ? '[' : '/');
            buffer_text(pen->out, pen->puzzle->unknowns[i].name);
        }
    }
    buffer_byte(pen->out, ']');
}

void print_decoded(const Pen *pen, const char *message) {
    for (const char *at = message, *end = at + strlen(at); at < end;) {
        Piece piece = piece_at(at, end, &pen->puzzle->rules);
        if (piece.is_kept)
            buffer_add(pen->out, at, (size_t)(piece.end - at));
        else
            print_letters_for(pen, piece.digit);
        at = piece.end;
    }
}
