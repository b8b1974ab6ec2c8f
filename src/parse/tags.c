#include "parse/tags.h"

#include "base/unicode.h"
#include "parse/glyph.h"

#include <string.h>

static Tag tag_at(const char *hash, const char *end) {
    static const char *const names[] = {[TAG_MESSAGE] = "message", [TAG_POINTS] = "points"};
    const char *name = skip_run(hash + 1, end, GLYPH_SPACE);
    for (TagKind kind = TAG_MESSAGE; kind <= TAG_POINTS; kind++) {
        const char *at = match_name(name, end, names[kind]);
        Glyph colon = at ? skip_spaces(&at, end) : (Glyph){0};
        if (!is_sign(colon, ':'))
            continue;
        Tag tag = {kind, hash, skip_run(colon.end, end, GLYPH_SPACE), end};
        const char *last = end;
        tag.end = last_glyph(tag.at, &last).kind == GLYPH_END ? tag.at : glyph_at(last, end).end;
        return tag;
    }
    return (Tag){TAG_NONE};
}

Tag next_tag(const char *at, const char *end) {
    for (const char *hash = memchr(at, '#', (size_t)(end - at)), *next; hash; hash = next) {
        next = memchr(hash + 1, '#', (size_t)(end - hash - 1));
        Tag tag = tag_at(hash, line_end(hash, next ? next : end));
        if (tag.kind)
            return tag;
    }
    return (Tag){TAG_NONE};
}
