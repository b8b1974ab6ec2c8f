/* Hashes of notes, by which a search knows what it has tried before. */
#ifndef CRYPTA_EXPLAIN_HASHES_H
#define CRYPTA_EXPLAIN_HASHES_H

#include "explain/notes.h"

/* Each covers all that a rule can look at there. */
typedef struct {
    uint64_t columns[MAX_COLUMNS], clues[MAX_CLUES], all;
} Hashes;

void hash_sites(const Board *board, const Notes *notes, Hashes *hashes);

/* It covers all that the steps from here depend on. */
uint64_t hash_of_notes(const Board *board, const Notes *notes);

#endif
