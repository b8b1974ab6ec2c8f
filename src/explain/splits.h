/* The words around the cases of a split. */
#ifndef CRYPTA_EXPLAIN_SPLITS_H
#define CRYPTA_EXPLAIN_SPLITS_H

#include "explain/move.h"

/* The digits to try, and why this unknown is the one. */
void say_split(const Move *move, int unknown);

void say_supposition(const Move *move, int unknown, DigitSet digit);

void say_end_of_split(const Move *move, int unknown, DigitSet left);

#endif
