/* The one model that every notation lowers to: unknowns, and conditions over words. */
#ifndef CRYPTA_MODEL_PUZZLE_H
#define CRYPTA_MODEL_PUZZLE_H

#include "model/expr.h"

#include <crypta/puzzle.h>

enum { MAX_UNKNOWNS = CRYPTA_MAX_UNKNOWNS, NAME_SIZE = 13, ASCII_SIZE = 128 };

typedef struct {
    char name[NAME_SIZE]; /* UTF-8, padded with NULs; "?" for a blank */
    uint8_t name_size;
    bool nonzero;       /* a zero rule binds it */
    uint8_t blank_kind; /* an index into the puzzle's `blank_kinds`, plus 1; 0 for no such kind */
} Unknown;

/* A symbol that the rules make a blank. */
typedef struct {
    char name[NAME_SIZE];
    uint32_t code;
    DigitSet digits;
} BlankKind;

typedef struct {
    Expr *word;
    uint32_t shift;        /* columns between its last digit and the units */
    const Symbol *padding; /* the `shift` symbols written there, unless all are the digit 0 */
} Row;

typedef struct Layout Layout;

/* A calculation as it is set on paper. A column and a grid have only their statements. In a
 * division or a root, the rows alternate between what is taken away and what is left. */
typedef struct {
    const Layout *layout;
    Expr *statements; /* the same on one line, up to `last_statement` */
    Expr *last_statement;
    const Expr *summary; /* the one equation that sums the rows up */
    Expr *operand;       /* multiplicand or divisor */
    Expr *multiplier;    /* or quotient, or root */
    Expr *total;         /* or dividend, or radicand */
    Row *rows;
    size_t row_count;
} Working;

typedef struct crypta_puzzle Puzzle;
struct crypta_puzzle {
    Arena arena;
    crypta_rules rules; /* with defaults filled in, and no strings */
    Expr *statements;   /* what is shown; NULL until the puzzle is complete */
    Expr *conditions;   /* what must hold, with the givens */
    Expr **conditions_end;
    Expr **givens;
    const Expr *goal;
    bool maximizing;
    const Expr *shown;
    Working working; /* that the statements start with, if it has a layout */
    const BlankKind *blank_kinds;
    size_t blank_kind_count;
    unsigned doubts;  /* a bit for each Doubt that came up in reading it */
    size_t text_size; /* of the source: a measure of how long its lines print */
    bool drawn;
    bool breaks_zero_rule; /* a word starts with a written 0 */
    size_t unknown_count;
    size_t blank_count;
    Symbol ascii_letters[ASCII_SIZE]; /* index of the unknown, plus 1 */
    Unknown *unknowns;
};

/* For the public functions: fails unless the puzzle was parsed or built to the end. */
bool check_puzzle(const Puzzle *puzzle, crypta_error *error);

/* Whether each unknown has a digit of the base. */
bool are_digits(const Puzzle *puzzle, const uint8_t *digits);

/* Empties the puzzle. Fails if the rules are impossible. */
bool puzzle_reset(Puzzle *puzzle, const crypta_rules *rules, crypta_error *error);

/* The unknown of that name, added if it is new; a blank is always new. When the puzzle is full,
 * `unknown_count` passes MAX_UNKNOWNS. */
Symbol puzzle_unknown(Puzzle *puzzle, const Unknown *unknown);

/* Takes back the unknowns from index `count` on. */
void puzzle_forget_unknowns(Puzzle *puzzle, size_t count);

/* Adds a condition, and returns it; or NULL if memory has run out. */
Expr *puzzle_require(Puzzle *puzzle, const Expr *left, Operator test, const Expr *right);

/* Adds the conditions that a statement makes. */
void puzzle_require_statement(Puzzle *puzzle, const Expr *statement);

static inline const char *option_name(const crypta_rules *rules, const char *words) {
    return rules->option_name ? rules->option_name(words) : words;
}

static inline bool is_blank(const Unknown *unknown) {
    return unknown->name[0] == '?';
}

/* Whether the unknown must differ from the other letters. */
static inline bool is_distinct(const Puzzle *puzzle, size_t unknown) {
    return !puzzle->rules.repeats && !is_blank(&puzzle->unknowns[unknown]);
}

static inline DigitSet allowed_digits(const Puzzle *puzzle, size_t unknown) {
    const Unknown *own = &puzzle->unknowns[unknown];
    DigitSet digits = puzzle->rules.digits & ~(DigitSet)own->nonzero;
    return own->blank_kind ? digits & puzzle->blank_kinds[own->blank_kind - 1].digits : digits;
}

static inline bool zero_rule_binds(const crypta_rules *rules, size_t word_length) {
    return word_length > 1 ? !rules->leading_zeros : rules->no_lone_zero;
}

static inline void puzzle_apply_zero_rules(Puzzle *puzzle, const Symbol *word, size_t length) {
    bool binds = zero_rule_binds(&puzzle->rules, length);
    if (!is_written(word[0]))
        puzzle->unknowns[word[0]].nonzero |= binds;
    else if (word[0] == WRITTEN && length > 1)
        puzzle->breaks_zero_rule |= binds;
}

#endif
