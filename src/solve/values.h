/* The distinct values of an expression, with how often each occurs. */
#ifndef CRYPTA_SOLVE_VALUES_H
#define CRYPTA_SOLVE_VALUES_H

#include "base/value.h"

#include <crypta/solve.h>

typedef struct ValueEntry ValueEntry;

/* Start from {0}. */
typedef struct {
    Arena arena;
    ValueEntry *entries;
    size_t size;
    uint32_t *index; /* open addressing; an entry's number plus 1 */
    size_t index_size;
    uint64_t undefined_count;
} ValueTable;

bool value_table_add(ValueTable *table, Value value, crypta_error *error);

/* Sorts the values and writes them out. The table owns the list, and takes no more values. */
bool value_table_list(ValueTable *table, crypta_result *result, crypta_error *error);

/* Frees all its memory. */
void value_table_clear(ValueTable *table);

#endif
