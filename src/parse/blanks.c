#include "parse/blanks.h"

#include "base/error.h"
#include "base/unicode.h"

static bool can_be_blank(Glyph glyph) {
    if (glyph.kind != GLYPH_SIGN)
        return is_symbol(glyph);
    return is_dot(glyph) || !(glyph.code < ' ' || glyph.code == 0x7F || is_binary_operator(glyph) ||
                              is_relation(glyph) || is_sign_among(glyph, "()!;,:|\\~") ||
                              glyph.code == SIGN_ROOT || glyph.code == SIGN_RULE);
}

static bool declare_blank(Puzzle *puzzle, const crypta_blank *blank, BlankKind *kind,
                          crypta_error *error) {
    const char *symbol = blank->symbol ? blank->symbol : "", *end = symbol + strlen(symbol);
    Glyph glyph = glyph_at(symbol, end);
    if (glyph.kind == GLYPH_END || glyph_at(glyph.end, end).kind != GLYPH_END)
        return FAIL(error, CRYPTA_BAD_INPUT, "a blank is one symbol, not \"%s\"", symbol);
    if (!can_be_blank(glyph))
        return FAIL(error, CRYPTA_BAD_INPUT,
                    "\"%s\" cannot be a blank, since puzzles need it as a sign; write ? in its "
                    "place",
                    symbol);
    DigitSet all = digits_below(puzzle->rules.base);
    if (blank->digits & ~all)
        return FAIL(error, CRYPTA_BAD_INPUT, "base %u has no digit %u", puzzle->rules.base,
                    highest_bit(blank->digits));
    *kind = (BlankKind){.code = glyph.code, .digits = blank->digits ? blank->digits : all};
    encode_character(glyph.code, kind->name);
    for (const BlankKind *other = puzzle->blank_kinds; other < kind; other++)
        if (other->code == kind->code && other->digits != kind->digits)
            return FAIL(error, CRYPTA_BAD_INPUT, "the blank %s has two sets of digits", symbol);
    return true;
}

bool declare_blanks(Puzzle *puzzle, const crypta_rules *rules, crypta_error *error) {
    if (rules->blank_count > CRYPTA_MAX_BLANK_SYMBOLS)
        return FAIL(error, CRYPTA_PAST_LIMIT, "the rules pass the limit of 64 symbols for blanks");
    if (!check_present(rules->blanks, "the list of blanks", error))
        return false;
    BlankKind *kinds = ARENA_NEW(&puzzle->arena, BlankKind, rules->blank_count);
    if (!(puzzle->blank_kinds = kinds))
        return fail_no_memory(error);
    for (size_t i = 0; i < rules->blank_count; i++)
        if (!declare_blank(puzzle, &rules->blanks[i], &kinds[i], error))
            return false;
    puzzle->blank_kind_count = rules->blank_count;
    return true;
}

static const BlankKind *kind_with_code(const Puzzle *puzzle, uint32_t code) {
    for (size_t i = 0; i < puzzle->blank_kind_count; i++)
        if (puzzle->blank_kinds[i].code == code)
            return &puzzle->blank_kinds[i];
    return nullptr;
}

const BlankKind *declared_kind(const Puzzle *puzzle, Glyph glyph) {
    if (!is_symbol(glyph) && glyph.kind != GLYPH_SIGN)
        return nullptr;
    const BlankKind *kind = kind_with_code(puzzle, glyph.code);
    /* Letters are printed as capitals, so a small one would turn into the blank. */
    return kind || puzzle->rules.case_sensitive ? kind
                                                : kind_with_code(puzzle, folded_letter(glyph.code));
}

uint8_t blank_kind_of(const Puzzle *puzzle, Glyph glyph) {
    const BlankKind *usual = kind_with_code(puzzle, '?'), *kind = declared_kind(puzzle, glyph);
    DigitSet usual_digits = usual ? usual->digits : digits_below(puzzle->rules.base);
    if (!kind || kind->digits == usual_digits)
        kind = usual;
    return kind ? (uint8_t)(kind - puzzle->blank_kinds + 1) : 0;
}
