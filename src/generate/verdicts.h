/* A cache of verdicts. Sums that differ only in the names of their letters have the same one, and
 * in a dictionary most sums are like some other. */
#ifndef CRYPTA_GENERATE_VERDICTS_H
#define CRYPTA_GENERATE_VERDICTS_H

#include "base/bits.h"
#include "base/small_sort.h"

enum { PATTERN_SIZE = 3 * SORT_GROUP };

/* For each letter, twice its weight, plus 1 if it may not be 0; descending. */
typedef struct {
    int32_t letters[PATTERN_SIZE];
    uint32_t count;
} Pattern;

typedef enum { VERDICT_UNKNOWN, VERDICT_UNIQUE, VERDICT_NOT_UNIQUE } Verdict;

typedef struct VerdictEntry VerdictEntry;

typedef struct {
    VerdictEntry *entries;
    size_t size;
} Verdicts;

/* Returns false if memory ran out. Afterwards free `entries`. */
bool verdicts_start(Verdicts *verdicts, size_t word_count);

/* `weights` is indexed by the bits of `letter_set`. Fails if they are too many or too heavy. */
bool pattern_of(Pattern *pattern, const int64_t *weights, uint64_t letter_set,
                uint64_t nonzero_set);

/* Whether two letters are alike. */
bool has_twins(const Pattern *pattern);

/* The pattern's place in the cache, where it may have displaced another. */
Verdict *find_verdict(Verdicts *verdicts, const Pattern *pattern);

#endif
