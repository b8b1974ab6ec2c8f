#include "generate/likeness.h"

#include "base/random.h"

/* Each symbol gathers a hash of every place where it stands. Returns that of the written digits and
 * the signs. */
static uint64_t note_places(const Expr *expr, uint64_t place, uint64_t *places) {
    uint64_t hash = place = scramble(place + expr->kind + ((uint64_t)expr->length << 8));
    for (size_t i = 0; i < expr->length; i++) {
        Symbol symbol = expr->symbols[i];
        if (is_written(symbol))
            hash += scramble(scramble(place + i) + symbol);
        else
            places[symbol] += scramble(place + i);
    }
    Operator free_sign = expr->kind == EXPR_SUM       ? OP_ADD
                         : expr->kind == EXPR_PRODUCT ? OP_MULTIPLY
                                                      : OP_NONE;
    uint64_t index = 0;
    for (const Expr *operand = expr->first; operand; operand = operand->next) {
        uint64_t sign = operand == expr->first ? free_sign : operand->join;
        hash +=
            note_places(operand, place + (sign << 32) + (free_sign ? 0 : ++index << 40), places);
    }
    return hash;
}

uint64_t likeness_of(const Puzzle *puzzle, Arena *arena) {
    ArenaMark mark = arena_mark(arena);
    uint64_t *places = ARENA_ZEROED(arena, uint64_t, puzzle->unknown_count), hash = 0, index = 0;
    for (const Expr *each = puzzle->statements; places && each; each = each->next)
        hash += note_places(each, scramble(++index), places);
    for (size_t i = 0; places && i < puzzle->unknown_count; i++)
        hash += scramble(places[i]);
    arena_release(arena, mark);
    return hash;
}
