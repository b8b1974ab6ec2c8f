#include "print/minizinc_text.h"

#include <stdarg.h>

enum { LONGEST_TEXT = 20000 };

Code code_obstacle(Translator *translator, const char *reason) {
    if (!translator->obstacle)
        translator->obstacle = reason;
    return whole_one;
}

const char *kept_text(Translator *translator, Buffer *text) {
    Arena *arena = &translator->arena;
    if (text->size > LONGEST_TEXT)
        code_obstacle(translator, "it is too long, and not a sum");
    buffer_byte(text, '\0');
    arena->failed |= text->failed;
    bool wanted = !text->failed && !translator->obstacle;
    const char *copy = wanted ? arena_copy(arena, text->data, text->size) : nullptr;
    crypta_buffer_free(text);
    return copy ? copy : "";
}

const char *joined_text(Translator *translator, const char *first, ...) {
    Buffer text = {};
    va_list pieces;
    va_start(pieces, first);
    for (const char *piece = first; piece; piece = va_arg(pieces, const char *))
        buffer_text(&text, piece);
    va_end(pieces);
    return kept_text(translator, &text);
}

const char *text_bound_as(Translator *translator, Code code, Binding binding) {
    return code.binding >= binding ? code.text : JOINED(translator, "(", code.text, ")");
}

const char *infix_text(Translator *translator, Code a, const char *sign, Binding binding, Code b) {
    const char *left = text_bound_as(translator, a, binding);
    return JOINED(translator, left, " ", sign, " ", text_bound_as(translator, b, binding + 1));
}

const char *array_text(Translator *translator, const Code *entries, size_t count) {
    Buffer text = {};
    for (size_t i = 0; i < count; i++) {
        buffer_text(&text, i ? ", " : "[");
        buffer_text(&text, entries[i].text);
    }
    buffer_byte(&text, ']');
    return kept_text(translator, &text);
}

void print_variable(Buffer *out, const Puzzle *puzzle, size_t unknown) {
    const Unknown *named = &puzzle->unknowns[unknown];
    if (named->name_size == 1 && named->name[0] >= 'A')
        buffer_text(out, named->name);
    else
        buffer_format(out, "%s%u", is_blank(named) ? "blank" : "letter", (unsigned)unknown + 1);
}
