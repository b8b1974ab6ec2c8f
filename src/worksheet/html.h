/* Text in a page. None of it can become markup. */
#ifndef CRYPTA_WORKSHEET_HTML_H
#define CRYPTA_WORKSHEET_HTML_H

#include "base/buffer.h"

/* The library's own text is UTF-8 in any locale. */
void html_text(Buffer *out, const char *text, size_t size);

static inline void html_string(Buffer *out, const char *text) {
    html_text(out, text, strlen(text));
}

/* The same, with a times sign for a star and a minus for a dash. */
void html_arithmetic(Buffer *out, const char *text);

/* In a user's text, control characters become spaces, and bytes that are not UTF-8 become U+FFFD.
 */
void html_user_text(Buffer *out, const char *text, size_t size);

/* Appends English that may quote right-to-left letters, marked so that they keep their places. */
void keep_in_order(Buffer *out, const char *text);

/* Moves the text into the page, and frees it. */
void html_take(Buffer *out, Buffer *text);

/* The same for JSON, which is to stand in a script element. */
void html_take_json(Buffer *out, Buffer *json);

/* Whether the text starts with a letter of a script that runs from right to left. */
bool starts_right_to_left(const char *text);

#endif
