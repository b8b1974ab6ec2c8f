/* Turning characters into a puzzle's symbols: what one-line and drawn puzzles share. */
#ifndef CRYPTA_PARSE_SCANNER_H
#define CRYPTA_PARSE_SCANNER_H

#include "base/error.h"
#include "model/puzzle.h"
#include "parse/glyph.h"

typedef struct {
    Puzzle *puzzle;
    crypta_error *error;
    const char *text;
    const char *at;
    const char *end;
    bool in_option;      /* a given or a goal: no new letters, no zero rules, decimal numbers */
    Symbol *symbols_end; /* where the next symbol goes; there is room for one per byte */
    size_t word_count;
    const char *composed; /* the first letter with an accent built in */
    const char *combined; /* the first letter with a combining accent */
} Scanner;

bool scanner_start(Scanner *scanner, Puzzle *puzzle, const char *text, size_t size,
                   crypta_error *error);

/* Reports bad input at `place`, and is false. */
#define FAIL_AT(scanner, place, ...)                                                               \
    (error_set((scanner)->error, CRYPTA_BAD_INPUT, __VA_ARGS__), scanner_locate(scanner, place))

static inline bool scanner_locate(const Scanner *scanner, const char *place) {
    error_locate(scanner->error, scanner->text, place);
    return false;
}

/* Reports that the glyph at `place` is not what was `expected`. */
bool fail_unexpected(const Scanner *scanner, const char *place, const char *expected);
bool fail_past_limit(const Scanner *scanner, const char *place, const char *what);

/* Reads the letter or digit `glyph` with its accents, and returns the end of them all, or NULL
 * if the accents are too many. */
const char *read_letter(Glyph glyph, const char *end, bool case_sensitive, Unknown *letter);

/* Appends the symbol that starts with `glyph`, at `scanner->at`, and moves past it. */
bool scan_symbol(Scanner *scanner, Glyph glyph);

/* Makes a word of the symbols from `symbols` on, which were read from `place`. */
Expr *finish_word(Scanner *scanner, const Symbol *symbols, const char *place);

/* Moves past list numbering, such as `32.` or `1)`, if there is any. */
const char *skip_numbering(const char *at, const char *end);

#endif
