/* A square root that is worked by pairs of digits. */
#include "base/number_theory.h"
#include "layout/steps.h"

/* With P for the digits before it, the digit D takes away (2 * P0 + D) * D. */
static Expr *product_for_digit(Arena *arena, const Working *working, size_t place) {
    const Expr *root = working->multiplier, *digit = slice(arena, root, place, 1), *factor = digit;
    if (place + 1 < root->length) {
        const Expr *before = slice(arena, root, place + 1, root->length - place - 1);
        Expr *doubled = expr_pair(arena, expr_decimal(arena, "2", 1), OP_MULTIPLY,
                                  extended(arena, before, nullptr, 1));
        factor = expr_around(arena, EXPR_GROUP, expr_pair(arena, doubled, OP_ADD, digit));
    }
    return expr_pair(arena, factor, OP_MULTIPLY, digit);
}

static const Method method = {"square root", "root", 2, 2, product_for_digit};

static bool read_drawn(Sheet *sheet, Working *working) {
    enum { HEAD = 2 };
    const DrawnRow *rows = sheet->rows, *radicand = rows, *end = rows + sheet->row_count;
    while (radicand < end && radicand->role != ROLE_RADICAND)
        radicand++;
    if (radicand == end)
        return true;
    const DrawnRow *root = radicand > rows ? rows : rows + 1;
    if (radicand >= rows + HEAD || root == end || root->before || root->after ||
        root->role != (radicand > rows ? ROLE_NONE : ROLE_RESULT))
        return FAIL_AT_ROW(sheet, rows,
                           "a square root has its root, then the radicand under its sign, then the "
                           "rows that are taken away; start a title with #");
    *working = (Working){.layout = &root_layout, .multiplier = root->word, .total = radicand->word};
    if (sheet->row_count > HEAD)
        return read_drawn_steps(sheet, rows + HEAD, radicand, working, &method);
    Arena *arena = &sheet->scanner->puzzle->arena;
    working->layout = &column_layout;
    working->statements =
        expr_pair(arena, expr_unary(arena, OP_ROOT, radicand->word), OP_EQUAL, root->word);
    return working->statements != nullptr;
}

static bool is_root_of_word(const Expr *expr) {
    return expr->op == OP_ROOT && expr->first->kind == EXPR_WORD;
}

static bool read_line(Scanner *scanner, Expr *first, Working *working) {
    Expr *root = result_before_steps(first);
    if (!root || !is_root_of_word(first->first))
        return true;
    *working = (Working){.multiplier = root, .total = first->first->first};
    bool is_read = read_steps_on_line(scanner, first, working, &method);
    working->layout = working->last_statement ? &root_layout : nullptr;
    return is_read;
}

static void work_out_root(const Filling *filling, const Expr *calculation, Working *working) {
    if (!is_root_of_word(calculation))
        return;
    *working = (Working){.layout = &root_layout, .total = calculation->first};
    Integer root;
    integer_root(filling->arena, evaluate_word(filling, working->total), 2, &root);
    working->multiplier = word_for(filling->arena, root, filling->base);
    work_out_steps(filling, working, &method);
}

/* The rows add up to the root's square, so a small remainder makes every digit the right one. */
static void state(Puzzle *puzzle, Working *working) {
    Arena *arena = &puzzle->arena;
    const Expr *root = working->multiplier;
    state_steps(puzzle, working, &method, expr_unary(arena, OP_ROOT, working->total));
    puzzle_require(puzzle, remainder_of(working), OP_AT_MOST,
                   expr_pair(arena, expr_decimal(arena, "2", 1), OP_MULTIPLY, root));
    working->summary = sum_up_steps(arena, working, expr_pair(arena, root, OP_MULTIPLY, root));
}

static void draw(Figure *figure, Arena *arena, const Puzzle *puzzle, const Working *working) {
    enum { SIGN, WORDS, FIELD_COUNT };
    const Expr *root = working->multiplier;
    if (!start_figure_of_steps(figure, FIELD_COUNT, arena, puzzle, working, &method))
        return;
    figure_add_line(figure);
    figure_put(figure, WORDS,
               (Entry){.word = root, .length = 2 * root->length - 1, .is_spread = true});
    figure_add_line(figure);
    figure_put(figure, WORDS, (Entry){.length = working->total->length});
    figure_add_line(figure);
    figure_put(figure, SIGN, (Entry){.sign = "\xE2\x88\x9A"});
    figure_put(figure, WORDS, word_entry(working->total, 0));
    draw_steps(figure, WORDS, arena, puzzle, working);
}

const Layout root_layout = {read_drawn, read_line, work_out_root, state, draw};
