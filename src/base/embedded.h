/* Text files that the build puts into the program. A table of them ends in one with no name. */
#ifndef CRYPTA_BASE_EMBEDDED_H
#define CRYPTA_BASE_EMBEDDED_H

#include <stddef.h>

typedef struct {
    const char *name; /* without its folder and its extension */
    const char *text;
} EmbeddedFile;

/* NULL if the table has no such file. */
const char *embedded_text(const EmbeddedFile *table, const char *name);

#endif
