/* The word lists that are built in. */
#include "base/bits.h"

#include <crypta/generate.h>
#include <string.h>

static const struct {
    const char *name;
    const unsigned char *text;
} themes[] = {
#include "generate/theme_rows.def"
};

const char *crypta_theme_name(size_t index) {
    return index < COUNT_OF(themes) ? themes[index].name : nullptr;
}

const char *crypta_theme_text(const char *name) {
    for (size_t i = 0; name && i < COUNT_OF(themes); i++)
        if (!strcmp(name, themes[i].name))
            return (const char *)themes[i].text;
    return nullptr;
}
