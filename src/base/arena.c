#include "base/arena.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#ifndef ARENA_CHUNK_SIZE
#define ARENA_CHUNK_SIZE ((size_t)32 * 1024)
#endif

struct ArenaChunk {
    ArenaChunk *next;
    size_t size;
    max_align_t memory[];
};

void *arena_grow(Arena *arena, size_t size) {
    ArenaChunk **link = arena->current ? &arena->current->next : &arena->first;
    ArenaChunk *chunk = *link;
    if (!chunk || chunk->size < size) {
        /* A spare chunk that is too small is replaced, so that spares do not pile up. */
        size_t wanted = size > ARENA_CHUNK_SIZE ? size : ARENA_CHUNK_SIZE;
        ArenaChunk *larger = size < SIZE_MAX / 2 ? malloc(sizeof *larger + wanted) : nullptr;
        if (!larger) {
            arena->failed = true;
            return nullptr;
        }
        larger->next = chunk ? chunk->next : nullptr;
        larger->size = wanted;
        free(chunk);
        *link = chunk = larger;
    }
    arena->current = chunk;
    arena->next = (char *)chunk->memory + size;
    arena->room = chunk->size - size;
    return chunk->memory;
}

void *arena_zeroed(Arena *arena, size_t size) {
    void *memory = arena_alloc(arena, size);
    return memory ? memset(memory, 0, size) : nullptr;
}

void *arena_on_cache_line(Arena *arena, size_t size) {
    enum { CACHE_LINE = 64 };
    char *memory = arena_alloc(arena, size + CACHE_LINE);
    return memory ? memory + (0 - (uintptr_t)memory) % CACHE_LINE : nullptr;
}

void *arena_copy(Arena *arena, const void *data, size_t size) {
    void *memory = arena_alloc(arena, size);
    return memory && size ? memcpy(memory, data, size) : memory;
}

void arena_reset(Arena *arena) {
    arena_release(arena, (ArenaMark){});
    arena->failed = false;
}

void arena_free(Arena *arena) {
    for (ArenaChunk *chunk = arena->first; chunk;) {
        ArenaChunk *next = chunk->next;
        free(chunk);
        chunk = next;
    }
    *arena = (Arena){};
}
