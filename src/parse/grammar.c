#include "parse/grammar.h"

#include "parse/lexer.h"

typedef struct {
    Lexer lexer;
    Arena *arena;
    size_t depth;
    size_t relation_count;
    bool at_statement_start;
    const char *tight_unequal; /* a `!=` that touches the operand before it */
    bool has_factorial;
} Parser;

#define REFUSE(parser, place, ...) (FAIL_AT(&(parser)->lexer.scanner, place, __VA_ARGS__), NULL)

static Expr *parse_sum(Parser *parser);
static Expr *parse_unary(Parser *parser);

/* The end of `name(` if that is at `at`; otherwise NULL. */
static const char *match_call(const char *at, const char *end, const char *name) {
    const char *after = match_name(at, end, name);
    if (!after)
        return NULL;
    Glyph glyph = skip_spaces(&after, end);
    return is_sign(glyph, '(') ? glyph.end : NULL;
}

Operator predicate_at(const char *at, const char *end) {
    for (Operator test = OP_PRIME; test <= OP_EVEN; test++)
        if (match_call(at, end, operator_text(test)))
            return test;
    return OP_NONE;
}

static bool go_deeper(Parser *parser) {
    const Scanner *scanner = &parser->lexer.scanner;
    return ++parser->depth <= CRYPTA_MAX_NESTING ||
           fail_past_limit(scanner, scanner->at, "200 levels of nesting");
}

/* Reports the token that cannot follow an operand. */
static Expr *refuse_token(Parser *parser, const char *expected) {
    const Lexer *lexer = &parser->lexer;
    if (lexer->token == TOKEN_CLOSE)
        return REFUSE(parser, lexer->place, "this ')' has no '(' before it");
    if (lexer->token == TOKEN_OPEN || is_symbol(glyph_at(lexer->place, lexer->scanner.end)))
        return REFUSE(parser, lexer->place,
                      "missing operator: write + or * here, or start a title with #");
    fail_unexpected(&lexer->scanner, lexer->place, expected);
    return NULL;
}

/* What is between a '(' that has been read and its ')'. */
static Expr *parse_parenthesised(Parser *parser, ExprKind kind) {
    Lexer *lexer = &parser->lexer;
    Expr *inner = go_deeper(parser) ? parse_sum(parser) : NULL;
    if (!inner)
        return NULL;
    if (lexer->token != TOKEN_CLOSE)
        return refuse_token(parser, "')'");
    parser->depth--;
    lexer->previous = (WordShape){.length = 2, .has_letter = true};
    next_operator(lexer);
    return expr_around(parser->arena, kind, inner);
}

/* The word from `name` on turned out to have a '(' after it. */
static Expr *parse_call(Parser *parser, const char *name) {
    const char *end = parser->lexer.scanner.end;
    if (match_call(name, end, "sqrt"))
        return parse_parenthesised(parser, EXPR_SQRT);
    Operator test = predicate_at(name, end);
    Expr *call = test ? parse_parenthesised(parser, EXPR_PREDICATE) : NULL;
    if (call)
        call->first->join = (uint8_t)test;
    if (test)
        return call;
    return REFUSE(parser, name,
                  "unknown function: write * to multiply, or use sqrt, prime, square, cube, odd "
                  "or even");
}

static Expr *refuse_new_unknown(Parser *parser, const char *place, const Unknown *unknown) {
    if (is_blank(unknown))
        return REFUSE(parser, place, "a blank cannot stand outside the puzzle");
    return REFUSE(parser, place, "the puzzle has no letter %s", unknown->name);
}

static Expr *parse_word(Parser *parser, bool may_be_predicate) {
    Lexer *lexer = &parser->lexer;
    Scanner *scanner = &lexer->scanner;
    Puzzle *puzzle = scanner->puzzle;
    const char *place = scanner->at;
    size_t known = puzzle->unknown_count;
    Expr *word = lex_word(lexer);
    if (!word)
        return NULL;
    next_operator(lexer);
    if (lexer->token == TOKEN_OPEN && word->length > 2) {
        if (!may_be_predicate && predicate_at(place, scanner->end))
            return REFUSE(parser, place, "a predicate is a condition by itself; put ; before it");
        puzzle_forget_unknowns(puzzle, known);
        scanner->word_count--;
        return parse_call(parser, place);
    }
    if (!scanner->in_option)
        puzzle_apply_zero_rules(puzzle, word->symbols, word->length);
    else if (puzzle->unknown_count > known)
        return refuse_new_unknown(parser, place, &puzzle->unknowns[known]);
    return word;
}

/* `first` is the opening quote, or the first digit or superscript. */
static Expr *parse_number(Parser *parser, GlyphKind first) {
    Expr *number = lex_number(&parser->lexer, first == GLYPH_QUOTE ? GLYPH_DIGIT : first);
    if (!number)
        return NULL;
    number->quoted = first == GLYPH_QUOTE;
    next_operator(&parser->lexer);
    return number;
}

static Expr *parse_primary(Parser *parser, Glyph glyph, bool may_be_predicate) {
    Lexer *lexer = &parser->lexer;
    Scanner *scanner = &lexer->scanner;
    if (glyph.kind == GLYPH_QUOTE ||
        (glyph.kind == GLYPH_DIGIT && scanner->in_option && is_number_due(lexer)))
        return parse_number(parser, glyph.kind);
    if (is_symbol(glyph))
        return parse_word(parser, may_be_predicate);
    if (!is_sign(glyph, '(')) {
        fail_unexpected(scanner, scanner->at, "a word");
        return NULL;
    }
    scanner->at = glyph.end;
    return parse_parenthesised(parser, EXPR_GROUP);
}

/* Parentheses show the reading of a stack such as A!! wherever the puzzle is drawn. */
static Expr *bracketed(Parser *parser, Expr *expr) {
    if (expr->kind != EXPR_POWER && expr->kind != EXPR_FACTORIAL)
        return expr;
    return go_deeper(parser) ? expr_around(parser->arena, EXPR_GROUP, expr) : NULL;
}

static Expr *parse_postfix(Parser *parser, Expr *expr) {
    Lexer *lexer = &parser->lexer;
    while (expr && (lexer->token == TOKEN_FACTORIAL || lexer->token == TOKEN_SUPERSCRIPT)) {
        expr = bracketed(parser, expr);
        if (expr && lexer->token == TOKEN_SUPERSCRIPT) {
            expr =
                expr_pair(parser->arena, expr, OP_POWER, parse_number(parser, GLYPH_SUPERSCRIPT));
        } else {
            expr = expr_around(parser->arena, EXPR_FACTORIAL, expr);
            parser->has_factorial = true;
            next_operator(lexer);
        }
    }
    if (!expr || lexer->token != OP_POWER)
        return expr;
    if (expr->kind == EXPR_POWER)
        expr = bracketed(parser, expr);
    if (!expr || !go_deeper(parser))
        return NULL;
    return expr_pair(parser->arena, expr, OP_POWER, parse_unary(parser));
}

static Expr *parse_prefixed(Parser *parser, Glyph prefix) {
    parser->lexer.scanner.at = prefix.end;
    Expr *operand = go_deeper(parser) ? parse_unary(parser) : NULL;
    if (prefix.code == '-')
        return expr_around(parser->arena, EXPR_NEGATION, operand);
    bool grouped = operand && operand->kind == EXPR_GROUP;
    return expr_around(parser->arena, EXPR_SQRT, grouped ? operand->first : operand);
}

static Expr *parse_unary(Parser *parser) {
    size_t depth = parser->depth;
    Glyph glyph = next_operand(&parser->lexer);
    bool prefixed = is_sign(glyph, '-') || is_sign(glyph, SIGN_ROOT);
    bool first = parser->at_statement_start;
    parser->at_statement_start = false;
    Expr *expr = prefixed ? parse_prefixed(parser, glyph) : parse_primary(parser, glyph, first);
    if (expr && expr->kind == EXPR_PREDICATE && parser->lexer.token != TOKEN_END &&
        parser->lexer.token != TOKEN_SEPARATOR)
        return REFUSE(parser, parser->lexer.place,
                      "a predicate is a condition by itself; put ; after it");
    if (parser->lexer.token >= OP_POWER)
        expr = parse_postfix(parser, expr);
    parser->depth = depth;
    return expr;
}

static inline bool token_joins(const Parser *parser, ExprKind kind) {
    int token = parser->lexer.token;
    return token < OP_COUNT && kind_joined_by((Operator)token) == kind;
}

/* The operands that operators of one precedence tie to `first`. */
ALWAYS_INLINE Expr *parse_run(Parser *parser, Expr *first, ExprKind kind,
                              Expr *(*parse_operand)(Parser *)) {
    if (!first || !token_joins(parser, kind))
        return first;
    for (Expr *last = first; token_joins(parser, kind); last = last->next) {
        uint8_t join = (uint8_t)parser->lexer.token;
        last->next = parse_operand(parser);
        if (!last->next)
            return NULL;
        last->next->join = join;
    }
    return expr_around(parser->arena, kind, first);
}

static inline Expr *parse_product(Parser *parser) {
    return parse_run(parser, parse_unary(parser), EXPR_PRODUCT, parse_unary);
}

static Expr *parse_sum(Parser *parser) {
    return parse_run(parser, parse_product(parser), EXPR_SUM, parse_product);
}

static bool touches_operand(const Scanner *scanner, const char *place) {
    const char *before = place - 1;
    while (before > scanner->text && ((unsigned char)*before & 0xC0) == 0x80)
        before--;
    return glyph_at(before, scanner->end).kind != GLYPH_SPACE;
}

static Expr *parse_next_side(Parser *parser) {
    const Scanner *scanner = &parser->lexer.scanner;
    const char *place = parser->lexer.place;
    parser->relation_count++;
    if (parser->lexer.token == OP_UNEQUAL && is_sign(glyph_at(place, scanner->end), '!') &&
        touches_operand(scanner, place))
        parser->tight_unequal = place;
    return parse_sum(parser);
}

static Expr *parse_statement(Parser *parser) {
    Lexer *lexer = &parser->lexer;
    const char *place = lexer->scanner.at;
    parser->at_statement_start = true;
    Expr *statement = parse_run(parser, parse_sum(parser), EXPR_CHAIN, parse_next_side);
    if (!statement)
        return NULL;
    if (lexer->token != TOKEN_END && lexer->token != TOKEN_SEPARATOR)
        return refuse_token(parser, "an operator");
    parser->relation_count += statement->kind == EXPR_PREDICATE;
    if (statement->kind >= EXPR_CHAIN)
        return statement;
    if (statement->kind == EXPR_WORD && !lexer->scanner.in_option)
        return REFUSE(parser, place,
                      "a word by itself is no condition: add a relation such as =, draw a rule "
                      "line above a total, or start a title with #");
    return REFUSE(parser, lexer->place, "expected a relation, such as = and a total");
}

/* Moves to the next statement, and returns false if there is none. */
static bool skip_separators(Lexer *lexer) {
    while (lexer->token == TOKEN_SEPARATOR) {
        const char *place = lexer->scanner.at;
        Glyph glyph = skip_spaces(&place, lexer->scanner.end);
        if (glyph.kind != GLYPH_END && !is_sign(glyph, ';') && !is_sign(glyph, '#')) {
            lexer->scanner.at = place;
            return true;
        }
        next_operator(lexer);
    }
    return lexer->token != TOKEN_END;
}

/* Checks what can only be judged at the end of the text. */
static Expr *finish(Parser *parser, Expr *result) {
    const Lexer *lexer = &parser->lexer;
    if (parser->arena->failed) {
        fail_no_memory(lexer->scanner.error);
        return NULL;
    }
    if (result && lexer->open_quotes)
        return REFUSE(parser, lexer->quote, "this quote is not closed");
    if (result && parser->tight_unequal && (parser->relation_count == 1 || parser->has_factorial))
        return REFUSE(parser, parser->tight_unequal,
                      "'!=' may hide a factorial: write 'A! = B' for one, or 'A != B' for "
                      "not equal");
    return result;
}

static Expr *parse_statements(Parser *parser) {
    Expr *first = parse_statement(parser);
    for (Expr *last = first; last && skip_separators(&parser->lexer); last = last->next)
        if (!(last->next = parse_statement(parser)))
            first = NULL;
    return finish(parser, first);
}

static bool start(Parser *parser, Puzzle *puzzle, const char *text, size_t size,
                  crypta_error *error) {
    parser->arena = &puzzle->arena;
    parser->depth = parser->relation_count = 0;
    parser->tight_unequal = NULL;
    parser->at_statement_start = parser->has_factorial = false;
    return lexer_start(&parser->lexer, puzzle, text, size, error);
}

Expr *parse_puzzle_line(Puzzle *puzzle, const char *text, size_t size, crypta_error *error) {
    Parser parser;
    if (!start(&parser, puzzle, text, size, error))
        return NULL;
    lex_numbering(&parser.lexer);
    return parse_statements(&parser);
}

Expr *parse_given(Puzzle *puzzle, const char *text, crypta_error *error) {
    Parser parser;
    if (!start(&parser, puzzle, text, strlen(text), error))
        return NULL;
    parser.lexer.scanner.in_option = true;
    parser.relation_count = 1; /* the puzzle's own */
    return parse_statements(&parser);
}

Expr *parse_option_expression(Puzzle *puzzle, const char *text, crypta_error *error) {
    Parser parser;
    if (!start(&parser, puzzle, text, strlen(text), error))
        return NULL;
    parser.lexer.scanner.in_option = true;
    Expr *expr = parse_sum(&parser);
    if (expr && parser.lexer.token != TOKEN_END)
        expr = refuse_token(&parser, "an expression with no relation");
    return finish(&parser, expr);
}
