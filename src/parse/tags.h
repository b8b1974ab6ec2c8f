/* Comments that say something of a puzzle, such as `# points: 5`. */
#ifndef CRYPTA_PARSE_TAGS_H
#define CRYPTA_PARSE_TAGS_H

typedef enum { TAG_NONE, TAG_MESSAGE, TAG_POINTS } TagKind;

typedef struct {
    TagKind kind;
    const char *hash;
    const char *at, *end; /* of its value, with no space round it */
} Tag;

/* The first from `at` on. Its value ends at the next # or with its line. */
Tag next_tag(const char *at, const char *end);

#endif
