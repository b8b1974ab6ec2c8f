/* crypta_print_puzzle: a puzzle on one line or drawn. */
#include "draw/columns.h"
#include "layout/layout.h"

#include <crypta/print.h>

void crypta_print_puzzle(crypta_buffer *out, const crypta_puzzle *puzzle, const uint8_t *digits,
                         bool columns) {
    if (!out || !check_puzzle(puzzle, &(crypta_error){}) ||
        (digits && !are_digits(puzzle, digits))) {
        fail_buffer(out);
        return;
    }
    Arena arena = {};
    Figure figure = {};
    if (columns || (puzzle->drawn && shows_working(puzzle)))
        figure = lay_out(puzzle, &arena);
    draw_figure_or_line(&(Pen){.out = out, .puzzle = puzzle, .digits = digits}, &figure);
    out->failed |= arena.failed;
    arena_free(&arena);
}
