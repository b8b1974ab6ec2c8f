/* The one model that every notation lowers to: unknowns, and conditions over words. */
#ifndef CRYPTA_MODEL_PUZZLE_H
#define CRYPTA_MODEL_PUZZLE_H

#include "model/expr.h"

#include <crypta/puzzle.h>

enum { MAX_UNKNOWNS = CRYPTA_MAX_UNKNOWNS, NAME_SIZE = 13, ASCII_SIZE = 128 };

typedef struct {
    char name[NAME_SIZE]; /* UTF-8, padded with NULs; "?" for a blank */
    uint8_t name_size;
    bool nonzero : 1;   /* a zero rule binds it */
    bool is_place : 1;  /* it is one digit of a whole number, and has that number's name */
    uint8_t blank_kind; /* an index into the puzzle's `blank_kinds`, plus 1; 0 for no such kind */
} Unknown;

/* A letter that stands for any number in a range. Its digits in the puzzle's base are unknowns,
 * one after another, and they spell how far it is above its origin. */
typedef struct {
    Unknown letter;
    int64_t least, most;
    const Expr *value; /* Null until the letter has been read */
    Symbol first;
    uint8_t length;
    bool is_stated; /* its range has been read as a condition */
} WholeNumber;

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
    Expr *const *conditions_end; /* the link that follows its conditions */
} Working;

typedef struct crypta_puzzle Puzzle;
struct crypta_puzzle {
    Arena arena;
    crypta_rules rules; /* with defaults filled in, and no strings */
    Expr *statements;   /* what is shown; null until the puzzle is complete */
    Expr *conditions;   /* what must hold, with the givens */
    Expr **conditions_end;
    Expr **givens;
    Expr *goal;
    bool maximizing;
    Expr *shown;     /* a list */
    Working working; /* that the statements start with, if it has a layout */
    const BlankKind *blank_kinds;
    size_t blank_kind_count;
    unsigned doubts;  /* a bit for each Doubt that came up in reading it */
    size_t text_size; /* of the source: a measure of how long its lines print */
    bool drawn;
    bool breaks_zero_rule; /* a word starts with a written 0 */
    size_t unknown_count;
    size_t blank_count, place_count;
    WholeNumber *whole_numbers;
    size_t whole_number_count;
    bool has_phrases;       /* logic, whole numbers, digit calls or bases: more than arithmetic */
    bool has_nested_chains; /* which the statements keep as written, and the conditions split */
    bool has_chosen_digits; /* so `rules.digits` is not just the base's */
    /* Where the rules alone do not say which digits an unknown may have, this does. */
    const DigitSet *domains;
    DigitSet letter_digits; /* that some letter or blank may have */
    unsigned digit_bound;   /* above every digit; more than the base only with `domains` */
    Symbol ascii_letters[ASCII_SIZE]; /* index of the unknown, plus 1 */
    Unknown *unknowns;
};

/* For the public functions: fails unless the puzzle was parsed or built to the end. */
bool check_puzzle(const Puzzle *puzzle, crypta_error *error);

/* Whether each unknown has a digit that it could have. */
bool are_digits(const Puzzle *puzzle, const uint8_t *digits);

/* Empties the puzzle. Fails if the rules are impossible. */
bool puzzle_reset(Puzzle *puzzle, const crypta_rules *rules, crypta_error *error);

/* The unknown of that name, added if it is new; a blank is always new. When the puzzle is full,
 * `unknown_count` passes MAX_UNKNOWNS. */
Symbol puzzle_unknown(Puzzle *puzzle, const Unknown *unknown);

/* Takes back the unknowns from index `count` on. */
void puzzle_forget_unknowns(Puzzle *puzzle, size_t count);

/* Adds a comparison, and returns it; or null if memory has run out. */
Expr *puzzle_require(Puzzle *puzzle, const Expr *left, Operator test, const Expr *right);

/* Adds the conditions that a statement makes. */
void puzzle_require_statement(Puzzle *puzzle, const Expr *statement);

static inline const char *option_name(const crypta_rules *rules, const char *words) {
    return rules->option_name ? rules->option_name(words) : words;
}

static inline bool is_blank(const Unknown *unknown) {
    return unknown->name[0] == '?';
}

static inline bool is_digit_letter(const Unknown *unknown) {
    return !is_blank(unknown) && !unknown->is_place;
}

/* Whether a solution lists a value under the unknown's name, as it does once for a whole number. */
static inline bool is_named(const Puzzle *puzzle, size_t unknown) {
    const Unknown *own = &puzzle->unknowns[unknown];
    return own->is_place ? !unknown || memcmp(own[-1].name, own->name, NAME_SIZE) != 0
                         : !is_blank(own);
}

static inline size_t count_letters(const Puzzle *puzzle) {
    return puzzle->unknown_count - puzzle->blank_count - puzzle->place_count;
}

/* Then every letter stands alone or in a word with its own base, and prints in decimal. */
static inline bool digits_pass_base(const crypta_rules *rules) {
    return rules->digits & ~digits_below(rules->base);
}

static inline bool keeps_blanks_apart(const Puzzle *puzzle) {
    return puzzle->rules.blanks_unlike_letters && puzzle->blank_count;
}

/* For the commands that make long words. */
bool check_digits_in_base(const crypta_rules *rules, crypta_error *error);

static inline int64_t origin_of(const WholeNumber *number) {
    return number->least < 0 ? number->least : 0;
}

/* The whole number with the unknown's name, or null. */
WholeNumber *whole_number_named(const Puzzle *puzzle, const Unknown *unknown);

/* The one that a tree stands for, or is the range of. */
const WholeNumber *whole_number_of(const Puzzle *puzzle, const Expr *expr);

int64_t whole_number_value(const Puzzle *puzzle, const WholeNumber *number, const uint8_t *digits);

/* Whether the unknown must differ from the other letters. */
static inline bool is_distinct(const Puzzle *puzzle, size_t unknown) {
    return !puzzle->rules.repeats && is_digit_letter(&puzzle->unknowns[unknown]);
}

static inline DigitSet allowed_digits(const Puzzle *puzzle, size_t unknown) {
    const Unknown *own = &puzzle->unknowns[unknown];
    DigitSet digits = (puzzle->domains ? puzzle->domains[unknown] : puzzle->rules.digits) &
                      ~(DigitSet)own->nonzero;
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
