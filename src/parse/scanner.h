/* Turning characters into a puzzle's symbols: what one-line and drawn puzzles share. */
#ifndef CRYPTA_PARSE_SCANNER_H
#define CRYPTA_PARSE_SCANNER_H

#include "base/error.h"
#include "model/puzzle.h"
#include "parse/blanks.h"

/* Where a text has a second plausible reading. */
typedef enum {
    DOUBT_WORKING,     /* a working on one line may be a plain chain, and the reverse */
    DOUBT_COEFFICIENT, /* 10A may be 10 times A */
    DOUBT_DECIMAL,     /* a number may be decimal, and not in the puzzle's base */
    DOUBT_LAST_MARK,   /* a last ? or ! may be punctuation or arithmetic */
    DOUBT_BULLET,      /* a first dash may be a minus */
    DOUBT_COLON,       /* what comes before a colon may be a label */
    DOUBT_REMAINDER,   /* a division may leave a remainder */
    DOUBT_TITLE,       /* the first row of a column may be a title */
    DOUBT_DIFFERENCE,  /* a column with no sign may subtract */
    DOUBT_PRODUCT,     /* or multiply */
    DOUBT_CROSS,       /* an x among small letters may be times */
    DOUBT_PADDING,     /* a product may end in the zeros that shift it */
    DOUBT_ROW_ORDER    /* the highest product may come first */
} Doubt;

typedef struct {
    Puzzle *puzzle;
    crypta_error *error;
    const char *original; /* as the user wrote it */
    const char *text;     /* the same, with spaces in place of its wrapping */
    const char *at;
    const char *end;
    unsigned other_readings; /* a bit for each Doubt that is to be settled the other way */
    bool in_option;          /* a given or a goal: no blanks, no zero rules, decimal numbers */
    bool is_east_asian;      /* so all that is not ASCII is drawn two columns wide */
    bool has_all_unknowns;   /* so a new letter is a mistake */
    Symbol *symbols_end;     /* where the next symbol goes; there is room for one per byte */
    size_t word_count;
    const char *based_word_end; /* of the last word with a digit that only its own base has */
    const char *composed;       /* the first letter with an accent built in */
    const char *combined;       /* the first letter with a combining accent */
} Scanner;

bool scanner_start(Scanner *scanner, Puzzle *puzzle, const char *text, size_t size,
                   crypta_error *error);

/* Notes that the text has a second reading here, and says whether to take it. */
static inline bool takes_other_reading(const Scanner *scanner, Doubt doubt) {
    scanner->puzzle->doubts |= 1U << doubt;
    return scanner->other_readings >> doubt & 1;
}

/* The glyph, as a blank if the rules make it one. */
static inline Glyph as_declared(const Scanner *scanner, Glyph glyph) {
    if (scanner->puzzle->blank_kind_count && !scanner->in_option &&
        declared_kind(scanner->puzzle, glyph))
        glyph.kind = GLYPH_BLANK;
    return glyph;
}

static inline Glyph scan_glyph(const Scanner *scanner, const char *at) {
    return as_declared(scanner, glyph_at(at, scanner->end));
}

static inline const char *in_original(const Scanner *scanner, const char *place) {
    return scanner->original + (place - scanner->text);
}

/* Reports bad input at `place`, and is false. */
#define FAIL_AT(scanner, place, ...)                                                               \
    (error_set((scanner)->error, CRYPTA_BAD_INPUT, __VA_ARGS__), scanner_locate(scanner, place))

static inline bool scanner_locate(const Scanner *scanner, const char *place) {
    error_locate(scanner->error, scanner->original, in_original(scanner, place));
    return false;
}

/* Reports that the glyph at `place` is not what was `expected`. */
bool fail_unexpected(const Scanner *scanner, const char *place, const char *expected);
bool fail_remainder(const Scanner *scanner, const char *place);
bool fail_not_text(const Scanner *scanner, const char *place);
bool fail_past_limit(const Scanner *scanner, const char *place, const char *what);

/* Whether no white space comes before `place`, which is not the start of the text. */
bool touches_operand(const Scanner *scanner, const char *place);

/* Whether the text may bring in the remainder of a division, as `r` does. */
bool names_remainder(const char *at, const char *end);

/* Reads the letter or digit `glyph` with its accents, and returns the end of them all, or null
 * if the accents are too many. */
const char *read_letter(Glyph glyph, const char *end, bool case_sensitive, Unknown *letter);

/* Appends the symbol that starts with `glyph`, at `scanner->at`, and moves past it. */
bool scan_symbol(Scanner *scanner, Glyph glyph);

/* Makes a word of the symbols from `symbols` on, which were read from `place`. */
Expr *finish_word(Scanner *scanner, const Symbol *symbols, const char *place);

#endif
