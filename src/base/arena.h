/* Bump allocation. Memory is kept for reuse until arena_free, so a warm arena never mallocs. */
#ifndef CRYPTA_BASE_ARENA_H
#define CRYPTA_BASE_ARENA_H

#include "base/deadline.h"

#include <stddef.h>

typedef struct ArenaChunk ArenaChunk;

/* Start from {}. */
typedef struct {
    ArenaChunk *first;
    ArenaChunk *current;
    char *next;
    size_t room;
    bool failed;              /* memory or time ran out; stays set until arena_reset */
    size_t effort;            /* since the clock was last read */
    const Deadline *deadline; /* for the work that uses the arena, or null; it outlasts a reset */
} Arena;

typedef struct {
    ArenaChunk *chunk;
    char *next;
    size_t room;
} ArenaMark;

enum { ARENA_ALIGNMENT = 8 };

void *arena_grow(Arena *arena, size_t size);
void *arena_zeroed(Arena *arena, size_t size);
/* For arrays that vectors run over. */
void *arena_on_cache_line(Arena *arena, size_t size);
void *arena_copy(Arena *arena, const void *data, size_t size);
void arena_reset(Arena *arena);
void arena_free(Arena *arena);

/* Returns null when memory runs out. */
static inline void *arena_alloc(Arena *arena, size_t size) {
    size = (size + ARENA_ALIGNMENT - 1) & ~(size_t)(ARENA_ALIGNMENT - 1);
    if (size >= arena->room)
        return arena_grow(arena, size);
    void *memory = arena->next;
    arena->next += size;
    arena->room -= size;
    return memory;
}

/* Counts work, in steps of about a nanosecond, and returns whether to go on. Past its deadline the
 * arena fails, so long work unwinds as it does when memory runs out. */
static inline bool arena_spend(Arena *arena, size_t effort) {
    enum { EFFORT_BETWEEN_POLLS = 1 << 17 };
    if ((arena->effort += effort) >= EFFORT_BETWEEN_POLLS) {
        arena->effort = 0;
        arena->failed |= has_passed(arena->deadline);
    }
    return !arena->failed;
}

#define ARENA_NEW(arena, Type, count) ((Type *)arena_alloc(arena, sizeof(Type) * (count)))
#define ARENA_ALIGNED(arena, Type, count)                                                          \
    ((Type *)arena_on_cache_line(arena, sizeof(Type) * (count)))
#define ARENA_ZEROED(arena, Type, count) ((Type *)arena_zeroed(arena, sizeof(Type) * (count)))

static inline ArenaMark arena_mark(const Arena *arena) {
    return (ArenaMark){arena->current, arena->next, arena->room};
}

/* Takes back everything allocated since the mark. */
static inline void arena_release(Arena *arena, ArenaMark mark) {
    arena->current = mark.chunk;
    arena->next = mark.next;
    arena->room = mark.room;
}

#endif
