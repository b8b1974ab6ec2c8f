#include "draw/figure.h"

#include <assert.h>

bool figure_start(Figure *figure, Arena *arena, size_t field_count, size_t most_lines) {
    *figure = (Figure){.field_count = field_count,
                       .is_rule = ARENA_ZEROED(arena, bool, most_lines),
                       .widths = ARENA_ZEROED(arena, size_t, field_count)};
    if (figure->is_rule && figure->widths)
        figure->entries = ARENA_ZEROED(arena, Entry, field_count * most_lines);
    return figure->entries != nullptr;
}

void figure_add_line(Figure *figure) {
    figure->line_count++;
}

void figure_add_rule(Figure *figure) {
    figure->is_rule[figure->line_count++] = true;
}

void figure_put(Figure *figure, size_t field, Entry entry) {
    assert(figure->line_count && field < figure->field_count);
    figure->entries[(figure->line_count - 1) * figure->field_count + field] = entry;
    if (entry.length + entry.shift > figure->widths[field])
        figure->widths[field] = entry.length + entry.shift;
}

Entry sign_entry(Operator sign) {
    if (sign == OP_MULTIPLY || sign == OP_DIVIDE)
        return (Entry){.sign = sign == OP_MULTIPLY ? "\xC3\x97" : "\xC3\xB7"};
    return (Entry){.sign = sign ? operators[sign].text : nullptr};
}
