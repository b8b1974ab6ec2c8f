#include "model/expr.h"

Expr *expr_around(Arena *arena, ExprKind kind, Expr *first) {
    Expr *expr = first ? ARENA_NEW(arena, Expr, 1) : nullptr;
    if (expr)
        *expr = (Expr){.kind = kind, .first = first};
    return expr;
}

Expr *expr_copy(Arena *arena, const Expr *operand, Operator join, Expr *next) {
    Expr *copy = operand ? ARENA_NEW(arena, Expr, 1) : nullptr;
    if (copy) {
        *copy = *operand;
        copy->join = join;
        copy->next = next;
    }
    return copy;
}

void append_copy(ExprList *list, const Expr *expr) {
    Expr *copy = expr_copy(list->arena, expr, OP_NONE, nullptr);
    *(list->last ? &list->last->next : &list->first) = copy;
    list->last = copy ? copy : list->last;
}

Expr *expr_unary(Arena *arena, Operator op, const Expr *operand) {
    Expr *expr =
        expr_around(arena, operators[op].kind, expr_copy(arena, operand, OP_NONE, nullptr));
    if (expr)
        expr->op = op;
    return expr;
}

Expr *expr_pair(Arena *arena, const Expr *left, Operator join, const Expr *right) {
    Expr *second = expr_copy(arena, right, join, nullptr);
    return expr_around(arena, operators[join].kind,
                       second ? expr_copy(arena, left, OP_NONE, second) : nullptr);
}

Expr *expr_with_chains_split(Arena *arena, const Expr *expr) {
    Expr *copy = expr_copy(arena, expr, OP_NONE, nullptr), **link = copy ? &copy->first : nullptr;
    for (const Expr *operand = link ? *link : nullptr; link && operand; operand = operand->next) {
        *link = expr_copy(arena, expr_with_chains_split(arena, operand), operand->join, nullptr);
        link = *link ? &(*link)->next : nullptr;
    }
    if (!link || !copy->first || !copy->is_nested)
        return link ? copy : nullptr;
    Expr *first = nullptr;
    link = &first;
    for (const Expr *side = copy->first; side->next; side = side->next, link = &(*link)->next) {
        if (!(*link = expr_pair(arena, side, side->next->join, side->next)))
            return nullptr;
        (*link)->join = link == &first ? OP_NONE : OP_AND;
    }
    return expr_around(arena, EXPR_ALL, first);
}

Expr *expr_decimal(Arena *arena, const char *digits, size_t length) {
    Symbol *symbols = ARENA_NEW(arena, Symbol, length);
    if (!symbols)
        return nullptr;
    for (size_t i = 0; i < length; i++)
        symbols[i] = (Symbol)(WRITTEN + digits[i] - '0');
    Expr *expr = expr_word(arena, symbols, length);
    if (expr)
        expr->kind = EXPR_NUMBER;
    return expr;
}

Expr *expr_integer(Arena *arena, Integer integer) {
    Buffer text = {};
    integer_write_within(arena, &text, integer_abs(integer));
    Expr *number = expr_decimal(arena, text.data, text.size);
    arena->failed |= text.failed;
    crypta_buffer_free(&text);
    return integer.value < 0 ? expr_unary(arena, OP_NEGATE, number) : number;
}

bool is_pair(const Expr *expr, Operator join) {
    const Expr *second = expr->kind == operators[join].kind ? expr->first->next : nullptr;
    return second && second->join == join && !second->next;
}

bool each_addend(const Expr *expr, int times, bool (*take)(void *, const Expr *, int times),
                 void *context) {
    if (expr->kind != EXPR_SUM && expr->kind != EXPR_GROUP && expr->op != OP_NEGATE)
        return take(context, expr, times);
    times = expr->op == OP_NEGATE ? -times : times;
    for (const Expr *operand = expr->first; operand; operand = operand->next)
        if (!each_addend(operand, operand->join == OP_SUBTRACT ? -times : times, take, context))
            return false;
    return true;
}

void mark_unknowns(const Expr *expr, bool *used) {
    if (!expr)
        return;
    for (size_t i = 0; i < expr->length; i++)
        if (!is_written(expr->symbols[i]))
            used[expr->symbols[i]] = true;
    for (const Expr *operand = expr->first; operand; operand = operand->next)
        mark_unknowns(operand, used);
}
