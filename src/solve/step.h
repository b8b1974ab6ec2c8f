/* The search's inner loop, written once. A kernel includes its lane operations and then this.
 *
 * Nodes leave a block first in, first out, so their order does not depend on the vector width.
 * Each child comes with the set of digits that pass both the range test and the column test, so
 * a digit that would fail is never tried. */
#ifndef CRYPTA_SOLVE_STEP_H
#define CRYPTA_SOLVE_STEP_H

#include "solve/block.h"

/* The digits d with 0 <= residual - weight * d <= span. */
ALWAYS_INLINE Lanes digits_in_range(const Level *level, Lanes residual) {
    Lanes most = lanes_quotient(residual, level);
    Lanes least = lanes_quotient(
        lanes_at_least_zero(residual + (Lane)(level->weight - 1 - level->span)), level);
    return lanes_shift(lanes_of((Lane)-1), least) & ~lanes_shift(lanes_of((Lane)-2), most);
}

/* The child that each node gets from the digit in `bit`. */
ALWAYS_INLINE Nodes children_of(const Level *level, const Level *next, Nodes nodes, Lanes bit) {
    Lanes digit = lanes_bit_index(bit);
    Nodes children;
    children.residual =
        ((nodes.residual - digit * (Lane)level->weight) ^ (Lane)level->flip) + (Lane)level->offset;
    children.free = nodes.free & ~(bit & (Lane)level->takes);
    children.id = nodes.id << LINK_SHIFT | digit;
    children.choices = (children.free | (Lane)~next->takes) & (Lane)next->domain;
    if (!next->unordered)
        children.choices &= -bit;
    if (!next->weight)
        return children;
    children.residual = lanes_wrap(children.residual, next);
    children.choices &= digits_in_range(next, children.residual);
    if (next->period > 1)
        children.choices &=
            lanes_shift(lanes_of((Lane)next->multiples), lanes_residue(children.residual, next));
    return children;
}

/* Takes the lowest choice of each node in `live`, and appends the children to `to`. */
ALWAYS_INLINE void branch(const Level *level, const Level *next, Nodes *nodes, unsigned live,
                          Block *to, bool traced) {
    Lanes bit = nodes->choices & -nodes->choices;
    nodes->choices ^= bit;
    Nodes children = children_of(level, next, *nodes, bit);
    if (traced)
        lanes_store(to->ids + to->tail, lanes_numbered() + (Lane)to->tail);
    to->tail += append_nodes(to, traced ? to->links : NULL, children,
                             lanes_nonzero(children.choices) & live);
}

ALWAYS_INLINE void step_with(const Level *levels, Block *blocks, size_t budget, bool traced) {
    /* Copies, which no store can alias, stay in registers. */
    const Level level = levels[0], next = levels[1];
    Block from = blocks[0], to = blocks[1];
    size_t stop = from.head + budget;
    while (from.tail - from.head >= LANE_COUNT &&
           (from.head < stop || from.tail - from.head < WIDEST_VECTOR)) {
        Nodes nodes = load_nodes(&from, traced);
        from.head += LANE_COUNT;
        branch(&level, &next, &nodes, ~0U, &to, traced);
        from.tail +=
            append_nodes(&from, traced ? from.ids : NULL, nodes, lanes_nonzero(nodes.choices));
    }
    if (from.head < from.tail && from.tail - from.head < LANE_COUNT) {
        /* The last few stay in one vector, which keeps the queue's order without the queue. */
        Nodes nodes = load_nodes(&from, traced);
        nodes.choices &= lanes_first(from.tail - from.head);
        from.head = from.tail;
        for (unsigned live; (live = lanes_nonzero(nodes.choices));)
            branch(&level, &next, &nodes, live, &to, traced);
    }
    blocks[0].head = from.head;
    blocks[0].tail = from.tail;
    blocks[1].tail = to.tail;
}

static void step(const Level *level, Block *block, size_t budget, bool traced) {
    if (traced)
        step_with(level, block, budget, true);
    else
        step_with(level, block, budget, false);
}

#endif
