#include "explain/picture.h"

#include "draw/columns.h"
#include "explain/names.h"
#include "explain/rows.h"
#include "explain/wording.h"
#include "layout/layout.h"

/* The name of the line that is `index` among those with a word. */
static const char *label_of(Arena *arena, const Working *working, size_t index) {
    enum { HEAD = 2 };
    const Roles *roles = roles_in(working);
    bool is_multiplication = working->layout == &multiplication_layout;
    if (index >= HEAD)
        return index - HEAD < working->row_count ? name_of_row(arena, index - HEAD) : roles->total;
    if (is_multiplication)
        return index ? roles->multiplier : roles->operand;
    return !index             ? roles->multiplier
           : working->operand ? "the divisor and the dividend"
                              : roles->total;
}

static void label_rows(Figure *figure, Arena *arena, const Working *working) {
    figure->labels = ARENA_ZEROED(arena, const char *, figure->line_count);
    for (size_t line = 0, index = 0; figure->labels && line < figure->line_count; line++)
        if (entry_at(figure, line, figure->field_count - 1)->word)
            figure->labels[line] = label_of(arena, working, index++);
}

void draw_picture(Buffer *out, const Board *board, const Notes *notes) {
    Unknown unknowns[MAX_EXPLAINED];
    Puzzle puzzle = filled_puzzle(board, notes, unknowns);
    ArenaMark mark = arena_mark(board->arena);
    Figure figure = {0};
    if (notes || puzzle.drawn || shows_working(&puzzle))
        figure = lay_out(board->puzzle, board->arena);
    if (figure.entries && has_rows(&puzzle))
        label_rows(&figure, board->arena, &puzzle.working);
    draw_figure_or_line(&(Pen){.out = out, .puzzle = notes ? &puzzle : board->puzzle}, &figure);
    arena_release(board->arena, mark);
}
