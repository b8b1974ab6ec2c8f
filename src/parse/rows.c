#include "parse/rows.h"

#include "base/unicode.h"
#include "parse/lines.h"

enum { TAB_STOP = 8 };

typedef struct {
    Drawing *drawing;
    Scanner *scanner;
    uint32_t column;
    uint32_t *columns_end;
    bool below_rule;     /* since the last row */
    bool ruled;          /* anywhere above */
    Operator loose_sign; /* from a line of its own, for the next row */

    /* What the whole drawing has. */
    bool has_sign; /* above the first rule, other than a star */
    bool has_rule, has_equals;
} RowReader;

static Glyph peek(const RowReader *reader) {
    return glyph_at(reader->scanner->at, reader->scanner->end);
}

/* Moves the column on over text that the scanner has passed. */
static void measure_from(RowReader *reader, const char *from) {
    const Scanner *scanner = reader->scanner;
    if (*from == '\t')
        reader->column += TAB_STOP - reader->column % TAB_STOP;
    else
        reader->column +=
            (uint32_t)display_width(from, scanner->at, scanner->puzzle->rules.character_width);
}

static void move_to(RowReader *reader, const char *to) {
    const char *from = reader->scanner->at;
    reader->scanner->at = to;
    if (from < to)
        measure_from(reader, from);
}

static Glyph pass_spaces(RowReader *reader) {
    enum { BYTE_ORDER_MARK = 0xFEFF };
    Glyph glyph = peek(reader);
    for (; glyph.kind == GLYPH_SPACE; glyph = peek(reader)) {
        uint32_t column = reader->column;
        move_to(reader, glyph.end);
        if (glyph.code == BYTE_ORDER_MARK)
            reader->column = column;
    }
    return glyph;
}

static bool is_cell(Glyph glyph) {
    return is_symbol(glyph) || is_sign(glyph, '*') || is_sign(glyph, '.');
}

static Operator sign_operator(Glyph glyph) {
    if (is_sign(glyph, '+'))
        return OP_ADD;
    if (is_sign(glyph, '-'))
        return OP_SUBTRACT;
    return is_sign(glyph, SIGN_TIMES) ? OP_MULTIPLY : OP_NONE;
}

/* How the symbols of a row are spread, ignoring any x among them. */
typedef struct {
    size_t count;
    bool touching; /* two have no space between them */
    bool has_lower_case;
    uint32_t first_gap; /* bytes of space before the first, and between the first two */
    uint32_t inner_gap;
} Spread;

static Spread spread_of(const char *at, const char *end) {
    Spread spread = {0};
    for (;;) {
        const char *gap = at;
        Glyph glyph = skip_spaces(&at, end);
        uint32_t width = (uint32_t)character_count(gap, at);
        if (!is_cell(glyph) && glyph.kind != GLYPH_ACCENT)
            return spread;
        at = glyph.end;
        if (glyph.kind == GLYPH_ACCENT)
            continue;
        spread.touching |= spread.count && !width;
        spread.has_lower_case |= glyph.code != 'x' && is_lower_case(glyph.code);
        if (spread.count < 2)
            *(spread.count ? &spread.inner_gap : &spread.first_gap) = width;
        spread.count++;
    }
}

/* Whether an x at the start of a row is a times sign: it is set apart from the word after it, or
 * is in lower case while the drawing is not. */
static bool is_leading_times(const RowReader *reader, Glyph glyph) {
    if (glyph.kind != GLYPH_LETTER || (glyph.code | 0x20) != 'x' || !reader->drawing->row_count ||
        reader->ruled)
        return false;
    Spread rest = spread_of(glyph.end, reader->scanner->end);
    if (glyph.code == 'x' && !rest.has_lower_case && !reader->drawing->rows[0].has_lower_case)
        return rest.count && (rest.first_gap || !reader->scanner->puzzle->rules.case_sensitive);
    const DrawnRow *top = &reader->drawing->rows[0];
    bool top_touches = top->word->length > 1 && top->columns[1] - top->columns[0] == 1;
    bool apart = rest.touching || top_touches ? rest.first_gap > 0 : rest.first_gap > 1;
    return rest.count && apart && rest.first_gap > rest.inner_gap;
}

static Operator read_leading_sign(RowReader *reader) {
    Glyph glyph = pass_spaces(reader);
    Operator sign = sign_operator(glyph);
    bool star = is_sign(glyph, '*') && !reader->has_sign && reader->drawing->row_count == 1 &&
                !reader->ruled;
    if (!sign && (star || is_leading_times(reader, glyph)))
        sign = OP_MULTIPLY;
    if (sign || is_sign(glyph, '='))
        move_to(reader, glyph.end);
    reader->below_rule |= is_sign(glyph, '=');
    if (sign && is_sign(glyph = peek(reader), ')')) /* as Japanese books set it */
        move_to(reader, glyph.end);
    return sign;
}

/* Whether the x that is due ends a row of upper-case symbols, or stands apart at its end. */
static bool is_trailing_times(const RowReader *reader, const DrawnRow *row, Glyph glyph,
                              bool apart) {
    const char *after = glyph.end;
    if ((glyph.code | 0x20) != 'x' || reader->ruled ||
        skip_spaces(&after, reader->scanner->end).kind != GLYPH_END)
        return false;
    return apart || (glyph.code == 'x' && row->has_upper_case && !row->has_lower_case &&
                     !reader->scanner->puzzle->rules.case_sensitive);
}

static bool read_cell(RowReader *reader, DrawnRow *row, Glyph glyph) {
    const char *from = reader->scanner->at;
    if (glyph.kind == GLYPH_SIGN)
        glyph = (Glyph){GLYPH_BLANK, '?', glyph.end};
    if (glyph.kind == GLYPH_LETTER)
        *(is_lower_case(glyph.code) ? &row->has_lower_case : &row->has_upper_case) = true;
    if (!scan_symbol(reader->scanner, glyph))
        return false;
    measure_from(reader, from);
    *reader->columns_end++ = reader->column;
    return true;
}

/* A row's symbols all touch, or are all spaced. */
static bool read_cells(RowReader *reader, DrawnRow *row) {
    Scanner *scanner = reader->scanner;
    bool spaced = false;
    for (size_t count = 0;; count++) {
        const char *before = scanner->at;
        Glyph glyph = pass_spaces(reader);
        bool gap = scanner->at != before;
        if (!is_cell(glyph))
            return count || fail_unexpected(scanner, scanner->at, "a word in this row");
        if (count && is_trailing_times(reader, row, glyph, gap && count > 1 && !spaced)) {
            row->after = OP_MULTIPLY;
            move_to(reader, glyph.end);
            return true;
        }
        const uint32_t *last = reader->columns_end - 1;
        if (count > 1 && (gap != spaced || reader->column - *last > *last - last[-1] + 1))
            return FAIL_AT(scanner, scanner->at,
                           "a row of a drawing holds one word: give each word its own row, or "
                           "start a title with #");
        spaced = gap;
        if (!read_cell(reader, row, glyph))
            return false;
    }
}

static DrawnRow *read_word(RowReader *reader, Operator before) {
    Scanner *scanner = reader->scanner;
    pass_spaces(reader);
    DrawnRow *row = &reader->drawing->rows[reader->drawing->row_count];
    *row = (DrawnRow){.columns = reader->columns_end,
                      .place = scanner->at,
                      .indent = reader->column,
                      .before = before,
                      .below_rule = reader->below_rule};
    const Symbol *symbols = scanner->symbols_end;
    if (!read_cells(reader, row) || !(row->word = finish_word(scanner, symbols, row->place)))
        return NULL;
    puzzle_apply_zero_rules(scanner->puzzle, symbols, row->word->length);
    reader->below_rule = false;
    reader->drawing->row_count++;
    return row;
}

/* With no sign anywhere, X D E under A B C may be an addend or a multiplier. */
static bool check_spaced_x(const RowReader *reader, const DrawnRow *row) {
    Glyph first = glyph_at(row->place, reader->scanner->end);
    bool doubtful = (first.code | 0x20) == 'x' && row == reader->drawing->rows + 1 &&
                    row->word->length > 1 && !row->before && !reader->has_sign && !reader->ruled &&
                    glyph_at(first.end, reader->scanner->end).kind == GLYPH_SPACE;
    return !doubtful || FAIL_AT(reader->scanner, row->place,
                                "this may be a letter or a times sign: write * to multiply, or + "
                                "before the row to add");
}

static bool read_line(RowReader *reader) {
    Operator sign = read_leading_sign(reader), loose = reader->loose_sign;
    reader->loose_sign = OP_NONE;
    if (sign && !loose && pass_spaces(reader).kind == GLYPH_END) {
        reader->loose_sign = sign;
        return true;
    }
    DrawnRow *row = read_word(reader, sign ? sign : loose);
    if (row && !check_spaced_x(reader, row))
        return false;
    Glyph glyph = pass_spaces(reader);
    if (row && (is_sign(glyph, ')') || is_sign(glyph, '|'))) {
        row->is_divisor = true;
        move_to(reader, glyph.end);
        row = read_word(reader, OP_NONE);
        if (row && is_sign(glyph = pass_spaces(reader), '(')) {
            move_to(reader, glyph.end);
            if ((row = read_word(reader, OP_NONE)))
                row->is_quotient = true;
        }
    } else if (row &&
               (is_sign(glyph, '=') || (!row->after && (row->after = sign_operator(glyph))))) {
        reader->below_rule = is_sign(glyph, '=');
        move_to(reader, glyph.end);
    }
    return row && (pass_spaces(reader).kind == GLYPH_END ||
                   fail_unexpected(reader->scanner, reader->scanner->at, "the end of the row"));
}

static bool has_blank(const char *at, const char *end) {
    for (Glyph glyph; (glyph = glyph_at(at, end)).kind != GLYPH_END; at = glyph.end)
        if (glyph.kind == GLYPH_BLANK || is_sign(glyph, '*'))
            return true;
    return false;
}

/* Numbering is told from a first row such as `1.` or a divisor such as `1)` by what follows. */
static bool pass_numbering(RowReader *reader, const char *end) {
    Scanner *scanner = reader->scanner;
    pass_spaces(reader);
    const char *after = skip_numbering(scanner->at, scanner->end);
    if (after == scanner->at)
        return true;
    Spread rest = spread_of(after, scanner->end);
    if (rest.count && !rest.first_gap)
        return true;
    if (after[-1] == '.' && reader->has_rule && memchr(after, '.', (size_t)(end - after)) &&
        !rest.touching)
        return true; /* dots are blanks in this drawing */
    if (after[-1] == '.' && !rest.count && has_blank(scanner->end, end))
        return FAIL_AT(scanner, scanner->at,
                       "this may be numbering or a row with a blank: start the line with #, or "
                       "write the blank as ?");
    if (!rest.count || !memchr(after, '(', (size_t)(scanner->end - after)))
        move_to(reader, after);
    return true;
}

/* Returns the number of lines. */
static size_t survey_lines(RowReader *reader, const char *at, const char *end) {
    size_t lines = 0;
    for (const char *stop; at < end; at = next_line(stop, end), lines++) {
        stop = line_end(at, end);
        LineKind kind = classify_line(at, stop);
        const char *content_end = before_comment(at, stop);
        reader->has_equals |= kind == LINE_TOTAL;
        reader->has_sign |=
            kind == LINE_RULE && !reader->has_rule && read_rule_line(at, content_end).sign.kind;
        reader->has_rule |= kind == LINE_RULE;
        for (Glyph glyph;
             !reader->has_rule && (glyph = glyph_at(at, content_end)).kind != GLYPH_END;
             at = glyph.end)
            reader->has_sign |=
                sign_operator(glyph) || (lines && is_sign(glyph, ')')) || is_sign(glyph, '|');
    }
    return lines;
}

/* A sign beside the rule belongs to the row above it. */
static bool read_rule(RowReader *reader, LineKind kind) {
    Scanner *scanner = reader->scanner;
    Drawing *drawing = reader->drawing;
    RuleLine rule = read_rule_line(scanner->at, scanner->end);
    pass_spaces(reader);
    if (kind == LINE_DOTS && reader->has_equals)
        return FAIL_AT(
            scanner, scanner->at,
            "this may be a rule or a row of blanks: draw a rule with -, or write the blanks as ?");
    if (rule.runs > 1 && kind == LINE_RULE)
        return FAIL_AT(scanner, scanner->at,
                       "this line has several rules: put drawings one under another, with an empty "
                       "line between");
    Operator sign =
        rule.sign.code == 'x' || is_sign(rule.sign, '*') ? OP_MULTIPLY : sign_operator(rule.sign);
    DrawnRow *above = drawing->row_count ? &drawing->rows[drawing->row_count - 1] : NULL;
    if (rule.sign.kind && above && !above->before)
        above->before = sign;
    reader->below_rule = reader->ruled = true;
    return true;
}

bool read_rows(Drawing *drawing) {
    enum { MOST_WORDS_ON_A_LINE = 3 };
    Scanner *scanner = &drawing->scanner;
    Arena *arena = &scanner->puzzle->arena;
    const char *end = scanner->end;
    RowReader reader = {.drawing = drawing, .scanner = scanner};
    size_t room = survey_lines(&reader, scanner->at, end) * MOST_WORDS_ON_A_LINE;
    drawing->row_count = 0;
    drawing->rows =
        ARENA_NEW(arena, DrawnRow, room > CRYPTA_MAX_WORDS ? CRYPTA_MAX_WORDS + 1 : room);
    reader.columns_end = ARENA_NEW(arena, uint32_t, (size_t)(end - scanner->at));
    if (arena->failed)
        return false;
    for (const char *stop; scanner->at < end; scanner->at = next_line(stop, end)) {
        stop = line_end(scanner->at, end);
        LineKind kind = classify_line(scanner->at, stop);
        reader.column = 0;
        scanner->end = before_comment(scanner->at, stop);
        if (kind == LINE_RULE || (kind == LINE_DOTS && !reader.has_rule)) {
            if (!read_rule(&reader, kind))
                return false;
            continue;
        }
        if (!drawing->row_count && !pass_numbering(&reader, end))
            return false;
        if (pass_spaces(&reader).kind != GLYPH_END && !read_line(&reader))
            return false;
    }
    return true;
}
