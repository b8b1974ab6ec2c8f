/* Most lines are so plain that one pass over their bytes tells all that the stages of reading
 * would find. */
#ifndef CRYPTA_PARSE_PLAIN_H
#define CRYPTA_PARSE_PLAIN_H

#include "parse/shape.h"

typedef struct {
    const char *at; /* after any numbering; null if the line is not plain */
    unsigned traits;
    bool is_ascii, has_equals;
} PlainLine;

/* Words with simple signs and single spaces between them, perhaps after a number such as `12.` */
PlainLine match_plain_line(const char *at, const char *end);

/* A rule of dashes, or one word of capitals, digits and blanks, perhaps after a plus or a minus. */
bool match_plain_row(const char *at, const char *end, LineShape *shape);

#endif
