#include "draw/columns.h"

#include "base/unicode.h"

enum { BRACKETED_WIDTH = 4, SIDE_GAP = 5 };

typedef struct {
    Pen pen;
    const Figure *figure;
    size_t pitch;   /* columns from one cell to the next */
    size_t pending; /* spaces that are written only if something follows them */
} Canvas;

/* The terminal columns that a symbol takes. */
static size_t symbol_width(const Pen *pen, Symbol symbol) {
    const char *name = symbol_name(pen, symbol);
    if (name)
        return display_width(name, name + strlen(name), pen->puzzle->rules.character_width);
    return !pen->digits || symbol_digit(symbol, pen->digits) < NAMED_DIGITS ? 1 : BRACKETED_WIDTH;
}

/* Symbols of mixed widths are all set apart, since a row is read as all touching or all spaced. */
static Canvas measure(Pen pen, const Figure *figure) {
    size_t narrowest = SIZE_MAX, widest = 1;
    for (size_t i = 0; i < figure->line_count * figure->field_count; i++) {
        const Expr *word = figure->entries[i].word;
        for (size_t j = 0; word && j < word->length; j++) {
            size_t width = symbol_width(&pen, word->symbols[j]);
            narrowest = width < narrowest ? width : narrowest;
            widest = width > widest ? width : widest;
        }
    }
    return (Canvas){pen, figure, widest + (narrowest != widest), 0};
}

static Buffer *write_pending(Canvas *canvas) {
    buffer_repeat(canvas->pen.out, ' ', canvas->pending);
    canvas->pending = 0;
    return canvas->pen.out;
}

static size_t field_width(const Canvas *canvas, size_t field) {
    size_t cells = canvas->figure->widths[field];
    return cells ? cells * canvas->pitch : 1;
}

static void draw_cells(Canvas *canvas, const Entry *entry) {
    for (size_t i = 0; i < entry->word->length; i++) {
        Symbol symbol = entry->word->symbols[i];
        canvas->pending += (i && entry->is_spread ? 2 : 1) * canvas->pitch;
        canvas->pending -= symbol_width(&canvas->pen, symbol);
        write_pending(canvas);
        draw_symbol(&canvas->pen, symbol);
    }
}

static void draw_entry(Canvas *canvas, const Entry *entry, size_t width) {
    canvas->pending += width - (entry->sign ? 1 : (entry->length + entry->shift) * canvas->pitch);
    if (entry->sign)
        buffer_text(write_pending(canvas), entry->sign);
    else if (entry->word)
        draw_cells(canvas, entry);
    else if (entry->length)
        buffer_repeat(write_pending(canvas), '-', entry->length * canvas->pitch);
    canvas->pending += entry->shift * canvas->pitch;
}

static void draw_figure_line(Canvas *canvas, size_t line) {
    const Figure *figure = canvas->figure;
    for (size_t field = 0; field < figure->field_count; field++) {
        size_t gap = field > 0, width = field_width(canvas, field);
        if (figure->is_rule[line]) {
            buffer_repeat(write_pending(canvas), '-', gap + width);
        } else {
            canvas->pending += gap;
            draw_entry(canvas, entry_at(figure, line, field), width);
        }
    }
}

static void draw_canvases(Canvas *canvases, size_t count) {
    for (size_t line = 0; line < canvases->figure->line_count; line++) {
        buffer_repeat(canvases->pen.out, '\n', line > 0);
        for (size_t side = 0; side < count; side++) {
            canvases[side].pending = side ? canvases[side - 1].pending + SIDE_GAP : 0;
            draw_figure_line(&canvases[side], line);
        }
        const char **labels = canvases->figure->labels;
        if (labels && labels[line]) {
            canvases[count - 1].pending += SIDE_GAP;
            buffer_text(write_pending(&canvases[count - 1]), labels[line]);
        }
    }
}

void draw_conditions_under(const Pen *pen, const Figure *figure) {
    if (figure->conditions) {
        buffer_byte(pen->out, '\n');
        draw_statements(pen, figure->conditions);
    }
}

void draw_figure_or_line(const Pen *pen, const Figure *figure) {
    if (!figure->entries) {
        draw_line(pen);
        return;
    }
    Canvas canvas = measure(*pen, figure);
    draw_canvases(&canvas, 1);
    draw_conditions_under(pen, figure);
}

void draw_columns_side_by_side(const Pen *pen, const Figure *figure) {
    Canvas canvases[] = {measure((Pen){.out = pen->out, .puzzle = pen->puzzle}, figure),
                         measure(*pen, figure)};
    draw_canvases(canvases, COUNT_OF(canvases));
}
