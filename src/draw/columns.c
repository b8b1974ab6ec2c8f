#include "draw/columns.h"

#include "base/unicode.h"

enum { BRACKETED_WIDTH = 4, SIDE_GAP = 5 };

typedef struct {
    Pen pen;
    const Layout *layout;
    size_t pitch; /* columns from one cell to the next */
    size_t margin;
    size_t owed; /* spaces that are written only if something follows them */
} Grid;

/* The terminal columns that an unknown's name takes. */
static size_t name_width(const Puzzle *puzzle, size_t unknown) {
    const Unknown *named = &puzzle->unknowns[unknown];
    return display_width(named->name, named->name + named->name_size,
                         puzzle->rules.character_width);
}

static size_t symbol_width(const Pen *pen, Symbol symbol) {
    if (pen->digits)
        return symbol_digit(symbol, pen->digits) < NAMED_DIGITS ? 1 : BRACKETED_WIDTH;
    return is_written(symbol) ? 1 : name_width(pen->puzzle, symbol);
}

static void note_widths(const Pen *pen, const Expr *word, size_t *narrowest, size_t *widest) {
    for (size_t i = 0; word && i < word->length; i++) {
        size_t width = symbol_width(pen, word->symbols[i]);
        *narrowest = width < *narrowest ? width : *narrowest;
        *widest = width > *widest ? width : *widest;
    }
}

/* Symbols of mixed widths are all set apart, since a row is read as all touching or all spaced. */
static Grid measure(Pen pen, const Layout *layout) {
    size_t narrowest = SIZE_MAX, widest = 1;
    note_widths(&pen, layout->divisor, &narrowest, &widest);
    for (size_t i = 0; i < layout->line_count; i++)
        note_widths(&pen, layout->lines[i].word, &narrowest, &widest);
    size_t pitch = widest + (narrowest != widest);
    return (Grid){pen, layout, pitch, layout->divisor ? layout->divisor->length * pitch + 3 : 2, 0};
}

static Buffer *settled(Grid *grid) {
    buffer_repeat(grid->pen.out, ' ', grid->owed);
    grid->owed = 0;
    return grid->pen.out;
}

static void draw_cells(Grid *grid, const Expr *word) {
    for (size_t i = 0; i < word->length; i++) {
        grid->owed += grid->pitch - symbol_width(&grid->pen, word->symbols[i]);
        settled(grid);
        draw_symbol(&grid->pen, word->symbols[i]);
    }
}

static void draw_row(Grid *grid, const LayoutLine *line) {
    size_t indent = (grid->layout->width - line->shift - line->length) * grid->pitch;
    if (!line->length) {
        buffer_repeat(settled(grid), '-', grid->margin + indent);
        return;
    }
    if (line->divisor) {
        draw_cells(grid, line->divisor);
        buffer_text(grid->pen.out, " )");
    } else if (line->sign) {
        buffer_text(settled(grid), margin_sign(line->sign));
    }
    grid->owed += indent + (line->divisor || line->sign ? 1 : grid->margin);
    if (line->word)
        draw_cells(grid, line->word);
    else
        buffer_repeat(settled(grid), '-', line->length * grid->pitch);
    grid->owed += line->shift * grid->pitch;
}

static void draw_grids(Grid *grids, size_t count) {
    const Layout *layout = grids->layout;
    for (size_t i = 0; i < layout->line_count; i++) {
        buffer_repeat(grids->pen.out, '\n', i > 0);
        for (size_t side = 0; side < count; side++) {
            grids[side].owed = side ? grids[side - 1].owed + SIDE_GAP : 0;
            draw_row(&grids[side], &layout->lines[i]);
        }
    }
}

void draw_columns(const Pen *pen, const Layout *layout) {
    Grid grid = measure(*pen, layout);
    draw_grids(&grid, 1);
}

void draw_columns_side_by_side(const Pen *pen, const Layout *layout) {
    Grid grids[] = {measure((Pen){pen->out, pen->puzzle, NULL, NULL}, layout),
                    measure(*pen, layout)};
    draw_grids(grids, COUNT_OF(grids));
}
