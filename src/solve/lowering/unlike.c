#include "solve/lowering/unlike.h"

/* A digit that one of the two must have is taken from the other, which needs no condition. */
static void keep_unlike(System *system, ExprList *list, size_t letter, size_t blank) {
    Arena *arena = list->arena;
    DigitSet *domains = system->domains;
    if (is_single(domains[letter]))
        domains[blank] &= ~domains[letter];
    else if (is_single(domains[blank]))
        domains[letter] &= ~domains[blank];
    system->impossible |= !domains[letter] || !domains[blank];
    Symbol *pair = domains[letter] & domains[blank] ? ARENA_NEW(arena, Symbol, 2) : nullptr;
    if (!pair)
        return;
    system->has_unlike_pairs = true;
    pair[0] = (Symbol)letter;
    pair[1] = (Symbol)blank;
    append_copy(list, expr_pair(arena, expr_word(arena, pair, 1), OP_UNEQUAL,
                                expr_word(arena, pair + 1, 1)));
}

void require_blanks_unlike(System *system, Arena *arena) {
    enum { EFFORT_OF_A_PAIR = 64 };
    const Unknown *unknowns = system->kept_apart;
    ExprList list = {.arena = arena};
    for (const Expr *each = system->conditions; each; each = each->next)
        append_copy(&list, each);
    for (size_t letter = 0; letter < system->unknown_count; letter++)
        for (size_t blank = 0; is_digit_letter(&unknowns[letter]) && blank < system->unknown_count;
             blank++)
            if (is_blank(&unknowns[blank]) && arena_spend(arena, EFFORT_OF_A_PAIR))
                keep_unlike(system, &list, letter, blank);
    system->conditions = list.first;
}
