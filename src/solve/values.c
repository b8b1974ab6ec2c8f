#include "solve/values.h"

#include "base/error.h"
#include "base/random.h"
#include "model/evaluate.h"

#include <stdlib.h>

struct ValueEntry {
    Integer top, bottom;
    crypta_value_count shown;
};

void value_table_clear(ValueTable *table) {
    arena_free(&table->arena);
    arena_free(&table->scratch);
    crypta_buffer_free(&table->text);
    free(table->order);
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

static bool is_before(ValueTable *table, uint32_t first, uint32_t second) {
    enum { EFFORT_OF_COMPARING = 32 };
    const ValueEntry *a = &table->entries[first], *b = &table->entries[second];
    return arena_spend(&table->scratch, EFFORT_OF_COMPARING) &&
           value_compare(&table->scratch, (Value){VALUE_EXACT, 0, a->top, a->bottom},
                         (Value){VALUE_EXACT, 0, b->top, b->bottom}) < 0;
}

/* Merges the first `half` of the numbers with the rest. */
static void merge(ValueTable *table, uint32_t *numbers, uint32_t *spare, size_t half,
                  size_t count) {
    memcpy(spare, numbers, half * sizeof *spare);
    for (size_t out = 0, left = 0, right = half; left < half; out++) {
        bool from_right = right < count && is_before(table, numbers[right], spare[left]);
        numbers[out] = from_right ? numbers[right++] : spare[left++];
    }
}

/* Comparing fractions needs an arena, which qsort cannot pass. */
static void sort(ValueTable *table, uint32_t *numbers, uint32_t *spare, size_t count) {
    if (count < 2 || table->scratch.failed)
        return;
    sort(table, numbers, spare, count / 2);
    sort(table, numbers + count / 2, spare, count - count / 2);
    merge(table, numbers, spare, count / 2, count);
}

/* Brings the newest entries into the order. If `scratch` fails, the order stays as it was. */
static bool sort_newest(ValueTable *table) {
    size_t old = table->sorted_count, size = table->size;
    uint32_t *numbers = malloc((2 * size + 1) * sizeof *numbers);
    table->scratch.failed |= !numbers;
    if (!numbers)
        return false;
    for (size_t i = 0; i < size; i++)
        numbers[i] = i < old ? table->order[i] : (uint32_t)i;
    sort(table, numbers + old, numbers + size, size - old);
    merge(table, numbers, numbers + size, old, size);
    if (table->scratch.failed) {
        free(numbers);
        return false;
    }
    free(table->order);
    table->order = numbers;
    table->sorted_count = size;
    return true;
}

static bool add_entry(ValueTable *table, Value value) {
    if (table->size > table->sorted_count + table->sorted_count / 4 && !sort_newest(table))
        return false;
    Buffer *text = &table->text;
    text->size = 0;
    value_write(&table->scratch, text, value);
    buffer_byte(text, '\0');
    value = value_copy(&table->arena, value);
    const char *kept = arena_copy(&table->arena, text->data, text->size);
    if (text->failed || table->arena.failed || table->scratch.failed)
        return false;
    table->entries[table->size++] = (ValueEntry){value.top, value.bottom, {kept, 0}};
    return true;
}

bool value_table_add(ValueTable *table, Value value, crypta_error *error) {
    if (table->scratch.failed)
        return fail_no_memory(error);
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
        if (!add_entry(table, value))
            return fail_no_memory(error);
        *place = (uint32_t)table->size;
    }
    table->entries[*place - 1].shown.count++;
    return true;
}

bool value_table_list(ValueTable *table, Deadline deadline, crypta_result *result,
                      crypta_error *error) {
    arena_reset(&table->scratch);
    table->scratch.deadline = &deadline;
    bool is_sorted = sort_newest(table);
    table->scratch.deadline = NULL;
    size_t count = table->sorted_count;
    crypta_value_count *list = ARENA_NEW(&table->arena, crypta_value_count, count + 1);
    if (!list || (!is_sorted && !has_passed(&deadline)))
        return fail_no_memory(error);
    for (size_t i = 0; i < count; i++)
        list[i] = table->entries[table->order[i]].shown;
    list[count] = (crypta_value_count){"undefined", table->undefined_count};
    result->values = list;
    result->value_count = count + (table->undefined_count > 0);
    if (!is_sorted)
        mark_timed_out(result);
    return true;
}
