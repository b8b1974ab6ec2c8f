#include "parse/scanner.h"

#include "base/unicode.h"

bool scanner_start(Scanner *scanner, Puzzle *puzzle, const char *text, size_t size,
                   crypta_error *error) {
    *scanner = (Scanner){.puzzle = puzzle, .error = error, .text = text, .at = text};
    scanner->original = text;
    scanner->end = text + size;
    if (size > CRYPTA_MAX_TEXT)
        return fail_past_limit(scanner, text, "4 MiB of text");
    scanner->symbols_end = ARENA_NEW(&puzzle->arena, Symbol, size + 1);
    return scanner->symbols_end || fail_no_memory(error);
}

bool fail_past_limit(const Scanner *scanner, const char *place, const char *what) {
    error_set(scanner->error, CRYPTA_PAST_LIMIT, "the puzzle passes the limit of %s", what);
    return scanner_locate(scanner, place);
}

bool fail_not_text(const Scanner *scanner, const char *place) {
    if (!*place)
        return FAIL_AT(scanner, place,
                       "a NUL byte shows that this is not UTF-8 text, but UTF-16 or binary; save "
                       "it as UTF-8");
    if (locale_is_utf8())
        return FAIL_AT(scanner, place, "this text is not UTF-8; save it as UTF-8");
    error_set(scanner->error, CRYPTA_NO_LOCALE,
              "text that is not ASCII needs a UTF-8 locale, and the program has not set one");
    return scanner_locate(scanner, place);
}

bool touches_operand(const Scanner *scanner, const char *place) {
    const char *before = place - 1;
    while (before > scanner->text && ((unsigned char)*before & 0xC0) == 0x80)
        before--;
    return glyph_at(before, scanner->end).kind != GLYPH_SPACE;
}

bool names_remainder(const char *at, const char *end) {
    enum { ELLIPSIS = 0x2026 };
    Glyph first = glyph_at(at, end);
    return (first.code == 'r' && !is_lower_case(glyph_at(first.end, end).code)) ||
           first.code == ELLIPSIS || match_name(at, end, "r") || match_name(at, end, "rem") ||
           match_name(at, end, "rest") || match_name(at, end, "remainder");
}

bool fail_remainder(const Scanner *scanner, const char *place) {
    return FAIL_AT(scanner, place,
                   "this may be a remainder: write A / B = Q r R as A = B * Q + R; R < B");
}

bool fail_unexpected(const Scanner *scanner, const char *place, const char *expected) {
    Glyph glyph = glyph_at(place, scanner->end);
    if (glyph.kind == GLYPH_NOT_TEXT)
        return fail_not_text(scanner, place);
    if (glyph.kind == GLYPH_END)
        return FAIL_AT(scanner, place, "expected %s, but the text ends", expected);
    if (glyph.code == '\033')
        return FAIL_AT(scanner, place,
                       "this is a terminal's colour code; save the text without it");
    if (glyph.kind == GLYPH_ACCENT)
        return FAIL_AT(scanner, place, "this accent has no letter before it");
    const char *blank = option_name(&scanner->puzzle->rules, "the blank");
    if (glyph.code == '#')
        return FAIL_AT(scanner, place,
                       "this # may be a hidden digit or a comment: use %s '#' for a digit, or "
                       "put spaces round it and words after it for a comment",
                       blank);
    if (match_own_base(place, scanner->end, &(unsigned){}))
        return FAIL_AT(scanner, place, "a base can follow only a word in a one-line puzzle");
    if (glyph.code == '{' && place > scanner->text && place[-1] == '_')
        return FAIL_AT(
            scanner, place,
            "a word's base is a decimal number, as in ABC_{7}, and _ must not be a declared blank");
    if (glyph.code == '_')
        return FAIL_AT(scanner, place,
                       "a _ before a digit may be a base or a hidden digit: write _{7} for a base, "
                       "and ? or use %s _ for a digit",
                       blank);
    if (glyph.code == '\\' && glyph_at(glyph.end, scanner->end).kind == GLYPH_LETTER)
        return FAIL_AT(scanner, place,
                       "this is a LaTeX command that crypta does not read: write the puzzle in "
                       "plain text, as in (A + B) / C = D");
    if (glyph.code > ' ' && glyph.code < 0x7F && glyph.end - place <= LONGEST_CHARACTER)
        return FAIL_AT(scanner, place, "expected %s, not '%.*s'", expected,
                       (int)(glyph.end - place), place);
    if (glyph.kind == GLYPH_SIGN && system_letter_class(glyph.code) == LETTER_CANNOT_TELL)
        return FAIL_AT(scanner, place,
                       "this system cannot tell whether U+%04lX is a letter; use another",
                       (unsigned long)glyph.code);
    /* Several characters may be read as one sign, and the message names the one that is there. */
    uint32_t written;
    bool is_alone = place + decode_character(place, scanner->end, &written) == glyph.end;
    return FAIL_AT(scanner, place, "expected %s, not the character U+%04lX", expected,
                   (unsigned long)(is_alone ? written : glyph.code));
}

const char *read_letter(Glyph glyph, const char *end, bool case_sensitive, Unknown *letter) {
    *letter = (Unknown){};
    size_t size =
        encode_character(case_sensitive ? glyph.code : folded_letter(glyph.code), letter->name);
    const char *at = glyph.end;
    for (Glyph next; glyph.kind == GLYPH_LETTER && (next = glyph_at(at, end)).kind == GLYPH_ACCENT;
         at = next.end) {
        char accent[LONGEST_CHARACTER];
        size_t accent_size = encode_character(next.code, accent);
        if (size + accent_size >= NAME_SIZE)
            return nullptr;
        memcpy(letter->name + size, accent, accent_size);
        size += accent_size;
    }
    letter->name_size = (uint8_t)size;
    return at;
}

/* Without normalisation, the two spellings of one letter would pass as two letters. */
static bool check_accents(Scanner *scanner, Glyph glyph, const char *letter_end, bool is_new) {
    if (!scanner->composed && is_new && glyph.kind == GLYPH_LETTER && glyph.code >= 0x80 &&
        is_composed(glyph.code))
        scanner->composed = scanner->at;
    if (!scanner->combined && letter_end != glyph.end)
        scanner->combined = scanner->at;
    return !scanner->composed || !scanner->combined ||
           FAIL_AT(scanner, scanner->at,
                   "the puzzle mixes composed and combining accents; retype its accented letters "
                   "in one way");
}

static bool is_before_own_base(Scanner *scanner) {
    if (scanner->based_word_end && scanner->based_word_end > scanner->at)
        return true;
    const char *at = scanner->at;
    for (Glyph glyph; is_symbol(glyph = scan_glyph(scanner, at)) || glyph.kind == GLYPH_ACCENT;)
        at = glyph.end;
    return (scanner->based_word_end = match_own_base(at, scanner->end, &(unsigned){})) != nullptr;
}

bool scan_symbol(Scanner *scanner, Glyph glyph) {
    const crypta_rules *rules = &scanner->puzzle->rules;
    if (glyph.kind == GLYPH_DIGIT && !rules->digits_are_letters) {
        if (glyph.code - '0' >= rules->base && !is_before_own_base(scanner))
            return FAIL_AT(scanner, scanner->at,
                           "base %u has no digit %c; put a decimal number in quotes, as in '19'",
                           rules->base, (char)glyph.code);
        *scanner->symbols_end++ = (Symbol)(WRITTEN + glyph.code - '0');
        scanner->at = glyph.end;
        return true;
    }
    Unknown unknown = {.name = "?", .name_size = 1};
    const char *end = glyph.end;
    if (glyph.kind == GLYPH_BLANK)
        unknown.blank_kind = blank_kind_of(scanner->puzzle, glyph);
    else
        end = read_letter(glyph, scanner->end, rules->case_sensitive, &unknown);
    if (!end)
        return FAIL_AT(scanner, scanner->at, "this letter has too many accents");
    size_t known = scanner->puzzle->unknown_count;
    *scanner->symbols_end++ = puzzle_unknown(scanner->puzzle, &unknown);
    if (!check_accents(scanner, glyph, end, scanner->puzzle->unknown_count > known))
        return false;
    scanner->at = end;
    return true;
}

Expr *finish_word(Scanner *scanner, const Symbol *symbols, const char *place) {
    Puzzle *puzzle = scanner->puzzle;
    size_t length = (size_t)(scanner->symbols_end - symbols);
    const char *passed = nullptr;
    if (length > CRYPTA_MAX_WORD_LENGTH)
        passed = "10,000 symbols in a word";
    else if (puzzle->unknown_count > MAX_UNKNOWNS)
        passed = "4,096 letters and blanks";
    else if (++scanner->word_count > CRYPTA_MAX_WORDS)
        passed = "100,000 words";
    if (passed) {
        fail_past_limit(scanner, place, passed);
        return nullptr;
    }
    return expr_word(&puzzle->arena, symbols, length);
}
