/* Digits past 9, as crypta spells them: `A` to `Z`, and then `[36]`. */
#ifndef CRYPTA_PARSE_DIGITS_H
#define CRYPTA_PARSE_DIGITS_H

#include "model/puzzle.h"
#include "parse/glyph.h"

enum { NO_DIGIT = 100 }; /* above all that brackets can hold */

/* NO_DIGIT unless the letter is one of `A` to `Z`. */
unsigned digit_named_by(const Unknown *letter);

/* The end of the digit that an opening bracket starts; or null, and then `digit` is untouched.
 */
const char *match_bracketed_digit(Glyph bracket, const char *end, unsigned *digit);

#endif
