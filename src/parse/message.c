#include "parse/message.h"

#include "base/error.h"
#include "base/unicode.h"
#include "parse/scanner.h"

bool is_among_letters(const Unknown *letters, size_t count, const Unknown *letter) {
    for (size_t i = 0; i < count; i++)
        if (!letters[i].is_place && !memcmp(letters[i].name, letter->name, NAME_SIZE))
            return true;
    return false;
}

static bool fail_character(crypta_error *error) {
    return FAIL(error, CRYPTA_BAD_INPUT,
                "a message is one line of letters, spaces and punctuation, with no #; spell out "
                "any number");
}

/* A digit would be taken for one of the code's, and a # would start another comment. */
bool check_in_message(Glyph glyph, crypta_error *error) {
    return (glyph.kind != GLYPH_DIGIT && glyph.kind != GLYPH_NOT_TEXT && !is_sign(glyph, '#')) ||
           fail_character(error);
}

bool read_message(Message *message, const char *text, const crypta_rules *rules,
                  crypta_error *error) {
    message->count = 0;
    if (!text)
        return true;
    const char *at = text, *end = text + strlen(text);

    for (Glyph glyph; (glyph = glyph_at(at, end)).kind != GLYPH_END;) {
        Unknown letter;
        at = glyph.kind == GLYPH_LETTER ? read_letter(glyph, end, rules->case_sensitive, &letter)
                                        : glyph.end;
        if (!at || line_end(glyph.end - 1, at) < at)
            return fail_character(error);
        if (!check_in_message(glyph, error))
            return false;
        if (glyph.kind != GLYPH_LETTER ||
            is_among_letters(message->letters, message->count, &letter))
            continue;
        if (message->count == COUNT_OF(message->letters))
            return FAIL(error, CRYPTA_PAST_LIMIT,
                        "the message passes the limit of %d different letters", CRYPTA_MAX_BASE);
        message->letters[message->count++] = letter;
    }
    if (message->count > bit_count(rules->digits))
        return FAIL(error, CRYPTA_BAD_INPUT,
                    "the message has too many letters: %u different ones, for %u digits; shorten "
                    "it, or share it between puzzles",
                    (unsigned)message->count, bit_count(rules->digits));
    return message->count || FAIL(error, CRYPTA_BAD_INPUT, "the message has no letters");
}

bool spells_message(const Puzzle *puzzle, const Message *message) {
    for (size_t i = 0; i < message->count; i++)
        if (!is_among_letters(puzzle->unknowns, puzzle->unknown_count, &message->letters[i]))
            return false;
    return true;
}
