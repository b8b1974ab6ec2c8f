#include "cli/operands.h"

#include "cli/platform.h"
#include "read/pieces.h"

#include <string.h>

/* No puzzle has a dot or starts with a slash or a drive, so such text is taken as a file that is
 * missing. */
static bool looks_like_path(const char *text) {
    return !piece_has_relation(text) && !strpbrk(text, "\r\n") &&
           (strchr(text, '.') || (text[0] && !strncmp(text + 1, ":\\", 2)) ||
            (text[0] == '/' && text[1] && strchr(text + 2, '/')));
}

bool names_file(const char *text) {
    return !piece_has_relation(text) &&
           (!strcmp(text, "-") || looks_like_path(text) || file_exists(text));
}

static const char *operand_at(const CommandLine *line, size_t index) {
    return index < line->count && line->arguments[index].id == OPERAND ? line->arguments[index].text
                                                                       : nullptr;
}

/* A lone "-" is a minus between two pieces, and otherwise standard input. */
static bool continues(const CommandLine *line, size_t index, bool has_relation_so_far) {
    const char *before = operand_at(line, index - 1), *text = operand_at(line, index);
    if (!text || looks_like_path(text) || looks_like_path(before))
        return false;
    if (strcmp(text, "-") != 0)
        return pieces_join(before, text);
    const char *after = operand_at(line, index + 1);
    return after && !(names_file(before) && names_file(after)) && !looks_like_path(after) &&
           !(has_relation_so_far && (piece_has_relation(after) || names_file(after)));
}

bool next_operand_of(const CommandLine *line, size_t *next, crypta_buffer *storage,
                     Operand *operand) {
    while (*next < line->count && line->arguments[*next].id != OPERAND &&
           line->arguments[*next].id != OPTION_FILE)
        ++*next;
    if (*next == line->count)
        return false;
    const Argument *first = &line->arguments[(*next)++];
    bool related = piece_has_relation(first->text);
    *operand = (Operand){true, first->text};
    if (first->id == OPTION_FILE)
        return true;
    bool lone_dash = !strcmp(first->text, "-") &&
                     (!operand_at(line, *next) || names_file(operand_at(line, *next)) ||
                      piece_has_relation(operand_at(line, *next)));
    if (lone_dash || !continues(line, *next, related)) {
        operand->is_file = names_file(first->text);
        return true;
    }
    storage->size = 0;
    crypta_buffer_append(storage, first->text, strlen(first->text));
    do {
        const char *piece = line->arguments[(*next)++].text;
        related |= piece_has_relation(piece);
        crypta_buffer_append(storage, " ", 1);
        crypta_buffer_append(storage, piece, strlen(piece));
    } while (continues(line, *next, related));
    crypta_buffer_append(storage, "", 1);
    *operand = (Operand){false, storage->failed ? "" : storage->data};
    return true;
}

bool reads_only_ascii(const CommandLine *line) {
    bool any = false;
    for (const Argument *at = line->arguments; at < line->arguments + line->count; at++) {
        if (at->id == OPTION_FILE || (at->id == OPERAND && !piece_has_relation(at->text)))
            return false;
        any |= at->id == OPERAND;
        for (const char *byte = at->text; *byte; byte++)
            if (*byte & 0x80)
                return false;
    }
    return any && line->command == COMMAND_SOLVE;
}
