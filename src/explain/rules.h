/* The rules of the ladder. Each says what its site is. */
#ifndef CRYPTA_EXPLAIN_RULES_H
#define CRYPTA_EXPLAIN_RULES_H

#include "explain/move.h"

/* At an unknown. */
Rule no_digit_left, only_digit_left, shared_digits, unlike_letters;

/* At a digit. */
Rule only_letter_left;

/* At a column. */
Rule leading_carry, failing_column, worked_column, decisive_column, plain_column, zero_or_nine,
    column_with_no_fit, column_with_one_fit, column_cases, column_parity, different_digits,
    decisive_column_size, column_size, two_columns;

/* The second column of a use of two_columns. */
const PageColumn *partner_column(const PageColumn *first, int detail);

/* At a clue of a drawing. */
Rule zero_digit, brought_down, repeated_row, longer_row;

/* At any clue. */
Rule break_of_rules, apply_given, work_out, try_digits, check_filled_sum, last_digits,
    length_of_result, first_digits, size_of_sides, known_digits;

#endif
