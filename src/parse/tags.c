#include "parse/tags.h"

#include "base/unicode.h"
#include "parse/glyph.h"

#include <string.h>

/* The end of the name that is at `at`, or null. */
static const char *match_any_name(const char *at, const char *end, const char *const *names) {
    const char *after = nullptr;
    while (!after && *names)
        after = match_name(at, end, *names++);
    return after;
}

static const char *past_spaces(const char *at, const char *end) {
    return skip_run(at, end, GLYPH_SPACE);
}

/* Where a value starts after `:` or `=`; null if neither is next. */
static const char *match_joint(const char *at, const char *end) {
    Glyph glyph = first_glyph(at, end);
    return is_sign_among(glyph, ":=") ? past_spaces(glyph.end, end) : nullptr;
}

static Tag message_tag(const char *hash, const char *at, const char *end) {
    static const char *const adjectives[] = {"hidden", "secret", nullptr}, *const names[] = {
                                                                               "message", "msg",
                                                                               nullptr};
    const char *adjective_end = match_any_name(at, end, adjectives);
    const char *name_end =
        match_any_name(adjective_end ? past_spaces(adjective_end, end) : at, end, names);
    const char *value = name_end ? match_joint(name_end, end) : nullptr;
    return (Tag){value ? TAG_MESSAGE : TAG_NONE, hash, value, end};
}

/* `points: 5`, `points 5`, `5 points` or `points: 5 points`. Without a joint, nothing else may be
 * there. */
static Tag points_tag(const char *hash, const char *at, const char *end) {
    static const char *const names[] = {"points", "point", "pts", "marks", "mark", nullptr};
    const char *name_end = match_any_name(at, end, names),
               *joint_end = name_end ? match_joint(name_end, end) : nullptr;
    const char *value = joint_end ? joint_end : name_end ? past_spaces(name_end, end) : at;
    const char *number_end = skip_run(value, end, GLYPH_DIGIT);
    const char *unit_end = match_any_name(past_spaces(number_end, end), end, names);
    if (number_end > value && (unit_end ? unit_end == end : name_end && number_end == end))
        return (Tag){TAG_POINTS, hash, value, number_end};
    return (Tag){joint_end && match_name(at, end, names[0]) ? TAG_POINTS : TAG_NONE, hash, value,
                 end};
}

static Tag tag_at(const char *hash, const char *end) {
    const char *at = past_spaces(hash + 1, end), *last = end;
    end = last_glyph(at, &last).kind == GLYPH_END ? at : glyph_at(last, end).end;
    Tag tag = message_tag(hash, at, end);
    return tag.kind ? tag : points_tag(hash, at, end);
}

Tag next_tag(const char *at, const char *end) {
    for (const char *hash = memchr(at, '#', (size_t)(end - at)), *next; hash; hash = next) {
        next = memchr(hash + 1, '#', (size_t)(end - hash - 1));
        Tag tag = tag_at(hash, line_end(hash, next ? next : end));
        if (tag.kind)
            return tag;
    }
    return (Tag){.kind = TAG_NONE};
}
