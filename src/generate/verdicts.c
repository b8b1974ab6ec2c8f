#include "generate/verdicts.h"

#include <stdlib.h>
#include <string.h>

/* The sort gives equal letters one place, so each repeat leaves a place unfilled. */
static constexpr int32_t UNFILLED = INT32_MIN;

struct VerdictEntry {
    Pattern pattern;
    Verdict verdict;
};

/* A short list has few sums alike, and a large cache would cost it more than it saves. */
bool verdicts_start(Verdicts *verdicts, size_t word_count) {
    enum { LARGEST_BITS = 18 };
    unsigned bits = bit_length(word_count) + 4;
    verdicts->size = (size_t)1 << (bits < LARGEST_BITS ? bits : LARGEST_BITS);
    verdicts->entries = calloc(verdicts->size, sizeof *verdicts->entries);
    return verdicts->entries != nullptr;
}

bool pattern_of(Pattern *pattern, const int64_t *weights, uint64_t letter_set,
                uint64_t nonzero_set) {
    int32_t letters[PATTERN_SIZE] = {};
    uint64_t sizes = 0;
    uint32_t count = 0;
    for (; letter_set && count < PATTERN_SIZE; letter_set &= letter_set - 1) {
        unsigned letter = lowest_bit(letter_set);
        sizes |= magnitude_of(weights[letter]);
        letters[count++] = (int32_t)(2 * (uint64_t)weights[letter] + (nonzero_set >> letter & 1));
    }
    for (size_t i = 0; i < PATTERN_SIZE; i++)
        pattern->letters[i] = UNFILLED;
    pattern->count = count;
    sort_small(letters, count, pattern->letters);
    return !letter_set && sizes < 1U << 30;
}

bool has_twins(const Pattern *pattern) {
    uint32_t filled = 0;
    for (size_t i = 0; i < PATTERN_SIZE; i++)
        filled += pattern->letters[i] != UNFILLED;
    return filled < pattern->count;
}

Verdict *find_verdict(Verdicts *verdicts, const Pattern *pattern) {
    uint64_t hash = 0;
    for (size_t i = 0; i < PATTERN_SIZE; i++)
        hash = (hash + (uint32_t)pattern->letters[i]) * 0x9E3779B97F4A7C15U;
    VerdictEntry *entry = &verdicts->entries[hash >> 40 & (verdicts->size - 1)];
    if (memcmp(&entry->pattern, pattern, sizeof *pattern) != 0)
        *entry = (VerdictEntry){*pattern, VERDICT_UNKNOWN};
    return &entry->verdict;
}
