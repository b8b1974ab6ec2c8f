#include "solve/values.h"

#include "base/error.h"
#include "base/random.h"
#include "model/evaluate.h"

#include <stdlib.h>

struct ValueEntry {
    Integer top, bottom;
    uint64_t count;
};

void value_table_clear(ValueTable *table) {
    arena_free(&table->arena);
    free(table->entries);
    free(table->index);
    *table = (ValueTable){0};
}

static uint64_t hash_integer(Integer a) {
    enum { LARGE_PRIME = 2147483647 };
    return scramble((uint64_t)a.value +
                    (a.limbs ? (uint64_t)integer_residue(a, LARGE_PRIME) << 20 : 0));
}

/* Where the value is in the index, or would go. */
static uint32_t *find(const ValueTable *table, Integer top, Integer bottom) {
    for (uint64_t at = hash_integer(top) + 3 * hash_integer(bottom);; at++) {
        uint32_t *place = &table->index[at & (table->index_size - 1)];
        if (!*place || (!integer_compare(table->entries[*place - 1].top, top) &&
                        !integer_compare(table->entries[*place - 1].bottom, bottom)))
            return place;
    }
}

static bool grow(ValueTable *table) {
    size_t size = table->index_size ? 2 * table->index_size : 64;
    ValueEntry *entries = realloc(table->entries, size / 2 * sizeof *entries);
    if (!entries)
        return false;
    table->entries = entries;
    uint32_t *index = calloc(size, sizeof *index);
    if (!index)
        return false;
    free(table->index);
    table->index = index;
    table->index_size = size;
    for (size_t i = 0; i < table->size; i++)
        *find(table, entries[i].top, entries[i].bottom) = (uint32_t)i + 1;
    return true;
}

bool value_table_add(ValueTable *table, Value value, crypta_error *error) {
    if (value.kind != VALUE_EXACT) {
        table->undefined_count++;
        return value.kind == VALUE_UNDEFINED || fail_value_too_large(error);
    }
    if (table->size == table->index_size / 2 && !grow(table))
        return fail_no_memory(error);
    uint32_t *place = find(table, value.top, value.bottom);
    if (!*place) {
        if (table->size == CRYPTA_MAX_SHOWN_VALUES)
            return FAIL(error, CRYPTA_PAST_LIMIT,
                        "the shown expression passes the limit of 1,000,000 distinct values");
        value = value_copy(&table->arena, value);
        table->entries[table->size++] = (ValueEntry){value.top, value.bottom, 0};
        *place = (uint32_t)table->size;
    }
    table->entries[*place - 1].count++;
    return !table->arena.failed || fail_no_memory(error);
}

static Value value_in(const ValueEntry *entry) {
    return (Value){VALUE_EXACT, 0, entry->top, entry->bottom};
}

/* A merge sort of entry numbers, since comparing fractions needs an arena that qsort cannot pass.
 */
static void sort(ValueTable *table, uint32_t *numbers, uint32_t *spare, size_t count) {
    if (count < 2)
        return;
    size_t half = count / 2, left = 0, right = half;
    sort(table, numbers, spare, half);
    sort(table, numbers + half, spare, count - half);
    memcpy(spare, numbers, half * sizeof *spare);
    for (size_t out = 0; left < half; out++) {
        bool from_right =
            right < count && value_compare(&table->arena, value_in(&table->entries[numbers[right]]),
                                           value_in(&table->entries[spare[left]])) < 0;
        numbers[out] = from_right ? numbers[right++] : spare[left++];
    }
}

bool value_table_list(ValueTable *table, crypta_result *result, crypta_error *error) {
    crypta_value_count *list = ARENA_NEW(&table->arena, crypta_value_count, table->size + 1);
    if (!list)
        return fail_no_memory(error);
    uint32_t *numbers = table->index;
    for (size_t i = 0; i < table->size; i++)
        numbers[i] = (uint32_t)i;
    if (table->size)
        sort(table, numbers, numbers + table->size, table->size);
    Buffer text = {0};
    for (size_t i = 0; i < table->size; i++) {
        const ValueEntry *entry = &table->entries[numbers[i]];
        text.size = 0;
        value_write(&text, value_in(entry));
        buffer_byte(&text, '\0');
        list[i] =
            (crypta_value_count){arena_copy(&table->arena, text.data, text.size), entry->count};
    }
    list[table->size] = (crypta_value_count){"undefined", table->undefined_count};
    result->values = list;
    result->value_count = table->size + (table->undefined_count > 0);
    bool failed = text.failed || table->arena.failed;
    crypta_buffer_free(&text);
    return !failed || fail_no_memory(error);
}
