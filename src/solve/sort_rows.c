/* A radix sort from the first digit. Comparison sorts mispredict a branch at every other step,
 * which would cost more than finding the rows. */
#include "solve/sort_rows.h"

#include "base/bits.h"

#include <crypta/solve.h>
#include <string.h>

enum { FEW_ROWS = 24 };

typedef struct {
    const uint8_t *rows;
    size_t width;
    unsigned base;
} Table;

/* Eight digits from `column` on, as one number in which the first counts most. */
static uint64_t key_of(const Table *table, size_t row, size_t column) {
    const uint8_t *at = table->rows + row * table->width + column;
    return (uint64_t)at[0] << 56 | (uint64_t)at[1] << 48 | (uint64_t)at[2] << 40 |
           (uint64_t)at[3] << 32 | (uint64_t)at[4] << 24 | (uint64_t)at[5] << 16 |
           (uint64_t)at[6] << 8 | at[7];
}

/* Places each row by counting the rows before it. Fails if the keys do not tell them apart. */
static bool sort_few(const Table *table, uint16_t *numbers, size_t count, size_t column) {
    uint64_t keys[FEW_ROWS];
    uint16_t sorted[FEW_ROWS];
    uint32_t filled = 0;
    for (size_t i = 0; i < count; i++)
        keys[i] = key_of(table, numbers[i], column);
    for (size_t i = 0; i < count; i++) {
        size_t rank = 0;
        for (size_t j = 0; j < count; j++)
            rank += keys[j] < keys[i];
        sorted[rank] = numbers[i];
        filled |= 1U << rank;
    }
    if (filled != (1U << count) - 1)
        return false;
    memcpy(numbers, sorted, count * sizeof *numbers);
    return true;
}

/* The rows are distinct, and agree before `column`. */
static void sort_from(const Table *table, uint16_t *numbers, uint16_t *spare, size_t count,
                      size_t column) {
    if (count < 2 || (count <= FEW_ROWS && sort_few(table, numbers, count, column)))
        return;
    const uint8_t *digits = table->rows + column;
    uint16_t ends[CRYPTA_MAX_BASE + 1] = {};
    for (size_t i = 0; i < count; i++)
        ends[digits[numbers[i] * table->width] + 1]++;
    for (unsigned digit = 1; digit < table->base; digit++)
        ends[digit] = (uint16_t)(ends[digit] + ends[digit - 1]);
    for (size_t i = 0; i < count; i++)
        spare[ends[digits[numbers[i] * table->width]]++] = numbers[i];
    memcpy(numbers, spare, count * sizeof *numbers);
    for (size_t digit = 0, start = 0; digit < table->base; start = ends[digit++])
        sort_from(table, numbers + start, spare, ends[digit] - start, column + 1);
}

void sort_rows(const uint8_t *rows, size_t count, size_t width, unsigned base, uint8_t *sorted) {
    uint16_t numbers[CRYPTA_SORTED_SOLUTIONS], spare[CRYPTA_SORTED_SOLUTIONS];
    for (size_t i = 0; i < count; i++)
        numbers[i] = (uint16_t)i;
    sort_from(&(Table){rows, width, base}, numbers, spare, count, 0);
    for (size_t i = 0; i < count; i++)
        for (size_t column = 0; column < width; column += ROW_PADDING)
            memcpy(sorted + i * width + column, rows + numbers[i] * width + column, ROW_PADDING);
}
