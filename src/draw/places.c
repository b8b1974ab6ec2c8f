#include "draw/places.h"

#include "base/bits.h"

const char *place_name(unsigned base, size_t column) {
    static const char *const names[] = {
        "units", "tens", "hundreds", "thousands", "ten-thousands", "hundred-thousands", "millions"};
    return column < (base == 10 ? COUNT_OF(names) : 1) ? names[column] : nullptr;
}

void draw_place(Buffer *out, unsigned base, size_t column, const char *noun) {
    const char *name = place_name(base, column);
    if (name)
        buffer_format(out, "the %s %s", name, noun);
    else
        buffer_format(out, "%s %lu from the right", noun, (unsigned long)column + 1);
}
