/* The digits of a whole number from 0 up, as far as they are known, and the functions that read
 * them. Each is written once, for a number that is partly known; a known number is the easy case.
 */
#ifndef CRYPTA_BASE_SPELLING_H
#define CRYPTA_BASE_SPELLING_H

#include "base/interval.h"
#include "base/value.h"

enum { ANY_DIGIT = UINT8_MAX, LONGEST_SPELLING = 64 };

static constexpr size_t ANY_LENGTH = SIZE_MAX / 2;

typedef struct {
    uint8_t *digits; /* units first; ANY_DIGIT where one is not known */
    size_t count;    /* of those; the digits above are not known */
    size_t least_length, most_length;
    Interval range;
} Spelling;

/* Fills in all that the range shows, with room for LONGEST_SPELLING digits. Fails if it has no
 * whole number from 0 up. */
bool spell_range(Spelling *spelling, Interval range, unsigned base);

/* Adds that the number has this digit in that column, if it reaches so far. */
static inline void spell_digit(Spelling *spelling, size_t column, unsigned digit) {
    if (column >= spelling->count)
        return;
    spelling->digits[column] = (uint8_t)digit;
    if (digit && column >= spelling->least_length)
        spelling->least_length = column + 1;
}

/* The digits are in the arena. Fails if that does. */
bool spell_integer(Spelling *spelling, Arena *arena, Integer number, unsigned base);

/* The range of the result, which for a test lies within 0 to 1. If every digit is known, it is one
 * number, unless that passes EXACT_LIMIT. */
typedef Interval SpellingOperation(const Spelling *operands, size_t count, unsigned base);

SpellingOperation spelled_digit_sum, spelled_length, spelled_reverse, spelled_concat,
    spelled_palindrome, spelled_anagram, spelled_distinct, spelled_pandigital;

/* For the results that can be larger, where every digit is known. */
typedef Integer Respelling(Arena *arena, const Spelling *operands, size_t count, unsigned base);

Respelling respell_reversed, respell_joined;

#endif
