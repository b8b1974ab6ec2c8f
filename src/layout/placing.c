#include "layout/placing.h"

#include "layout/zeros.h"

/* It has no rows if memory ran out. */
static Working copy_of(Arena *arena, const Working *working) {
    Working copy = *working;
    copy.rows = arena_copy(arena, working->rows, working->row_count * sizeof(Row));
    copy.row_count = copy.rows ? copy.row_count : 0;
    return copy;
}

bool place_by_order(Working *working, const Method *method, bool is_rising) {
    const Expr *multiplier = working->multiplier;
    bool has_all = multiplier->length * method->step == working->row_count;
    size_t row = 0;
    for (uint32_t i = 0; i < multiplier->length; i++) {
        uint32_t place = is_rising ? i : multiplier->length - 1 - i;
        Symbol digit = symbol_in_column(multiplier, place);
        if (!has_all && digit == WRITTEN)
            continue;
        if (row >= working->row_count)
            return false;
        working->rows[row].shift = place * method->stride;
        row += method->step;
    }
    return row >= working->row_count;
}

bool place_by_indentation(Working *working, const Method *method, const DrawnRow *rows,
                          const DrawnRow *ruler) {
    uint32_t length = ruler->word->length;
    if (working->row_count > working->multiplier->length * method->step)
        return false;
    for (size_t i = 0; i < working->row_count; i += method->step) {
        uint32_t shift = 0;
        while (shift < length && ruler->columns[length - 1 - shift] > last_column(&rows[i]))
            shift++;
        if (shift == length || ruler->columns[length - 1 - shift] != last_column(&rows[i]))
            return false;
        working->rows[i].shift = shift;
    }
    return true;
}

/* Blanks and written zeros may stand among the one letter that pads. */
static bool can_end_in_zeros(const Puzzle *puzzle, const Expr *word, size_t count, Symbol *letter) {
    for (size_t column = 0; column < count; column++) {
        Symbol symbol = symbol_in_column(word, column);
        if (is_written(symbol) && symbol != WRITTEN)
            return false;
        if (is_written(symbol) || is_blank(&puzzle->unknowns[symbol]))
            continue;
        /* On one line, a padding could not show a letter that is written 0. */
        if ((*letter != WRITTEN && *letter != symbol) || puzzle->unknowns[symbol].name[0] == '0')
            return false;
        *letter = symbol;
    }
    return true;
}

static const Row *product_row(const Evidence *drawn, size_t product) {
    return &drawn->working
                ->rows[row_of_product(drawn->working, drawn->method, drawn->is_rising, product)];
}

static bool can_pad_row(const Evidence *drawn, const Row *row, uint32_t shift, Symbol *letter) {
    const Expr *operand = drawn->working->operand, *word = row->word;
    if (shift < row->shift || is_written_zero(word))
        return shift >= row->shift;
    size_t padding = shift - row->shift, shortest = operand && padding ? operand->length : 1;
    return word->length >= shortest + padding &&
           (!operand || word->length <= operand->length + 1 + padding) &&
           can_end_in_zeros(drawn->puzzle, word, padding, letter);
}

static bool fits_place(const Evidence *drawn, size_t product, uint32_t place, uint32_t) {
    return can_pad_row(drawn, product_row(drawn, product), place * drawn->method->stride,
                       &(Symbol){WRITTEN});
}

static Symbol padding_letter(const Evidence *drawn, const uint32_t *places) {
    Symbol letter = WRITTEN;
    for (size_t i = 0; i < drawn->working->row_count / drawn->method->step; i++)
        can_pad_row(drawn, product_row(drawn, i), places[i] * drawn->method->stride, &letter);
    return letter;
}

static void pad(Arena *arena, Row *row, uint32_t shift) {
    const Expr *filled = extended(arena, row->word, nullptr, row->shift);
    row->shift = shift;
    if (!filled || filled->length <= shift)
        return;
    row->word->length = filled->length - shift;
    const Symbol *padding = filled->symbols + row->word->length;
    row->padding = is_run_of(padding, shift, WRITTEN) ? nullptr : padding;
}

bool place_by_padding(Arena *arena, const Puzzle *puzzle, Working *working, const Method *method,
                      bool is_rising, bool may_hide_zeros) {
    Evidence drawn = {puzzle, working, method, is_rising, fits_place, padding_letter};
    Working placed = copy_of(arena, working);
    if (!placed.rows || !(place_by_order(&placed, method, is_rising) ||
                          (may_hide_zeros && place_by_evidence(&drawn, placed.rows))))
        return false;
    Symbol letter = WRITTEN;
    bool has_any = false;
    for (size_t i = 0; i < working->row_count; i += method->step) {
        if (!can_pad_row(&drawn, &working->rows[i], placed.rows[i].shift, &letter))
            return false;
        has_any |= placed.rows[i].shift != working->rows[i].shift;
    }
    for (size_t i = 0; has_any && i < working->row_count; i += method->step)
        pad(arena, &working->rows[i], placed.rows[i].shift);
    return has_any;
}

void clear_shifts(Working *working) {
    for (size_t i = 0; i < working->row_count; i++)
        working->rows[i].shift = 0;
}

bool are_in_order(const Working *working, const Method *method, bool is_rising) {
    for (size_t i = 0; i < working->row_count; i += method->step) {
        uint32_t shift = working->rows[i].shift;
        if (shift % method->stride || shift / method->stride >= working->multiplier->length)
            return false;
        uint32_t above = working->rows[i ? i - method->step : 0].shift;
        if (i && (is_rising ? shift <= above : shift >= above))
            return false;
    }
    return true;
}

static bool have_same_shifts(const Working *a, const Working *b, const Method *method) {
    for (size_t i = 0; i < a->row_count; i += method->step)
        if (a->rows[i].shift != b->rows[i].shift)
            return false;
    return true;
}

bool are_told_by_order(Arena *arena, const Working *working, const Method *method, bool is_rising) {
    Working copy = copy_of(arena, working);
    return place_by_order(&copy, method, is_rising) && have_same_shifts(&copy, working, method);
}

bool can_draw_filled(Arena *arena, const Puzzle *puzzle, const Working *working,
                     const Method *method) {
    Working copy = copy_of(arena, working);
    for (Row *row = copy.rows; row && row < copy.rows + copy.row_count; row += method->step)
        row->word = extended(arena, row->word, row->padding, row->shift);
    clear_shifts(&copy);
    return !arena->failed && !puzzle->rules.digits_are_letters &&
           ((method->step == 1 && place_by_padding(arena, puzzle, &copy, method, true, true)) ||
            place_by_padding(arena, puzzle, &copy, method, false, true)) &&
           have_same_shifts(&copy, working, method);
}
