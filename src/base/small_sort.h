/* Sorting a few numbers. A number's rank is how many are greater, which takes no unpredictable
 * branch and fills vectors. */
#ifndef CRYPTA_BASE_SMALL_SORT_H
#define CRYPTA_BASE_SMALL_SORT_H

#include <stddef.h>
#include <stdint.h>

enum { SORT_GROUP = 4 };

/* Descending. Equal keys all land in the first of their places, and leave the others as they were.
 * `keys` is read on to the next multiple of SORT_GROUP. */
static inline void sort_small(const int32_t *keys, size_t count, int32_t *sorted) {
    for (size_t first = 0; first < count; first += SORT_GROUP) {
        int32_t ranks[SORT_GROUP] = {};
        for (size_t j = 0; j < count; j++)
#pragma GCC unroll 1 /* unrolled first, it would not be vectorised */
            for (size_t i = 0; i < SORT_GROUP; i++)
                ranks[i] += keys[j] > keys[first + i];
        for (size_t i = 0; i < SORT_GROUP && first + i < count; i++)
            sorted[ranks[i]] = keys[first + i];
    }
}

#endif
