/* Columns and carries in words. A sum carries, and a difference borrows. */
#ifndef CRYPTA_EXPLAIN_COLUMN_WORDING_H
#define CRYPTA_EXPLAIN_COLUMN_WORDING_H

#include "explain/reading.h"
#include "explain/wording.h"

/* Whether a step must say which clue its column is from. */
bool needs_naming(const Board *board, const Clue *own);

/* `Tens`, `Row 2, tens` */
void say_heading(const Move *move, const PageColumn *column);

/* `the tens column`, `the tens column of row 2` */
void say_column(const Move *move, const PageColumn *column);

/* `Tens: 6 + R + any carry ends in 5 and must carry 1`, with no full stop. */
void say_reading(const Move *move, const Reading *reading);

/* Whether say_reading ends in what the other terms come to, since one is also the result. */
bool speaks_of_rest(const Reading *reading);

/* The reading, for premises to follow. A brief one only names the column, and its first premises
 * are what is known of the carries: `Tens (1 carried`. */
Premises say_opening(const Move *move, const Reading *reading, bool is_brief);

/* For a reading whose terms and carry in are known: `Units: 7 + 5 = 12`. */
void say_calculation(const Move *move, const Reading *reading, int total);

/* `but it must carry 1`, for a carry out that the reading does not allow. */
void say_wrong_carry(const Move *move, const Reading *reading);

/* `it carries 1`; or, where it follows the digits that the step found, `, carrying 1`. `news` is
 * from news_of_carries. */
void say_carries(const Move *move, const PageColumn *column, unsigned news, Span in, Span out,
                 bool follows_digits);

#endif
