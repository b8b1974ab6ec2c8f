/* An answer is read along the puzzle's own tree, which says what is due at each place. So a letter
 * can be a digit past 9, a times sign or itself, and a wrong answer keeps the puzzle's layout. */
#ifndef CRYPTA_MARK_READING_H
#define CRYPTA_MARK_READING_H

#include "layout/layout.h"
#include "mark/claims.h"
#include "parse/lexer.h"

/* A copy of this, and the scanner's place, are all that it takes to go back. */
typedef struct {
    Scanner *scanner;
    Arena *arena;
    Claims claims;
    bool has_letter_left;   /* one that can be no digit */
    const char *own_letter; /* the first digit past 9 that is also the letter in its place */
} Reading;

static inline void claim(Reading *reading, Symbol unknown, int64_t value) {
    reading->claims.list[reading->claims.count++] = (Claim){unknown, value};
}

/* A division or a root has steps, and the last of them leaves its remainder. */
static inline bool has_steps(const Working *working) {
    return working->row_count && working->layout != &multiplication_layout;
}

/* Moves past white space, and returns the glyph that is then due. */
static inline Glyph due_glyph(const Reading *reading) {
    Scanner *scanner = reading->scanner;
    return skip_spaces(&scanner->at, scanner->end);
}

static inline bool take_if_sign(const Reading *reading, uint32_t code) {
    Glyph glyph = due_glyph(reading);
    if (is_sign(glyph, code))
        reading->scanner->at = glyph.end;
    return is_sign(glyph, code);
}

/* Reads a calculation with the shape of `expr`, and digits for some or all of its unknowns. It
 * returns false after an error, with the scanner as far on as the answer could be read. */
bool read_filled(Reading *reading, const Expr *expr);

#endif
