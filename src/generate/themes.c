/* The word lists that are built in. */
#include "base/embedded.h"

#include <crypta/generate.h>
#include <string.h>

extern const EmbeddedFile theme_files[];

const char *crypta_theme_name(size_t index) {
    const EmbeddedFile *file = theme_files;
    while (file->name && index--)
        file++;
    return file->name;
}

const char *crypta_theme_text(const char *name) {
    const EmbeddedFile *file = theme_files;
    while (name && file->name && strcmp(file->name, name) != 0)
        file++;
    return name ? file->text : NULL;
}
