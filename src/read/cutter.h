/* Where one puzzle of a stream ends and the next starts: what the ways of cutting share. */
#ifndef CRYPTA_READ_CUTTER_H
#define CRYPTA_READ_CUTTER_H

#include "read/conditions.h"
#include "read/window.h"

enum { LONGEST_LOOK = 64 }; /* in lines or bytes, where nothing has yet shown that more belong */

typedef enum { CUT_WAIT, CUT_SKIP, CUT_GIVE } CutKind;

/* What is to be done with the first `count` lines. */
typedef struct {
    CutKind kind;
    size_t count;
} Cut;

typedef enum { TAKING_ROWS, TAKING_CONDITIONS, TAKING_WRAPPED_LINES } Stage;

/* What the first `count` lines have shown, so that no line is looked at twice while more arrive. */
typedef struct {
    size_t count;
    Stage stage;
    size_t rows, rules, products; /* lines that may be a row, a rule, or a calculation by itself */
    size_t optional_rows;         /* further lines, that may be rows or else comments or labels */
    size_t open_lines;            /* at the end, which run on into the next */
    unsigned traits;              /* of all the lines */
    LineShape last;               /* that is not empty or a comment */
    bool has_total;               /* a row under a rule, or with = */
    bool is_tight;                /* two lines have no empty one between them */
    bool has_letters;             /* `letters` is filled in */
    LetterSet letters;
} Block;

/* Start from {}. */
typedef struct {
    Window window;
    Block block;
    size_t singles;         /* lines that are each to be given by themselves */
    bool must_wait;         /* a line that has not arrived decides, so the cut is void */
    bool may_be_early;      /* a line that has not arrived might have changed the cut */
    bool last_may_be_early; /* the same for the last cut, if that gave out an equation */
} Cutter;

/* These two look at a line. One that is missing counts as empty. */

/* For a line that the block is known to wait for. */
LineShape await(Cutter *cutter, size_t index);

/* For a line that counts only if it has arrived, since a co-process may be waiting for an answer.
 */
LineShape peek(Cutter *cutter, size_t index);

/* Takes in the conditions under a drawing that is complete. */
Cut with_conditions(Cutter *cutter, LineShape (*look)(Cutter *, size_t));

/* Whether `next` cannot start a puzzle, and can go on with the block. */
bool continues(const Block *block, LineShape next);

/* Takes in the lines that go on with those of the block. */
Cut with_wrapped_lines(Cutter *cutter);

/* The same, after taking in the next line. */
Cut wrap_next_line(Cutter *cutter);

static inline bool holds_no_puzzle(LineShape shape) {
    return shape.kind == LINE_EMPTY || shape.kind == LINE_COMMENT || shape.kind == LINE_HEADING;
}

static inline bool is_row_or_rule(LineShape shape) {
    return !holds_no_puzzle(shape) && shape.kind != LINE_WHOLE;
}

static inline bool starts_with_sign(LineShape shape) {
    return is_row_or_rule(shape) && shape.kind != LINE_RULE && !(shape.traits & IS_SIGNS) &&
           (shape.traits & (STARTS_WITH_PLUS | STARTS_WITH_MINUS));
}

#endif
