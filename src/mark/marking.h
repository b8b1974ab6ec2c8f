/* One answer while it is judged, and the rules that judge it. */
#ifndef CRYPTA_MARK_MARKING_H
#define CRYPTA_MARK_MARKING_H

#include "mark/claims.h"
#include "model/evaluate.h"

#include <crypta/check.h>

typedef struct {
    const Puzzle *puzzle;
    Arena *arena;
    uint8_t *digits; /* by unknown; 0 where none is known */
    bool *is_known;
    size_t known_count;
    bool is_too_large; /* some condition could not be decided */
    Buffer *reason;
    crypta_mark *mark;
} Marking;

static inline void settle(Marking *marking, size_t unknown, unsigned digit) {
    marking->known_count += !marking->is_known[unknown];
    marking->is_known[unknown] = true;
    marking->digits[unknown] = (uint8_t)digit;
}

static inline bool is_complete(const Marking *marking) {
    return marking->known_count == marking->puzzle->unknown_count;
}

static inline bool is_symbol_known(const Marking *marking, Symbol symbol) {
    return is_written(symbol) || marking->is_known[symbol];
}

static inline Filling filling_of(const Marking *marking) {
    return (Filling){marking->arena, marking->puzzle->rules.base, marking->digits};
}

bool is_filled_in(const Marking *marking, const Expr *expr);

/* Adds to the reason. In the text, these stand for the further arguments:
 *
 *   %s  a string                  %n  an int64_t, in decimal
 *   %d  an unsigned digit         %u  a size_t unknown, by its letter or as a blank of its word
 *   %p  an Expr, as in the puzzle %a  an Expr, with the answer's digits */
void tell(const Marking *marking, const char *text, ...);

/* Marks the answer as wrong by that rule, adds to the reason, and is false. */
#define BREAKS(marking, name, ...) (tell(marking, __VA_ARGS__), mark_wrong(marking, name))

static inline bool mark_wrong(const Marking *marking, const char *rule) {
    marking->mark->verdict = CRYPTA_WRONG;
    marking->mark->rule = rule;
    return false;
}

/* The first word of the puzzle with that unknown; with `at_front`, where a zero rule binds it. */
const Expr *word_with(const Puzzle *puzzle, size_t unknown, bool at_front);

/* Each of these returns false once it has marked the answer as wrong. They judge only what the
 * known digits show. */
bool take_claims(Marking *marking, const Claims *claims);
bool keeps_digit_rules(const Marking *marking);
bool keeps_conditions(Marking *marking);

/* Whether a working's main calculation is known, but not all of its rows. */
bool lacks_only_rows(const Marking *marking);

/* Fills in those rows, which follow from it. */
bool work_out_rows(Marking *marking);

/* The row of the working that a condition is about, from 1; or 0. */
size_t row_of_condition(const Puzzle *puzzle, const Expr *condition);

typedef enum { COLUMNS_RIGHT, COLUMNS_WRONG, COLUMNS_UNDECIDED } ColumnVerdict;

/* Goes through a sum or difference from the units, and marks the first wrong column. The reason
 * names the equation as `name`, unless that is null. */
ColumnVerdict check_columns(const Marking *marking, const Expr *equation, const Expr *name);

#endif
