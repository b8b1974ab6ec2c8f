/* A puzzle as a person sees it: clues, and the columns of those that are worked in columns. */
#ifndef CRYPTA_EXPLAIN_BOARD_H
#define CRYPTA_EXPLAIN_BOARD_H

#include "base/buffer.h"
#include "model/puzzle.h"

enum {
    MAX_EXPLAINED = CRYPTA_MAX_EXPLAINED_UNKNOWNS,
    MAX_COLUMNS = 255,
    MAX_CLUES = 128,
    NOBODY = -1,
    NO_SYMBOL = UINT16_MAX
};

typedef struct {
    int low, high;
} Span;

typedef struct {
    int times;
    Symbol symbol;
} PageTerm;

typedef enum {
    CLUE_STATED,       /* a condition as it was written */
    CLUE_GIVEN,        /* the same, where it only tells the reader some digits */
    CLUE_ZERO,         /* a digit that a drawing shows to be 0 */
    CLUE_BROUGHT_DOWN, /* two places of a drawing that have the same digit */
    CLUE_PRODUCT_ROW,  /* a number times one digit makes a row */
    CLUE_OF_ROWS       /* anything else that the rows of a drawing say */
} ClueKind;

/* A condition, in the shape that is easiest to reason about. */
typedef struct {
    ClueKind kind;
    const Expr *condition;
    const Expr *cleared;               /* with its divisors multiplied out; otherwise the same */
    const char *title;                 /* `row 2`; null if it goes by its condition */
    bool is_sum;                       /* its columns say all that it does */
    bool borrows;                      /* it only takes away, so a carry of -1 is a borrow */
    size_t first_column, column_count; /* among the board's columns */
    int most_carry;                    /* of any of them, which is all that the reader is told */
    const int *unknowns;
    size_t unknown_count;
} Clue;

/* The terms, times any factor, and the carry in come to the result and the carry out. */
typedef struct {
    const Clue *clue;
    size_t place; /* 0 for the units */
    const PageTerm *terms;
    size_t term_count;
    Symbol factor, result; /* either may be NO_SYMBOL */
    Span carries;          /* out of it, whatever the digits */
} PageColumn;

/* Where a blank stands. */
typedef struct {
    const char *number; /* `row 2`, `the divisor` */
    size_t place, length;
} BlankPosition;

typedef struct {
    const Expr *written, *plain;
} Restatement;

typedef struct {
    const Puzzle *puzzle;
    Arena *arena;
    size_t unknown_count, clue_count, column_count, restated_count;
    unsigned base;
    bool uses_every_digit;

    bool is_exclusive[MAX_EXPLAINED]; /* it must differ from the other letters */
    DigitSet domains[MAX_EXPLAINED];  /* by the rules, and by which digits have a row */
    Unknown names[MAX_EXPLAINED];     /* the places of a whole number have their own */
    BlankPosition positions[MAX_EXPLAINED];
    Clue clues[MAX_CLUES];
    Restatement restated[MAX_CLUES];
    PageColumn columns[MAX_COLUMNS];
} Board;

/* Null if memory ran out. */
Board *board_new(const Puzzle *puzzle, Arena *arena);

/* Whether every number that is filled in is written in the puzzle's base. */
static inline bool spells_values(const Board *board) {
    return board->base == 10 ||
           (!board->puzzle->has_phrases && !digits_pass_base(&board->puzzle->rules));
}

static inline bool is_equation(const Clue *clue) {
    return is_comparison(clue->cleared) && test_of(clue->cleared) == OP_EQUAL;
}

/* The digit that multiplies, even where the column has only a carry; NO_SYMBOL in a sum. */
static inline Symbol factor_of(const PageColumn *column) {
    return (column - column->place)->factor;
}

static inline bool multiplies(const PageColumn *column) {
    return factor_of(column) != NO_SYMBOL;
}

static inline size_t index_of_column(const Board *board, const PageColumn *column) {
    return (size_t)(column - board->columns);
}

#endif
