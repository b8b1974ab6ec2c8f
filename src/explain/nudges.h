/* Where to look for a step, without what it finds. */
#ifndef CRYPTA_EXPLAIN_NUDGES_H
#define CRYPTA_EXPLAIN_NUDGES_H

#include "explain/chain.h"

/* One sentence, in the text of `voice`. */
void say_nudge(const Move *voice, const ChainStep *step);

#endif
