#include "draw/line.h"

void draw_digit(Buffer *out, unsigned digit) {
    if (digit < NAMED_DIGITS)
        buffer_byte(out, digit_character(digit));
    else
        buffer_add(out, (char[]){'[', (char)('0' + digit / 10), (char)('0' + digit % 10), ']'}, 4);
}

/* Writes a whole Unknown, of which only the name counts: a fixed size needs no call. */
static inline char *put_name(char *at, const Puzzle *puzzle, Symbol symbol) {
    if (is_written(symbol)) {
        *at = digit_character((unsigned)(symbol - WRITTEN));
        return at + 1;
    }
    memcpy(at, &puzzle->unknowns[symbol], sizeof(Unknown));
    return at + puzzle->unknowns[symbol].name_size;
}

static inline void draw_symbols(const Pen *pen, const Symbol *symbols, size_t length) {
    if (pen->digits) {
        for (size_t i = 0; i < length; i++) {
            if (!is_written(symbols[i]))
                note_slot(pen, symbols[i]);
            draw_digit(pen->out, symbol_digit(symbols[i], pen->digits));
        }
        return;
    }
    char *start = buffer_reserve(pen->out, length * sizeof(Unknown)), *at = start;
    if (!start)
        return;
    const Puzzle *puzzle = pen->puzzle;
    for (size_t i = 0; i < length; i++)
        at = put_name(at, puzzle, symbols[i]);
    pen->out->size += (size_t)(at - start);
}

void draw_name(Buffer *out, const Puzzle *puzzle, size_t unknown) {
    draw_symbols(&(Pen){.out = out, .puzzle = puzzle}, &(Symbol){(Symbol)unknown}, 1);
}

void draw_symbol(const Pen *pen, Symbol symbol) {
    draw_symbols(pen, &symbol, 1);
}

/* A superscript, or a number in an option, gets quotes only if it needs them. */
static void draw_number(const Pen *pen, const Expr *number) {
    const crypta_rules *rules = &pen->puzzle->rules;
    bool quoted = number->quoted || rules->base != 10 || rules->digits_are_letters ||
                  (number->length > 1 && number->symbols[0] == WRITTEN);
    buffer_repeat(pen->out, '\'', quoted);
    draw_symbols(pen, number->symbols, number->length);
    buffer_repeat(pen->out, '\'', quoted);
}

static inline void draw_join(Buffer *out, Operator join) {
    if (join == OP_POWER) {
        buffer_byte(out, '^');
        return;
    }
    const char *text = operator_text(join);
    char *at = buffer_reserve(out, 4);
    if (at) {
        at[0] = at[3] = ' ';
        at[1] = text[0];
        at[2] = (char)(text[1] ? text[1] : ' ');
        out->size += text[1] ? 4 : 3;
    }
}

static void draw_call(const Pen *pen, const char *name, const Expr *operand) {
    buffer_text(pen->out, name);
    buffer_byte(pen->out, '(');
    draw_expr(pen, operand);
    buffer_byte(pen->out, ')');
}

static void draw_operands(const Pen *pen, const Expr *first) {
    for (const Expr *operand = first; operand; operand = operand->next) {
        if (operand != first)
            draw_join(pen->out, operand->join);
        if (operand->kind == EXPR_WORD)
            draw_symbols(pen, operand->symbols, operand->length);
        else
            draw_expr(pen, operand);
    }
}

void draw_expr(const Pen *pen, const Expr *expr) {
    switch (expr->kind) {
    case EXPR_WORD:
        draw_symbols(pen, expr->symbols, expr->length);
        break;
    case EXPR_NUMBER:
        draw_number(pen, expr);
        break;
    case EXPR_GROUP:
        draw_call(pen, "", expr->first);
        break;
    case EXPR_SQRT:
        draw_call(pen, "sqrt", expr->first);
        break;
    case EXPR_PREDICATE:
        draw_call(pen, operator_text(expr->first->join), expr->first);
        break;
    case EXPR_NEGATION:
        buffer_byte(pen->out, '-');
        draw_expr(pen, expr->first);
        break;
    case EXPR_FACTORIAL:
        draw_expr(pen, expr->first);
        buffer_byte(pen->out, '!');
        break;
    default:
        draw_operands(pen, expr->first);
    }
}

void draw_condition(const Pen *pen, const Condition *condition) {
    if (!condition->right) {
        draw_call(pen, operator_text(condition->test), condition->left);
        return;
    }
    draw_expr(pen, condition->left);
    draw_join(pen->out, condition->test);
    draw_expr(pen, condition->right);
}

void draw_line(const Pen *pen) {
    for (const Expr *statement = pen->puzzle->statements; statement; statement = statement->next) {
        draw_expr(pen, statement);
        if (statement->next)
            buffer_text(pen->out, "; ");
    }
}
