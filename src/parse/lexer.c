#include "parse/lexer.h"

#include "base/unicode.h"
#include "parse/labels.h"

void lexer_start(Lexer *lexer, Scanner *scanner, bool is_ascii) {
    *lexer = (Lexer){.scanner = scanner, .start = scanner->at, .token = TOKEN_END};
    lexer->ascii_end = is_ascii && !scanner->puzzle->blank_kind_count ? scanner->end : scanner->at;
}

/* The end of a LaTeX command that only sets the style of the word in its braces, or null. */
static const char *match_style(Glyph backslash, const char *end) {
    static const char *const names[] = {"text",   "textrm", "texttt", "textbf", "mathrm",
                                        "mathbf", "mathit", "mathtt", "mathsf", "overline"};
    for (size_t i = 0; is_sign(backslash, '\\') && i < COUNT_OF(names); i++) {
        const char *after = match_name(backslash.end, end, names[i]);
        if (after && after < end && *after == '{')
            return after + 1;
    }
    return nullptr;
}

static bool is_quoted_number(Glyph quote, const char *end) {
    const char *digits_end = skip_run(quote.end, end, GLYPH_DIGIT);
    return digits_end != quote.end && glyph_at(digits_end, end).kind == GLYPH_QUOTE;
}

Glyph next_operand(Lexer *lexer) {
    Scanner *scanner = lexer->scanner;
    for (;;) {
        Glyph glyph = as_declared(scanner, skip_spaces(&scanner->at, scanner->end));
        if (is_symbol(glyph))
            return glyph;
        const char *after =
            glyph.kind == GLYPH_QUOTE ? glyph.end : match_style(glyph, scanner->end);
        if (!after)
            return glyph;
        if (!lexer->open_quotes++)
            lexer->quote = scanner->at;
        scanner->at = after;
        if (glyph.kind == GLYPH_QUOTE && is_quoted_number(glyph, scanner->end))
            return glyph;
    }
}

static void note_symbol(WordShape *shape, Glyph glyph) {
    shape->length++;
    shape->has_letter |= glyph.kind == GLYPH_LETTER;
    shape->has_lower_case |= glyph.kind == GLYPH_LETTER && is_lower_case(glyph.code);
}

/* The shape of the operand at `at`, up to any further x. A parenthesis counts as a long word. */
static WordShape shape_ahead(const Scanner *scanner, const char *at) {
    WordShape shape = {};
    Glyph glyph = as_declared(scanner, skip_spaces(&at, scanner->end));
    if (is_sign(glyph, '(') || is_sign(glyph, SIGN_ROOT) || glyph.kind == GLYPH_QUOTE)
        return (WordShape){.length = 2, .has_letter = true};
    for (; is_symbol(glyph) || glyph.kind == GLYPH_ACCENT; glyph = scan_glyph(scanner, glyph.end)) {
        if (is_small_cross(glyph) && shape.length)
            break;
        if (glyph.kind != GLYPH_ACCENT)
            note_symbol(&shape, glyph);
    }
    return shape;
}

static bool has_lower_case_elsewhere(Lexer *lexer) {
    for (const char *at = lexer->start; !lexer->lower_case_elsewhere;) {
        Glyph glyph = glyph_at(at, lexer->scanner->end);
        if (glyph.kind == GLYPH_END)
            lexer->lower_case_elsewhere = -1;
        else if (is_small_letter(glyph))
            lexer->lower_case_elsewhere = 1;
        at = glyph.end;
    }
    return lexer->lower_case_elsewhere > 0;
}

/* Whether `glyph`, which follows an operand of the shape `before`, is a lower-case x between
 * upper-case operands. Between bare digits, the rest of the puzzle tells the case. */
static bool is_small_times(Lexer *lexer, WordShape before, Glyph glyph) {
    if (!is_small_cross(glyph) || glyph.kind != GLYPH_LETTER || !before.length)
        return false;
    WordShape after = shape_ahead(lexer->scanner, glyph.end);
    bool is_among_capitals =
        !before.has_lower_case && !after.has_lower_case &&
        (before.has_letter || after.has_letter || !has_lower_case_elsewhere(lexer));
    return after.length &&
           (is_among_capitals ||
            (before.length > 1 && takes_other_reading(lexer->scanner, DOUBT_CROSS)));
}

static bool is_lone_times(const Lexer *lexer, Glyph glyph) {
    const Scanner *scanner = lexer->scanner;
    if (!is_cross(glyph) || glyph_at(glyph.end, scanner->end).kind != GLYPH_SPACE)
        return false;
    WordShape after = shape_ahead(scanner, glyph.end);
    return after.length > 1 || (after.length && (lexer->previous.length > 1 ||
                                                 as_declared(scanner, glyph).kind == GLYPH_BLANK));
}

/* The common case, with no branch on whether a letter is new. It takes the letters from `first` to
 * `last`, less `fold`, and returns how many. */
ALWAYS_INLINE size_t scan_letters_of(Scanner *scanner, const char *end, char first, char last,
                                     char fold) {
    Puzzle *puzzle = scanner->puzzle;
    size_t count = puzzle->unknown_count, length = 0;
    Symbol *out = scanner->symbols_end;
    const char *at = scanner->at;
    for (size_t room = at < end ? (size_t)(end - at) : 0;
         length < room && at[length] >= first && at[length] <= last; length++) {
        char name = (char)(at[length] - fold);
        size_t entry = puzzle->ascii_letters[(unsigned char)name], is_new = entry == 0;
        puzzle->unknowns[count] = (Unknown){.name_size = 1};
        puzzle->unknowns[count].name[0] = name;
        count += is_new;
        entry |= count & (0 - is_new);
        puzzle->ascii_letters[(unsigned char)name] = (Symbol)entry;
        out[length] = (Symbol)(entry - 1);
    }
    puzzle->unknown_count = count;
    scanner->symbols_end += length;
    scanner->at += length;
    return length;
}

/* Small letters from x on are left to the general path, since x may be times. */
static void scan_ascii_letters(Scanner *scanner, const char *end, WordShape *shape) {
    size_t length = scan_letters_of(scanner, end, 'A', 'Z', 0);
    if (!length) {
        length = scan_letters_of(scanner, end, 'a', 'w',
                                 scanner->puzzle->rules.case_sensitive ? 0 : 'a' - 'A');
        shape->has_lower_case |= length > 0;
    }
    shape->length += length;
    shape->has_letter |= length > 0;
}

/* Whether the digits that the word has so far are to be read as a factor of its letters. */
static bool ends_coefficient(Lexer *lexer, const WordShape *shape, Glyph next) {
    const Scanner *scanner = lexer->scanner;
    lexer->implies_times = next.kind == GLYPH_LETTER && shape->length && !shape->has_letter &&
                           is_written(scanner->symbols_end[-1]) && !scanner->in_option &&
                           takes_other_reading(scanner, DOUBT_COEFFICIENT);
    return lexer->implies_times;
}

/* The pairs of digits under a root may be marked off, as in 11'90'25. */
static Glyph pass_pair_mark(Lexer *lexer, Glyph glyph) {
    Scanner *scanner = lexer->scanner;
    if (!lexer->in_radicand || glyph.kind != GLYPH_QUOTE || lexer->open_quotes ||
        !is_symbol(scan_glyph(scanner, glyph.end)))
        return glyph;
    return scan_glyph(scanner, scanner->at = glyph.end);
}

/* One test for all three spares a branch that could not be predicted. */
static inline bool is_usual_end_of_word(char byte) {
    return (byte == '+') | (byte == '=') | (byte == ' ');
}

static bool scan_run(Lexer *lexer, WordShape *shape) {
    Scanner *scanner = lexer->scanner;
    for (;;) {
        if (shape->has_letter || !shape->length)
            scan_ascii_letters(scanner, lexer->ascii_end, shape);
        if (scanner->at == scanner->end || is_usual_end_of_word(*scanner->at))
            return true;
        Glyph glyph = pass_pair_mark(lexer, scan_glyph(scanner, scanner->at));
        /* Where case matters, a small x that touches a word is one of its letters. */
        if (!is_symbol(glyph) ||
            (!scanner->puzzle->rules.case_sensitive && is_small_times(lexer, *shape, glyph)) ||
            ends_coefficient(lexer, shape, glyph))
            return true;
        note_symbol(shape, glyph);
        if (!scan_symbol(scanner, glyph))
            return false;
    }
}

/* A times sign that the rules have made a blank is still a sign between two longer words. */
static bool is_times_or_blank(Glyph glyph) {
    return glyph.kind == GLYPH_BLANK && may_be_times(glyph);
}

/* Whether a spaced symbol that has another after it could also be a sign between two words. */
static bool check_spaced_symbol(const Lexer *lexer, const WordShape *shape, const char *at,
                                Glyph glyph) {
    const Scanner *scanner = lexer->scanner;
    Glyph next = as_declared(scanner, first_glyph(glyph.end, scanner->end));
    if (is_relation(next) && lexer->token == OP_EQUAL && shape->length == 1 && !shape->has_letter &&
        glyph.kind == GLYPH_LETTER)
        return FAIL_AT(scanner, at,
                       "this may start another condition or go on with the word: put ; before it, "
                       "or leave out the space");
    if (!is_symbol(next))
        return true;
    if (is_cross(glyph) && glyph.kind == GLYPH_LETTER && next.kind == GLYPH_DIGIT)
        return FAIL_AT(scanner, at,
                       "this may be a letter or a times sign: write * to multiply, or leave out "
                       "the spaces");
    if (is_times_or_blank(glyph))
        return FAIL_AT(scanner, at,
                       "this may be a blank or a times sign: write \xC3\x97 to multiply, or leave "
                       "out the spaces");
    bool stands_out = lexer->has_touching_word || (glyph.code == 'r' && !shape->has_lower_case);
    return (glyph.code | 0x20) != 'r' || !lexer->has_division || !stands_out ||
           fail_remainder(scanner, at);
}

/* Takes the further symbols of a word that is written as S E N D. */
static bool scan_spaced_symbols(Lexer *lexer, WordShape *shape) {
    Scanner *scanner = lexer->scanner;
    for (;;) {
        const char *at = scanner->at;
        Glyph glyph = as_declared(scanner, skip_spaces(&at, scanner->end));
        if (!is_symbol(glyph) || is_small_times(lexer, *shape, glyph) ||
            is_symbol(scan_glyph(scanner, skip_run(glyph.end, scanner->end, GLYPH_ACCENT))) ||
            line_end(scanner->at, at) < at ||
            ((is_cross(glyph) || is_times_or_blank(glyph)) &&
             shape_ahead(scanner, glyph.end).length > 1))
            return true;
        if (!check_spaced_symbol(lexer, shape, at, glyph))
            return false;
        scanner->at = at;
        note_symbol(shape, glyph);
        if (!scan_symbol(scanner, glyph))
            return false;
    }
}

static bool take_own_base(Scanner *scanner, Expr *word, const char *place) {
    unsigned base;
    const char *after = match_own_base(scanner->at, scanner->end, &base);
    if (!after)
        return true;
    if (base < 2 || base > CRYPTA_MAX_BASE)
        return FAIL_AT(scanner, scanner->at, "a word's base must be from 2 to %d", CRYPTA_MAX_BASE);
    for (const Symbol *symbol = word->symbols; symbol < word->symbols + word->length; symbol++)
        if (*symbol >= WRITTEN + base)
            return FAIL_AT(scanner, place, "base %u has no digit %d", base, *symbol - WRITTEN);
    word->kind = EXPR_BASED;
    word->base = (uint8_t)base;
    scanner->at = after;
    return scanner->puzzle->has_phrases = true;
}

Expr *lex_word(Lexer *lexer) {
    Scanner *scanner = lexer->scanner;
    const Symbol *symbols = scanner->symbols_end;
    const char *place = scanner->at;
    WordShape *shape = &lexer->previous;
    *shape = (WordShape){};
    if (!scan_run(lexer, shape))
        return nullptr;
    lexer->in_radicand = false;
    lexer->has_touching_word |= shape->length > 1;
    if (shape->length == 1 && !lexer->implies_times && !scan_spaced_symbols(lexer, shape))
        return nullptr;
    Expr *word = finish_word(scanner, symbols, place);
    bool is_plain = !word || scanner->at == scanner->end || is_usual_end_of_word(*scanner->at);
    return is_plain || take_own_base(scanner, word, place) ? word : nullptr;
}

size_t digits_due(const Lexer *lexer) {
    const Scanner *scanner = lexer->scanner;
    const char *end = skip_run(scanner->at, scanner->end, GLYPH_DIGIT);
    return is_symbol(scan_glyph(scanner, end)) || match_own_base(end, scanner->end, &(unsigned){})
               ? 0
               : character_count(scanner->at, end);
}

Expr *lex_number(Lexer *lexer, GlyphKind digits) {
    Scanner *scanner = lexer->scanner;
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

/* A colon with a space on one side only is more likely a label's than a division. */
static bool is_balanced_colon(const Lexer *lexer) {
    const Scanner *scanner = lexer->scanner;
    bool touches_before = (unsigned char)lexer->place[-1] > ' ' && lexer->place[-1] != '\xA0';
    return !touches_before || glyph_at(scanner->at, scanner->end).kind != GLYPH_SPACE;
}

static int division_token(Lexer *lexer) {
    lexer->has_division = true;
    return !lexer->scanner->in_option && takes_other_reading(lexer->scanner, DOUBT_REMAINDER)
               ? OP_FLOOR_DIVIDE
               : OP_DIVIDE;
}

/* The token that starts with the sign just taken. */
static int sign_token(Lexer *lexer, uint32_t sign) {
    Scanner *scanner = lexer->scanner;
    switch (sign) {
    case '+':
        return OP_ADD;
    case '-':
        return OP_SUBTRACT;
    case '*':
        return take_sign(scanner, '*') ? OP_POWER : OP_MULTIPLY;
    case SIGN_TIMES:
    case SIGN_DOT:
        return OP_MULTIPLY;
    case '/':
        return take_sign(scanner, '/') ? OP_FLOOR_DIVIDE : division_token(lexer);
    case ':':
        return is_balanced_colon(lexer) ? division_token(lexer) : TOKEN_OTHER;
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
        return take_sign(scanner, '&') ? OP_AND : TOKEN_OTHER;
    case '|':
        return take_sign(scanner, '|') ? OP_OR : TOKEN_OTHER;
    case '(':
        return TOKEN_OPEN;
    case ')':
        return TOKEN_CLOSE;
    default:
        return TOKEN_OTHER;
    }
}

static int word_token(Lexer *lexer, Glyph glyph) {
    Scanner *scanner = lexer->scanner;
    const char *after = match_name(scanner->at, scanner->end, "or");
    int token = after ? OP_OR : OP_AND;
    if (!after && (after = match_name(scanner->at, scanner->end, "and")) != nullptr) {
        const char *further =
            match_connective(skip_run(after, scanner->end, GLYPH_SPACE), scanner->end);
        after = further ? further : after;
    } else if (!after) {
        after = match_connective(scanner->at, scanner->end);
        token = TOKEN_SEPARATOR;
    }
    scanner->at = after ? after : glyph.end;
    if (after)
        return token;
    bool times = is_small_times(lexer, lexer->previous, glyph) || is_lone_times(lexer, glyph);
    return times ? OP_MULTIPLY : TOKEN_OTHER;
}

static bool closes_quote(const Lexer *lexer, Glyph glyph) {
    return lexer->open_quotes && (glyph.kind == GLYPH_QUOTE || is_sign(glyph, '}'));
}

void next_operator(Lexer *lexer) {
    Scanner *scanner = lexer->scanner;
    Glyph glyph = skip_spaces(&scanner->at, scanner->end);
    if (is_sign_among(glyph, "+=")) {
        lexer->place = scanner->at;
        scanner->at = glyph.end;
        lexer->token = glyph.code == '+' ? OP_ADD : sign_token(lexer, '=');
        return;
    }
    for (; closes_quote(lexer, glyph); glyph = skip_spaces(&scanner->at, scanner->end)) {
        lexer->open_quotes--;
        scanner->at = glyph.end;
    }
    lexer->place = scanner->at;
    if (glyph.kind == GLYPH_SIGN) {
        scanner->at = glyph.end;
        lexer->token = sign_token(lexer, glyph.code);
    } else if (lexer->implies_times) {
        lexer->implies_times = false;
        lexer->token = OP_MULTIPLY;
    } else if (glyph.kind == GLYPH_LETTER) {
        lexer->token = word_token(lexer, glyph);
    } else if (glyph.kind == GLYPH_SUPERSCRIPT) {
        lexer->token = TOKEN_SUPERSCRIPT;
    } else {
        lexer->token = glyph.kind == GLYPH_END ? TOKEN_END : TOKEN_OTHER;
    }
}
