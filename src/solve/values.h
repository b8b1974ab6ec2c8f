/* The distinct values of the shown expressions, with how often each occurs. */
#ifndef CRYPTA_SOLVE_VALUES_H
#define CRYPTA_SOLVE_VALUES_H

#include "model/puzzle.h"

#include <crypta/solve.h>

typedef struct ValueEntry ValueEntry;

/* Start from {}. */
typedef struct {
    const Puzzle *puzzle;
    size_t width; /* the number of its shown expressions */
    Arena arena;
    Arena scratch; /* its deadline limits the work on a value */
    Buffer text;
    ValueEntry *entries;
    size_t size;
    uint32_t *index; /* open addressing; an entry's number plus 1 */
    size_t index_size;
    uint32_t *order; /* the numbers of the first `sorted_count` entries, ascending */
    size_t sorted_count;
} ValueTable;

void value_table_start(ValueTable *table, const Puzzle *puzzle, const Deadline *deadline);

/* Values are written out and sorted as they come, so that little is left to do after a timeout.
 * It fails, and adds nothing, if `scratch` fails. */
bool value_table_add(ValueTable *table, const uint8_t *digits, crypta_error *error);

/* The table owns the list. Values that cannot be sorted by the deadline are left out, and the
 * result is then marked as timed out. */
bool value_table_list(ValueTable *table, Deadline deadline, crypta_result *result,
                      crypta_error *error);

static inline void mark_timed_out(crypta_result *result) {
    result->complete = false;
    result->timed_out = true;
}

/* Frees all its memory. */
void value_table_clear(ValueTable *table);

#endif
