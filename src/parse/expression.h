/* The grammar of arithmetic, and the state that the grammar of statements shares with it. */
#ifndef CRYPTA_PARSE_EXPRESSION_H
#define CRYPTA_PARSE_EXPRESSION_H

#include "parse/lexer.h"

/* Start from {}. */
typedef struct {
    Expr *first, *last;
    /* Where the first EXPR_PADDED, EXPR_ADDED or EXPR_SIGNS is, which only a layout can use. */
    const char *first_piece;
    bool has_working; /* so the grammar has not applied the zero rules rightly to every word */
} Statements;

typedef struct {
    Lexer lexer;
    Arena *arena;
    size_t depth;
    size_t relation_count;
    bool at_condition_start;
    const char *tight_unequal; /* a `!=` that touches the operand before it */
    bool has_factorial, has_lower_case;
    const char *comma; /* that the statement follows, if it may be one between thousands */
    const char *range; /* the last that was read */
    Statements *result;
} Parser;

#define REFUSE(parser, place, ...) (FAIL_AT((parser)->lexer.scanner, place, __VA_ARGS__), nullptr)

/* Those that give an expression return null after an error. */
Expr *parse_sum(Parser *parser);

/* Reports the token that cannot follow an operand. */
Expr *refuse_token(Parser *parser, const char *expected);

/* These fail after an error. One comes after each '(', and the other reads its ')'. */
bool go_deeper(Parser *parser);
bool close_parenthesis(Parser *parser);

static inline bool ends_condition(const Parser *parser) {
    int token = parser->lexer.token;
    return token == TOKEN_END || token == TOKEN_SEPARATOR || token == OP_AND || token == OP_OR ||
           (token == TOKEN_CLOSE && parser->depth);
}

/* Notes where something stands that only a layout can use. */
void note_piece(Parser *parser, const char *place);

static inline bool token_joins(const Parser *parser, ExprKind kind) {
    int token = parser->lexer.token;
    return token < OP_COUNT && operators[token].kind == kind;
}

/* The operands that operators of one precedence tie to `first`. */
ALWAYS_INLINE Expr *parse_run(Parser *parser, Expr *first, ExprKind kind,
                              Expr *(*parse_operand)(Parser *)) {
    if (!first || !token_joins(parser, kind))
        return first;
    for (Expr *last = first; token_joins(parser, kind); last = last->next) {
        Operator join = (Operator)parser->lexer.token;
        last->next = parse_operand(parser);
        if (!last->next)
            return nullptr;
        last->next->join = join;
    }
    return expr_around(parser->arena, kind, first);
}

#endif
