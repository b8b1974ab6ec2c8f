/* The engine that counts a sum level by level, with equal nodes merged. Where blanks or repeats
 * make many fillings lead to the same residual, it takes time in the columns and not in the
 * solutions. It soon gives up if too few nodes merge. */
#include "base/random.h"
#include "solve/searching/task.h"

#include <assert.h>

enum { MOST_STATES = 1 << 14, SLOT_COUNT = 2 * MOST_STATES, PLACE_BITS = 32, GROUP_SIZE = 8 };

typedef struct {
    Node node;
    uint64_t *ways; /* lowest place first; the spare bits of a place let its carries wait */
} State;

typedef struct {
    State states[MOST_STATES];
    uint16_t slots[SLOT_COUNT]; /* open addressing; a state's number plus 1 */
    size_t count;
    size_t places; /* in use; each state has one more, for carries */
    Arena memory;
} Layer;

static void start_layer(Layer *layer, size_t places) {
    memset(layer->slots, 0, sizeof layer->slots);
    layer->count = 0;
    layer->places = places;
    arena_release(&layer->memory, (ArenaMark){});
}

static bool add_state(Layer *layer, Node node, const uint64_t *restrict ways) {
    for (uint64_t at = scramble(node.residual + scramble(node.free + 3 * node.choices));; at++) {
        uint16_t *slot = &layer->slots[at % SLOT_COUNT];
        if (!*slot) {
            uint64_t *none = ARENA_ZEROED(&layer->memory, uint64_t, layer->places + 1);
            if (!none || layer->count == MOST_STATES)
                return false;
            layer->states[layer->count++] = (State){node, none};
            *slot = (uint16_t)layer->count;
        }
        const State *state = &layer->states[*slot - 1];
        if (!memcmp(&state->node, &node, sizeof node)) {
            for (size_t i = 0, places = layer->places; i < places; i++)
                state->ways[i] += ways[i];
            return true;
        }
    }
}

static void carry(Layer *layer) {
    uint64_t tops = 0;
    for (const State *state = layer->states; state < layer->states + layer->count; state++) {
        for (size_t i = 0; i < layer->places; i++) {
            state->ways[i + 1] += state->ways[i] >> PLACE_BITS;
            state->ways[i] &= UINT32_MAX;
        }
        tops |= state->ways[layer->places];
    }
    layer->places += tops != 0;
}

static bool branch(const Level *level, const State *state, Layer *next) {
    for (DigitSet left = state->node.choices; left; left &= left - 1) {
        Node child = child_node(level, state->node, lowest_bit(left));
        if (child.choices && !add_state(next, child, state->ways))
            return false;
    }
    return true;
}

/* Takes only the high part of the digit. Nodes merge after each part, so 64 digits cost 8 + 8. */
static bool branch_by_groups(const Level *level, const State *state, Layer *next) {
    Node node = state->node;
    for (DigitSet left = node.choices; left; left >>= GROUP_SIZE) {
        node.choices = left & digits_below(GROUP_SIZE);
        if (node.choices && !add_state(next, node, state->ways))
            return false;
        node.residual -= GROUP_SIZE * level->weight;
    }
    return true;
}

/* Whether a child depends on its digit through the residual alone, and the digits are many. */
static bool has_groups(const Level *level) {
    return !level->takes && level[1].unordered && bit_count(level->domain) > 2 * GROUP_SIZE;
}

/* Makes the second layer from the first, and swaps them. */
static bool advance(Progress *progress, const Level *level, Layer *layers[2],
                    bool (*expand)(const Level *level, const State *state, Layer *next)) {
    Layer *layer = layers[0], *next = layers[1];
    start_layer(next, layer->places);
    for (const State *state = layer->states; state < layer->states + layer->count; state++)
        if (!search_goes_on(progress, layer->places + CRYPTA_MAX_BASE) ||
            !expand(level, state, next))
            return false;
    carry(next);
    layers[0] = next;
    layers[1] = layer;
    return true;
}

static Integer total_of(const Layer *leaves, const Plan *plan, Arena *arena) {
    Integer total = integer_of(0);
    ArenaMark mark = arena_mark(arena);
    for (size_t place = leaves->places; place--;) {
        int64_t ways[2] = {0, 0};
        for (const State *leaf = leaves->states; leaf < leaves->states + leaves->count; leaf++)
            ways[leaf->node.free & 1] += (int64_t)leaf->ways[place];
        total = integer_multiply(arena, total, integer_of((int64_t)1 << PLACE_BITS));
        for (size_t i = 0; i < COUNT_OF(ways); i++)
            total = integer_add(arena, total,
                                integer_multiply(arena, integer_of(ways[i]), plan->leaf_worth[i]));
        integers_keep(arena, mark, &total, 1);
    }
    return total;
}

static void count(Progress *progress, Layer *layers[2], Arena *arena) {
    const Plan *plan = progress->task->plan;
    start_layer(layers[0], 1);
    bool goes_on = add_state(layers[0], (Node){0, plan->system->digits, 1}, &(uint64_t){1});
    for (const Level *level = plan->levels.at; goes_on && level <= plan->levels.at + plan->count;
         level++) {
        /* If the groups are too many, the layer is still there to branch from. */
        if (has_groups(level))
            advance(progress, level, layers, branch_by_groups);
        goes_on = advance(progress, level, layers, branch);
        progress->tally->nodes += layers[0]->count;
    }
    Integer total = goes_on ? total_of(layers[0], plan, arena) : integer_of(0);
    if (arena->failed || layers[0]->memory.failed || layers[1]->memory.failed) {
        end_search(progress, SEARCH_NO_MEMORY);
    } else if (!goes_on) {
        end_search(progress, SEARCH_GAVE_UP);
    } else {
        progress->tally->more = total;
        is_under_limit(progress);
    }
}

static void run(Searcher *searcher, const Task *task, Tally *tally) {
    Progress progress = progress_start(task, tally);
    Arena *arena = &searcher->scratch;
    assert(!task->plan->system->constraints);
    Layer *layers = ARENA_NEW(arena, Layer, 2);
    if (!layers) {
        end_search(&progress, SEARCH_NO_MEMORY);
        return;
    }
    layers[0].memory = layers[1].memory = (Arena){};
    count(&progress, (Layer *[]){layers, layers + 1}, arena);
    arena_free(&layers[0].memory);
    arena_free(&layers[1].memory);
}

const Engine merging_engine = {.run = run, .fallback = &backtracking_engine};
