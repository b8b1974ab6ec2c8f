/* The pieces that steps are worded from. All do nothing while the move has no text. */
#ifndef CRYPTA_EXPLAIN_WORDING_H
#define CRYPTA_EXPLAIN_WORDING_H

#include "explain/move.h"

#define TIMES_SIGN "\xC3\x97"
#define ROOT_SIGN "\xE2\x88\x9A"
#define AT_MOST_SIGN "\xE2\x89\xA4"
#define AT_LEAST_SIGN "\xE2\x89\xA5"

/* The words get a capital if they start a sentence. */
void say(const Move *move, const char *words);

/* With a format as for printf, and no capital. */
#define SAY_FORMAT(move, ...) ((move)->text ? buffer_format((move)->text, __VA_ARGS__) : (void)0)

void say_number(const Move *move, int64_t number);

/* A value that is compared with words, and so is in their base: `4611`, `11003 in base 8`. */
void say_in_base(const Move *move, int64_t value);

/* What goes before item `index` of `count`: nothing, a comma, or the conjunction. */
void say_joint(const Move *move, size_t index, size_t count, const char *conjunction);

/* `A`, `row 2's tens digit` */
void say_name(const Move *move, int unknown);
void say_names(const Move *move, const int *unknowns, size_t count);

/* As it stands on the reader's page: a digit, a letter or a blank. */
void say_symbol(const Move *move, Symbol symbol);

/* `7`, `0 or 1`, `2 to 5, 7 or 9` */
void say_values(const Move *move, DigitSet values, const char *conjunction);

/* `A = 7`, `A is 0 or 1` */
void say_is(const Move *move, int unknown, DigitSet values);

/* The same just after its name, where a blank's would be too long to repeat. */
void say_is_again(const Move *move, int unknown, DigitSet values);

/* Why the unknown has none of these digits: `S has 9`, `no number starts with 0`. */
void say_why_not(const Move *move, int unknown, DigitSet digits);

/* Ends a sentence which has shown that the unknown has one of these digits. If that leaves it
 * fewer, it says why, and stops before the full stop. */
void say_what_is_left(const Move *move, int unknown, DigitSet digits);

/* `only 2, 3 and 7 are free` */
void say_free_digits(const Move *move);

/* What a step rests on. In a full sentence that is `. A is 2 or 3; 4 is taken, so `, and after a
 * brief heading ` (A is 2 or 3; 4 taken): `. */
typedef struct {
    bool is_brief;
    size_t count;
} Premises;

void start_premise(const Move *move, Premises *premises);
void end_premises(const Move *move, const Premises *premises);

/* Adds the premises that the unknowns have only these digits. */
void say_choices(const Move *move, Premises *premises, const int *unknowns, const DigitSet *choices,
                 size_t count);

/* Adds the premise that other letters have these digits. */
void say_taken_premise(const Move *move, Premises *premises, DigitSet digits);

/* Those that no letter has taken; for a blank, all. */
DigitSet free_digits(const Move *move, int unknown);

/* As it was written. With `digits`, filled in with those. */
void say_expr(const Move *move, const Expr *expr, const uint8_t *digits);

/* With the digits that are settled. */
void say_filled(const Move *move, const Expr *expr);

/* `Row 2 needs 3B * 2 = 7C`, with no full stop. */
void say_need(const Move *move, const Clue *clue);

/* `Row 2: `, `In AB * C = DE: ` */
void say_clue_heading(const Move *move, const Clue *clue);

/* A copy of the puzzle in which a settled unknown has its digit for a name. It needs room for the
 * board's unknowns. */
Puzzle filled_puzzle(const Board *board, const Notes *notes, Unknown *unknowns);

size_t count_words(const char *text, size_t size);

#endif
