/* Equations as they stand now: with the settled values put in, and like parts merged. */
#ifndef CRYPTA_EXPLAIN_EQUATIONS_H
#define CRYPTA_EXPLAIN_EQUATIONS_H

#include "explain/fits.h"

enum { MOST_OPEN = 20 };

typedef struct {
    size_t count;
    Part parts[MOST_OPEN]; /* each has a variable */
    int64_t constant;
    size_t letter_count; /* of the parts that are not carries; a product counts as two */
    bool has_product;
    bool too_long;
    int cancelled; /* an open letter that was on both sides; otherwise NOBODY */
} Reduced;

/* Adds `times` the equation. */
void add_to_reduced(Reduced *reduced, const Move *move, const Equation *equation, int64_t times);

/* A variable that is alone, or alone on its side, is put on the left. */
void reduce(Reduced *reduced, const Move *move, const Equation *equation);

/* Fails if there are more variables or fillings than a person would try, or too many fits. */
bool find_fits(const Move *move, const Reduced *reduced, size_t most_fits, Fits *fits);

static inline const Equation *column_of(const Move *move) {
    return &move->board->columns[move->site];
}

void say_reduced(const Move *move, const Reduced *reduced);

/* `column 2`, and of which sum if there are several. */
void say_column(const Move *move, const Equation *equation, bool capital);

/* A sentence with the column as written and as it now stands. */
void say_reading(const Move *move, const Equation *equation, const Reduced *reduced);

#endif
