#include "explain/names.h"

#include "draw/line.h"
#include "explain/rows.h"
#include "layout/layout.h"

#include <stdio.h>

enum { LONGEST_TITLE = 64 };

static const char *keep_text(Arena *arena, const char *text) {
    return arena_copy(arena, text, strlen(text) + 1);
}

const char *title_with_row(Arena *arena, const char *words, size_t row) {
    char text[LONGEST_TITLE];
    snprintf(text, sizeof text, "%s%srow %lu", words, *words ? " " : "", (unsigned long)row + 1);
    return keep_text(arena, text);
}

const char *name_of_row(Arena *arena, size_t row) {
    return title_with_row(arena, "", row);
}

const Roles *roles_in(const Working *working) {
    static const Roles multiplication = {"the top number", "the multiplier", "the total"},
                       division = {"the divisor", "the quotient", "the dividend"},
                       root = {nullptr, "the root", "the radicand"};
    return working->layout == &multiplication_layout ? &multiplication
           : working->operand                        ? &division
                                                     : &root;
}

static void place_symbols(Board *board, const Symbol *symbols, size_t length, const char *number) {
    for (size_t i = 0; i < length; i++)
        if (!is_written(symbols[i]) && !board->positions[symbols[i]].number)
            board->positions[symbols[i]] = (BlankPosition){number, length - 1 - i, length};
}

static void place_word(Board *board, const Expr *word, const char *number) {
    if (word)
        place_symbols(board, word->symbols, word->length, number);
}

static void place_rows(Board *board, const Working *working) {
    const Roles *roles = roles_in(working);
    place_word(board, working->operand, roles->operand);
    place_word(board, working->multiplier, roles->multiplier);
    place_word(board, working->total, roles->total);
    for (size_t i = 0; i < working->row_count; i++) {
        const Row *row = &working->rows[i];
        place_word(board, row->word, name_of_row(board->arena, i));
        if (row->padding)
            place_symbols(board, row->padding, row->shift,
                          title_with_row(board->arena, "the filling of", i));
    }
}

static const char *ordinal_suffix(size_t number) {
    static const char *const suffixes[] = {"th", "st", "nd", "rd"};
    return suffixes[number / 10 % 10 != 1 && number % 10 < COUNT_OF(suffixes) ? number % 10 : 0];
}

/* Numbers are counted in reading order. `row` is that of a grid, from 1; otherwise 0. */
static void place_numbers(Board *board, const Expr *expr, size_t row, size_t *count) {
    if (expr->is_whole_number || expr->is_range || expr->kind == EXPR_SIGNS)
        return;
    for (const Expr *operand = expr->first; operand; operand = operand->next)
        place_numbers(board, operand, row, count);
    if (!expr->length)
        return;
    char owner[LONGEST_TITLE / 2] = "the", text[LONGEST_TITLE];
    if (row)
        snprintf(owner, sizeof owner, "row %lu's", (unsigned long)row);
    ++*count;
    snprintf(text, sizeof text, "%s %lu%s number", owner, (unsigned long)*count,
             ordinal_suffix(*count));
    place_symbols(board, expr->symbols, expr->length, keep_text(board->arena, text));
}

static void place_blanks(Board *board) {
    const Puzzle *puzzle = board->puzzle;
    const Expr *statement = puzzle->statements;
    size_t count = 0;
    if (has_rows(puzzle))
        place_rows(board, &puzzle->working);
    if (puzzle->working.layout == &grid_layout)
        for (size_t row = 0; statement != puzzle->working.last_statement->next;
             statement = statement->next) {
            row += statement->kind != EXPR_SIGNS;
            place_numbers(board, statement, row, &(size_t){});
        }
    for (; statement; statement = statement->next)
        place_numbers(board, statement, 0, &count);
    for (const Expr *given = *puzzle->givens; given; given = given->next)
        place_numbers(board, given, 0, &count);
}

/* A place has its number's letter and its column, where there is room for both. */
static void name_places(Board *board, const WholeNumber *number) {
    Buffer name = {};
    for (size_t place = 0; place < number->length; place++) {
        size_t unknown = number->first + number->length - 1U - place;
        Unknown *own = &board->names[unknown];
        name.size = 0;
        buffer_text(&name, number->letter.name);
        draw_lowered(&name, place + 1);
        *own = (Unknown){.name = "?", .name_size = 1};
        if (!name.failed && name.size < NAME_SIZE) {
            memcpy(own->name, name.data, name.size);
            own->name_size = (uint8_t)name.size;
        }
        board->positions[unknown] = (BlankPosition){number->letter.name, place, number->length};
    }
    board->arena->failed |= name.failed;
    crypta_buffer_free(&name);
}

void name_unknowns(Board *board) {
    const Puzzle *puzzle = board->puzzle;
    for (size_t i = 0; i < board->unknown_count; i++) {
        board->names[i] = puzzle->unknowns[i];
        board->positions[i] = (BlankPosition){};
    }
    for (size_t i = 0; i < puzzle->whole_number_count; i++)
        name_places(board, &puzzle->whole_numbers[i]);
    if (puzzle->blank_count)
        place_blanks(board);
}
