/* Decides which method a drawing's rows show, and refuses whatever leaves a doubt. */
#include "parse/drawing.h"

#include "base/unicode.h"
#include "model/schoolbook.h"
#include "parse/lines.h"
#include "parse/rows.h"

#define REFUSE(drawing, row, ...) FAIL_AT(&(drawing)->scanner, (row)->place, __VA_ARGS__)

bool is_drawing(const char *text, size_t size) {
    const char *end = text + size, *stop = line_end(text, end);
    if (stop == end || size > CRYPTA_MAX_TEXT)
        return false;
    size_t filled = 0;
    bool ruled = false;
    for (const char *at = text; at < end; at = next_line(stop, end)) {
        stop = line_end(at, end);
        LineKind kind = classify_line(at, stop);
        ruled |= kind == LINE_RULE || ((kind == LINE_TOTAL || kind == LINE_DOTS) && filled);
        filled += kind != LINE_EMPTY && kind != LINE_COMMENT;
    }
    return ruled;
}

/* A first row in another case than all the others is more likely a title than a word. */
static bool check_title(Drawing *drawing) {
    bool others_lower = false, others_upper = false;
    for (size_t i = 1; i < drawing->row_count; i++) {
        others_lower |= drawing->rows[i].has_lower_case;
        others_upper |= drawing->rows[i].has_upper_case;
    }
    const DrawnRow *first = drawing->rows;
    bool odd = first->has_lower_case && !others_lower && (others_upper || first->has_upper_case);
    return !odd || drawing->row_count < 4 || drawing->scanner.puzzle->rules.case_sensitive ||
           REFUSE(drawing, first,
                  "this looks like a title: start it with #, or write it in the case of the "
                  "other rows");
}

/* The sign that ties row `index` to the rows above. It may stand in front of the row, or behind
 * the one above; or, where the last row has one behind it, behind each row. */
static bool written_sign(Drawing *drawing, size_t count, size_t index, Operator *sign) {
    const DrawnRow *rows = drawing->rows;
    Operator behind = rows[rows[count - 1].after ? index : index - 1].after;
    *sign = rows[index].before ? rows[index].before : behind;
    return !behind || behind == *sign ||
           REFUSE(drawing, &rows[index], "this row has two different signs; keep one");
}

static bool tie_rows(Drawing *drawing, size_t count) {
    DrawnRow *rows = drawing->rows;
    bool adds = false, subtracts = false, multiplies = false;
    const DrawnRow *bare = NULL;
    for (size_t i = 1; i < count; i++) {
        Operator sign;
        if (!written_sign(drawing, count, i, &sign))
            return false;
        adds |= sign == OP_ADD;
        subtracts |= sign == OP_SUBTRACT;
        multiplies |= sign == OP_MULTIPLY;
        bare = sign ? bare : &rows[i];
        rows[i].word->join = (uint8_t)(sign ? sign : OP_ADD);
        rows[i - 1].word->next = rows[i].word;
    }
    if (multiplies && (adds || subtracts))
        return REFUSE(drawing, rows, "a column cannot both add and multiply; write it on one line");
    if (bare && (subtracts || multiplies))
        return REFUSE(drawing, bare, "missing operator: give each row after the first its sign");
    Operator first = rows[count - 1].after ? rows[0].after : OP_NONE;
    bool stray = first && first != rows[1].word->join;
    return (!stray && (!rows[0].before || rows[0].before == OP_ADD)) ||
           REFUSE(drawing, rows,
                  "the sign on the first row is unclear; write the puzzle on one line");
}

static bool read_column(Drawing *drawing, size_t count) {
    Puzzle *puzzle = drawing->scanner.puzzle;
    const DrawnRow *rows = drawing->rows;
    if (!tie_rows(drawing, count))
        return false;
    Expr *left = expr_around(&puzzle->arena, kind_joined_by(rows[1].word->join), rows[0].word);
    puzzle->statements = expr_pair(&puzzle->arena, left, OP_EQUAL, rows[count].word);
    if (puzzle->statements)
        puzzle_require_statement(puzzle, puzzle->statements);
    return true;
}

/* The rows that are products: every `step`th of `count`, from `rows`. */
typedef struct {
    const DrawnRow *rows;
    Row *placed;
    size_t count, step;
    const DrawnRow *total;
    const Expr *multiplier;
    bool rising; /* the units row is first */
} Products;

static uint32_t last_column(const DrawnRow *row) {
    return row->columns[row->word->length - 1];
}

/* Takes each shift from the symbol of `ruler` that the row ends in line with. */
static bool shifts_from_indentation(const Products *products, const DrawnRow *ruler) {
    int direction = 0;
    for (size_t i = 0; i < products->count; i += products->step) {
        uint32_t shift = 0, length = ruler->word->length;
        while (shift < length &&
               ruler->columns[length - 1 - shift] > last_column(&products->rows[i]))
            shift++;
        if (shift >= length || shift >= products->multiplier->length ||
            ruler->columns[length - 1 - shift] != last_column(&products->rows[i]))
            return false;
        products->placed[i].shift = shift;
        if (!i)
            continue;
        uint32_t above = products->placed[i - products->step].shift;
        int change = (shift > above) - (shift < above);
        if (!change || change == -direction || (change > 0 && !products->rising))
            return false;
        direction = change;
    }
    return true;
}

/* Where every digit of the multiplier but its written zeros has a row, the order says it all. */
static bool shifts_from_order(const Products *products) {
    const Expr *multiplier = products->multiplier;
    size_t row = 0;
    for (uint32_t i = 0; i < multiplier->length; i++) {
        uint32_t shift = products->rising ? i : multiplier->length - 1 - i;
        if (multiplier->symbols[multiplier->length - 1 - shift] == WRITTEN)
            continue;
        if (row >= products->count)
            return false;
        products->placed[row].shift = shift;
        row += products->step;
    }
    return row >= products->count;
}

static Row *rows_to_place(Drawing *drawing, const DrawnRow *rows, size_t count) {
    Row *placed = ARENA_NEW(&drawing->scanner.puzzle->arena, Row, count + 1);
    for (size_t i = 0; placed && i < count; i++)
        placed[i] = (Row){rows[i].word, 0};
    return placed;
}

static bool adopt(Drawing *drawing, Working working) {
    Puzzle *puzzle = drawing->scanner.puzzle;
    puzzle->working = working;
    puzzle->statements = working_statement(&puzzle->arena, &working);
    puzzle_require_working(puzzle, &working);
    return true;
}

/* Rows that all end under the units are right only if each is padded with written zeros. */
static bool drop_padding(const Products *products) {
    for (size_t i = 0; i < products->count; i++) {
        Expr *word = products->rows[i].word;
        uint32_t shift = products->placed[i].shift;
        if (word->length <= shift ||
            last_column(&products->rows[i]) != last_column(products->total))
            return false;
        for (; shift; shift--)
            if (word->symbols[--word->length] != WRITTEN)
                return false;
    }
    return true;
}

static bool lost_indentation(const Products *products) {
    for (size_t i = 0; i < products->count; i++)
        if (products->rows[i].indent != products->total->indent)
            return false;
    return true;
}

static bool read_multiplication(Drawing *drawing) {
    const DrawnRow *rows = drawing->rows, *total = &rows[drawing->row_count - 1];
    size_t count = drawing->row_count - 3;
    for (const DrawnRow *row = rows + 2; row < total; row++)
        if (row->before > OP_ADD || row->after > OP_ADD || (row->below_rule && row > rows + 2))
            return REFUSE(drawing, row, "the rows of a long multiplication can only be added");
    if (!total->below_rule)
        return REFUSE(drawing, total, "draw a rule line above the total");
    Row *placed = rows_to_place(drawing, rows + 2, count);
    if (!placed)
        return false;
    Products products = {rows + 2, placed, count, 1, total, rows[1].word, true};
    bool total_is_short = total->word->length < rows[1].word->length;
    if (!shifts_from_indentation(&products, total_is_short ? &rows[1] : total) &&
        !(shifts_from_order(&products) && (lost_indentation(&products) || drop_padding(&products))))
        return REFUSE(drawing, &rows[2],
                      "these rows fit no long multiplication: each digit of the multiplier, except "
                      "a zero, has one row that ends in its column");
    return adopt(drawing, (Working){METHOD_MULTIPLICATION, rows[0].word, rows[1].word, total->word,
                                    placed, count});
}

static bool read_division(Drawing *drawing, size_t divisor) {
    const DrawnRow *rows = drawing->rows, *dividend = &rows[divisor + 1];
    const DrawnRow *quotient = divisor ? rows : dividend + 1;
    if (divisor > 1 || drawing->row_count < 4 || (!divisor && !quotient->is_quotient))
        return REFUSE(drawing, rows,
                      "a long division has its quotient, then DIVISOR ) DIVIDEND, then the rows "
                      "that are taken away; start a title with #");
    size_t count = drawing->row_count - 3;
    rows += 3;
    for (size_t i = 0; i < count; i++) {
        bool signed_right =
            !rows[i].after && (!rows[i].before || (i % 2 == 0 && rows[i].before == OP_SUBTRACT));
        if (!signed_right || rows[i].is_divisor || rows[i].is_quotient ||
            (i % 2 == 0 && rows[i].below_rule))
            return REFUSE(drawing, &rows[i],
                          "this row fits no long division: each row that is taken away has a rule "
                          "line under it, and then what is left");
    }
    if (count % 2)
        return REFUSE(drawing, &rows[count - 1],
                      "the remainder is missing: write it under this row, even if it is 0");
    Row *placed = rows_to_place(drawing, rows, count);
    if (!placed)
        return false;
    Products products = {rows, placed, count, 2, dividend, quotient->word, false};
    if (quotient->word->length > dividend->word->length ||
        (!shifts_from_order(&products) && !shifts_from_indentation(&products, dividend)))
        return REFUSE(drawing, rows,
                      "these rows fit no long division: each digit of the quotient, except a zero, "
                      "has one row to take away, which ends in its column");
    for (size_t i = 1; i + 1 < count; i += 2)
        placed[i].shift = placed[i + 1].shift;
    return adopt(drawing, (Working){METHOD_DIVISION, drawing->rows[divisor].word, quotient->word,
                                    dividend->word, placed, count});
}

static bool read_method(Drawing *drawing) {
    const DrawnRow *rows = drawing->rows;
    size_t count = drawing->row_count, above = 0;
    if (!count)
        return FAIL_AT(&drawing->scanner, drawing->scanner.text,
                       "a rule line needs rows around it");
    for (size_t i = 0; i < count; i++)
        if (rows[i].is_divisor)
            return read_division(drawing, i);
    while (above < count && (!above || !rows[above].below_rule))
        above++;
    if (above == count)
        return REFUSE(drawing, &rows[count - 1], "the total is missing under the rule line");
    if (above < 2)
        return REFUSE(drawing, rows, "a column needs two rows above its rule line");
    if (rows[count - 1].before || rows[count - 1].after)
        return REFUSE(drawing, &rows[count - 1], "a total takes no sign but =");
    if (above + 1 == count)
        return read_column(drawing, above);
    if (above == 2 && (rows[1].before == OP_MULTIPLY || rows[0].after == OP_MULTIPLY ||
                       rows[1].after == OP_MULTIPLY))
        return read_multiplication(drawing);
    return REFUSE(drawing, &rows[above + 1],
                  "these rows fit no method: leave an empty line after a total, or put x before "
                  "the second row of a long multiplication");
}

bool parse_drawing(Puzzle *puzzle, const char *text, size_t size, crypta_error *error) {
    Drawing drawing;
    puzzle->drawn = true;
    bool parsed = scanner_start(&drawing.scanner, puzzle, text, size, error) &&
                  read_rows(&drawing) && (!drawing.row_count || check_title(&drawing)) &&
                  read_method(&drawing);
    return puzzle->arena.failed ? fail_no_memory(error) : parsed;
}
