/* The rules of the ladder. Each says what its site is. */
#ifndef CRYPTA_EXPLAIN_RULES_H
#define CRYPTA_EXPLAIN_RULES_H

#include "explain/move.h"

/* At an unknown. */
Rule only_digit_left, shared_digits, unlike_letters;

/* At a digit. */
Rule only_letter_left;

/* At a column. */
Rule leading_carry, plain_column, zero_or_nine, column_parity, decisive_column_size, column_size,
    different_digits, column_with_few_fits, column_with_many_fits, two_columns;

/* At a clue that is a sum. */
Rule size_of_sum, cast_out_nines;

/* At any clue. */
Rule break_of_rules, apply_given, work_out, try_digits, last_digits, size_of_sides, known_digits;

#endif
