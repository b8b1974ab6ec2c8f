#include "worksheet/tags.h"

#include "base/error.h"
#include "base/unicode.h"
#include "parse/message.h"
#include "parse/scanner.h"
#include "parse/tags.h"

int scan_message(const Puzzle *puzzle, const char **at, const char *end) {
    Glyph glyph = glyph_at(*at, end);
    Unknown letter;
    const char *after = glyph.kind == GLYPH_LETTER
                            ? read_letter(glyph, end, puzzle->rules.case_sensitive, &letter)
                            : nullptr;
    *at = after ? after : glyph.end;
    for (size_t i = 0; after && i < puzzle->unknown_count; i++)
        if (is_among_letters(&puzzle->unknowns[i], 1, &letter))
            return (int)i;
    return glyph.kind == GLYPH_LETTER ? UNKNOWN_LETTER : NO_LETTER;
}

/* These return the place of a fault, or null. */
static const char *read_message_tag(Problem *problem, Tag tag, crypta_error *error) {
    bool has_letter = false;
    for (const char *at = tag.at, *start = at; at < tag.end; start = at) {
        int unknown = scan_message(problem->puzzle, &at, tag.end);
        has_letter |= unknown >= 0;
        if (unknown == UNKNOWN_LETTER)
            error_set(error, CRYPTA_BAD_INPUT,
                      "the message has the letter %.*s, which the puzzle lacks", (int)(at - start),
                      start);
        if (unknown == UNKNOWN_LETTER || !check_in_message(glyph_at(start, tag.end), error))
            return start;
    }
    problem->message = tag.at;
    problem->message_size = (size_t)(tag.end - tag.at);
    return has_letter || FAIL(error, CRYPTA_BAD_INPUT, "the message has no letters") ? nullptr
                                                                                     : tag.hash;
}

static const char *read_points_tag(Problem *problem, Tag tag, crypta_error *error) {
    const char *at = tag.at;
    for (Glyph glyph;
         (glyph = glyph_at(at, tag.end)).kind == GLYPH_DIGIT && problem->points <= MOST_POINTS;
         at = glyph.end)
        problem->points = problem->points * 10 + glyph.code - '0';
    if (at > tag.at && at == tag.end && problem->points <= MOST_POINTS)
        return nullptr;
    error_set(error, CRYPTA_BAD_INPUT, "points are a whole number up to %d, as in # points: 5",
              MOST_POINTS);
    return tag.at;
}

bool read_tags(Problem *problem, const crypta_source *source, crypta_error *error) {
    const char *end = source->text + source->size, *fault = nullptr;
    for (Tag tag = next_tag(source->text, end); tag.kind && !fault; tag = next_tag(tag.end, end)) {
        unsigned feature = tag.kind == TAG_MESSAGE ? HAS_MESSAGE : HAS_POINTS;
        if (problem->features & feature) {
            error_set(error, CRYPTA_BAD_INPUT,
                      "the puzzle above has its %s already; if this is for the next, put an empty "
                      "line before it",
                      tag.kind == TAG_MESSAGE ? "message" : "points");
            fault = tag.hash;
        } else {
            fault =
                (tag.kind == TAG_MESSAGE ? read_message_tag : read_points_tag)(problem, tag, error);
        }
        problem->features |= feature;
    }
    if (fault)
        error_locate(error, source->text, fault);
    return !fault;
}

void blame_stray_tags(const crypta_source *source, crypta_error *error) {
    if (error->status != CRYPTA_BAD_INPUT || !source->text)
        return;
    const char *end = source->text + source->size;
    for (const char *at = source->text; skip_spaces(&at, end).kind != GLYPH_END;
         at = line_end(at, end))
        if (*at != '#')
            return;
    Tag tag = next_tag(source->text, end);
    if (!tag.kind)
        return;
    error_set(error, CRYPTA_BAD_INPUT,
              "this comment touches no puzzle; take out the empty line between it and its own");
    error_locate(error, source->text, tag.hash);
}
