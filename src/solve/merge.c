#include "solve/merge.h"

#include "base/random.h"
#include "solve/kernel.h"

enum { MOST_STATES = 1 << 14, SLOT_COUNT = 2 * MOST_STATES, FEWEST_FREE_UNKNOWNS = 4 };

typedef struct {
    Node node;
    Integer ways;
} State;

typedef struct {
    State states[MOST_STATES];
    uint16_t slots[SLOT_COUNT]; /* open addressing; a state's number plus 1 */
    size_t count;
} Layer;

static bool add_state(Layer *layer, Node node, Integer ways, Arena *arena) {
    for (uint64_t at = scramble(node.residual + scramble(node.free));; at++) {
        uint16_t *slot = &layer->slots[at % SLOT_COUNT];
        if (!*slot && layer->count == MOST_STATES)
            return false;
        if (!*slot) {
            layer->states[layer->count++] = (State){node, integer_of(0)};
            *slot = (uint16_t)layer->count;
        }
        State *state = &layer->states[*slot - 1];
        if (!memcmp(&state->node, &node, sizeof node)) {
            state->ways = integer_add(arena, state->ways, ways);
            return true;
        }
    }
}

static bool advance(const Level *level, const Layer *layer, Layer *next, Arena *arena) {
    memset(next->slots, 0, sizeof next->slots);
    next->count = 0;
    for (const State *state = layer->states; state < layer->states + layer->count; state++)
        for (DigitSet left = state->node.choices; left; left &= left - 1) {
            Node child = child_node(level, state->node, lowest_bit(left));
            if (child.choices && !add_state(next, child, state->ways, arena))
                return false;
        }
    return true;
}

bool count_by_merging(const System *system, const Level *levels, size_t count,
                      const Integer worth[2], Arena *arena, Integer *total) {
    size_t free_count = 0;
    for (size_t level = 1; level <= count; level++)
        free_count += !levels[level].takes;
    Layer *layers = free_count >= FEWEST_FREE_UNKNOWNS ? ARENA_NEW(arena, Layer, 2) : NULL;
    if (!layers)
        return false;
    layers[0].states[0] = (State){{0, system->digits, 1}, integer_of(1)};
    layers[0].count = 1;
    for (size_t level = 0; level <= count; level++)
        if (!advance(&levels[level], &layers[level % 2], &layers[(level + 1) % 2], arena))
            return false;
    const Layer *leaves = &layers[(count + 1) % 2];
    *total = integer_of(0);
    for (const State *leaf = leaves->states; leaf < leaves->states + leaves->count; leaf++)
        *total = integer_add(arena, *total,
                             integer_multiply(arena, leaf->ways, worth[leaf->node.free & 1]));
    return true;
}
