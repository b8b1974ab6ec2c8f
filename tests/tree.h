/* The tests' own expressions, over the words of a board. */
#ifndef CRYPTA_TESTS_TREE_H
#define CRYPTA_TESTS_TREE_H

#include "brute_force.h"
#include "meaning.h"

enum { MOST_OPERANDS = 4 };

typedef struct Tree Tree;
struct Tree {
    NodeKind node;
    size_t count;
    const Tree *operands[MOST_OPERANDS];
    /* A leaf is worth its origin, plus its word in its base. */
    Word word;
    unsigned base;
    int64_t origin;
};

/* What a node can meet. The first four describe its operands, or for logic those of the tests
 * within it. */
typedef enum {
    MET_NEGATIVE,
    MET_FRACTION,
    MET_NO_VALUE,
    MET_HUGE, /* past 128 bits */
    MET_TRUE, /* its own result has a value other than 0 */
    MET_KINDS
} Met;

typedef struct {
    unsigned by_node[NODE_KINDS]; /* a bit for each Met */
} Meetings;

/* Its value with the board's digits. It adds to `meetings`. */
Number value_of_tree(Calculator *calculator, const Board *board, const Tree *tree,
                     Meetings *meetings);

#endif
