#include "parse/rows.h"

#include "base/unicode.h"
#include "parse/signs.h"

/* A title, a quotient and a rule can stand above a bracket. */
enum { HIGHEST_BRACKET = 5, WIDEST_PAIR_GAP = 3 };

typedef struct {
    Sheet *sheet;
    Scanner *scanner;
    uint32_t column;
    uint32_t *columns_end;
    bool below_rule;     /* since the last row */
    Operator loose_sign; /* from a line of its own, for the next row */
    bool has_sign;       /* above the first rule, other than a star */
    bool in_pairs;       /* the row is under a root, so its digits may be grouped */
} RowReader;

/* The column at which some text ends, if it starts at `column`. */
static uint32_t column_after(const Scanner *scanner, uint32_t column, const char *at,
                             const char *end) {
    enum { TAB_STOP = 8, BYTE_ORDER_MARK = 0xFEFF };
    end = in_original(scanner, end);
    for (at = in_original(scanner, at); at < end;) {
        uint32_t code;
        const char *next = at + decode_character(at, end, &code);
        if (code == '\t')
            column += TAB_STOP - column % TAB_STOP;
        else if (code != BYTE_ORDER_MARK) {
            size_t width = display_width(at, next, scanner->puzzle->rules.character_width);
            column += (uint32_t)(width && code >= ASCII_SIZE && scanner->is_east_asian ? 2 : width);
        }
        at = next;
    }
    return column;
}

uint32_t right_edge(const Scanner *scanner, const Line *line) {
    const char *end = line->end;
    Glyph last = last_glyph(line->at, &end);
    if (is_sign_among(last, "+-=") || is_sign(last, SIGN_TIMES))
        last = last_glyph(line->at, &end);
    return column_after(scanner, 0, line->at, last.end);
}

static Glyph peek(const RowReader *reader) {
    return scan_glyph(reader->scanner, reader->scanner->at);
}

static void move_to(RowReader *reader, const char *to) {
    reader->column = column_after(reader->scanner, reader->column, reader->scanner->at, to);
    reader->scanner->at = to;
}

static Glyph pass_spaces(RowReader *reader) {
    move_to(reader, skip_run(reader->scanner->at, reader->scanner->end, GLYPH_SPACE));
    return peek(reader);
}

static bool take_sign(RowReader *reader, const char *signs) {
    Glyph glyph = pass_spaces(reader);
    if (is_sign_among(glyph, signs))
        move_to(reader, glyph.end);
    return is_sign_among(glyph, signs);
}

static bool is_cell(Glyph glyph) {
    return is_symbol(glyph) || is_dot(glyph);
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

static Spread spread_of(const Scanner *scanner, const char *at) {
    Spread spread = {};
    for (;;) {
        const char *gap = at;
        Glyph glyph = as_declared(scanner, skip_spaces(&at, scanner->end));
        uint32_t width = (uint32_t)character_count(gap, at);
        if (!is_cell(glyph) && glyph.kind != GLYPH_ACCENT)
            return spread;
        at = glyph.end;
        if (glyph.kind == GLYPH_ACCENT)
            continue;
        spread.touching |= spread.count && !width;
        spread.has_lower_case |= !is_small_cross(glyph) && is_lower_case(glyph.code);
        if (spread.count < 2)
            *(spread.count ? &spread.inner_gap : &spread.first_gap) = width;
        spread.count++;
    }
}

/* A times sign stands only above the first rule, and never in a division or a root. */
static bool allows_times(const Sheet *sheet) {
    return !sheet->has_rule && !sheet->has_bracket;
}

/* Whether an x at the start of a row is a times sign: it is set apart from the word after it, or
 * is in lower case while the drawing is not. */
static bool is_leading_times(const RowReader *reader, Glyph glyph) {
    const DrawnRow *top = reader->sheet->rows;
    if (!is_cross(glyph) || !reader->sheet->row_count || !allows_times(reader->sheet) ||
        top->role != ROLE_NONE)
        return false;
    Spread rest = spread_of(reader->scanner, glyph.end);
    if (is_small_cross(glyph) && glyph.kind == GLYPH_LETTER && !rest.has_lower_case &&
        !top->has_lower_case)
        return rest.count && (rest.first_gap || !reader->scanner->puzzle->rules.case_sensitive);
    bool top_touches = top->word->length > 1 && top->columns[1] - top->columns[0] == 1;
    bool apart = rest.touching || top_touches ? rest.first_gap > 0 : rest.first_gap > 1;
    return rest.count && apart && rest.first_gap > rest.inner_gap;
}

static Operator read_leading_sign(RowReader *reader) {
    Glyph glyph = pass_spaces(reader);
    Operator sign = sign_operator(glyph);
    bool star = (glyph.code == '*' || glyph.code == SIGN_DOT) && !reader->has_sign &&
                reader->sheet->row_count == 1 && allows_times(reader->sheet);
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
    if ((!is_cross(glyph) && !(apart && glyph.code == '*')) || !allows_times(reader->sheet) ||
        first_glyph(glyph.end, reader->scanner->end).kind != GLYPH_END)
        return false;
    return apart || (is_small_cross(glyph) && glyph.kind == GLYPH_LETTER && row->has_upper_case &&
                     !row->has_lower_case && !reader->scanner->puzzle->rules.case_sensitive);
}

static bool read_cell(RowReader *reader, DrawnRow *row, Glyph glyph) {
    Scanner *scanner = reader->scanner;
    Sheet *sheet = reader->sheet;
    const char *from = scanner->at;
    if (glyph.kind == GLYPH_SIGN)
        glyph.kind = GLYPH_BLANK;
    if (glyph.kind == GLYPH_LETTER && is_small_cross(glyph))
        sheet->small_cross = sheet->small_cross ? sheet->small_cross : from;
    else if (glyph.kind == GLYPH_LETTER)
        *(is_lower_case(glyph.code) ? &row->has_lower_case : &row->has_upper_case) = true;
    if (!scan_symbol(scanner, glyph))
        return false;
    *reader->columns_end++ = reader->column =
        column_after(scanner, reader->column, from, scanner->at);
    return true;
}

static bool fail_remark(const RowReader *reader, const char *place) {
    const Scanner *scanner = reader->scanner;
    if (reader->sheet->has_bracket && names_remainder(place, scanner->end))
        return FAIL_AT(scanner, place,
                       "this may be a remainder: it belongs in the last row of the working, and "
                       "not beside the quotient");
    return FAIL_AT(scanner, place,
                   "a row of a drawing holds one word: put # before a remark or a title, and give "
                   "each word its own row");
}

/* A row's symbols all touch, or are all spaced. */
static bool read_cells(RowReader *reader, DrawnRow *row) {
    Scanner *scanner = reader->scanner;
    bool spaced = false;
    for (size_t count = 0;; count++) {
        const char *before = scanner->at;
        Glyph glyph = pass_spaces(reader);
        if (reader->in_pairs && count && glyph.kind == GLYPH_QUOTE) {
            move_to(reader, glyph.end);
            glyph = peek(reader);
        }
        bool gap = scanner->at != before;
        if (!is_cell(glyph))
            return count || fail_unexpected(scanner, scanner->at, "a word in this row");
        if (count && is_trailing_times(reader, row, glyph, gap && count > 1 && !spaced)) {
            row->after = OP_MULTIPLY;
            move_to(reader, glyph.end);
            return true;
        }
        const uint32_t *last = reader->columns_end - 1;
        bool is_uneven =
            count > 1 && (gap != spaced || reader->column - *last > *last - last[-1] + 1);
        if (reader->in_pairs ? count && reader->column - *last > WIDEST_PAIR_GAP : is_uneven)
            return fail_remark(reader, scanner->at);
        spaced = gap;
        if (!read_cell(reader, row, glyph))
            return false;
    }
}

static DrawnRow *read_word(RowReader *reader, Role role) {
    Scanner *scanner = reader->scanner;
    pass_spaces(reader);
    DrawnRow *row = &reader->sheet->rows[reader->sheet->row_count];
    *row = (DrawnRow){.columns = reader->columns_end,
                      .place = scanner->at,
                      .indent = reader->column,
                      .role = role,
                      .below_rule = reader->below_rule};
    const Symbol *symbols = scanner->symbols_end;
    if (!read_cells(reader, row) || !(row->word = finish_word(scanner, symbols, row->place)))
        return nullptr;
    reader->below_rule = false;
    reader->sheet->row_count++;
    return row;
}

/* With no sign anywhere, X D E under A B C may be an addend or a multiplier. */
static bool check_spaced_x(const RowReader *reader, const DrawnRow *row) {
    Glyph first = glyph_at(row->place, reader->scanner->end);
    bool doubtful = is_cross(first) && row == reader->sheet->rows + 1 && row->word->length > 1 &&
                    !row->before && !reader->has_sign && allows_times(reader->sheet) &&
                    glyph_at(first.end, reader->scanner->end).kind == GLYPH_SPACE;
    return !doubtful || FAIL_AT(reader->scanner, row->place,
                                "this may be a letter or a times sign: write * to multiply, or + "
                                "before the row to add");
}

/* The rest of `B ) A`, `B ) A ( Q`, `B / A \ Q` or `A : B = Q`, after its first word. */
static bool read_division_line(RowReader *reader, DrawnRow *first, Glyph bracket) {
    move_to(reader, bracket.end);
    if (is_sign(bracket, '/'))
        take_sign(reader, "|");
    DrawnRow *second = read_word(reader, ROLE_DIVIDEND);
    if (!second)
        return false;
    first->role = ROLE_DIVISOR;
    if (is_sign_among(bracket, "/:") && take_sign(reader, "=")) {
        first->role = ROLE_DIVIDEND;
        second->role = ROLE_DIVISOR;
    } else if (!take_sign(reader, "(\\")) {
        return !is_sign(bracket, ':') ||
               fail_unexpected(reader->scanner, reader->scanner->at, "'='");
    }
    return read_word(reader, ROLE_RESULT);
}

bool fail_divisor_on_right(const Scanner *scanner, const char *place) {
    return FAIL_AT(scanner, place,
                   "this looks like a division with the divisor on the right, which crypta "
                   "does not read: write DIVISOR ) DIVIDEND, with the quotient above");
}

static bool check_line_end(RowReader *reader) {
    const Scanner *scanner = reader->scanner;
    Glyph glyph = pass_spaces(reader);
    if (is_sign(glyph, ',') && is_symbol(glyph_at(glyph.end, scanner->end)))
        return FAIL_AT(scanner, scanner->at,
                       "a row has no comma: leave out those between thousands");
    if (is_sign(glyph, '|') || is_sign(glyph, SIGN_RULE))
        return fail_divisor_on_right(scanner, scanner->at);
    bool is_remark = is_symbol(glyph) || closing_bracket(glyph) || is_relation(glyph) ||
                     (glyph.kind == GLYPH_SIGN && scanner->at[-1] == ' ' && glyph.code != '#' &&
                      glyph.code != '_');
    return glyph.kind == GLYPH_END ||
           (is_remark ? fail_remark(reader, scanner->at)
                      : fail_unexpected(scanner, scanner->at, "the end of the row"));
}

static bool read_root_line(RowReader *reader, Glyph root) {
    move_to(reader, root.end);
    reader->in_pairs = true;
    return read_word(reader, ROLE_RADICAND) &&
           (!take_sign(reader, "=") || read_word(reader, ROLE_RESULT)) && check_line_end(reader);
}

static bool read_line(RowReader *reader) {
    Glyph glyph = pass_spaces(reader);
    if (is_sign(glyph, SIGN_ROOT))
        return read_root_line(reader, glyph);
    Operator sign = read_leading_sign(reader), loose = reader->loose_sign;
    reader->loose_sign = OP_NONE;
    if (!loose && pass_spaces(reader).kind == GLYPH_END) {
        reader->loose_sign = sign;
        return true;
    }
    DrawnRow *row = read_word(reader, ROLE_NONE);
    if (!row)
        return false;
    row->before = sign ? sign : loose;
    if (!check_spaced_x(reader, row))
        return false;
    glyph = pass_spaces(reader);
    if (is_sign_among(glyph, ")|/:") && reader->sheet->has_bracket &&
        is_cell(as_declared(reader->scanner, first_glyph(glyph.end, reader->scanner->end))))
        return read_division_line(reader, row, glyph) && check_line_end(reader);
    if (is_sign(glyph, '=') || (!row->after && (row->after = sign_operator(glyph)))) {
        reader->below_rule = is_sign(glyph, '=');
        move_to(reader, glyph.end);
    }
    return check_line_end(reader);
}

/* A rule line may have the column's sign at one end, apart from it. */
typedef struct {
    Operator sign;
    size_t runs;        /* of three or more strokes */
    const char *remark; /* or null */
} RuleLine;

static RuleLine read_rule_line(const Line *line) {
    RuleLine rule = {OP_NONE, 0, nullptr};
    size_t lone_count = 0;
    const char *at = line->at, *end = line->end;
    for (Glyph first; (first = skip_spaces(&at, end)).kind != GLYPH_END;) {
        if (!rule.remark && (line->shape.traits & HAS_REMARK) && !is_rule_stroke(first))
            rule.remark = at;
        size_t length = 0;
        for (Glyph glyph; !is_space_or_end(glyph = glyph_at(at, end)); at = glyph.end, length++)
            if (length && is_cross(glyph) != is_cross(first))
                break;
        rule.runs += length > 2;
        lone_count += length == 1;
        rule.sign = length == 1 ? column_sign(first) : rule.sign;
    }
    if (lone_count != 1 || !rule.runs || rule.sign == OP_EQUAL || rule.sign == OP_DIVIDE)
        rule.sign = OP_NONE;
    return rule;
}

/* A sign beside the rule belongs to the row above it. */
static bool read_rule(RowReader *reader, const Line *line) {
    Sheet *sheet = reader->sheet;
    RuleLine rule = read_rule_line(line);
    pass_spaces(reader);
    if (rule.remark)
        return fail_remark(reader, rule.remark);
    if (rule.runs > 1)
        return FAIL_AT(reader->scanner, reader->scanner->at,
                       "this line has several rules: put drawings one under another, with an empty "
                       "line between");
    DrawnRow *above = sheet->row_count ? &sheet->rows[sheet->row_count - 1] : nullptr;
    if (above && !above->before)
        above->before = rule.sign;
    reader->below_rule = sheet->has_rule = above != nullptr;
    return true;
}

/* What the first rows mean depends on signs that come later. */
static void survey_lines(RowReader *reader, const Line *lines, size_t count) {
    bool is_ruled = false;
    for (const Line *line = lines; line < lines + count; line++) {
        bool is_rule = line->shape.kind == LINE_RULE;
        reader->has_sign |= is_rule && !is_ruled && read_rule_line(line).sign;
        is_ruled |= is_rule && line > lines;
        const char *at = line->at;
        for (Glyph glyph; !is_rule && (glyph = glyph_at(at, line->end)).kind != GLYPH_END;
             at = glyph.end) {
            const char *before = at;
            reader->has_sign |= !is_ruled && sign_operator(glyph);
            reader->sheet->has_bracket |=
                is_sign(glyph, SIGN_ROOT) ||
                (is_sign_among(glyph, ")|/:") && line < lines + HIGHEST_BRACKET &&
                 is_cell(as_declared(reader->scanner, last_glyph(line->at, &before))));
        }
    }
}

bool read_rows(Sheet *sheet, const Line *lines, size_t count) {
    enum { MOST_WORDS_ON_A_LINE = 3 };
    Scanner *scanner = sheet->scanner;
    Arena *arena = &scanner->puzzle->arena;
    RowReader reader = {.sheet = sheet, .scanner = scanner};
    size_t room = count * MOST_WORDS_ON_A_LINE;
    sheet->rows = ARENA_NEW(arena, DrawnRow, room > CRYPTA_MAX_WORDS ? CRYPTA_MAX_WORDS + 1 : room);
    reader.columns_end = ARENA_NEW(arena, uint32_t, (size_t)(lines[count - 1].end - lines->at));
    if (arena->failed)
        return false;
    survey_lines(&reader, lines, count);
    for (const Line *line = lines; line < lines + count; line++) {
        reader.column = 0;
        scanner->at = line->at;
        scanner->end = line->end;
        if (!(line->shape.kind == LINE_RULE ? read_rule(&reader, line) : read_line(&reader)))
            return false;
    }
    return true;
}
