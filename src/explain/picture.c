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

/* A row that is a product says of what. */
static const char *with_product(const Move *voice, const char *label) {
    const Board *board = voice->board;
    for (const Clue *clue = board->clues; label && clue < board->clues + board->clue_count;
         clue++) {
        if (!clue->title || strcmp(clue->title, label) != 0 ||
            !is_pair(side_of(clue->condition, 0), OP_MULTIPLY))
            continue;
        voice->text->size = 0;
        SAY_FORMAT(voice, "%s = ", label);
        say_expr(voice, side_of(clue->condition, 0), nullptr);
        buffer_byte(voice->text, '\0');
        return voice->text->failed ? nullptr
                                   : arena_copy(board->arena, voice->text->data, voice->text->size);
    }
    return label;
}

static void label_rows(Figure *figure, const Board *board) {
    Buffer text = {};
    Move voice = {.board = board, .text = &text};
    figure->labels = ARENA_ZEROED(board->arena, const char *, figure->line_count);
    for (size_t line = 0, index = 0; figure->labels && line < figure->line_count; line++)
        if (entry_at(figure, line, figure->field_count - 1)->word)
            figure->labels[line] =
                with_product(&voice, label_of(board->arena, &board->puzzle->working, index++));
    board->arena->failed |= text.failed;
    crypta_buffer_free(&text);
}

void draw_picture(Buffer *out, const Board *board, const Notes *notes) {
    Unknown unknowns[MAX_EXPLAINED];
    Puzzle puzzle = filled_puzzle(board, notes, unknowns);
    ArenaMark mark = arena_mark(board->arena);
    Figure figure = {};
    if (notes || puzzle.drawn || shows_working(&puzzle))
        figure = lay_out(board->puzzle, board->arena);
    if (figure.entries && has_rows(&puzzle))
        label_rows(&figure, board);
    draw_figure_or_line(&(Pen){.out = out, .puzzle = notes ? &puzzle : board->puzzle}, &figure);
    arena_release(board->arena, mark);
}
