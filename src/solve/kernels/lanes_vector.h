/* Lane operations that all 32-bit vectors share. The includer defines LANE_COUNT before this,
 * and after it the few operations that need its own instructions. */
#ifndef CRYPTA_SOLVE_KERNELS_LANES_VECTOR_H
#define CRYPTA_SOLVE_KERNELS_LANES_VECTOR_H

#include "solve/kernels/block.h"

#include <string.h>

typedef uint32_t Lane;
typedef uint32_t Lanes __attribute__((vector_size(4 * LANE_COUNT)));
typedef int32_t SignedLanes __attribute__((vector_size(4 * LANE_COUNT)));
typedef float FloatLanes __attribute__((vector_size(4 * LANE_COUNT)));

typedef struct {
    Lanes residual, free, choices, id;
} Nodes;

/* A bit for each lane that is not 0. */
ALWAYS_INLINE unsigned lanes_nonzero(Lanes lanes);

/* A count of 32 or more gives 0. */
ALWAYS_INLINE Lanes lanes_shift(Lanes bits, Lanes count);

ALWAYS_INLINE Lanes lanes_at_least_zero(Lanes lanes);

/* The top 32 bits of each product. */
ALWAYS_INLINE Lanes lanes_multiply_high(Lanes lanes, Lane factor);

/* Moves the lanes that have a bit in `kept` to the front. */
ALWAYS_INLINE Lanes lanes_compress(Lanes lanes, unsigned kept);

ALWAYS_INLINE Lanes lanes_of(Lane value) {
    return (Lanes){} + value;
}

ALWAYS_INLINE Lanes lanes_load(const uint32_t *from) {
    Lanes lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

ALWAYS_INLINE void lanes_store(uint32_t *to, Lanes lanes) {
    memcpy(to, &lanes, sizeof lanes);
}

ALWAYS_INLINE Lanes lanes_numbered(void) {
    static const uint32_t numbers[WIDEST_VECTOR] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                    8, 9, 10, 11, 12, 13, 14, 15};
    return lanes_load(numbers);
}

ALWAYS_INLINE Lanes lanes_first(size_t count) {
    return (Lanes)((SignedLanes)lanes_numbered() < (int32_t)count);
}

/* A power of two's index is its exponent as a float. */
ALWAYS_INLINE Lanes lanes_bit_index(Lanes bit) {
    return ((Lanes) __builtin_convertvector((SignedLanes)bit, FloatLanes) >> 23) - 127;
}

ALWAYS_INLINE Lanes lanes_quotient(Lanes lanes, const Level *level) {
    return lanes_multiply_high(lanes + lanes, level->reciprocal) >> level->shift;
}

ALWAYS_INLINE Lanes lanes_wrap(Lanes residual, const Level *) {
    return residual;
}

ALWAYS_INLINE Lanes lanes_residue(Lanes lanes, const Level *level) {
    return NARROW_RESIDUE(lanes, level);
}

ALWAYS_INLINE Nodes load_nodes(const Block *block, const uint32_t *ids) {
    Lanes masks = lanes_load(block->masks + block->head);
    return (Nodes){lanes_load(block->residuals + block->head),
                   block->packed ? masks >> PACKED_BASE : lanes_load(block->frees + block->head),
                   block->packed ? masks & 0xFFFF : masks,
                   ids ? lanes_load(ids + block->head) : lanes_of(0)};
}

ALWAYS_INLINE size_t append_nodes(const Block *block, uint32_t *ids, Nodes nodes, unsigned kept) {
    Lanes masks = block->packed ? nodes.free << PACKED_BASE | nodes.choices : nodes.choices;
    lanes_store(block->residuals + block->tail, lanes_compress(nodes.residual, kept));
    lanes_store(block->masks + block->tail, lanes_compress(masks, kept));
    if (!block->packed)
        lanes_store(block->frees + block->tail, lanes_compress(nodes.free, kept));
    if (ids)
        lanes_store(ids + block->tail, lanes_compress(nodes.id, kept));
    return (size_t)__builtin_popcount(kept);
}

#endif
