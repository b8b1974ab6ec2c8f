/* Words one under another, which are added and subtracted, or multiplied. */
#include "layout/layout.h"
#include "layout/words.h"

/* The rows on one side of the rule. */
typedef struct {
    const DrawnRow *rows;
    size_t count;
    Operands words;
    bool adds, subtracts, multiplies;
    const DrawnRow *bare; /* a row after the first that has no sign */
} Side;

/* The sign that ties a row to the rows above. It may stand in front of the row, or behind the one
 * above; or, where the last row has one behind it, behind each row. */
static bool written_sign(Sheet *sheet, const Side *side, size_t index, Operator *sign) {
    const DrawnRow *rows = side->rows;
    Operator behind = rows[rows[side->count - 1].after ? index : index - 1].after;
    *sign = rows[index].before ? rows[index].before : behind;
    return !behind || behind == *sign ||
           FAIL_AT_ROW(sheet, &rows[index], "this row has two different signs; keep one");
}

static bool tie_rows(Sheet *sheet, Side *side) {
    Arena *arena = &sheet->scanner->puzzle->arena;
    const DrawnRow *rows = side->rows;
    add_operand(arena, &side->words, OP_NONE, rows->word);
    for (size_t i = 1; i < side->count; i++) {
        Operator sign;
        if (!written_sign(sheet, side, i, &sign))
            return false;
        side->adds |= sign == OP_ADD;
        side->subtracts |= sign == OP_SUBTRACT;
        side->multiplies |= sign == OP_MULTIPLY;
        side->bare = sign ? side->bare : &rows[i];
        add_operand(arena, &side->words, sign ? sign : OP_ADD, rows[i].word);
    }
    if (arena->failed)
        return false;
    if (side->multiplies && (side->adds || side->subtracts))
        return FAIL_AT_ROW(sheet, rows,
                           "a column cannot both add and multiply; write it on one line");
    if (side->bare == rows + 1 && (side->subtracts || side->multiplies))
        return FAIL_AT_ROW(
            sheet, rows,
            "this may be a title: start it with #, or give the next row its missing operator");
    if (side->bare && (side->subtracts || side->multiplies))
        return FAIL_AT_ROW(sheet, side->bare,
                           "missing operator: give each row after the first its sign");
    Operator first = side->count > 1 && rows[side->count - 1].after ? rows->after : OP_NONE;
    bool is_stray = first && first != side->words.first->next->join;
    return (!is_stray && (!rows->before || rows->before == OP_ADD)) ||
           FAIL_AT_ROW(sheet, rows,
                       "the sign on the first row is unclear; write the puzzle on one line");
}

static bool has_sign(const Side *side) {
    return side->adds || side->subtracts || side->multiplies;
}

/* Whether the row alone has small letters. */
static bool is_in_other_case(const Sheet *sheet, const DrawnRow *row) {
    bool has_lower_case = false, has_upper_case = row->has_upper_case;
    for (const DrawnRow *other = sheet->rows; other < sheet->rows + sheet->row_count; other++) {
        has_lower_case |= other != row && other->has_lower_case;
        has_upper_case |= other->has_upper_case;
    }
    return row->has_lower_case && !has_lower_case && has_upper_case &&
           !sheet->scanner->puzzle->rules.case_sensitive;
}

/* As in `12` or `Q1`, where the puzzle itself has no digits. */
static bool is_like_numbering(const Sheet *sheet) {
    const Expr *first = sheet->rows->word;
    bool has_letter = false;
    for (const DrawnRow *row = sheet->rows; row < sheet->rows + sheet->row_count; row++)
        for (size_t i = 0; i < row->word->length; i++) {
            bool is_digit = is_written(row->word->symbols[i]);
            if (row > sheet->rows && is_digit && has_letter)
                return false;
            has_letter |= row == sheet->rows && !is_digit;
        }
    return is_written(symbol_in_column(first, 0));
}

static bool check_title(Sheet *sheet, const Side *above, const Side *below) {
    const DrawnRow *first = above->rows, *total = below->rows;
    if (above->count < 3 || first->before || first->after || first[1].before)
        return true;
    if (is_in_other_case(sheet, first))
        return FAIL_AT_ROW(sheet, first,
                           "this looks like a title: start it with #, or write it in the case of "
                           "the other rows");
    if (first->word->length > total->word->length && below->count == 1 &&
        !sheet->scanner->puzzle->rules.leading_zeros)
        return FAIL_AT_ROW(sheet, first,
                           "this looks like a title, since it is longer than the total: start it "
                           "with #");
    bool stands_out =
        last_column(first) != last_column(total) && end_in_one_column(first + 1, 2, total);
    return !stands_out || !is_like_numbering(sheet) ||
           FAIL_AT_ROW(sheet, first,
                       "this looks like a title or a number for the puzzle: start it with #, or "
                       "line it up with the other rows");
}

static bool are_lined_up(const DrawnRow *rows, size_t count, bool may_be_on_left) {
    bool on_left = may_be_on_left;
    for (size_t i = 1; i < count; i++)
        on_left &= rows[i].indent == rows->indent || rows[i].before;
    return on_left || end_in_one_column(rows, count, rows);
}

/* Without a sign or a rule, only a plain list of words is safe to take as a sum. */
static bool check_bare_rows(Sheet *sheet) {
    const Puzzle *puzzle = sheet->scanner->puzzle;
    for (const DrawnRow *row = sheet->rows; row < sheet->rows + sheet->row_count; row++)
        for (size_t i = 0; i < row->word->length; i++)
            if (!is_letter_symbol(puzzle, row->word->symbols[i]))
                return FAIL_AT_ROW(sheet, sheet->rows,
                                   "these rows have digits or blanks, but no sign and no rule: add "
                                   "the sign, and a rule line above the total");
    return are_lined_up(sheet->rows, sheet->row_count, true) ||
           FAIL_AT_ROW(sheet, sheet->rows,
                       "these rows are not lined up, and have no sign and no rule: add the sign, "
                       "and a rule line above the total");
}

/* With no rule, a bare row under a signed one is a total, so it must be the last. */
static bool check_unruled_rows(Sheet *sheet, const Side *above) {
    const DrawnRow *bare = above->bare;
    if (!has_sign(above))
        return check_bare_rows(sheet);
    while (bare && bare > above->rows && !bare->before)
        bare--;
    return !bare || bare == above->rows ||
           FAIL_AT_ROW(sheet, above->bare,
                       "this may be a total or an addend: draw a rule line above the total, and "
                       "leave an empty line after it");
}

/* Russian books write the minus of a column as a stroke before its first row. */
static bool check_stroke(Sheet *sheet, const Side *above) {
    const Puzzle *puzzle = sheet->scanner->puzzle;
    return *above->rows->place != '_' || puzzle->blank_count > 1 || puzzle->blank_kind_count ||
           has_sign(above) ||
           FAIL_AT_ROW(sheet, above->rows,
                       "this may be a minus or a blank: put - before the second row, or write the "
                       "blank as ?");
}

static bool check_below(Sheet *sheet, const Side *above, const Side *below) {
    const DrawnRow *rows = below->rows, *last = rows + below->count - 1;
    if (rows->before || last->after)
        return FAIL_AT_ROW(sheet, last->after ? last : rows,
                           rows->below_rule ? "a total takes no sign but ="
                                            : "the total is missing, or has a sign: draw a rule "
                                              "line above it");
    const DrawnRow *next = rows + 1;
    while (next <= last && !next->below_rule)
        next++;
    if (next <= last || (above->multiplies && !are_lined_up(rows, below->count, false)))
        return FAIL_AT_ROW(sheet, next <= last ? next : last,
                           "these rows fit no method: give each puzzle by itself, and a "
                           "long multiplication its x, both its rule lines and no title");
    if (below->count > 1 &&
        (is_in_other_case(sheet, last) || !are_lined_up(rows, below->count, true)))
        return FAIL_AT_ROW(sheet, last,
                           "this may be a part of the total or a caption: line it up and give it "
                           "a +, or start it with #");
    return true;
}

/* A column with no sign adds. */
static ExprKind settle_kind(const Scanner *scanner, const Side *side) {
    Expr *second = side->words.first->next;
    if (!has_sign(side) && side->count == 2) {
        if (takes_other_reading(scanner, DOUBT_DIFFERENCE))
            second->join = OP_SUBTRACT;
        if (takes_other_reading(scanner, DOUBT_PRODUCT))
            second->join = OP_MULTIPLY;
    }
    return operators[second->join].kind;
}

static bool read_drawn(Sheet *sheet, Working *working) {
    Arena *arena = &sheet->scanner->puzzle->arena;
    const DrawnRow *rows = sheet->rows;
    size_t count = sheet->row_count, split = 1;
    while (split < count && !rows[split].below_rule)
        split++;
    bool is_ruled = split < count;
    if (!is_ruled && sheet->has_rule)
        return FAIL_AT_ROW(sheet, &rows[count - 1], "the total is missing under the rule line");
    split = is_ruled ? split : count - 1;
    if (split < 2)
        return FAIL_AT_ROW(sheet, rows, "a column needs two rows above its total");
    Side above = {.rows = rows, .count = split};
    Side below = {.rows = rows + split, .count = count - split};
    if (!tie_rows(sheet, &above) || !check_below(sheet, &above, &below) ||
        !check_title(sheet, &above, &below) || !tie_rows(sheet, &below) ||
        !(is_ruled || check_unruled_rows(sheet, &above)) || !check_stroke(sheet, &above))
        return false;
    Expr *left = join_operands(arena, &above.words, settle_kind(sheet->scanner, &above));
    Expr *right = join_operands(arena, &below.words, below.multiplies ? EXPR_PRODUCT : EXPR_SUM);
    *working =
        (Working){.layout = &column_layout, .statements = expr_pair(arena, left, OP_EQUAL, right)};
    return working->statements != nullptr;
}

static void state(Puzzle *puzzle, Working *working) {
    working->last_statement = working->statements;
    puzzle_require_statement(puzzle, working->statements);
}

/* How many rows the side makes, if it adds and subtracts words, or multiplies them; else 0. */
static size_t count_rows(const Expr *side) {
    size_t count = 0;
    if (side->kind != EXPR_SUM && side->kind != EXPR_PRODUCT)
        return side->kind == EXPR_WORD;
    for (const Expr *word = side->first; word; word = word->next, count++)
        if (word->kind != EXPR_WORD || (word->join && !is_column_sign(word->join)))
            return 0;
    return count;
}

enum { SIGN, WORDS, FIELD_COUNT };

static void draw_side(Figure *figure, const Expr *side) {
    bool is_word = side->kind == EXPR_WORD;
    for (const Expr *word = is_word ? side : side->first; word;
         word = is_word ? nullptr : word->next) {
        figure_add_line(figure);
        figure_put(figure, SIGN, sign_entry(is_word ? OP_NONE : word->join));
        figure_put(figure, WORDS, word_entry(word, 0));
    }
}

static void draw(Figure *figure, Arena *arena, const Puzzle *puzzle, const Working *working) {
    if (!is_pair(working->statements, OP_EQUAL))
        return;
    const Expr *left = working->statements->first, *right = left->next;
    const Expr *above = left->kind == EXPR_WORD ? right : left,
               *below = above == left ? right : left;
    size_t rows_above = count_rows(above), rows_below = count_rows(below);
    if (rows_above < 2 || !rows_below || (rows_below > 1 && !puzzle->drawn) ||
        !figure_start(figure, arena, FIELD_COUNT, rows_above + 1 + rows_below))
        return;
    draw_side(figure, above);
    figure_add_rule(figure);
    draw_side(figure, below);
}

const Layout column_layout = {.read_rows = read_drawn, .state = state, .draw = draw};
