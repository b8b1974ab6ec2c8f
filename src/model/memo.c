#include "model/memo.h"

#include "base/random.h"

enum { ENTRY_COUNT = 1 << 13, MOST_BITS = 1 << 26, USES_BEFORE_CACHING = 256 };

struct MemoEntry {
    Operator op;
    Value a, b, result;
};

static uint64_t hash_of(Value a) {
    uint64_t hash = (uint64_t)a.top.value + 0x10001 * (uint64_t)a.bottom.value;
    const uint32_t *top = a.top.limbs ? a.top.limbs + magnitude_of(a.top.value) - 2 : nullptr;
    return scramble(top ? scramble(hash + a.top.limbs[0]) + ((uint64_t)top[1] << 32 | top[0])
                        : hash);
}

static bool is_same(Value a, Value b) {
    return !integer_compare(a.top, b.top) && !integer_compare(a.bottom, b.bottom);
}

static size_t bits_in(Value a) {
    return integer_bits(a.top) + integer_bits(a.bottom);
}

static void start_over(Memo *memo) {
    arena_reset(&memo->arena);
    memo->entries = ARENA_ZEROED(&memo->arena, MemoEntry, ENTRY_COUNT);
    memo->bits = memo->uses = 0;
}

Value apply_with_memo(Memo *memo, Arena *arena, Value a, Operator op, Value b) {
    if (!has_trait(op, IS_SLOW) || a.kind != VALUE_EXACT || b.kind != VALUE_EXACT)
        return apply_operator(arena, a, op, b);
    if (memo->entries ? memo->bits > MOST_BITS : ++memo->uses > USES_BEFORE_CACHING)
        start_over(memo);
    if (!memo->entries)
        return apply_operator(arena, a, op, b);
    MemoEntry *entry = &memo->entries[(hash_of(a) + 3 * hash_of(b) + op) % ENTRY_COUNT];
    if (entry->op == op && is_same(entry->a, a) && is_same(entry->b, b))
        return value_copy(arena, entry->result);
    Value result = apply_operator(arena, a, op, b);
    *entry = (MemoEntry){op, value_copy(&memo->arena, a), value_copy(&memo->arena, b),
                         value_copy(&memo->arena, result)};
    memo->bits += bits_in(a) + bits_in(b) + bits_in(result);
    if (arena->failed || memo->arena.failed)
        entry->op = OP_NONE;
    return result;
}

void memo_free(Memo *memo) {
    arena_free(&memo->arena);
}
