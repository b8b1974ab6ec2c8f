#include "parse/calls.h"

#include "base/unicode.h"
#include "parse/logic.h"

enum { SHORTEST_NAME = 3, LONGEST_NAME = 24 };

static const char *after_predicate_prefix(const char *at, const char *end) {
    bool has_it = end - at > 3 && (at[0] | 0x20) == 'i' && (at[1] | 0x20) == 's' && at[2] == '_';
    return has_it ? at + 3 : at;
}

Operator function_at(const char *at, const char *end) {
    const char *name = after_predicate_prefix(at, end), *after = name;
    while (after < end && after - name < LONGEST_NAME && is_ascii_letter((unsigned char)*after))
        after++;
    if (after - name < SHORTEST_NAME || !is_sign(first_glyph(after, end), '('))
        return OP_NONE;
    for (Operator op = 0; op < OP_COUNT; op++)
        if ((name == at ? is_call(op) : is_predicate(op)) &&
            match_name(name, end, operators[op].text))
            return op;
    return OP_NONE;
}

static Expr *refuse_operands(Parser *parser, Operator op, const char *place) {
    const char *count = has_trait(op, NEEDS_TWO) ? "two" : "one";
    bool is_plural = has_trait(op, NEEDS_TWO | TAKES_MORE);
    return REFUSE(parser, place, "%s takes %s%s %s%s%s", operators[op].text, count,
                  has_trait(op, TAKES_MORE) ? " or more" : "",
                  has_trait(op, TAKES_CONDITIONS) ? "condition" : "number", is_plural ? "s" : "",
                  has_trait(op, TAKES_CONDITIONS) ? ", as in count(A = 1, B < C)"
                  : is_plural                     ? ", with commas between them"
                                                  : "");
}

Expr *parse_operands(Parser *parser, Operator op, const char *name) {
    Lexer *lexer = &parser->lexer;
    bool is_list = operators[op].kind == EXPR_LIST;
    size_t count = 0, needed = has_trait(op, NEEDS_TWO) ? 2 : 1;
    Expr *first = nullptr, **link = &first;
    if (!go_deeper(parser))
        return nullptr;
    do {
        const char *place = lexer->scanner->at;
        bool is_missing = is_sign_among(skip_spaces(&place, lexer->scanner->end), "),");
        if (is_missing || (++count > needed && !has_trait(op, TAKES_MORE)))
            return refuse_operands(parser, op, place);
        if (!(*link = parse_nested(parser)))
            return nullptr;
        if (is_condition(*link) != has_trait(op, TAKES_CONDITIONS))
            return refuse_operands(parser, op, place);
        (*link)->join = (uint8_t)(is_list ? op : OP_NONE);
        link = &(*link)->next;
    } while (lexer->token == TOKEN_SEPARATOR &&
             is_sign(glyph_at(lexer->place, lexer->scanner->end), ','));
    if (count < needed && lexer->token == TOKEN_CLOSE)
        return refuse_operands(parser, op, name);
    Expr *call =
        close_parenthesis(parser) ? expr_around(parser->arena, operators[op].kind, first) : nullptr;
    if (call)
        call->op = (uint8_t)(is_list ? OP_NONE : op);
    lexer->scanner->puzzle->has_phrases |= has_trait(op, READS_DIGITS);
    return call;
}

/* The fewest letters to add, drop or change; a name that the other starts with is near too. */
static size_t distance_between(const char *written, size_t length, const char *name) {
    size_t costs[LONGEST_NAME + 1], name_length = strlen(name), shared = 0;
    for (size_t i = 0; i <= length; i++)
        costs[i] = i;
    for (size_t j = 0; j < name_length; j++) {
        size_t diagonal = costs[0]++;
        for (size_t i = 1; i <= length; i++) {
            size_t changed = diagonal + ((written[i - 1] | 0x20) != name[j]);
            size_t moved = 1 + (costs[i] < costs[i - 1] ? costs[i] : costs[i - 1]);
            diagonal = costs[i];
            costs[i] = changed < moved ? changed : moved;
        }
        shared += shared == j && j < length && (written[j] | 0x20) == name[j];
    }
    return shared == length || shared == name_length ? 1 : costs[length];
}

static Operator nearest_function(const char *written, size_t length) {
    Operator nearest = OP_NONE;
    size_t least = SIZE_MAX;
    for (Operator op = 0; op < OP_COUNT; op++) {
        size_t distance =
            is_call(op) ? distance_between(written, length < LONGEST_NAME ? length : LONGEST_NAME,
                                           operators[op].text)
                        : SIZE_MAX;
        nearest = distance < least ? op : nearest;
        least = distance < least ? distance : least;
    }
    return nearest;
}

bool fail_call(const Scanner *scanner, const char *name) {
    const char *bracket = name;
    while (!is_sign(glyph_at(bracket, scanner->end), '(') && bracket < scanner->end)
        bracket = glyph_at(bracket, scanner->end).end;
    if (character_count(name, bracket) < SHORTEST_NAME)
        return FAIL_AT(scanner, bracket, "missing operator: write + or * here");
    const char *written = after_predicate_prefix(name, bracket);
    return FAIL_AT(scanner, name, "unknown function: the nearest is %s; or write * to multiply",
                   operators[nearest_function(written, (size_t)(bracket - written))].text);
}
