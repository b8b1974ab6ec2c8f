#include "solve/values.h"

#include "base/error.h"
#include "base/random.h"
#include "model/evaluate.h"

#include <stdlib.h>

struct ValueEntry {
    const Value *values; /* each exact or undefined */
    crypta_value_count shown;
};

void value_table_clear(ValueTable *table) {
    arena_free(&table->arena);
    arena_free(&table->scratch);
    crypta_buffer_free(&table->text);
    free(table->order);
    free(table->entries);
    free(table->index);
    *table = (ValueTable){};
}

void value_table_start(ValueTable *table, const Puzzle *puzzle, const Deadline *deadline) {
    value_table_clear(table);
    table->puzzle = puzzle;
    table->scratch.deadline = deadline;
    for (const Expr *shown = puzzle->shown; shown; shown = shown->next)
        table->width++;
}

static uint64_t hash_integer(Integer a) {
    enum { LARGE_PRIME = 2147483647 };
    return scramble((uint64_t)a.value +
                    (a.limbs ? (uint64_t)integer_residue(a, LARGE_PRIME) << 20 : 0));
}

static bool are_same(const Value *a, const Value *b, size_t count) {
    while (count && a->kind == b->kind && !integer_compare(a->top, b->top) &&
           !integer_compare(a->bottom, b->bottom))
        a++, b++, count--;
    return !count;
}

/* Where the values are in the index, or would go. */
static uint32_t *find(const ValueTable *table, const Value *values) {
    uint64_t at = 0;
    for (const Value *each = values; each < values + table->width; each++)
        at = 5 * at + hash_integer(each->top) + 3 * hash_integer(each->bottom);
    for (;; at++) {
        uint32_t *place = &table->index[at & (table->index_size - 1)];
        if (!*place || are_same(table->entries[*place - 1].values, values, table->width))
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
        *find(table, entries[i].values) = (uint32_t)i + 1;
    return true;
}

static bool is_before(ValueTable *table, uint32_t first, uint32_t second) {
    enum { EFFORT_OF_COMPARING = 32 };
    const Value *a = table->entries[first].values, *b = table->entries[second].values;
    int order = 0;
    for (size_t i = 0;
         !order && i < table->width && arena_spend(&table->scratch, EFFORT_OF_COMPARING); i++)
        order = a[i].kind == VALUE_EXACT && b[i].kind == VALUE_EXACT
                    ? value_compare(&table->scratch, a[i], b[i])
                    : (a[i].kind != VALUE_EXACT) - (b[i].kind != VALUE_EXACT);
    return order < 0;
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

static const char *text_of(ValueTable *table, Value value) {
    Buffer *text = &table->text;
    if (value.kind != VALUE_EXACT)
        return "undefined";
    text->size = 0;
    value_write(&table->scratch, text, value);
    buffer_byte(text, '\0');
    return arena_copy(&table->arena, text->data, text->size);
}

static bool add_entry(ValueTable *table, const Value *values) {
    if (table->size > table->sorted_count + table->sorted_count / 4 && !sort_newest(table))
        return false;
    Value *kept = ARENA_NEW(&table->arena, Value, table->width);
    const char **texts = ARENA_NEW(&table->arena, const char *, table->width);
    for (size_t i = 0; kept && texts && i < table->width; i++) {
        kept[i] = value_copy(&table->arena, values[i]);
        texts[i] = text_of(table, values[i]);
    }
    if (!texts || table->text.failed || table->arena.failed || table->scratch.failed)
        return false;
    table->entries[table->size++] = (ValueEntry){kept, {texts[0], 0, texts + 1}};
    return true;
}

bool value_table_add(ValueTable *table, const uint8_t *digits, crypta_error *error) {
    arena_reset(&table->scratch);
    Value *values = ARENA_NEW(&table->scratch, Value, table->width), *value = values;
    for (const Expr *shown = table->puzzle->shown; values && shown; shown = shown->next, value++) {
        *value = evaluate(&(Filling){&table->scratch, table->puzzle->rules.base, digits}, shown);
        if (value->kind == VALUE_UNDEFINED)
            *value = (Value){.kind = VALUE_UNDEFINED};
        else if (value->kind != VALUE_EXACT && !table->scratch.failed)
            return fail_value_too_large(error);
    }
    if (!values || table->scratch.failed)
        return fail_no_memory(error);
    if (table->size == table->index_size / 2 && !grow(table))
        return fail_no_memory(error);
    uint32_t *place = find(table, values);
    if (!*place) {
        if (table->size == CRYPTA_MAX_SHOWN_VALUES)
            return FAIL(error, CRYPTA_PAST_LIMIT,
                        "the shown expression passes the limit of 1,000,000 distinct values");
        if (!add_entry(table, values))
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
    table->scratch.deadline = nullptr;
    size_t count = table->sorted_count;
    crypta_value_count *list = ARENA_NEW(&table->arena, crypta_value_count, count + 1);
    if (!list || (!is_sorted && !has_passed(&deadline)))
        return fail_no_memory(error);
    for (size_t i = 0; i < count; i++)
        list[i] = table->entries[table->order[i]].shown;
    result->values = list;
    result->value_count = count;
    if (!is_sorted)
        mark_timed_out(result);
    return true;
}
