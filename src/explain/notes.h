/* What the reader knows so far: the digits that each unknown has left, and each column's carry. */
#ifndef CRYPTA_EXPLAIN_NOTES_H
#define CRYPTA_EXPLAIN_NOTES_H

#include "explain/board.h"

enum { MOST_CITED = 3, MOST_TRIED = 4 };

/* Columns of one clue, by their index on the board. */
typedef struct {
    uint8_t count;
    uint8_t columns[MOST_CITED];
} Citation;

typedef struct {
    int16_t low, high;
    Citation grounds; /* from which it follows, with no other carry known */
} Carry;

typedef struct {
    DigitSet possible;
    DigitSet denied; /* by steps, and not just because another letter took them */
    bool settled;    /* a step has said its digit, which then stands in for it */
} Knowledge;

/* The unknowns whose digits the last step listed, so that the next need not say them again. */
typedef struct {
    const PageColumn *column; /* whose fillings those were, or null */
    size_t count;
    int unknowns[MOST_TRIED];
} Listing;

typedef struct {
    size_t size;
    DigitSet taken; /* by the letters that are settled */
    unsigned depth; /* of the suppositions that they rest on */
    bool abridges;  /* from the first case on, steps no longer spell out their columns */
    bool is_brief;  /* that has begun */
    Listing listed;
    Carry *carries; /* out of each column */
    Knowledge of[];
} Notes;

/* These return null if memory ran out. */
Notes *first_notes(const Board *board, Arena *arena);
Notes *copy_notes(const Notes *notes, Arena *arena);

void restore_notes(Notes *notes, const Notes *from);

/* Takes these digits from the unknown, but does not settle it. */
void deny(Notes *notes, int unknown, DigitSet digits);

/* Leaves the unknown only these digits. One digit settles it, and is then closed to others. */
void narrow(const Board *board, Notes *notes, int unknown, DigitSet digits);

size_t count_settled(const Board *board, const Notes *notes);

/* Adds the columns of `more`. If they do not fit, it fails and adds none. */
bool cite(Citation *cited, Citation more);

bool is_listed(const Listing *listing, int unknown);

static inline Citation citation_of(const Board *board, const PageColumn *column) {
    return (Citation){1, {(uint8_t)index_of_column(board, column)}};
}

static inline bool is_known(const Notes *notes, Symbol symbol) {
    return is_written(symbol) || notes->of[symbol].settled;
}

/* For a symbol that is known. */
static inline int known_digit(const Notes *notes, Symbol symbol) {
    return is_written(symbol) ? symbol - WRITTEN : (int)lowest_bit(notes->of[symbol].possible);
}

#endif
