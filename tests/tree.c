#include "tree.h"

enum { HUGE_BITS = 128 };

static Number value_of_leaf(Arena *arena, const Board *board, const Tree *leaf) {
    Integer value = integer_of(0);
    for (size_t column = leaf->word.length; column--;)
        value = integer_add(arena, integer_multiply(arena, value, integer_of(leaf->base)),
                            integer_of(word_digit(board, &leaf->word, column)));
    return number_of(integer_add(arena, value, integer_of(leaf->origin)));
}

static unsigned kinds_of(Number a) {
    if (!has_value(a))
        return 1U << MET_NO_VALUE;
    return (unsigned)(a.top.value < 0) << MET_NEGATIVE | (unsigned)!is_whole(a) << MET_FRACTION |
           (unsigned)(number_bits(a) > HUGE_BITS) << MET_HUGE;
}

/* It adds to `kinds` what the tree is as an operand. */
static Number visit(Calculator *calculator, const Board *board, const Tree *tree,
                    Meetings *meetings, unsigned *kinds) {
    Number operands[MOST_OPERANDS];
    unsigned met = 0;
    for (size_t i = 0; i < tree->count; i++)
        operands[i] = visit(calculator, board, tree->operands[i], meetings, &met);
    Number result = tree->count ? meaning_of(calculator, tree->node, operands, tree->count)
                                : value_of_leaf(&calculator->arena, board, tree);
    meetings->by_node[tree->node] |= met | (unsigned)(result.top.value != 0) << MET_TRUE;
    *kinds |= tree->node >= NODE_EQUAL ? met : kinds_of(result);
    return result;
}

Number value_of_tree(Calculator *calculator, const Board *board, const Tree *tree,
                     Meetings *meetings) {
    return visit(calculator, board, tree, meetings, &(unsigned){});
}
