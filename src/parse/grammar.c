#include "parse/grammar.h"

#include "base/unicode.h"
#include "parse/calls.h"
#include "parse/labels.h"
#include "parse/logic.h"
#include "parse/signs.h"

/* A comma that touches what is before it, with three symbols after it. */
static bool is_thousands_comma(const Scanner *scanner, const char *place) {
    enum { GROUP = 3 };
    Glyph glyph = glyph_at(place, scanner->end);
    if (!is_sign(glyph, ',') || !touches_operand(scanner, place))
        return false;
    size_t count = 0;
    while (is_symbol(glyph = scan_glyph(scanner, glyph.end)))
        count++;
    return count == GROUP;
}

static Expr *refuse_number(Parser *parser, const Expr *number, const char *place) {
    const Lexer *lexer = &parser->lexer;
    const char *comma =
        is_thousands_comma(lexer->scanner, lexer->place) ? lexer->place : parser->comma;
    skip_spaces(&place, lexer->scanner->end);
    if (!ends_condition(parser))
        return refuse_token(parser, "an operator");
    if (comma && is_thousands_comma(lexer->scanner, comma))
        return REFUSE(parser, comma,
                      "a comma separates conditions: leave out those between thousands");
    if (number->length == 1 && lexer->scanner->puzzle->whole_number_count &&
        lexer->token == TOKEN_SEPARATOR)
        return REFUSE(parser, place,
                      "each letter needs a range of its own, as in A in 1..9; B in 1..9");
    if (number->kind == EXPR_WORD && !lexer->scanner->in_option)
        return REFUSE(parser, place,
                      "a word by itself is no condition: add a relation such as =, draw a rule "
                      "line above a total, or start a title with #");
    return REFUSE(parser, lexer->place, "expected a relation, such as = and a total");
}

static Expr *parse_signs(Parser *parser, const char *end) {
    Scanner *scanner = parser->lexer.scanner;
    Expr *first = nullptr, **link = &first;
    skip_spaces(&scanner->at, end);
    note_piece(parser, scanner->at);
    for (Glyph glyph; (glyph = skip_spaces(&scanner->at, end)).kind != GLYPH_END;) {
        if (!(*link = expr_word(parser->arena, nullptr, 0)))
            return nullptr;
        (*link)->join = column_sign(glyph);
        link = &(*link)->next;
        while (!is_space_or_end(glyph))
            glyph = glyph_at(scanner->at = glyph.end, end);
    }
    next_operator(&parser->lexer);
    return expr_around(parser->arena, EXPR_SIGNS, first);
}

/* The end of the statement that is due, if it is a grid's row of signs; otherwise null. */
static const char *match_signs(const Scanner *scanner) {
    const char *at = scanner->at;
    Glyph first = skip_spaces(&at, scanner->end);
    if ((is_symbol(first) && !is_cross(first)) || scanner->in_option)
        return nullptr;
    const char *end = memchr(at, ';', (size_t)(scanner->end - at));
    end = end ? end : scanner->end;
    return count_signs(at, end) ? end : nullptr;
}

static Expr *parse_statement(Parser *parser) {
    Lexer *lexer = &parser->lexer;
    const char *place = lexer->scanner->at;
    Expr *statement = parse_logic(parser);
    if (statement && !is_condition(statement))
        return refuse_number(parser, statement, place);
    if (statement && lexer->token != TOKEN_END && lexer->token != TOKEN_SEPARATOR)
        return refuse_token(parser, "an operator");
    return statement;
}

/* After `A * B = C;` a row that is added may follow, as in `+ D = E`. */
static Expr *parse_added_row(Parser *parser, Glyph plus) {
    Lexer *lexer = &parser->lexer;
    note_piece(parser, lexer->scanner->at);
    lexer->scanner->at = plus.end;
    Expr *row = parse_chain(parser);
    if (lexer->token == OP_AND)
        lexer->token = TOKEN_SEPARATOR;
    if (row && lexer->token != TOKEN_END && lexer->token != TOKEN_SEPARATOR)
        return refuse_token(parser, "an operator");
    return expr_around(parser->arena, EXPR_ADDED, row);
}

static Expr *parse_later_statement(Parser *parser) {
    const Scanner *scanner = parser->lexer.scanner;
    const char *signs_end = match_signs(scanner);
    if (signs_end)
        return parse_signs(parser, signs_end);
    Glyph first = glyph_at(scanner->at, scanner->end);
    const char *after_or = match_name(scanner->at, scanner->end, "or");
    if (after_or && is_symbol(first_glyph(after_or, scanner->end)) &&
        !is_cross(first_glyph(after_or, scanner->end)))
        return REFUSE(parser, scanner->at,
                      "nothing stands before or: join it to a condition on the same line, with no "
                      "; or comma between");
    return is_sign(first, '+') && !scanner->in_option ? parse_added_row(parser, first)
                                                      : parse_statement(parser);
}

/* Moves to the next statement, and returns false if there is none. */
static bool skip_separators(Parser *parser) {
    Lexer *lexer = &parser->lexer;
    while (lexer->token == TOKEN_SEPARATOR) {
        parser->comma = lexer->place;
        Glyph glyph = skip_spaces(&lexer->scanner->at, lexer->scanner->end);
        const char *after = match_connective(lexer->scanner->at, lexer->scanner->end);
        if (after) {
            lexer->scanner->at = after;
            continue;
        }
        if (glyph.kind != GLYPH_END && !is_sign_among(glyph, ";,"))
            return true;
        next_operator(lexer);
    }
    return lexer->token != TOKEN_END;
}

/* Checks what can only be judged at the end of the text. */
static Expr *finish(Parser *parser, Expr *result) {
    const Lexer *lexer = &parser->lexer;
    if (parser->arena->failed) {
        fail_no_memory(lexer->scanner->error);
        return nullptr;
    }
    if (result && lexer->open_quotes)
        return REFUSE(parser, lexer->quote, "this quote is not closed");
    if (result && parser->tight_unequal && (parser->relation_count == 1 || parser->has_factorial))
        return REFUSE(parser, parser->tight_unequal,
                      "'!=' may hide a factorial: write 'A! = B' for one, or 'A != B' for "
                      "not equal");
    return result;
}

static void start(Parser *parser, Scanner *scanner, bool is_ascii, Statements *result) {
    parser->arena = &scanner->puzzle->arena;
    parser->depth = 0;
    parser->relation_count = result->first || scanner->has_all_unknowns; /* the puzzle's own */
    parser->tight_unequal = parser->comma = nullptr;
    parser->at_condition_start = parser->has_factorial = parser->has_lower_case = false;
    parser->result = result;
    lexer_start(&parser->lexer, scanner, is_ascii);
}

/* What an `and` joins at the top are statements of their own. */
static void append_each(Statements *statements, Expr *statement) {
    if (statement->kind != EXPR_ALL || statement->is_range) {
        append_statement(statements, statement);
        return;
    }
    for (Expr *part = statement->first; part; part = part->next) {
        part->join = OP_NONE;
        append_statement(statements, part);
    }
}

bool parse_statements(Scanner *scanner, bool is_ascii, Statements *result) {
    Parser parser;
    start(&parser, scanner, is_ascii, result);
    Expr *statement;
    do {
        statement = result->first ? parse_later_statement(&parser) : parse_statement(&parser);
        if (statement)
            append_each(result, statement);
    } while (statement && skip_separators(&parser));
    return finish(&parser, statement) != nullptr;
}

bool fail_stray_piece(const Scanner *scanner, const char *place) {
    Scanner rest = *scanner;
    rest.at = place;
    rest.end = line_end(place, scanner->end);
    if (match_signs(&rest))
        return FAIL_AT(scanner, place,
                       "this row of signs fits no grid: a grid has equations with the same number "
                       "of words, a sign under each word, and = signs above its last row");
    if (is_sign(glyph_at(place, scanner->end), '+'))
        return fail_unexpected(scanner, place, "a word");
    return fail_call(scanner, place);
}

Expr *parse_expression(Scanner *scanner) {
    Parser parser;
    Statements none = {};
    start(&parser, scanner, false, &none);
    Expr *expr = parse_sum(&parser);
    if (expr && parser.lexer.token != TOKEN_END)
        expr = refuse_token(&parser, "an expression with no relation");
    if (scanner->puzzle->has_nested_chains)
        expr = expr_with_chains_split(parser.arena, expr);
    return finish(&parser, expr);
}
