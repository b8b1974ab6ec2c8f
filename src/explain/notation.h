/* What an explanation says before its steps: the rules, and the names that it uses. */
#ifndef CRYPTA_EXPLAIN_NOTATION_H
#define CRYPTA_EXPLAIN_NOTATION_H

#include "explain/move.h"

void say_notation(const Move *voice);

#endif
