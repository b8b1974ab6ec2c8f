#include "parse/lexer.h"

#include "base/unicode.h"

bool lexer_start(Lexer *lexer, Puzzle *puzzle, const char *text, size_t size, crypta_error *error) {
    lexer->token = TOKEN_END;
    lexer->open_quotes = 0;
    lexer->lower_case_elsewhere = 0;
    lexer->ascii_end = is_ascii(text, size) ? text + size : text;
    return scanner_start(&lexer->scanner, puzzle, text, size, error);
}

static inline Glyph skip_filler(Scanner *scanner) {
    for (;;) {
        Glyph glyph = glyph_at(scanner->at, scanner->end);
        if (glyph.kind == GLYPH_SPACE)
            scanner->at = glyph.end;
        else if (is_sign(glyph, '#'))
            scanner->at = line_end(scanner->at, scanner->end);
        else
            return glyph;
    }
}

void lex_numbering(Lexer *lexer) {
    Scanner *scanner = &lexer->scanner;
    skip_filler(scanner);
    scanner->at = skip_numbering(scanner->at, scanner->end);
}

static const char *skip_run(const char *at, const char *end, GlyphKind kind) {
    for (Glyph glyph; (glyph = glyph_at(at, end)).kind == kind;)
        at = glyph.end;
    return at;
}

static bool is_quoted_number(Glyph quote, const char *end) {
    const char *digits_end = skip_run(quote.end, end, GLYPH_DIGIT);
    return digits_end != quote.end && glyph_at(digits_end, end).kind == GLYPH_QUOTE;
}

Glyph next_operand(Lexer *lexer) {
    Scanner *scanner = &lexer->scanner;
    for (;;) {
        Glyph glyph = skip_filler(scanner);
        if (glyph.kind != GLYPH_QUOTE)
            return glyph;
        if (!lexer->open_quotes++)
            lexer->quote = scanner->at;
        scanner->at = glyph.end;
        if (is_quoted_number(glyph, scanner->end))
            return glyph;
    }
}

const char *match_name(const char *at, const char *end, const char *name) {
    for (; *name; name++, at++)
        if (at == end || (*at | 0x20) != *name)
            return NULL;
    return is_symbol(glyph_at(at, end)) ? NULL : at;
}

static void note_symbol(WordShape *shape, Glyph glyph) {
    shape->length++;
    shape->has_letter |= glyph.kind == GLYPH_LETTER;
    shape->has_lower_case |= glyph.kind == GLYPH_LETTER && is_lower_case(glyph.code);
}

/* The shape of the operand at `at`, up to any further x. A parenthesis counts as a long word. */
static WordShape shape_ahead(const char *at, const char *end) {
    WordShape shape = {0};
    Glyph glyph = skip_spaces(&at, end);
    if (is_sign(glyph, '(') || is_sign(glyph, SIGN_ROOT) || glyph.kind == GLYPH_QUOTE)
        return (WordShape){.length = 2, .has_letter = true};
    for (; is_symbol(glyph) || glyph.kind == GLYPH_ACCENT; glyph = glyph_at(glyph.end, end)) {
        if (glyph.code == 'x' && shape.length && !shape.has_lower_case)
            break;
        if (glyph.kind != GLYPH_ACCENT)
            note_symbol(&shape, glyph);
    }
    return shape;
}

static bool has_lower_case_elsewhere(Lexer *lexer) {
    const Scanner *scanner = &lexer->scanner;
    for (const char *at = scanner->text; !lexer->lower_case_elsewhere;) {
        Glyph glyph = glyph_at(at, scanner->end);
        if (glyph.kind == GLYPH_END || is_sign(glyph, '#'))
            lexer->lower_case_elsewhere = -1;
        else if (glyph.kind == GLYPH_LETTER && glyph.code != 'x' && is_lower_case(glyph.code))
            lexer->lower_case_elsewhere = 1;
        at = glyph.end;
    }
    return lexer->lower_case_elsewhere > 0;
}

/* Whether `glyph`, which follows an operand of the shape `before`, is a lower-case x between
 * upper-case operands. Between bare digits, the rest of the puzzle tells the case. */
static bool is_small_times(Lexer *lexer, WordShape before, Glyph glyph) {
    if (glyph.code != 'x' || !before.length || before.has_lower_case)
        return false;
    WordShape after = shape_ahead(glyph.end, lexer->scanner.end);
    if (!after.length || after.has_lower_case)
        return false;
    return before.has_letter || after.has_letter || !has_lower_case_elsewhere(lexer);
}

static bool is_lone_times(const Lexer *lexer, Glyph glyph) {
    const char *end = lexer->scanner.end;
    if ((glyph.code | 0x20) != 'x' || glyph_at(glyph.end, end).kind != GLYPH_SPACE ||
        lexer->previous.length < 2)
        return false;
    WordShape after = shape_ahead(glyph.end, end);
    return after.length > 1 || (after.length && !after.has_letter);
}

/* The common case, with no branch on whether a letter is new. It leaves x to the general path. */
static void scan_ascii_letters(Scanner *scanner, const char *end, WordShape *shape) {
    Puzzle *puzzle = scanner->puzzle;
    unsigned fold = puzzle->rules.case_sensitive ? 0x7F : 0x5F, seen = 0;
    size_t count = puzzle->unknown_count;
    Symbol *out = scanner->symbols_end;
    const char *at = scanner->at;
    for (unsigned code; at < end && is_ascii_letter(code = (unsigned char)*at) && code != 'x';
         at++) {
        seen |= code;
        code &= fold;
        size_t entry = puzzle->ascii_letters[code], is_new = entry == 0;
        puzzle->unknowns[count] = (Unknown){.name_size = 1};
        puzzle->unknowns[count].name[0] = (char)code;
        count += is_new;
        entry |= count & (0 - is_new);
        puzzle->ascii_letters[code] = (Symbol)entry;
        *out++ = (Symbol)(entry - 1);
    }
    shape->length += (size_t)(at - scanner->at);
    shape->has_letter |= seen != 0;
    shape->has_lower_case |= (seen & 0x20) != 0;
    puzzle->unknown_count = count;
    scanner->symbols_end = out;
    scanner->at = at;
}

static bool scan_run(Lexer *lexer, WordShape *shape) {
    Scanner *scanner = &lexer->scanner;
    for (;;) {
        scan_ascii_letters(scanner, lexer->ascii_end, shape);
        Glyph glyph = glyph_at(scanner->at, scanner->end);
        /* Where case matters, a small x that touches a word is one of its letters. */
        if (!is_symbol(glyph) ||
            (!scanner->puzzle->rules.case_sensitive && is_small_times(lexer, *shape, glyph)))
            return true;
        note_symbol(shape, glyph);
        if (!scan_symbol(scanner, glyph))
            return false;
    }
}

/* Takes the further symbols of a word that is written as S E N D. */
static bool scan_spaced_symbols(Lexer *lexer, WordShape *shape) {
    Scanner *scanner = &lexer->scanner;
    for (;;) {
        const char *at = scanner->at;
        Glyph glyph = skip_spaces(&at, scanner->end);
        if (!is_symbol(glyph) || is_small_times(lexer, *shape, glyph) ||
            is_symbol(glyph_at(skip_run(glyph.end, scanner->end, GLYPH_ACCENT), scanner->end)))
            return true;
        const char *after = glyph.end;
        if ((glyph.code | 0x20) == 'x' && skip_spaces(&after, scanner->end).kind == GLYPH_DIGIT)
            return FAIL_AT(scanner, at,
                           "this may be a letter or a times sign: write * to multiply, or leave "
                           "out the spaces");
        scanner->at = at;
        note_symbol(shape, glyph);
        if (!scan_symbol(scanner, glyph))
            return false;
    }
}

Expr *lex_word(Lexer *lexer) {
    Scanner *scanner = &lexer->scanner;
    const Symbol *symbols = scanner->symbols_end;
    const char *place = scanner->at;
    WordShape *shape = &lexer->previous;
    *shape = (WordShape){0};
    if (!scan_run(lexer, shape) || (shape->length == 1 && !scan_spaced_symbols(lexer, shape)))
        return NULL;
    return finish_word(scanner, symbols, place);
}

bool is_number_due(const Lexer *lexer) {
    const Scanner *scanner = &lexer->scanner;
    return !is_symbol(glyph_at(skip_run(scanner->at, scanner->end, GLYPH_DIGIT), scanner->end));
}

Expr *lex_number(Lexer *lexer, GlyphKind digits) {
    Scanner *scanner = &lexer->scanner;
    const Symbol *symbols = scanner->symbols_end;
    const char *place = scanner->at;
    for (Glyph glyph; (glyph = glyph_at(scanner->at, scanner->end)).kind == digits;
         scanner->at = glyph.end)
        *scanner->symbols_end++ = (Symbol)(WRITTEN + glyph.code - '0');
    lexer->previous = (WordShape){.length = (size_t)(scanner->symbols_end - symbols)};
    Expr *number = finish_word(scanner, symbols, place);
    if (number)
        number->kind = EXPR_NUMBER;
    return number;
}

/* Takes the next glyph if it is that sign. */
static bool take_sign(Scanner *scanner, uint32_t code) {
    Glyph glyph = glyph_at(scanner->at, scanner->end);
    if (is_sign(glyph, code))
        scanner->at = glyph.end;
    return is_sign(glyph, code);
}

static int after_exclamation(Scanner *scanner) {
    const char *after = scanner->at;
    if (take_sign(scanner, '=') && !take_sign(scanner, '='))
        return OP_UNEQUAL;
    scanner->at = after;
    return TOKEN_FACTORIAL;
}

/* The token that starts with the sign just taken. */
static int sign_token(Scanner *scanner, uint32_t sign) {
    switch (sign) {
    case '+':
        return OP_ADD;
    case '-':
        return OP_SUBTRACT;
    case '*':
        return take_sign(scanner, '*') ? OP_POWER : OP_MULTIPLY;
    case SIGN_TIMES:
        return OP_MULTIPLY;
    case '/':
        return take_sign(scanner, '/') ? OP_FLOOR_DIVIDE : OP_DIVIDE;
    case '%':
        return OP_MODULO;
    case '^':
        return OP_POWER;
    case '=':
        take_sign(scanner, '=');
        return OP_EQUAL;
    case '!':
        return after_exclamation(scanner);
    case '<':
        return take_sign(scanner, '=')   ? OP_AT_MOST
               : take_sign(scanner, '>') ? OP_UNEQUAL
                                         : OP_LESS;
    case '>':
        return take_sign(scanner, '=') ? OP_AT_LEAST : OP_GREATER;
    case SIGN_UNEQUAL:
        return OP_UNEQUAL;
    case SIGN_AT_MOST:
        return OP_AT_MOST;
    case SIGN_AT_LEAST:
        return OP_AT_LEAST;
    case ';':
    case ',':
        return TOKEN_SEPARATOR;
    case '&':
        return take_sign(scanner, '&') ? TOKEN_SEPARATOR : TOKEN_OTHER;
    case '(':
        return TOKEN_OPEN;
    case ')':
        return TOKEN_CLOSE;
    default:
        return TOKEN_OTHER;
    }
}

static int word_token(Lexer *lexer, Glyph glyph) {
    Scanner *scanner = &lexer->scanner;
    const char *after_and = match_name(scanner->at, scanner->end, "and");
    scanner->at = after_and ? after_and : glyph.end;
    if (after_and)
        return TOKEN_SEPARATOR;
    bool times = is_small_times(lexer, lexer->previous, glyph) || is_lone_times(lexer, glyph);
    return times ? OP_MULTIPLY : TOKEN_OTHER;
}

void next_operator(Lexer *lexer) {
    Scanner *scanner = &lexer->scanner;
    Glyph glyph = skip_filler(scanner);
    for (; glyph.kind == GLYPH_QUOTE && lexer->open_quotes; glyph = skip_filler(scanner)) {
        lexer->open_quotes--;
        scanner->at = glyph.end;
    }
    lexer->place = scanner->at;
    if (glyph.kind == GLYPH_SIGN) {
        scanner->at = glyph.end;
        lexer->token = sign_token(scanner, glyph.code);
    } else if (glyph.kind == GLYPH_LETTER) {
        lexer->token = word_token(lexer, glyph);
    } else if (glyph.kind == GLYPH_SUPERSCRIPT) {
        lexer->token = TOKEN_SUPERSCRIPT;
    } else {
        lexer->token = glyph.kind == GLYPH_END ? TOKEN_END : TOKEN_OTHER;
    }
}
