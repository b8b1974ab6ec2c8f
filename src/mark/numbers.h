/* The numbers of an answer, each read against the word that it stands for. */
#ifndef CRYPTA_MARK_NUMBERS_H
#define CRYPTA_MARK_NUMBERS_H

#include "mark/reading.h"

/* How many symbols the number that is due has, if it is read for that word. */
size_t length_due(const Reading *reading, const Expr *word);

/* The end of the `r`, `R` or `remainder` that is at this place; or null. */
const char *match_remainder_mark(const char *at, const char *end);

/* These return false after an error. */
bool read_number_for(Reading *reading, const Expr *word);

/* The same, but a lone letter's digit past 9 may be in decimal. */
bool read_value_for(Reading *reading, const Expr *word);

/* A decimal number, perhaps negative; or the whole number's own letter, or a blank. */
bool read_whole_number(Reading *reading, const WholeNumber *number);
bool read_integer(Reading *reading, int64_t *value);

#endif
