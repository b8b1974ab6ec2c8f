/* The search's inner loop, written once. A kernel includes its lane operations and then this.
 *
 * Nodes leave a block first in, first out, so their order does not depend on the vector width.
 * Each child comes with the set of digits that pass both the range test and the column test, so
 * a digit that would fail is never tried. */
#ifndef CRYPTA_SOLVE_KERNELS_STEP_H
#define CRYPTA_SOLVE_KERNELS_STEP_H

#include "solve/kernels/block.h"

/* The digits d with 0 <= residual - weight * d <= span. */
ALWAYS_INLINE Lanes digits_in_range(const Level *level, Lanes residual) {
    Lanes most = lanes_quotient(residual, level);
    Lanes least = lanes_quotient(
        lanes_at_least_zero(residual + (Lane)(level->weight - 1 - level->span)), level);
    return lanes_shift(lanes_of((Lane)-1), least) & ~lanes_shift(lanes_of((Lane)-2), most);
}

/* What the compiler may take as known about a pair of levels. */
typedef struct {
    bool traced, packed;
    bool usual; /* both are distinct letters, and the second has only the range test */
} Variant;

/* The child that each node gets from the digit in `bit`. */
ALWAYS_INLINE Nodes children_of(const Level *level, const Level *next, Nodes nodes, Lanes bit,
                                bool usual) {
    Lanes digit = lanes_bit_index(bit);
    Nodes children;
    Lanes rest = nodes.residual - digit * (Lane)level->weight;
    if (!usual && level->drops_column)
        rest = ((level->span >> 32 ? rest : rest & UINT32_MAX) >> level->drop_shift) *
               (Lane)level->drop_inverse;
    children.residual = (rest ^ (Lane)level->flip) + (Lane)level->offset;
    children.free = nodes.free & ~(usual ? bit : bit & (Lane)level->takes);
    children.id = nodes.id << LINK_SHIFT | digit;
    children.choices =
        (usual ? children.free : children.free | (Lane)~next->takes) & (Lane)next->domain;
    if (!usual)
        children.choices &= -bit | (Lane)next->unordered;
    if (!usual && !next->weight)
        return children;
    children.residual = lanes_wrap(children.residual, next);
    children.choices &= digits_in_range(next, children.residual);
    if (!usual && next->period > 1)
        children.choices &=
            lanes_shift(lanes_of((Lane)next->multiples), lanes_residue(children.residual, next));
    return children;
}

/* Takes the lowest choice of each node in `live`, and appends the children to `to`. */
ALWAYS_INLINE void branch(const Level *level, const Level *next, Nodes *nodes, unsigned live,
                          Block *to, Variant variant) {
    Lanes bit = nodes->choices & -nodes->choices;
    nodes->choices ^= bit;
    Nodes children = children_of(level, next, *nodes, bit, variant.usual);
    if (variant.traced)
        lanes_store(to->ids + to->tail, lanes_numbered() + (Lane)to->tail);
    to->tail += append_nodes(to, variant.traced ? to->links : nullptr, children,
                             lanes_nonzero(children.choices) & live);
}

ALWAYS_INLINE void step_with(const Level *levels, Block *blocks, Variant variant) {
    /* Copies, which no store can alias, stay in registers. */
    const Level level = levels[0], next = levels[1];
    Block from = blocks[0], to = blocks[1];
    from.packed = to.packed = variant.packed;
    uint32_t *ids = variant.traced ? from.ids : nullptr;
    size_t stop = from.head + BUDGET;
    if (LANE_COUNT > 1 && from.tail == from.head + 1) {
        /* A lone node gives each of its digits a lane. */
        Node node = block_get(&from, from.head++);
        Nodes copies = {lanes_of((Lane)node.residual), lanes_of((Lane)node.free), lanes_of(0),
                        lanes_of(ids ? ids[from.tail - 1] : 0)};
        for (DigitSet left = node.choices; left;
             left &= ~digits_below(lowest_bit(left) + LANE_COUNT)) {
            copies.choices =
                lanes_shift(lanes_of((Lane)(left & (0 - left))), lanes_numbered()) & (Lane)left;
            branch(&level, &next, &copies, lanes_nonzero(copies.choices), &to, variant);
        }
    }

    while (from.tail >= from.head + LANE_COUNT &&
           (from.head < stop ||
            (LANE_COUNT < WIDEST_VECTOR && from.tail < from.head + WIDEST_VECTOR))) {
        Nodes nodes = load_nodes(&from, ids);
        from.head += LANE_COUNT;
        branch(&level, &next, &nodes, ~0U, &to, variant);
        from.tail += append_nodes(&from, ids, nodes, lanes_nonzero(nodes.choices));
    }
    if (from.head < from.tail && from.tail < from.head + LANE_COUNT) {
        /* The last few stay in one vector, which keeps the queue's order without the queue. */
        Nodes nodes = load_nodes(&from, ids);
        nodes.choices &= lanes_first(from.tail - from.head);
        from.head = from.tail;
        for (unsigned live; (live = lanes_nonzero(nodes.choices));)
            branch(&level, &next, &nodes, live, &to, variant);
    }
    blocks[0].head = from.head;
    blocks[0].tail = from.tail;
    blocks[1].tail = to.tail;
}

ALWAYS_INLINE void step_packed(const Level *level, Block *block, bool traced, bool packed) {
    const Level *next = level + 1;
    bool usual = (level->takes & next->takes & next->unordered & 1) & (next->weight != 0) &
                 (next->period == 1) & !level->drops_column;
    if (usual && traced)
        step_with(level, block, (Variant){true, packed, true});
    else if (usual)
        step_with(level, block, (Variant){false, packed, true});
    else if (traced)
        step_with(level, block, (Variant){true, packed, false});
    else
        step_with(level, block, (Variant){false, packed, false});
}

static void step(const Level *level, Block *block, bool traced) {
    if (block->packed)
        step_packed(level, block, traced, true);
    else
        step_packed(level, block, traced, false);
}

#endif
