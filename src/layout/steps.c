#include "layout/steps.h"

#include "layout/placing.h"
#include "layout/zeros.h"

#include <assert.h>

/* What is left ends where the next product does. */
static void place_rests(Working *working) {
    for (size_t i = 1; i + 1 < working->row_count; i += 2)
        working->rows[i].shift = working->rows[i + 1].shift;
}

/* Whether what is left runs to the units at every step. */
static bool has_whole_rests(const Working *working) {
    return working->row_count > 2 && working->rows[1].shift != working->rows[2].shift;
}

static bool fits_total(const Working *working, const Method *method) {
    return (working->multiplier->length - 1) * method->stride < working->total->length;
}

static bool check_drawn_steps(Sheet *sheet, const DrawnRow *rows, size_t count,
                              const Method *method) {
    for (size_t i = 0; i < count; i++) {
        bool is_taken = i % 2 == 0;
        Operator sign = rows[i].before ? rows[i].before : rows[i].after;
        /* A sign between two rows may be written beside either. */
        bool is_signed_right = !sign || (sign == OP_SUBTRACT && (is_taken || rows[i].after));
        if (!is_signed_right || rows[i].role || (is_taken && rows[i].below_rule))
            return FAIL_AT_ROW(sheet, &rows[i],
                               "this row fits no %s: each row that is taken away stands alone on "
                               "its line, with what is left under it",
                               method->name);
    }
    return true;
}

bool read_drawn_steps(Sheet *sheet, const DrawnRow *first, const DrawnRow *total, Working *working,
                      const Method *method) {
    Puzzle *puzzle = sheet->scanner->puzzle;
    size_t count = (size_t)(sheet->rows + sheet->row_count - first);
    if (!check_drawn_steps(sheet, first, count, method) ||
        !copy_rows(&puzzle->arena, working, first, count))
        return false;
    if (count % 2)
        working->rows[working->row_count++] = (Row){.word = expr_decimal(&puzzle->arena, "0", 1)};
    if (puzzle->arena.failed)
        return false;
    /* After a single step, the remainder shows nothing by where it stands. */
    bool fits = fits_total(working, method),
         may_be_padded = end_in_one_column(first, count > 2 ? count : 1, total);
    if (fits && may_be_padded &&
        place_by_padding(&puzzle->arena, puzzle, working, method, false, true))
        return true;
    bool is_placed =
        place_by_order(working, method, false) ||
        (first->indent >= total->indent && place_by_indentation(working, method, first, total) &&
         are_in_order(working, method, false)) ||
        (fits && !may_be_padded && place_by_digits_brought_down(puzzle, working, method));
    if (!fits || !is_placed)
        return FAIL_AT_ROW(sheet, first,
                           "these rows fit no %s: each digit of the %s, except a zero, has one row "
                           "to take away, which ends in its column",
                           method->name, method->result);
    place_rests(working);
    return true;
}

/* `WORD - ROW` */
static bool is_step_in_chain(const Expr *side) {
    return side->join == OP_EQUAL && is_pair_of_words(side, OP_SUBTRACT);
}

bool is_step_by_itself(const Expr *statement) {
    if (!statement || !is_pair(statement, OP_EQUAL) || statement->first->op != OP_NEGATE)
        return false;
    const Expr *rest = statement->first->next;
    return is_row_on_line(statement->first->first) &&
           (is_row_on_line(rest) || (rest->kind == EXPR_NUMBER && is_written_zero(rest)));
}

Expr *result_before_steps(const Expr *statement) {
    Expr *side = statement->first->next;
    assert(statement->kind == EXPR_CHAIN && side);
    if (is_step_in_chain(side))
        return side->next ? side->first : nullptr;
    bool is_equation = is_pair(statement, OP_EQUAL) && side->kind == EXPR_WORD;
    return is_equation && is_step_by_itself(statement->next) ? side : nullptr;
}

/* Puts the rows in `rows` unless that is null, and returns how many they are. */
static size_t list_steps(Expr *first, Working *working, Row *rows, bool *is_padded) {
    size_t count = 0;
    const Expr *side = first->first->next;
    for (; side->next && is_step_in_chain(side); side = side->next, count += 2) {
        if (!rows)
            continue;
        rows[count] = row_from_line(side->first->next);
        rows[count + 1] = row_from_line(side->next->next ? side->next->first : side->next);
    }
    if (side->next || side->kind != EXPR_WORD || side->join != OP_EQUAL)
        return 0;
    for (; is_step_by_itself(first->next); count += 2) {
        first = first->next;
        const Expr *taken = first->first->first;
        *is_padded |= taken->kind == EXPR_PADDED;
        if (!rows)
            continue;
        rows[count] = row_from_line(taken);
        rows[count + 1] = row_from_line(first->first->next);
    }
    working->last_statement = rows ? first : nullptr;
    return count;
}

/* A chain of differences is also plain arithmetic, so it has to look like a working. */
static bool looks_worked(const Working *working) {
    enum { FEWEST_ROWS_OF_DIVISION = 6 };
    if (!working->operand)
        return working->multiplier->length == (working->total->length + 1) / 2;
    return working->rows[0].word->length > working->multiplier->length ||
           working->row_count >= FEWEST_ROWS_OF_DIVISION;
}

static bool are_rests_in_place(const Working *working) {
    bool is_whole = has_whole_rests(working);
    for (size_t i = 1; i < working->row_count; i += 2) {
        bool is_last = i + 1 == working->row_count;
        if (working->rows[i].padding ||
            working->rows[i].shift != (is_whole || is_last ? 0 : working->rows[i + 1].shift))
            return false;
    }
    return true;
}

bool read_steps_on_line(Scanner *scanner, Expr *first, Working *working, const Method *method) {
    Puzzle *puzzle = scanner->puzzle;
    bool is_padded = false;
    working->row_count = list_steps(first, working, nullptr, &is_padded);
    if (!working->row_count)
        return true;
    if (!(working->rows = ARENA_NEW(&puzzle->arena, Row, working->row_count)))
        return false;
    list_steps(first, working, working->rows, &is_padded);
    bool is_placed = fits_total(working, method) &&
                     (is_padded ? are_in_order(working, method, false)
                                : place_by_order(working, method, false) ||
                                      place_by_digits_brought_down(puzzle, working, method));
    if (is_placed && !is_padded)
        place_rests(working);
    if (working->last_statement == first) {
        bool is_usual = looks_worked(working) && fits_total(working, method) &&
                        working->row_count / 2 <= working->multiplier->length;
        if (is_placed ? is_usual == takes_other_reading(scanner, DOUBT_WORKING) : !is_usual) {
            if (is_usual)
                put_in_brackets(&puzzle->arena, first->first->next);
            working->last_statement = nullptr;
            return true;
        }
    }
    return (is_placed && are_rests_in_place(working)) ||
           FAIL_AT(scanner, skip_run(scanner->text, scanner->end, GLYPH_SPACE),
                   "these steps fit no %s, or more than one: each digit of the %s, except a zero, "
                   "has one step; draw it, so that the columns show which",
                   method->name, method->result);
}

static bool are_alike(const Expr *a, const Expr *b) {
    return a->length == b->length && !memcmp(a->symbols, b->symbols, a->length * sizeof(Symbol));
}

/* Zeros may be written in front of what is left. The zero rule yields only where they must be. */
static bool must_start_with_zero(const Working *working, const Expr *left, const Row *taken,
                                 size_t brought) {
    const Expr *rest = taken[1].word, *operand = working->operand;
    size_t longest = operand ? operand->length : working->multiplier->length + 1;
    bool is_too_long = rest == remainder_of(working) && rest->length > longest;
    return rest->symbols[0] == WRITTEN || is_too_long ||
           (are_alike(left, taken->word) && rest->length > brought && rest->length > 1);
}

static void require_subtractions(Puzzle *puzzle, const Working *working) {
    Arena *arena = &puzzle->arena;
    const Expr *total = working->total, *operand = working->operand;
    size_t left_shift = working->rows[0].shift;
    const Expr *left = slice(arena, total, left_shift, total->length - left_shift);
    for (size_t i = 0; left && i < working->row_count; i += 2) {
        const Row *taken = &working->rows[i], *rest = taken + 1;
        size_t ahead = taken->shift - left_shift, brought = left_shift - rest->shift;
        const Symbol *down = total->symbols + total->length - left_shift;
        rest->word->may_start_with_zero = must_start_with_zero(working, left, taken, brought);
        if (operand)
            puzzle_require(
                puzzle,
                expr_pair(arena, left, OP_SUBTRACT, extended(arena, taken->word, nullptr, ahead)),
                OP_LESS, extended(arena, operand, nullptr, ahead));
        puzzle_require(puzzle,
                       expr_pair(arena, extended(arena, left, down, brought), OP_SUBTRACT,
                                 extended(arena, taken->word, nullptr, ahead + brought)),
                       OP_EQUAL, rest->word);
        left = rest->word;
        left_shift = rest->shift;
    }
    if (operand && working->rows[working->row_count - 2].shift)
        puzzle_require(puzzle, left, OP_LESS, operand);
}

static bool is_filled(const Working *working) {
    return has_padding(working) || has_whole_rests(working);
}

void state_steps(Puzzle *puzzle, Working *working, const Method *method, const Expr *calculation) {
    Arena *arena = &puzzle->arena;
    require_products(puzzle, working, method);
    require_subtractions(puzzle, working);
    bool is_padded = is_filled(working) || !are_told_by_order(arena, working, method, false);
    Operands statements = {};
    add_operand(arena, &statements, OP_NONE,
                expr_pair(arena, calculation, OP_EQUAL, working->multiplier));
    for (const Row *row = working->rows; row < working->rows + working->row_count; row += 2) {
        Expr *step = expr_pair(
            arena, row_on_line(arena, row, is_padded && (row->shift || row == working->rows)),
            OP_EQUAL, row_on_line(arena, row + 1, is_padded && row[1].shift));
        add_operand(arena, &statements, OP_NONE, expr_around(arena, EXPR_TAKEN, step));
    }
    working->statements = statements.first;
    working->last_statement = statements.last;
}

Expr *sum_up_steps(Arena *arena, const Working *working, const Expr *product) {
    if (!is_written_zero(remainder_of(working)))
        product = expr_pair(arena, product, OP_ADD, remainder_of(working));
    return expr_pair(arena, product, OP_EQUAL, working->total);
}

void work_out_steps(const Filling *filling, Working *working, const Method *method) {
    Arena *arena = filling->arena;
    const Expr *total = working->total;
    Row *rows = working->rows = ARENA_NEW(arena, Row, 2 * (size_t)total->length);
    Integer left = integer_of(0);
    for (uint32_t shift = total->length; !arena->failed && shift--;) {
        left =
            integer_add(arena, integer_multiply(arena, left, integer_of(filling->base)),
                        integer_of(symbol_digit(symbol_in_column(total, shift), filling->digits)));
        size_t place = shift / method->stride;
        Expr *taken = shift % method->stride || place >= working->multiplier->length
                          ? nullptr
                          : work_out_product(filling, working, method, place);
        if (!taken)
            continue;
        if (working->row_count)
            rows[working->row_count++] =
                (Row){word_for(arena, left, filling->base), shift, nullptr};
        rows[working->row_count++] = (Row){taken, shift, nullptr};
        left = integer_subtract(arena, left, evaluate_word(filling, taken));
    }
    if (working->row_count)
        rows[working->row_count++] = (Row){.word = word_for(arena, left, filling->base)};
}

bool start_figure_of_steps(Figure *figure, size_t field_count, Arena *arena, const Puzzle *puzzle,
                           const Working *working, const Method *method) {
    enum { HEAD_LINES = 3 };
    return (!is_filled(working) || can_draw_filled(arena, puzzle, working, method)) &&
           figure_start(figure, arena, field_count, HEAD_LINES + 2 * working->row_count);
}

void draw_steps(Figure *figure, size_t field, Arena *arena, const Puzzle *puzzle,
                const Working *working) {
    bool is_padded = is_filled(working);
    for (size_t i = 0; i < working->row_count; i++) {
        const Row *row = &working->rows[i];
        if (row->word->kind == EXPR_NUMBER && puzzle->rules.digits_are_letters)
            break;
        Entry entry = row_entry(arena, row, is_padded && i % 2 == 0);
        figure_add_line(figure);
        figure_put(figure, field, entry);
        if (i % 2)
            continue;
        figure_add_line(figure);
        figure_put(figure, field, (Entry){.length = entry.length, .shift = entry.shift});
    }
}
