/* What the kernels work on. The search keeps one block of nodes for each level, and a level for
 * each unknown. A node has set the unknowns of the levels above it. */
#ifndef CRYPTA_SOLVE_KERNELS_BLOCK_H
#define CRYPTA_SOLVE_KERNELS_BLOCK_H

#include "solve/planning/level.h"

#include <stddef.h>

/* The choices that one step takes. It fixes the order of long listings, so every kernel has the
 * same. */
enum { BUDGET = 512 };

enum { WIDEST_VECTOR = 16, LINK_SHIFT = 8, LINK_DIGIT = (1 << LINK_SHIFT) - 1 };

/* In 32 bits, the product wraps round to the lowest digit's fraction of the period. */
#define NARROW_RESIDUE(r, level)                                                                   \
    ((((r) * (level)->fraction + (level)->rounding) >> 16) * (level)->period >> 16)

typedef struct {
    uint64_t residual;
    DigitSet free;    /* digits that no letter has taken */
    DigitSet choices; /* digits still to try here; never none */
} Node;

/* A queue: a node goes to its back for as long as it has choices left. */
typedef struct {
    size_t head, tail;
    bool wide; /* its children's residuals or digits need more than 32 bits */
    bool packed;
    Node *nodes;         /* if wide */
    uint32_t *residuals; /* otherwise, modulo 2^32 */
    uint32_t *masks;     /* the choices; if packed, with the free digits above them */
    uint32_t *frees;     /* if not packed */
    uint32_t *ids;       /* where each node first stood */
    uint32_t *links;     /* by id: its parent's id, above the digit that its parent chose */
} Block;

/* Takes BUDGET choices from the nodes of `level`, or all if few nodes would be left, and appends
 * the children that have choices of their own. Ids and links are kept only if `traced`. */
typedef void Step(const Level *level, Block *block, bool traced);

static inline Node block_get(const Block *block, size_t at) {
    if (block->wide)
        return block->nodes[at];
    if (!block->packed)
        return (Node){block->residuals[at], block->frees[at], block->masks[at]};
    return (Node){block->residuals[at], block->masks[at] >> PACKED_BASE, block->masks[at] & 0xFFFF};
}

static inline void block_put(const Block *block, size_t at, Node node) {
    if (block->wide) {
        block->nodes[at] = node;
        return;
    }
    block->residuals[at] = (uint32_t)node.residual;
    block->masks[at] =
        (uint32_t)(block->packed ? node.free << PACKED_BASE | node.choices : node.choices);
    if (!block->packed)
        block->frees[at] = (uint32_t)node.free;
}

/* Fills in the digits that lead to a node, from its link. `unknowns` is by level. */
static inline void trace_digits(const Block *blocks, const Symbol *unknowns, size_t level,
                                uint32_t link, uint8_t *digits) {
    while (--level) {
        digits[unknowns[level]] = (uint8_t)link;
        link = blocks[level].links[link >> LINK_SHIFT];
    }
}

#endif
