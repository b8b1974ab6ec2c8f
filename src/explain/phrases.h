/* The pieces that steps are worded from. All do nothing while the move has no text. */
#ifndef CRYPTA_EXPLAIN_PHRASES_H
#define CRYPTA_EXPLAIN_PHRASES_H

#include "explain/move.h"

#define TIMES_SIGN "\xC3\x97"
#define AT_MOST_SIGN "\xE2\x89\xA4"
#define AT_LEAST_SIGN "\xE2\x89\xA5"

void say(const Move *move, const char *text);

/* Like `say`, with a format as for printf. */
#define SAY_FORMAT(move, ...) ((move)->text ? buffer_format((move)->text, __VA_ARGS__) : (void)0)

void say_number(const Move *move, int64_t number);

/* What goes before item `index` of `count`: nothing, a comma, or the conjunction. */
void say_joint(const Move *move, size_t index, size_t count, const char *conjunction);

void say_name(const Move *move, int variable);
void say_names(const Move *move, const int *variables, size_t count);

/* `7`, `0 or 1`, `2 to 5, 7 or 9` */
void say_values(const Move *move, int variable, DigitSet values);

/* `A = 7`, `A is 0 or 1` */
void say_is(const Move *move, int variable, DigitSet values);

/* `A and B are 2 to 7, and carry1 is 0 or 1` */
void say_ranges(const Move *move, const int *variables, size_t count);

/* With `digits`, filled in. */
void say_expr(const Move *move, const Expr *expr, const uint8_t *digits);

void say_need(const Move *move, const Expr *condition);

/* `; with A = 1 and B = 2`, for those that are settled. Returns whether any is. */
bool say_settled(const Move *move, const char *lead, const int *variables, size_t count);

#endif
