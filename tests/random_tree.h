/* Random rules, values and conditions. Each tree is written out as it grows. */
#ifndef CRYPTA_TESTS_RANDOM_TREE_H
#define CRYPTA_TESTS_RANDOM_TREE_H

#include "tree.h"

/* It gives a number below its bound. */
typedef unsigned Choose(void *context, unsigned bound);

typedef enum { IN_PUZZLE, IN_GIVEN, IN_GOAL, PLACE_KINDS } Place;

enum { MOST_RANGES = 2 };

typedef struct {
    Choose *choose;
    void *context;
    bool has_phrases; /* it draws on the whole language, and not on arithmetic alone */
    Board board;
    Arena arena; /* for the trees; the caller frees it */
    Buffer *out;
    Place place;
    unsigned letters, blanks_left, range_count;
    Range ranges[MOST_RANGES];
    uint64_t nodes[PLACE_KINDS]; /* a bit for each that has been drawn there */
} Grower;

/* It draws the board's rules. */
void start_growing(Grower *grower, Choose *choose, void *context, bool has_phrases);

/* Says where the next trees stand. The places must come in their order. */
void grow_into(Grower *grower, Place place, Buffer *out);

static inline unsigned below(Grower *grower, unsigned bound) {
    return grower->choose(grower->context, bound);
}

const Tree *grow_value(Grower *grower, unsigned depth);

/* `depth` is that of its logic. */
const Tree *grow_condition(Grower *grower, unsigned depth);

/* Each range must be written once, in the puzzle or a given. */
void write_range(Grower *grower, unsigned index);

#endif
