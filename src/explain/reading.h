/* A column as it stands now, and what a rule finds in it. */
#ifndef CRYPTA_EXPLAIN_READING_H
#define CRYPTA_EXPLAIN_READING_H

#include "explain/fits.h"

enum { MOST_OPEN = 20 };

/* The open unknowns by their weights, any product, the constant and the carry in come to the base
 * times the carry out. */
typedef struct {
    const PageColumn *column;
    size_t count;
    int unknowns[MOST_OPEN], weights[MOST_OPEN];
    int factors[2]; /* of a product that is open: their places in `unknowns`; otherwise NOBODY */
    int constant;
    bool cancels; /* the result is open, and stands among the terms just once */
    Span in, out;
    Span any_in, any_out; /* what the carries may be, with no step to narrow them */
    Citation cited;
} Reading;

/* It uses what is known of the carries, as far as MOST_CITED columns show it. Fails if there are
 * too many open unknowns. */
bool read_column(const Move *move, const PageColumn *column, bool uses_out, Reading *reading);

/* Adds to an unknown's weight. At 0 the unknown drops out. */
bool add_weight(Reading *reading, int unknown, int weight);

/* The carries out that a column with no open product can come to, whatever its digits. */
Span carries_in_reach(const Move *move, const Reading *reading);

typedef struct {
    Fits fits;
    Span in, out; /* of the fits */
} Finding;

/* For a reading of at most MOST_TRIED unknowns. They have the digits in `choices`, or if that is
 * null those that they have left. */
void find_fits(const Move *move, const Reading *reading, const DigitSet *choices, Finding *finding);

/* How many fillings a person would have to try. */
uint64_t count_trials(const Move *move, const Reading *reading);

/* CARRY_IN and CARRY_OUT, for each carry of which the spans tell something new. */
unsigned news_of_carries(const Move *move, const PageColumn *column, Span in, Span out);

/* Notes that news. Call it once the unknowns are narrowed. */
void conclude_carries(Move *move, const Reading *reading, Span in, Span out);

static inline bool is_fixed(Span span) {
    return span.low == span.high;
}

static inline bool is_zero(Span span) {
    return !span.low && !span.high;
}

static inline bool is_same_span(Span a, Span b) {
    return a.low == b.low && a.high == b.high;
}

static inline int floor_quotient(int a, int b) {
    return a / b - (a % b < 0);
}

#endif
