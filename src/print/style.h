/* Terminal colours. */
#ifndef CRYPTA_PRINT_STYLE_H
#define CRYPTA_PRINT_STYLE_H

#include "base/buffer.h"

#define STYLE_PLAIN "\033[0m"
#define STYLE_BOLD "\033[1m"
#define STYLE_RED "\033[31m"
#define STYLE_GREEN "\033[32m"

static inline void set_style(Buffer *out, bool colour, const char *style) {
    if (colour)
        buffer_text(out, style);
}

#endif
