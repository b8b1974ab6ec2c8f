/* The answers that repeat the puzzle, with digits in it. */
#include "layout/words.h"
#include "mark/numbers.h"
#include "parse/calls.h"

#include <stdio.h>

static bool fail_other_shape(const Reading *reading, const char *sign) {
    char expected[64];
    snprintf(expected, sizeof expected, "'%s', as in the puzzle", sign);
    due_glyph(reading);
    return fail_unexpected(reading->scanner, reading->scanner->at, expected);
}

static bool read_sign(const Reading *reading, const char *sign) {
    return take_if_sign(reading, (unsigned char)*sign) || fail_other_shape(reading, sign);
}

static bool read_name(const Reading *reading, const char *name) {
    Scanner *scanner = reading->scanner;
    due_glyph(reading);
    const char *end = match_name(scanner->at, scanner->end, name);
    scanner->at = end ? end : scanner->at;
    return end || fail_other_shape(reading, name);
}

static bool read_join(const Reading *reading, Operator join) {
    Scanner *scanner = reading->scanner;
    Glyph glyph = due_glyph(reading);
    if (join == OP_POWER && glyph.kind == GLYPH_SUPERSCRIPT)
        return true;
    if (join == OP_MULTIPLY && is_cross(glyph)) {
        scanner->at = glyph.end;
        return true;
    }
    /* A long multiplication may have a semicolon before each further row. */
    if (join == OP_ADD && is_sign(glyph, ';'))
        scanner->at = glyph.end;
    Lexer lexer;
    lexer_start(&lexer, scanner, false);
    next_operator(&lexer);
    if (lexer.token == (int)join)
        return true;
    scanner->at = lexer.start;
    return fail_other_shape(reading, operators[join].text);
}

/* Whether the order of this operand and the next makes no difference to the value. */
static bool commutes_with_next(const Expr *expr, const Expr *operand) {
    Operator join = operand->next ? operand->next->join : OP_NONE;
    return (join == OP_ADD || join == OP_MULTIPLY) &&
           (operand == expr->first || operand->join == join);
}

static bool read_operands(Reading *reading, const Expr *expr) {
    Claims *claims = &reading->claims;
    const Expr *put_off = nullptr;
    for (const Expr *place = expr->first; place; place = place->next) {
        if (place != expr->first && !read_join(reading, place->join))
            return false;
        bool swaps = commutes_with_next(expr, place) && ++claims->swap_count == claims->swap;
        const Expr *operand = put_off ? put_off : swaps ? place->next : place;
        put_off = swaps ? place : nullptr;
        /* Brackets round a whole side change nothing, and the reader adds some of its own. */
        bool may_be_bare = is_comparison(expr) && operand->kind == EXPR_GROUP &&
                           !operand->is_whole_number && !is_sign(due_glyph(reading), '(');
        if (!read_filled(reading, may_be_bare ? operand->first : operand))
            return false;
    }
    return true;
}

static bool read_bracketed(Reading *reading, const Expr *first) {
    for (const Expr *operand = first; operand; operand = operand->next)
        if (!read_sign(reading, operand == first ? "(" : ",") || !read_filled(reading, operand))
            return false;
    return read_sign(reading, ")");
}

static bool read_call(Reading *reading, Operator op, const Expr *first) {
    Scanner *scanner = reading->scanner;
    if (op == OP_ROOT && take_if_sign(reading, SIGN_ROOT))
        return is_sign(due_glyph(reading), '(') && first->kind != EXPR_GROUP
                   ? read_bracketed(reading, first)
                   : read_filled(reading, first);
    due_glyph(reading);
    if (function_at(scanner->at, scanner->end) != op)
        return fail_other_shape(reading, operators[op].text);
    for (Glyph glyph; is_symbol(glyph = glyph_at(scanner->at, scanner->end));)
        scanner->at = glyph.end;
    return read_bracketed(reading, first);
}

/* The base may be left out, but not changed. */
static bool read_based(Reading *reading, const Expr *word) {
    Scanner *scanner = reading->scanner;
    unsigned base;
    if (!read_number_for(reading, word))
        return false;
    const char *end = match_own_base(scanner->at, scanner->end, &base);
    if (end && base != word->base)
        return FAIL_AT(scanner, scanner->at, "the puzzle has base %u here", (unsigned)word->base);
    scanner->at = end ? end : scanner->at;
    return true;
}

/* A row may be filled out to the units, have that filling in brackets, or have none. */
static bool read_padded(Reading *reading, const Expr *padded) {
    const Expr *filled = extended(reading->arena, padded->first, padded->symbols, padded->length);
    const Expr *padding = expr_word(reading->arena, padded->symbols, padded->length);
    if (!filled || !padding)
        return fail_no_memory(reading->scanner->error);
    if (!read_number_for(reading,
                         length_due(reading, filled) == filled->length ? filled : padded->first))
        return false;
    return !take_if_sign(reading, '(') ||
           ((!padding->length || read_number_for(reading, padding)) && read_sign(reading, ")"));
}

static bool read_bound(Reading *reading, int64_t bound) {
    due_glyph(reading);
    const char *place = reading->scanner->at;
    int64_t value = 0;
    return read_integer(reading, &value) &&
           (value == bound || FAIL_AT(reading->scanner, place, "the puzzle has another range"));
}

static bool read_range(Reading *reading, const WholeNumber *number) {
    return read_whole_number(reading, number) && read_name(reading, "in") &&
           read_bound(reading, number->least) && read_sign(reading, "..") &&
           read_sign(reading, "..") && read_bound(reading, number->most);
}

static bool read_signs(const Reading *reading, const Expr *sign) {
    while (sign && read_join(reading, sign->join))
        sign = sign->next;
    return !sign;
}

bool read_filled(Reading *reading, const Expr *expr) {
    const Puzzle *puzzle = reading->scanner->puzzle;
    if (expr->is_whole_number)
        return read_whole_number(reading, whole_number_of(puzzle, expr));
    if (expr->is_range)
        return read_range(reading, whole_number_of(puzzle, expr));
    switch (expr->kind) {
    case EXPR_WORD:
    case EXPR_NUMBER:
        return read_number_for(reading, expr);
    case EXPR_BASED:
        return read_based(reading, expr);
    case EXPR_GROUP:
        return read_bracketed(reading, expr->first);
    case EXPR_CALL:
    case EXPR_LIST:
        return read_call(reading, expr->kind == EXPR_CALL ? expr->op : expr->first->join,
                         expr->first);
    case EXPR_PREFIXED:
    case EXPR_TAKEN:
        return (expr->op == OP_NOT ? read_name(reading, "not") : read_sign(reading, "-")) &&
               read_filled(reading, expr->first);
    case EXPR_POSTFIXED:
        return read_filled(reading, expr->first) && read_sign(reading, "!");
    case EXPR_PADDED:
        return read_padded(reading, expr);
    case EXPR_SIGNS:
        return read_signs(reading, expr->first);
    default:
        return read_operands(reading, expr);
    }
}
