/* The stages of reading one puzzle: its wrapping goes, its lines show whether it is drawn, and a
 * layout or the grammar reads what is left. */
#include "read/parse.h"

#include "base/unicode.h"
#include "layout/grid.h"
#include "layout/steps.h"
#include "parse/foreign.h"
#include "parse/lookalikes.h"
#include "parse/page.h"
#include "parse/plain.h"
#include "parse/sheet.h"
#include "parse/whole_numbers.h"
#include "parse/wrapping.h"
#include "read/options.h"
#include "read/statements.h"

/* The lines that have anything on them. */
static Page list_lines(Scanner *scanner) {
    const char *end = scanner->end;
    size_t count = 0;
    for (const char *at = scanner->text, *stop; at < end; at = next_line(stop, end))
        count += (stop = line_end(at, end)) > at;
    Page page = {scanner, ARENA_NEW(&scanner->puzzle->arena, Line, count + 1), 0};
    for (const char *at = scanner->text, *stop; page.lines && at < end; at = next_line(stop, end)) {
        stop = line_end(at, end);
        if (skip_run(at, stop, GLYPH_SPACE) == stop)
            continue;
        bool is_only_equation = count == 1 && memchr(at, '=', (size_t)(stop - at));
        page.lines[page.count++] = (Line){
            at, stop, is_only_equation ? (LineShape){.kind = LINE_WHOLE} : classify_line(at, stop)};
    }
    return page;
}

/* A rule above an equation only sets it off, and so does a label on a line of its own. */
static void drop_lines_above_equation(Page *page) {
    size_t count = 0;
    while (count < page->count &&
           (is_rule(&page->lines[count]) || (page->lines[count].shape.traits & IS_OPTIONAL)))
        count++;
    if (!count || count == page->count || page->lines[count].shape.kind != LINE_WHOLE ||
        (page->lines[count - 1].shape.traits & IS_SIGNS))
        return;
    strip(page->scanner, page->lines->at, page->lines[count - 1].end);
    page->lines += count;
    page->count -= count;
}

/* How many of the lines, from the first, are rows and rules; 0 if they are one wrapped line. */
static size_t count_drawn_lines(const Page *page) {
    const Line *first = page->lines, *line = first, *end = first + page->count;
    unsigned traits = 0;
    bool is_ruled = false, has_total = false;
    bool has_head = first->shape.kind == LINE_WHOLE && (first->shape.traits & HAS_DIVISION);
    for (line += has_head; line < end && line->shape.kind != LINE_WHOLE; line++) {
        traits |= line->shape.traits;
        is_ruled |= is_rule(line) || line->shape.kind == LINE_DOTS;
        has_total |= line->shape.kind == LINE_TOTAL;
    }
    size_t count = (size_t)(line - first);
    if (!count || (has_head && (count == 1 || has_total || (first->shape.traits & ENDS_OPEN))))
        return 0;
    bool runs_on = (line[-1].shape.kind == LINE_OPEN &&
                    (first->shape.kind == LINE_OPEN || (line[-1].shape.traits & ENDS_OPEN))) ||
                   (line < end && (line->shape.traits & (STARTS_WITH_PLUS | STARTS_WITH_RELATION)));
    if (is_ruled || has_head)
        return count;
    if (line < end && runs_on)
        return 0;
    bool is_column = count > 2 && !(traits & HAS_OPERATOR);
    return is_column || ((traits & HAS_BRACKET) && !has_total) ? count : 0;
}

/* As in `MONEY = ?` */
static bool is_question(const Line *line) {
    const char *end = line->end;
    return last_glyph(line->at, &end).code == '?' && is_sign(last_glyph(line->at, &end), '=') &&
           !has_relation_in(line->at, end);
}

static bool read_conditions(Scanner *scanner, const Line *lines, size_t count, Statements *stated) {
    Statements written = {};
    scanner->has_all_unknowns = true;
    for (const Line *line = lines; line < lines + count; line++) {
        scanner->at = line->at;
        scanner->end = line->end;
        if (is_rule(line) || (line->shape.traits & IS_OPTIONAL) || is_question(line))
            continue;
        strip_line_wrapping(scanner, line->at, line->end);
        if (!parse_statements(scanner, false, &written))
            return false;
        if (is_step_by_itself(written.first))
            return FAIL_AT(scanner, start_of(line),
                           "this looks like a step of a working: draw its two words as rows");
    }
    return state_written(scanner, &written, stated);
}

static bool read_drawing(Scanner *scanner, Line *lines, size_t count, Statements *stated) {
    enum { FEWEST_UNDER_TITLE = 3 };
    Sheet sheet = {.scanner = scanner};
    Working working;
    bool may_have_title = count > FEWEST_UNDER_TITLE && lines->shape.kind == LINE_ROW &&
                          !(lines[1].shape.traits & (HAS_SIGN | HAS_BRACKET)) &&
                          !is_rule(&lines[1]);
    bool skips_title = may_have_title && takes_other_reading(scanner, DOUBT_TITLE);
    if (!read_sheet(&sheet, lines + skips_title, count - skips_title) ||
        !read_drawn_working(&sheet, &working))
        return false;
    state_working(scanner->puzzle, &working, stated);
    return !scanner->puzzle->arena.failed;
}

static bool read_line(Scanner *scanner, bool is_ascii, Statements *stated) {
    Statements written = {};
    return parse_statements(scanner, is_ascii, &written) &&
           state_written(scanner, &written, stated);
}

/* A step on a line of its own needs no semicolon before it. */
static void join_lines(const Page *page) {
    for (const Line *line = page->lines; page->count > 1 && line < page->lines + page->count;
         line++) {
        unsigned traits = line->shape.traits;
        if (traits & IS_OPTIONAL)
            strip(page->scanner, line->at, line->end);
        if (line > page->lines && (traits & IS_STEPS) &&
            (traits & (STARTS_WITH_PLUS | STARTS_WITH_MINUS)) &&
            line[-1].shape.kind == LINE_WHOLE && line->shape.kind == LINE_WHOLE)
            put_separator(page->scanner, line->at - 1);
    }
}

static bool read_lines(Scanner *scanner, Statements *stated) {
    Page page = list_lines(scanner);
    if (!page.lines)
        return false;
    drop_lines_above_equation(&page);
    if (page.count && (page.lines->shape.traits & IS_SIGNS) &&
        (page.count == 1 || page.lines[1].shape.kind == LINE_WHOLE))
        return FAIL_AT(scanner, start_of(page.lines),
                       "this looks like a grid's row of signs, with no row above it: send a grid "
                       "all at once, or draw a rule line above it");
    size_t grid = count_grid_lines(page.lines, page.count);
    size_t drawn = grid || !page.count ? grid : count_drawn_lines(&page);
    if (!drawn) {
        join_lines(&page);
        strip_line_wrapping(scanner, scanner->text, scanner->end);
        return read_line(scanner, is_ascii(scanner->text, (size_t)(scanner->end - scanner->text)),
                         stated);
    }
    scanner->puzzle->drawn = true;
    Statements written = {};
    bool is_read = grid ? read_grid_lines(scanner, page.lines, grid, &written) &&
                              state_written(scanner, &written, stated)
                        : read_drawing(scanner, page.lines, drawn, stated);
    return is_read && read_conditions(scanner, page.lines + drawn, page.count - drawn, stated);
}

static bool start(Scanner *scanner, Puzzle *puzzle, const char *text, size_t size,
                  const crypta_rules *rules, crypta_error *error) {
    if (!puzzle_reset(puzzle, rules, error) ||
        (rules->blank_count && !declare_blanks(puzzle, rules, error)))
        return false;
    puzzle->text_size = size;
    return scanner_start(scanner, puzzle, text, size, error);
}

static bool unwrap(Scanner *scanner) {
    const char *nul = memchr(scanner->text, '\0', (size_t)(scanner->end - scanner->text));
    return nul ? fail_not_text(scanner, nul)
               : check_not_foreign(scanner) && strip_outer_wrapping(scanner);
}

bool parse_puzzle(Puzzle *puzzle, const char *text, size_t size, const crypta_rules *rules,
                  unsigned other_readings, crypta_error *error) {
    Scanner scanner;
    Statements stated = {};
    if (!start(&scanner, puzzle, text, size, rules, error))
        return false;
    scanner.other_readings = other_readings;
    PlainLine plain = match_plain_line(text, text + size);
    scanner.at = plain.has_equals ? plain.at : text;
    bool is_read = !rules->given_count || declare_in_givens(puzzle, rules, error);
    is_read = is_read && (plain.has_equals ? read_line(&scanner, plain.is_ascii, &stated)
                                           : unwrap(&scanner) && declare_whole_numbers(&scanner) &&
                                                 read_lines(&scanner, &stated));
    is_read = is_read && (plain.is_ascii || check_lookalikes(&scanner));
    if (puzzle->arena.failed)
        return fail_no_memory(error);
    if (!is_read || !parse_options(puzzle, rules, error))
        return false;
    adopt_statements(puzzle, &stated);
    return true;
}

Expr *parse_calculation(Puzzle *puzzle, const char *text, size_t size, const crypta_rules *rules,
                        crypta_error *error) {
    Scanner scanner;
    if (!start(&scanner, puzzle, text, size, rules, error))
        return nullptr;
    if (match_plain_line(text, text + size).at != text) {
        if (!unwrap(&scanner))
            return nullptr;
        strip_line_wrapping(&scanner, scanner.text, scanner.end);
    }
    return parse_expression(&scanner);
}

bool crypta_parse(crypta_puzzle *puzzle, const char *text, size_t size, const crypta_rules *rules,
                  crypta_error *error) {
    static const crypta_rules usual = {};
    error = ERROR_OR_SPARE(error);
    if (!check_present(puzzle, "the puzzle", error))
        return false;
    puzzle->statements = nullptr;
    return check_present(text || !size, "the text", error) &&
           parse_puzzle(puzzle, text ? text : "", size, rules ? rules : &usual, 0, error);
}
