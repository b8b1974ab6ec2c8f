#include "layout/placing.h"
#include "layout/products.h"

static const Method method = {"long multiplication", "multiplier", 1, 1, multiple_of_operand};

enum { FACTORS = 2 };

static bool is_in_either_order(const Working *working) {
    return are_in_order(working, &method, true) || are_in_order(working, &method, false);
}

/* Where nothing shows the order of the rows, the units' row is taken to come first. */
static bool is_rising(const Scanner *scanner) {
    return !takes_other_reading(scanner, DOUBT_ROW_ORDER);
}

static bool pad_either_way(const Scanner *scanner, Working *working, bool may_hide_zeros) {
    Puzzle *puzzle = scanner->puzzle;
    bool rises = is_rising(scanner);
    return place_by_padding(&puzzle->arena, puzzle, working, &method, rises, may_hide_zeros) ||
           place_by_padding(&puzzle->arena, puzzle, working, &method, !rises, may_hide_zeros);
}

/* With no indentation, rows are padded if they would otherwise be too long. */
static bool place_without_spaces(const Scanner *scanner, Working *working) {
    bool is_ordered = place_by_order(working, &method, is_rising(scanner)), is_too_long = false;
    for (const Row *row = working->rows; row < working->rows + working->row_count; row++)
        is_too_long |= row->word->length + row->shift > working->total->length ||
                       row->word->length > working->operand->length + 1;
    if (is_ordered && is_too_long == takes_other_reading(scanner, DOUBT_PADDING))
        return true;
    clear_shifts(working);
    return pad_either_way(scanner, working, false) ||
           place_by_order(working, &method, is_rising(scanner));
}

static bool start_with_total(const Sheet *sheet) {
    const DrawnRow *rows = sheet->rows, *total = &rows[sheet->row_count - 1];
    for (const DrawnRow *row = rows + FACTORS; row < total; row++)
        if (row->indent != total->indent && !row->before)
            return false;
    return true;
}

/* Without a times sign, only staggered rows show a long multiplication. */
static bool place_drawn_rows(const Sheet *sheet, Working *working, bool has_times) {
    const DrawnRow *rows = sheet->rows, *total = &rows[sheet->row_count - 1];
    const DrawnRow *ruler = total->word->length < rows[1].word->length ? &rows[1] : total;
    const Scanner *scanner = sheet->scanner;
    Puzzle *puzzle = scanner->puzzle;
    bool is_flush_left = rows->indent == total->indent && last_column(rows) != last_column(total);
    bool may_lack_spaces = has_times && start_with_total(sheet);
    if ((is_flush_left && start_with_total(sheet)) ||
        !place_by_indentation(working, &method, rows + FACTORS, ruler))
        return may_lack_spaces && place_without_spaces(scanner, working);
    uint32_t highest = working->rows[working->row_count - 1].shift;
    highest = working->rows->shift > highest ? working->rows->shift : highest;
    if (is_in_either_order(working) &&
        (highest + 1 == working->multiplier->length || puzzle->rules.leading_zeros)) {
        /* The zeros that a multiplier ends in may be written at the end of its first row. */
        place_by_padding(&puzzle->arena, puzzle, working, &method,
                         are_in_order(working, &method, true),
                         working->row_count < working->multiplier->length &&
                             takes_other_reading(scanner, DOUBT_PADDING));
        return true;
    }
    return (has_times && pad_either_way(scanner, working, true)) || is_in_either_order(working) ||
           (may_lack_spaces && place_without_spaces(scanner, working));
}

static bool check_drawn_rows(Sheet *sheet) {
    const DrawnRow *rows = sheet->rows + FACTORS, *total = &sheet->rows[sheet->row_count - 1];
    for (const DrawnRow *row = rows; row < total; row++)
        if ((row->before && row->before != OP_ADD) || (row->after && row->after != OP_ADD) ||
            (row->below_rule && row > rows))
            return FAIL_AT_ROW(sheet, row, "the rows of a long multiplication can only be added");
    return (!total->before && !total->after) ||
           FAIL_AT_ROW(sheet, total, "a total takes no sign but =");
}

static bool read_drawn(Sheet *sheet, Working *working) {
    const DrawnRow *rows = sheet->rows, *total = &rows[sheet->row_count - 1];
    if (sheet->row_count < FACTORS + 2 || rows[1].below_rule)
        return true;
    Operator sign = rows[1].before ? rows[1].before : rows[1].after ? rows[1].after : rows->after;
    bool has_times = sign == OP_MULTIPLY,
         has_both_rules = rows[FACTORS].below_rule && total->below_rule;
    if (rows->before || (sign && !has_times) || rows[FACTORS].before == OP_MULTIPLY)
        return true;
    *working = (Working){.operand = rows[0].word, .multiplier = rows[1].word, .total = total->word};
    if (!copy_rows(&sheet->scanner->puzzle->arena, working, rows + FACTORS,
                   sheet->row_count - FACTORS - 1))
        return false;
    /* With a sign or a rule missing, the rows themselves have to show the method. */
    bool is_certain = has_times && has_both_rules;
    if (!is_certain && (working->row_count < 2 || total->before || total->after ||
                        (!has_times && !rows[FACTORS].below_rule)))
        return true;
    bool is_placed = place_drawn_rows(sheet, working, has_times);
    if (!is_placed && !is_certain)
        return true;
    working->layout = &multiplication_layout;
    return check_drawn_rows(sheet) &&
           (is_placed ||
            FAIL_AT_ROW(sheet, &rows[FACTORS],
                        "these rows fit no long multiplication: each digit of the multiplier, "
                        "except a zero, has one row that ends in its column"));
}

/* The rows of a multiplication on one line, as they are found. */
typedef struct {
    Row *rows; /* Null while they are only counted */
    size_t count;
    bool is_padded, has_odd_length;
    const Expr *operand;
} RowList;

static bool list_rows(RowList *list, const Expr *side) {
    const Expr *first = side->kind == EXPR_SUM ? side->first : side;
    for (const Expr *term = first; term;
         term = term == side ? nullptr : term->next, list->count++) {
        if (!is_row_on_line(term) || (term != first && term->join != OP_ADD))
            return false;
        Row row = row_from_line(term);
        list->is_padded |= term->kind == EXPR_PADDED;
        list->has_odd_length |= row.word->length - list->operand->length > 1;
        if (list->rows)
            list->rows[list->count] = row;
    }
    return true;
}

/* Follows `A * B = ROW + ROW = TOTAL` or `A * B = ROW; + ROW = TOTAL`, and gives its last
 * statement, or null. */
static Expr *list_all_rows(RowList *list, Expr *statement, Working *working) {
    Expr *side = statement->first->next;
    list->count = 0;
    while (side && (!side->join || side->join == OP_EQUAL) && list_rows(list, side)) {
        if ((working->total = side->next) != nullptr)
            return side->next->kind == EXPR_WORD && side->next->join == OP_EQUAL &&
                           !side->next->next
                       ? statement
                       : nullptr;
        statement = statement->next;
        side = statement && statement->kind == EXPR_ADDED ? statement->first : nullptr;
        side = side && side->kind == EXPR_CHAIN ? side->first : side;
    }
    return nullptr;
}

static bool read_line(Scanner *scanner, Expr *first, Working *working) {
    Arena *arena = &scanner->puzzle->arena;
    if (!is_pair_of_words(first->first, OP_MULTIPLY))
        return true;
    *working = (Working){.operand = first->first->first, .multiplier = first->first->first->next};
    RowList list = {.operand = working->operand};
    working->last_statement = list_all_rows(&list, first, working);
    bool is_certain = list.is_padded || working->last_statement != first;
    if (!working->last_statement || (!is_certain && list.count < 2))
        return true;
    if (!(working->rows = list.rows = ARENA_NEW(arena, Row, list.count)))
        return false;
    list_all_rows(&list, first, working);
    working->row_count = list.count;
    bool is_placed =
        list.is_padded ? is_in_either_order(working) : place_by_order(working, &method, true);
    bool is_usual = list.count == working->multiplier->length && !list.has_odd_length;
    if (!is_certain && (!is_placed || is_usual == takes_other_reading(scanner, DOUBT_WORKING))) {
        if (is_usual)
            put_in_brackets(arena, first->first->next);
        return true;
    }
    working->layout = &multiplication_layout;
    return (list.is_padded ? is_placed : place_without_spaces(scanner, working)) ||
           FAIL_AT(scanner, skip_run(scanner->text, scanner->end, GLYPH_SPACE),
                   "these rows fit no long multiplication: give each digit of the multiplier, "
                   "except a zero, one row, and show its shift as in ROW(00)");
}

static void work_out_rows(const Filling *filling, const Expr *calculation, Working *working) {
    if (!is_pair_of_words(calculation, OP_MULTIPLY))
        return;
    Arena *arena = filling->arena;
    Expr *multiplier = calculation->first->next;
    *working =
        (Working){.layout = &multiplication_layout,
                  .operand = calculation->first,
                  .multiplier = multiplier,
                  .total = word_for(arena, evaluate(filling, calculation).top, filling->base),
                  .rows = ARENA_NEW(arena, Row, multiplier->length)};
    for (uint32_t place = 0; working->rows && place < multiplier->length; place++) {
        Expr *product = work_out_product(filling, working, &method, place);
        if (product)
            working->rows[working->row_count++] = (Row){product, place, nullptr};
    }
}

/* No condition is implied by the others, which would mislead the planner's estimates. */
static void state(Puzzle *puzzle, Working *working) {
    Arena *arena = &puzzle->arena;
    Expr *product = expr_pair(arena, working->operand, OP_MULTIPLY, working->multiplier);
    require_products(puzzle, working, &method);
    working->summary = puzzle_require(puzzle, product, OP_EQUAL, working->total);
    Operands rows = {}, sides = {};
    for (const Row *row = working->rows; row < working->rows + working->row_count; row++)
        add_operand(arena, &rows, OP_ADD,
                    row_on_line(arena, row, row->shift || working->row_count == 1));
    add_operand(arena, &sides, OP_EQUAL, product);
    add_operand(arena, &sides, OP_EQUAL, join_operands(arena, &rows, EXPR_SUM));
    add_operand(arena, &sides, OP_EQUAL, working->total);
    working->statements = working->last_statement = join_operands(arena, &sides, EXPR_CHAIN);
}

static void draw(Figure *figure, Arena *arena, const Puzzle *puzzle, const Working *working) {
    enum { SIGN, WORDS, FIELD_COUNT };
    bool is_filled = has_padding(working);
    if ((is_filled && !can_draw_filled(arena, puzzle, working, &method)) ||
        !figure_start(figure, arena, FIELD_COUNT, 5 + working->row_count))
        return;
    figure_add_line(figure);
    figure_put(figure, WORDS, word_entry(working->operand, 0));
    figure_add_line(figure);
    figure_put(figure, SIGN, sign_entry(OP_MULTIPLY));
    figure_put(figure, WORDS, word_entry(working->multiplier, 0));
    figure_add_rule(figure);
    for (size_t i = 0; i < working->row_count; i++) {
        figure_add_line(figure);
        figure_put(figure, WORDS, row_entry(arena, &working->rows[i], is_filled));
    }
    figure_add_rule(figure);
    figure_add_line(figure);
    figure_put(figure, WORDS, word_entry(working->total, 0));
}

const Layout multiplication_layout = {read_drawn, read_line, work_out_rows, state, draw};
