/* A puzzle as a person sees it: letters, carries, columns, and what is known of them. */
#ifndef CRYPTA_EXPLAIN_BOARD_H
#define CRYPTA_EXPLAIN_BOARD_H

#include "base/buffer.h"
#include "model/puzzle.h"

enum {
    MAX_EXPLAINED = CRYPTA_MAX_EXPLAINED_UNKNOWNS,
    MAX_COLUMNS = 160,
    MAX_CLUES = 64,
    MAX_VARIABLES = MAX_EXPLAINED + MAX_COLUMNS,
    NOBODY = -1
};

/* The unknowns come first, then the carries. A set's bit b stands for the value b + least. */
typedef struct {
    int least;
    size_t clue, column; /* that a carry comes out of */
} Variable;

typedef struct {
    DigitSet possible;
    DigitSet told; /* what a step last said: as `possible`, but for digits taken since */
    bool settled;  /* a step has said its value, which then stands in for it */
} Knowledge;

/* times * variable, or times * variable * factor. A variable of NOBODY stands for 1. */
typedef struct {
    int64_t times;
    int variable, factor;
} Part;

/* The parts add up to 0. Those that are positive make the left side. */
typedef struct {
    const Part *parts;
    size_t part_count;
    size_t clue, column;
} Equation;

/* A condition, in the shape that is easiest to reason about. */
typedef struct {
    const Expr *condition;
    const Expr *cleared; /* with its divisors multiplied out; otherwise the same */
    bool is_given;
    bool is_sum;
    bool subtracts;
    size_t first_column, column_count; /* among the board's columns */
    Equation whole;                    /* of a sum, by place value; it may have no parts */
    const int *unknowns;
    size_t unknown_count;
} Clue;

typedef struct {
    const Expr *written, *plain;
} Restatement;

typedef struct {
    Puzzle puzzle; /* a shallow copy, in which the blanks and places have names */
    Unknown unknowns[MAX_EXPLAINED];
    const Puzzle *original;
    Arena *arena;
    size_t variable_count, clue_count, column_count, restated_count;
    bool uses_every_digit;

    Variable variables[MAX_VARIABLES];
    Knowledge start[MAX_VARIABLES];
    Clue clues[MAX_CLUES];
    Restatement restated[MAX_CLUES];
    Equation columns[MAX_COLUMNS];
} Board;

/* NULL if memory ran out. */
Board *board_new(const Puzzle *puzzle, Arena *arena);

/* Sets, for each carry, the bit of the value that it has in a solution. */
void mark_carries(const Board *board, const uint8_t *digits, DigitSet *sets);

static inline bool is_carry(const Board *board, int variable) {
    return (size_t)variable >= board->puzzle.unknown_count;
}

/* Whether it must differ from the other letters. */
static inline bool is_exclusive(const Board *board, int variable) {
    return !is_carry(board, variable) && is_distinct(board->original, (size_t)variable);
}

static inline int64_t least_value(const Board *board, const Knowledge *known, int variable) {
    return (int64_t)lowest_bit(known[variable].possible) + board->variables[variable].least;
}

static inline int64_t most_value(const Board *board, const Knowledge *known, int variable) {
    return (int64_t)highest_bit(known[variable].possible) + board->variables[variable].least;
}

#endif
