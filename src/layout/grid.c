#include "layout/grid.h"

#include "layout/words.h"
#include "parse/signs.h"
#include "parse/wrapping.h"

static bool is_last_signs(const Line *line) {
    return line->shape.traits & IS_SIGNS ? line->shape.traits & IS_EQUALS
                                         : line->shape.kind == LINE_RULE;
}

size_t count_grid_lines(const Line *lines, size_t count) {
    if (count < 2 || lines->shape.kind != LINE_WHOLE || !(lines[1].shape.traits & IS_SIGNS))
        return 0;
    for (size_t i = 1; i + 1 < count; i++)
        if (is_last_signs(&lines[i]))
            return i + 2;
    return count;
}

/* A rule stands for an = under each word. */
static void append_equals(Arena *arena, Statements *statements, const Expr *signs_above) {
    Operands signs = {};
    for (const Expr *sign = signs_above->first; sign; sign = sign->next)
        add_operand(arena, &signs, OP_EQUAL, sign);
    Expr *row = expr_around(arena, EXPR_SIGNS, signs.first);
    if (row) {
        row->first->join = OP_EQUAL;
        append_statement(statements, row);
    }
}

bool read_grid_lines(Scanner *scanner, const Line *lines, size_t count, Statements *statements) {
    const Expr *signs = nullptr;
    const Line *last = lines + count - 1;
    strip_labels(scanner, lines->at, lines->end);
    /* A last mark that ends in line with the first row is a blank. */
    if (right_edge(scanner, last) != right_edge(scanner, lines))
        strip_last_mark(scanner, lines->at, last->end);
    for (const Line *line = lines; line < lines + count; line++) {
        scanner->at = line->at;
        scanner->end = line->end;
        if ((line->shape.traits & IS_SIGNS) && !count_signs(line->at, line->end))
            return FAIL_AT(scanner, skip_run(line->at, line->end, GLYPH_SPACE),
                           "a grid's row of signs holds nothing else: put # before a remark");
        if (signs && line->shape.kind == LINE_RULE && !(line->shape.traits & IS_SIGNS))
            append_equals(&scanner->puzzle->arena, statements, signs);
        else if (!parse_statements(scanner, false, statements))
            return false;
        signs = statements->last->kind == EXPR_SIGNS ? statements->last : signs;
    }
    return true;
}

/* Appends the words, each with the sign before it. It fails on anything but words and signs. */
static bool list_cells(Arena *arena, const Expr *expr, Operator join, Operands *cells) {
    if (expr->kind == EXPR_WORD)
        add_operand(arena, cells, join, expr);
    if (expr->kind != EXPR_CHAIN && expr->kind != EXPR_SUM && expr->kind != EXPR_PRODUCT)
        return expr->kind == EXPR_WORD;
    for (const Expr *operand = expr->first; operand; operand = operand->next)
        if (!list_cells(arena, operand, operand == expr->first ? join : operand->join, cells))
            return false;
    return true;
}

/* The words of a row, or the signs of a row of them; null if the row is neither. */
static const Expr *cells_of(Arena *arena, const Expr *row) {
    Operands cells = {};
    if (row->kind == EXPR_SIGNS)
        return row->first;
    return list_cells(arena, row, OP_NONE, &cells) ? cells.first : nullptr;
}

static size_t count_cells(const Expr *cell, Operator only) {
    size_t count = 0;
    for (; cell; cell = cell->next)
        count += !only || cell->join == only;
    return count;
}

static bool read_line(Scanner *scanner, Expr *first, Working *working) {
    Arena *arena = &scanner->puzzle->arena;
    if (!first->next || first->next->kind != EXPR_SIGNS)
        return true;
    size_t width = count_cells(cells_of(arena, first), OP_NONE);
    for (Expr *signs = first->next; signs && signs->kind == EXPR_SIGNS; signs = signs->next->next) {
        Expr *row = signs->next;
        size_t equals = count_cells(signs->first, OP_EQUAL);
        if (!row || row->kind != EXPR_CHAIN || count_cells(signs->first, OP_NONE) != width ||
            count_cells(cells_of(arena, row), OP_NONE) != width ||
            (equals && (equals < width || signs == first->next)))
            break;
        if (equals) {
            *working =
                (Working){.layout = &grid_layout, .statements = first, .last_statement = row};
            break;
        }
    }
    return true;
}

/* Ties the cells from `*cell` on into an expression of that kind, with the usual precedence. */
static Expr *tie_cells(Arena *arena, const Expr **cell, ExprKind kind) {
    Operands operands = {};
    do {
        Operator join = (*cell)->join;
        const Expr *operand = *cell;
        if (kind == EXPR_PRODUCT)
            *cell = operand->next;
        else
            operand = tie_cells(arena, cell, kind == EXPR_CHAIN ? EXPR_SUM : EXPR_PRODUCT);
        add_operand(arena, &operands, join, operand);
    } while (*cell && operators[(*cell)->join].kind == kind);
    return join_operands(arena, &operands, kind);
}

static const Expr *row_after(const Working *working, const Expr *row) {
    return row == working->last_statement ? nullptr : row->next;
}

static void state(Puzzle *puzzle, Working *working) {
    Arena *arena = &puzzle->arena;
    size_t width = count_cells(working->statements->next->first, OP_NONE);
    Operands *columns = ARENA_ZEROED(arena, Operands, width);
    const Expr *sign = nullptr;
    for (const Expr *row = working->statements; columns && row; row = row_after(working, row)) {
        if (row->kind == EXPR_SIGNS) {
            sign = row->first;
            continue;
        }
        puzzle_require_statement(puzzle, row);
        Operands *column = columns;
        for (const Expr *cell = cells_of(arena, row); cell; cell = cell->next) {
            add_operand(arena, column++, sign ? sign->join : OP_NONE, cell);
            sign = sign ? sign->next : nullptr;
        }
    }
    for (size_t i = 0; i < width && !arena->failed; i++) {
        const Expr *cell = columns[i].first, *equation = tie_cells(arena, &cell, EXPR_CHAIN);
        if (!arena->failed)
            puzzle_require_statement(puzzle, equation);
    }
}

static bool is_grid_sign(Operator sign) {
    return is_column_sign(sign) || sign == OP_DIVIDE || sign == OP_EQUAL;
}

/* The rule above it tells a reader of a stream to wait for the rows of signs. */
static void draw(Figure *figure, Arena *arena, const Puzzle *, const Working *working) {
    size_t width = count_cells(working->statements->next->first, OP_NONE), height = 1;
    for (const Expr *row = working->statements; row; row = row_after(working, row)) {
        height++;
        for (const Expr *cell = cells_of(arena, row); cell; cell = cell->next)
            if (cell->join && !is_grid_sign(cell->join))
                return;
    }
    if (!figure_start(figure, arena, 2 * width - 1, height))
        return;
    figure_add_rule(figure);
    for (const Expr *row = working->statements; row; row = row_after(working, row)) {
        figure_add_line(figure);
        size_t field = 0;
        for (const Expr *cell = cells_of(arena, row); cell; cell = cell->next, field += 2) {
            if (row->kind != EXPR_SIGNS && field)
                figure_put(figure, field - 1, sign_entry(cell->join));
            figure_put(figure, field,
                       row->kind == EXPR_SIGNS ? sign_entry(cell->join) : word_entry(cell, 0));
        }
    }
}

const Layout grid_layout = {.read_line = read_line, .state = state, .draw = draw};
