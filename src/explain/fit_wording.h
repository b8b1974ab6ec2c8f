/* The step that tries the fillings of a column, in words. */
#ifndef CRYPTA_EXPLAIN_FIT_WORDING_H
#define CRYPTA_EXPLAIN_FIT_WORDING_H

#include "explain/reading.h"

enum { MOST_ANSWERS = 5 }; /* that a step names for one unknown before it looks at the notes */

/* `fits` is what the step tells of the finding's. */
void say_finding(const Move *move, const Reading *reading, const Finding *finding,
                 const Fits *fits);

#endif
