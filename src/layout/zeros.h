/* Finding which digits have no row, where neither order nor indentation shows it. */
#ifndef CRYPTA_LAYOUT_ZEROS_H
#define CRYPTA_LAYOUT_ZEROS_H

#include "layout/method.h"

/* What the rows show of their places. Products are numbered from the highest digit's. */
typedef struct Evidence Evidence;
struct Evidence {
    const Puzzle *puzzle;
    const Working *working;
    const Method *method;
    bool is_rising;
    /* Whether the product can belong to the digit in `place`, if the next belongs to `next_place`.
     * After the last product, that is 0. */
    bool (*fits)(const Evidence *evidence, size_t product, uint32_t place, uint32_t next_place);
    /* A letter that those places make 0, or else WRITTEN. It may be null. */
    Symbol (*zero_letter)(const Evidence *evidence, const uint32_t *places);
};

/* Sets the shifts in `rows` if only one choice fits the evidence, and a short search shows that. */
bool place_by_evidence(const Evidence *evidence, Row *rows);

/* What is left after a step ends in the digits that were brought down. */
bool place_by_digits_brought_down(const Puzzle *puzzle, Working *working, const Method *method);

#endif
