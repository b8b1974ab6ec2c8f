#include "parse/logic.h"

#include "parse/whole_numbers.h"

/* Whether `next`, which follows the word at `word`, multiplies that word. */
static bool is_times_after_word(const char *word, Glyph next, const char *end) {
    if (!is_cross(next))
        return false;
    if (is_symbol(glyph_at(next.end, end)))
        return is_small_cross(next) && !(*word & 0x20);
    Glyph first = first_glyph(next.end, end);
    return is_symbol(first) || is_sign(first, '(');
}

bool keyword_at(const char *at, const char *end) {
    static const char *const words[] = {"or", "not", "in"};
    const char *after = nullptr;
    for (size_t i = 0; i < COUNT_OF(words) && !after; i++)
        after = match_name(at, end, words[i]);
    Glyph next = after ? first_glyph(after, end) : (Glyph){};
    bool is_negative = is_sign(next, '-') && *after == ' ' && is_symbol(glyph_at(next.end, end));
    return match_name(at, end, "and") || is_negative || is_sign(next, '(') ||
           (is_symbol(next) && !is_times_after_word(at, next, end));
}

static Expr *parse_next_side(Parser *parser) {
    const Scanner *scanner = parser->lexer.scanner;
    const char *place = parser->lexer.place;
    parser->relation_count++;
    if (parser->lexer.token == OP_UNEQUAL && is_sign(glyph_at(place, scanner->end), '!') &&
        touches_operand(scanner, place))
        parser->tight_unequal = place;
    return parse_sum(parser);
}

Expr *parse_chain(Parser *parser) {
    return parse_run(parser, parse_sum(parser), EXPR_CHAIN, parse_next_side);
}

/* The middle sides of a chain count twice, since its conditions hold them twice. */
static size_t count_words(const Expr *expr) {
    size_t count = !expr->first;
    for (const Expr *operand = expr->first; operand; operand = operand->next)
        count += count_words(operand)
                 << (expr->is_nested && operand != expr->first && operand->next);
    return count;
}

static bool note_chain(Parser *parser, Expr *chain) {
    Scanner *scanner = parser->lexer.scanner;
    if (!is_comparison(chain) || !chain->first->next->next || chain->is_nested)
        return true;
    chain->is_nested = scanner->puzzle->has_nested_chains = true;
    for (const Expr *side = chain->first->next; side->next; side = side->next)
        scanner->word_count += count_words(side);
    return scanner->word_count <= CRYPTA_MAX_WORDS ||
           fail_past_limit(scanner, scanner->at, "100,000 words");
}

static bool note_chains(Parser *parser, Expr *expr) {
    if (expr->is_range)
        return FAIL_AT(parser->lexer.scanner, parser->range,
                       "a range says what its letter is, so it stands by itself: put ; round it");
    if (expr->kind != EXPR_ALL && expr->kind != EXPR_ANY)
        return note_chain(parser, expr);
    Expr *operand = expr->first;
    while (operand && note_chains(parser, operand))
        operand = operand->next;
    return !operand;
}

static bool has_capital(const char *at, const char *end) {
    while (at < end && (*at < 'A' || *at > 'Z'))
        at++;
    return at < end;
}

/* The end of the keyword `not`, or null. Before an operator, it is a word of the puzzle. */
static const char *match_not(const Scanner *scanner, const char *at) {
    const char *after = match_name(at, scanner->end, "not"), *start = after;
    if (!after)
        return nullptr;
    Glyph next = skip_spaces(&start, scanner->end), second = glyph_at(next.end, scanner->end);
    if (is_sign(next, '-'))
        return *at == 'n' && start > after && !is_space_or_end(second) &&
                       has_capital(start, scanner->end)
                   ? after
                   : nullptr;
    bool starts_operand = is_symbol(as_declared(scanner, next)) || is_sign(next, '(') ||
                          is_sign(next, SIGN_ROOT) || (next.kind == GLYPH_QUOTE && start > after);
    return starts_operand && !is_times_after_word(at, next, scanner->end) ? after : nullptr;
}

static Expr *refuse_operand(Parser *parser, const char *place) {
    if (!ends_condition(parser))
        return refuse_token(parser, "an operator");
    skip_spaces(&place, parser->lexer.scanner->end);
    return REFUSE(parser, place,
                  "this has no relation, and logic takes whole conditions, as in A = 1 or A = 2");
}

static Expr *parse_condition(Parser *parser, Expr *(*parse)(Parser *)) {
    const char *place = parser->lexer.scanner->at;
    Expr *expr = parse(parser);
    return !expr || is_condition(expr) ? expr : refuse_operand(parser, place);
}

static Expr *parse_negation(Parser *parser) {
    Scanner *scanner = parser->lexer.scanner;
    const char *at = scanner->at;
    skip_spaces(&at, scanner->end);
    if (scanner->puzzle->whole_number_count && match_range(at, scanner->end, &(WholeNumber){}))
        return parse_range(parser, at);
    const char *after = match_not(scanner, at);
    parser->at_condition_start = true;
    if (!after)
        return parse_chain(parser);
    scanner->at = after;
    Expr *operand = go_deeper(parser) ? parse_condition(parser, parse_negation) : nullptr;
    if (!operand || !note_chains(parser, operand))
        return nullptr;
    parser->depth--;
    /* Parentheses show how far it reaches, wherever the puzzle is drawn. */
    if (operand->kind != EXPR_GROUP && !operand->op)
        operand = expr_around(parser->arena, EXPR_GROUP, operand);
    return expr_unary(parser->arena, OP_NOT, operand);
}

ALWAYS_INLINE Expr *parse_joined(Parser *parser, Operator join, Expr *(*parse)(Parser *)) {
    const char *place = parser->lexer.scanner->at;
    Expr *first = parse(parser);
    if (!first || parser->lexer.token != (int)join)
        return first;
    if (!is_condition(first))
        return refuse_operand(parser, place);
    for (Expr *last = first; parser->lexer.token == (int)join; last = last->next) {
        if (!(last->next = parse_condition(parser, parse)))
            return nullptr;
        last->next->join = join;
    }
    return expr_around(parser->arena, operators[join].kind, first);
}

static Expr *parse_all(Parser *parser) {
    return parse_joined(parser, OP_AND, parse_negation);
}

Expr *parse_logic(Parser *parser) {
    Expr *expr = parse_joined(parser, OP_OR, parse_all);
    if (!expr || expr->kind != EXPR_ANY)
        return expr;
    parser->lexer.scanner->puzzle->has_phrases = true;
    return note_chains(parser, expr) ? expr : nullptr;
}

Expr *parse_nested(Parser *parser) {
    Expr *expr = parse_logic(parser);
    return expr && note_chains(parser, expr) ? expr : nullptr;
}
