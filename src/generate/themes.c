/* The word lists that are built in. */
#include "base/embedded.h"

#include <crypta/generate.h>

extern const EmbeddedFile theme_files[];

const char *crypta_theme_name(size_t index) {
    const EmbeddedFile *file = theme_files;
    while (file->name && index--)
        file++;
    return file->name;
}

const char *crypta_theme_text(const char *name) {
    return name ? embedded_text(theme_files, name) : NULL;
}
