#include "generate/grids.h"

#include "draw/line.h"

enum { SIDE = 3, SIGN_COUNT = 4, TRIES_FOR_MIXED_SIGNS = 50000 };

static const char signs[SIGN_COUNT] = {'+', '-', '*', '/'};

typedef struct {
    uint64_t cells[SIDE][SIDE];
    char row_signs[SIDE], column_signs[SIDE];
} Grid;

/* 0 unless it is a whole number from 2 up to `largest`. */
static uint64_t result_of(uint64_t a, char sign, uint64_t b, uint64_t largest) {
    uint64_t result = !a || !b      ? 0
                      : sign == '+' ? a + b
                      : sign == '-' ? (a > b ? a - b : 0)
                      : sign == '*' ? (a <= largest / b ? a * b : 0)
                                    : (a % b ? 0 : a / b);
    return result >= 2 && result <= largest ? result : 0;
}

/* A number that is to divide `other` is more often one that does. */
static uint64_t draw_operand(Random *random, uint64_t other, char sign, NumberRange range) {
    uint64_t number = random_within(random, range);
    return sign == '/' && other % number ? other / (2 + number % 8) : number;
}

/* A last row and a last column that come to the same number make the grid whole. */
static bool find_corner(Grid *grid, uint64_t largest) {
    uint64_t (*cells)[SIDE] = grid->cells;
    for (size_t i = 0; i < (size_t)SIGN_COUNT * SIGN_COUNT; i++) {
        grid->row_signs[2] = signs[i / SIGN_COUNT];
        grid->column_signs[2] = signs[i % SIGN_COUNT];
        cells[2][2] = result_of(cells[2][0], grid->row_signs[2], cells[2][1], largest);
        if (cells[2][2] &&
            cells[2][2] == result_of(cells[0][2], grid->column_signs[2], cells[1][2], largest))
            return true;
    }
    return false;
}

static bool try_grid(Grid *grid, Random *random, const NumberRange ranges[2], size_t sign_count,
                     uint64_t largest) {
    uint64_t (*cells)[SIDE] = grid->cells;
    for (size_t i = 0; i < 2; i++) {
        grid->row_signs[i] = signs[random_below(random, sign_count)];
        grid->column_signs[i] = signs[random_below(random, sign_count)];
    }
    cells[0][0] = random_within(random, ranges[0]);
    cells[0][1] = random_within(random, ranges[1]);
    uint64_t multiple = cells[0][0] - cells[0][0] % cells[0][1];
    if (grid->row_signs[0] == '/' && multiple >= ranges[0].least)
        cells[0][0] = multiple;
    for (size_t i = 0; i < 2; i++)
        cells[1][i] = draw_operand(random, cells[0][i], grid->column_signs[i],
                                   (NumberRange){1, ranges[random_below(random, 2)].end});
    for (size_t i = 0; i < 2; i++) {
        cells[i][2] = result_of(cells[i][0], grid->row_signs[i], cells[i][1], largest);
        cells[2][i] = result_of(cells[0][i], grid->column_signs[i], cells[1][i], largest);
        if (!cells[i][2] || !cells[2][i] || cells[1][i] < 2)
            return false;
    }
    /* With these two alike, the last row and the last column could be the same equation. */
    return cells[0][1] != cells[1][0] && find_corner(grid, largest);
}

/* Signs of one sort always agree at the corner, and would crowd out the rest. */
static bool has_mixed_signs(const Grid *grid) {
    size_t adding = 0;
    for (size_t i = 0; i < SIDE; i++)
        adding += (size_t)(grid->row_signs[i] == '+' || grid->row_signs[i] == '-') +
                  (grid->column_signs[i] == '+' || grid->column_signs[i] == '-');
    return adding && adding < (size_t)2 * SIDE;
}

static void write_grid(Buffer *out, const Grid *grid, unsigned base) {
    for (size_t row = 0; row < SIDE; row++) {
        if (row == 1)
            buffer_format(out, "; %c %c %c; ", grid->column_signs[0], grid->column_signs[1],
                          grid->column_signs[2]);
        buffer_text(out, row == 2 ? "; = = =; " : "");
        for (size_t column = 0; column < SIDE; column++) {
            if (column)
                buffer_format(out, " %c ", column == 1 ? grid->row_signs[row] : '=');
            draw_in_base(out, grid->cells[row][column], base);
        }
    }
}

void draw_grid(Buffer *out, Random *random, unsigned base, NumberRange first, NumberRange second) {
    const NumberRange ranges[] = {first, second};
    uint64_t end = first.end > second.end ? first.end : second.end;
    /* No number is more than one digit longer than the operands. */
    uint64_t largest = end <= UINT64_MAX / 2 / base ? end * base - 1 : UINT64_MAX / 2;
    Grid grid = {};
    bool is_found = false;
    for (size_t tries = random_below(random, 4) ? TRIES_FOR_MIXED_SIGNS : 0; !is_found && tries;
         tries--)
        is_found = try_grid(&grid, random, ranges, SIGN_COUNT, largest) && has_mixed_signs(&grid);
    for (size_t tries = TRIES_FOR_MIXED_SIGNS; !is_found && tries; tries--)
        is_found = try_grid(&grid, random, ranges, 2, largest);
    if (is_found)
        write_grid(out, &grid, base);
}
