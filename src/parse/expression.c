#include "parse/expression.h"

#include "parse/calls.h"
#include "parse/logic.h"
#include "parse/whole_numbers.h"

enum { SHORTEST_NAME = 3 };

static Expr *parse_unary(Parser *parser);

bool go_deeper(Parser *parser) {
    const Scanner *scanner = parser->lexer.scanner;
    return ++parser->depth <= CRYPTA_MAX_NESTING ||
           fail_past_limit(scanner, scanner->at, "200 levels of nesting");
}

Expr *refuse_token(Parser *parser, const char *expected) {
    const Lexer *lexer = &parser->lexer;
    const char *place = lexer->place, *end = lexer->scanner->end;
    Glyph glyph = scan_glyph(lexer->scanner, place);
    if (lexer->token == TOKEN_CLOSE)
        return REFUSE(parser, place, "this ')' has no '(' before it");
    if (is_sign(glyph, ':'))
        return REFUSE(parser, place,
                      "this colon may end a label or mean division: remove the label, or write /");
    if (lexer->has_division && names_remainder(place, end)) {
        fail_remainder(lexer->scanner, place);
        return nullptr;
    }
    if (parser->relation_count && closing_bracket(glyph) && place[-1] == ' ')
        return REFUSE(
            parser, place,
            "this looks like a note in brackets: put # before it, or write * to multiply");
    if (match_name(place, end, "in"))
        return REFUSE(parser, place,
                      "a range is one letter and two decimal numbers, as in N in 1..999");
    if (lexer->token == TOKEN_OPEN || is_symbol(glyph))
        return REFUSE(parser, place,
                      "missing operator: write + or * here, or start a title with #");
    fail_unexpected(lexer->scanner, place, expected);
    return nullptr;
}

bool close_parenthesis(Parser *parser) {
    Lexer *lexer = &parser->lexer;
    if (lexer->token != TOKEN_CLOSE)
        return refuse_token(parser, "')'");
    parser->depth--;
    lexer->previous = (WordShape){.length = 2, .has_letter = true};
    next_operator(lexer);
    return true;
}

/* Whether the '(' that has been read holds only zeros, blanks and one other symbol. */
static bool is_padding_due(const Scanner *scanner) {
    Glyph glyph = scan_glyph(scanner, scanner->at);
    for (uint32_t other = 0; is_symbol(glyph) || (other && glyph.kind == GLYPH_ACCENT);
         glyph = scan_glyph(scanner, glyph.end)) {
        if (glyph.code == '0' || glyph.kind == GLYPH_BLANK || glyph.kind == GLYPH_ACCENT)
            continue;
        if (other && glyph.code != other)
            return false;
        other = glyph.code;
    }
    return is_sign(glyph, ')');
}

void note_piece(Parser *parser, const char *place) {
    if (!parser->result->first_piece)
        parser->result->first_piece = place;
}

/* Here 0 is itself, even where digits are letters. */
static bool scan_padding_symbol(Scanner *scanner, Glyph glyph) {
    if (glyph.kind != GLYPH_DIGIT || glyph.code != '0')
        return scan_symbol(scanner, glyph);
    *scanner->symbols_end++ = WRITTEN;
    scanner->at = glyph.end;
    return true;
}

static Expr *parse_padding(Parser *parser, Expr *word, const char *place) {
    Scanner *scanner = parser->lexer.scanner;
    Expr *padded = expr_around(parser->arena, EXPR_PADDED, word);
    if (!padded)
        return nullptr;
    padded->symbols = scanner->symbols_end;
    Glyph glyph;
    for (; is_symbol(glyph = scan_glyph(scanner, scanner->at)); padded->length++)
        if (!scan_padding_symbol(scanner, glyph))
            return nullptr;
    if (!finish_word(scanner, padded->symbols, place))
        return nullptr;
    scanner->at = glyph.end;
    note_piece(parser, place);
    next_operator(&parser->lexer);
    return padded;
}

/* The word at `name` turned out to have a '(' after it. */
static Expr *parse_call(Parser *parser, Expr *word, const char *name, size_t known,
                        bool may_be_predicate) {
    Lexer *lexer = &parser->lexer;
    Scanner *scanner = lexer->scanner;
    Operator op = function_at(name, scanner->end);
    bool may_be_row = parser->relation_count && !scanner->in_option && lexer->place[-1] != ' ' &&
                      is_padding_due(scanner);
    /* ABS(0) is a row that happens to spell a name. */
    bool is_zero_after_capitals =
        !lexer->previous.has_lower_case && scan_glyph(scanner, scanner->at).code == '0';
    if (op && may_be_row && (is_predicate(op) ? !may_be_predicate : is_zero_after_capitals))
        return parse_padding(parser, word, name);
    if (op) {
        puzzle_forget_unknowns(scanner->puzzle, known);
        scanner->word_count--;
        return parse_operands(parser, op, name);
    }
    if (lexer->place[-1] == ' ')
        return refuse_token(parser, "an operator");
    if (may_be_row)
        return parse_padding(parser, word, name);
    fail_call(scanner, name);
    return nullptr;
}

static Expr *refuse_new_unknown(Parser *parser, const char *place, const Unknown *unknown) {
    if (is_blank(unknown))
        return REFUSE(parser, place, "a blank cannot stand outside the %s",
                      parser->lexer.scanner->in_option ? "puzzle" : "drawing");
    if (parser->lexer.scanner->in_option)
        return REFUSE(parser, place, "the puzzle has no letter %s", unknown->name);
    return REFUSE(parser, place,
                  "the drawing above has no letter %s; if this is another puzzle, leave an empty "
                  "line before it",
                  unknown->name);
}

/* As in `A + B = C - easy`, where the word at `place` has just been read and has small letters. */
static bool is_remark(Parser *parser, int sign, const char *place) {
    const Scanner *scanner = parser->lexer.scanner;
    bool is_first = !parser->has_lower_case;
    parser->has_lower_case = true;
    return is_first && parser->relation_count && (sign == OP_SUBTRACT || sign == OP_FLOOR_DIVIDE) &&
           parser->lexer.previous.length >= SHORTEST_NAME && place[-1] == ' ' &&
           !scanner->has_all_unknowns && !scanner->puzzle->rules.case_sensitive &&
           skip_run(scanner->at, scanner->end, GLYPH_SPACE) == scanner->end;
}

static Expr *parse_word(Parser *parser, bool may_be_predicate) {
    Lexer *lexer = &parser->lexer;
    Scanner *scanner = lexer->scanner;
    Puzzle *puzzle = scanner->puzzle;
    const char *place = scanner->at;
    size_t known = puzzle->unknown_count;
    int before = lexer->token;
    Expr *word = lex_word(lexer);
    if (!word)
        return nullptr;
    if (lexer->previous.has_lower_case && is_remark(parser, before, place) && known)
        return REFUSE(parser, place,
                      "this looks like a remark: put # before it, or write it in capitals if it is "
                      "a word of the puzzle");
    next_operator(lexer);
    if (lexer->token == TOKEN_OPEN)
        return parse_call(parser, word, place, known, may_be_predicate);
    Expr *number = puzzle->whole_number_count ? as_whole_number(parser, word, place, known) : word;
    if (number != word)
        return number;
    if (scanner->has_all_unknowns && puzzle->unknown_count > known)
        return refuse_new_unknown(parser, place, &puzzle->unknowns[known]);
    if (!scanner->in_option)
        puzzle_apply_zero_rules(puzzle, word->symbols, word->length);
    return word;
}

/* Whether the digits that are due are a decimal number, and not a word in the puzzle's base. */
static bool is_decimal_due(const Lexer *lexer) {
    const Scanner *scanner = lexer->scanner;
    const crypta_rules *rules = &scanner->puzzle->rules;
    if (scanner->in_option)
        return digits_due(lexer) > 0;
    return rules->base != 10 && !rules->digits_are_letters && digits_due(lexer) > 1 &&
           takes_other_reading(scanner, DOUBT_DECIMAL);
}

/* `first` is the opening quote, or the first digit or superscript. */
static Expr *parse_number(Parser *parser, GlyphKind first) {
    Expr *number = lex_number(&parser->lexer, first == GLYPH_QUOTE ? GLYPH_DIGIT : first);
    if (!number)
        return nullptr;
    number->quoted = first == GLYPH_QUOTE;
    next_operator(&parser->lexer);
    return number;
}

static Expr *parse_primary(Parser *parser, Glyph glyph, bool may_be_predicate) {
    Lexer *lexer = &parser->lexer;
    Scanner *scanner = lexer->scanner;
    if (glyph.kind == GLYPH_QUOTE || (glyph.kind == GLYPH_DIGIT && is_decimal_due(lexer)))
        return parse_number(parser, glyph.kind);
    if (is_symbol(glyph))
        return parse_word(parser, may_be_predicate);
    if (!is_sign(glyph, '(')) {
        fail_unexpected(scanner, scanner->at, "a word");
        return nullptr;
    }
    scanner->at = glyph.end;
    Expr *inner = go_deeper(parser) ? parse_nested(parser) : nullptr;
    return inner && close_parenthesis(parser) ? expr_around(parser->arena, EXPR_GROUP, inner)
                                              : nullptr;
}

/* Parentheses show the reading of a stack such as A!! wherever the puzzle is drawn. */
static Expr *bracketed(Parser *parser, Expr *expr) {
    if (expr->kind != EXPR_POWER && expr->kind != EXPR_POSTFIXED)
        return expr;
    return go_deeper(parser) ? expr_around(parser->arena, EXPR_GROUP, expr) : nullptr;
}

static Expr *parse_postfix(Parser *parser, Expr *expr) {
    Lexer *lexer = &parser->lexer;
    while (expr && (lexer->token == TOKEN_FACTORIAL || lexer->token == TOKEN_SUPERSCRIPT)) {
        expr = bracketed(parser, expr);
        if (expr && lexer->token == TOKEN_SUPERSCRIPT) {
            expr =
                expr_pair(parser->arena, expr, OP_POWER, parse_number(parser, GLYPH_SUPERSCRIPT));
        } else {
            expr = expr_unary(parser->arena, OP_FACTORIAL, expr);
            parser->has_factorial = true;
            next_operator(lexer);
        }
    }
    if (!expr || lexer->token != OP_POWER)
        return expr;
    if (expr->kind == EXPR_POWER)
        expr = bracketed(parser, expr);
    if (!expr || !go_deeper(parser))
        return nullptr;
    return expr_pair(parser->arena, expr, OP_POWER, parse_unary(parser));
}

static Expr *parse_prefixed(Parser *parser, Glyph prefix) {
    parser->lexer.scanner->at = prefix.end;
    parser->lexer.in_radicand = prefix.code == SIGN_ROOT;
    Expr *operand = go_deeper(parser) ? parse_unary(parser) : nullptr;
    if (prefix.code == '-')
        return expr_unary(parser->arena, OP_NEGATE, operand);
    bool grouped = operand && operand->kind == EXPR_GROUP && !operand->is_whole_number;
    return expr_unary(parser->arena, OP_ROOT, grouped ? operand->first : operand);
}

static Expr *parse_unary(Parser *parser) {
    size_t depth = parser->depth;
    Glyph glyph = next_operand(&parser->lexer);
    const char *place = parser->lexer.scanner->at;
    bool prefixed = is_sign(glyph, '-') || is_sign(glyph, SIGN_ROOT);
    bool first = parser->at_condition_start;
    parser->at_condition_start = false;
    Expr *expr = prefixed ? parse_prefixed(parser, glyph) : parse_primary(parser, glyph, first);
    if (expr && expr->first && is_condition(expr) && parser->lexer.token != TOKEN_OTHER &&
        !(first && ends_condition(parser)))
        return REFUSE(
            parser, first ? parser->lexer.place : place,
            "a condition stands by itself, and is no number: put ; %s it, or count( ) round it",
            first ? "after" : "before");
    expr = parse_postfix(parser, expr);
    parser->depth = depth;
    return expr;
}

static inline Expr *parse_product(Parser *parser) {
    return parse_run(parser, parse_unary(parser), EXPR_PRODUCT, parse_unary);
}

Expr *parse_sum(Parser *parser) {
    return parse_run(parser, parse_product(parser), EXPR_SUM, parse_product);
}
