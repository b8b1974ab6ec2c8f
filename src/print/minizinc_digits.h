/* The digits of numbers in MiniZinc, in the puzzle's base, and the functions that read them. */
#ifndef CRYPTA_PRINT_MINIZINC_DIGITS_H
#define CRYPTA_PRINT_MINIZINC_DIGITS_H

#include "print/minizinc_code.h"

/* It has at least one column. Those from `least_length` up may be leading zeros. */
typedef struct {
    const Code *columns; /* units first */
    size_t count, least_length;
} Digits;

/* Whether it is a word whose symbols are its digits. Then its value may be of any size. */
bool shows_its_digits(const Translator *translator, const Expr *expr);

Digits digits_of_word(Translator *translator, const Expr *word);

/* Requires that the value is from 0 up. */
Digits digits_of_value(Translator *translator, Code value);

Code code_digit_sum(Translator *translator, Digits digits);
Code code_length(Translator *translator, Digits digits);
Code code_reverse(Translator *translator, Digits digits);

/* The number that has these digits after those of `front`. */
Code code_append(Translator *translator, Code front, Digits digits);

Code truth_of_palindrome(Translator *translator, Digits digits);

/* The array that HELPER_DIGIT_TESTS take. */
const char *digit_list(Translator *translator, Digits digits);

#endif
