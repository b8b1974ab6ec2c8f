/* An answer is a list of the puzzle's statements, filled in and in order, and of assignments. */
#include "mark/claims.h"

#include "base/unicode.h"
#include "draw/line.h"
#include "layout/layout.h"
#include "mark/numbers.h"
#include "parse/wrapping.h"

/* A place in the answer to go back to. */
typedef struct {
    Reading reading;
    Scanner scanner;
} Bookmark;

static Bookmark bookmark_of(const Reading *reading) {
    return (Bookmark){*reading, *reading->scanner};
}

static void go_back(Reading *reading, const Bookmark *bookmark) {
    *reading = bookmark->reading;
    *reading->scanner = bookmark->scanner;
}

/* A division or a root may give its remainder in place of its steps. */
static bool read_remainder(Reading *reading, const Expr **due) {
    Scanner *scanner = reading->scanner;
    const Working *working = &scanner->puzzle->working;
    if (!*due || (*due)->kind != EXPR_TAKEN || *due != working->statements->next)
        return true;
    Glyph glyph = due_glyph(reading);
    if (!names_remainder(scanner->at, scanner->end) || is_assignment_meant(reading))
        return true;
    scanner->at = skip_run(glyph.end, scanner->end, GLYPH_LETTER);
    *due = working->last_statement->next;
    return read_number_for(reading, working->rows[working->row_count - 1].word);
}

/* The equation that sums a working up may stand for all of it. Of two errors, the later counts. */
static bool read_working(Reading *reading, const Expr **due) {
    Scanner *scanner = reading->scanner;
    const Working *working = &scanner->puzzle->working;
    Bookmark start = bookmark_of(reading);
    if (read_filled(reading, *due)) {
        *due = (*due)->next;
        return read_remainder(reading, due);
    }
    crypta_error first = *scanner->error;
    const char *reached = scanner->at;
    go_back(reading, &start);
    *due = working->last_statement->next;
    bool is_read =
        read_filled(reading, working->summary) && !is_sign_among(due_glyph(reading), "+=(");
    if (!is_read && scanner->at <= reached)
        *scanner->error = first;
    else if (!is_read && is_sign_among(due_glyph(reading), "+=("))
        fail_unexpected(scanner, scanner->at, "the end of the calculation");
    return is_read;
}

static bool read_statement(Reading *reading, const Expr **due) {
    const Puzzle *puzzle = reading->scanner->puzzle;
    const Expr *statement = *due;
    reading->claims.has_calculation = true;
    if (statement == puzzle->statements && puzzle->working.row_count)
        return read_working(reading, due);
    *due = statement->next;
    return read_filled(reading, statement);
}

/* The item starts with `WORD =`, as an assignment does and a statement may. After a semicolon, the
 * puzzle's statements go on if they can. */
static bool read_either(Reading *reading, const Expr **due, bool goes_on) {
    Scanner *scanner = reading->scanner;
    Bookmark start = bookmark_of(reading);
    const Expr *statement = *due;
    bool is_assignment = is_assignment_due(reading);
    if (goes_on || !is_assignment) {
        if (read_statement(reading, due) && (!is_assignment || !reading->claims.misfit.word))
            return true;
        go_back(reading, &start);
        *due = statement;
    }
    if (read_assignment(reading))
        return true;
    crypta_error first = *scanner->error;
    const char *reached = scanner->at;
    go_back(reading, &start);
    bool is_read = read_statement(reading, due);
    if (!is_read && (scanner->at <= reached || !is_assignment))
        *scanner->error = first;
    return is_read;
}

static bool read_item(Reading *reading, const Expr **due, bool goes_on) {
    Scanner *scanner = reading->scanner;
    bool may_be_statement = *due && (goes_on || *due == scanner->puzzle->statements);
    if (is_assignment_meant(reading))
        return may_be_statement && is_comparison(*due) && !side_of(*due, 0)->op &&
                       (side_of(*due, 0)->length || side_of(*due, 0)->is_whole_number)
                   ? read_either(reading, due, goes_on)
                   : read_assignment(reading);
    bool is_after_assignment = reading->claims.count && !reading->claims.has_calculation;
    if (*due && !is_after_assignment)
        return read_statement(reading, due);
    return fail_unexpected(scanner, scanner->at, "a letter and its digit, as in S=9");
}

/* Moves past what parts two items, and says whether that had a semicolon. */
static bool skip_separators(const Reading *reading) {
    Scanner *scanner = reading->scanner;
    for (bool has_semicolon = false;;) {
        Glyph glyph = due_glyph(reading);
        const char *end =
            is_sign_among(glyph, ",;") ? glyph.end : match_name(scanner->at, scanner->end, "and");
        if (!end || (glyph.kind == GLYPH_LETTER && is_assignment_meant(reading)))
            return has_semicolon;
        has_semicolon |= is_sign(glyph, ';');
        scanner->at = end;
    }
}

static bool read_items(Scanner *scanner, Arena *arena, Claims *claims) {
    size_t size = (size_t)(scanner->end - scanner->text);
    Reading reading = {scanner, arena, .claims.list = ARENA_NEW(arena, Claim, size + 1)};
    const Expr *due = scanner->puzzle->statements;
    scanner->at = scanner->text;
    if (!(scanner->symbols_end = ARENA_NEW(arena, Symbol, size + 1)) || arena->failed)
        return fail_no_memory(scanner->error);
    if (due_glyph(&reading).kind == GLYPH_END)
        return FAIL_AT(scanner, scanner->text,
                       "the answer is empty: fill in the calculation, or give digits as in S=9");
    for (bool goes_on = false; due_glyph(&reading).kind != GLYPH_END;) {
        if (!read_item(&reading, &due, goes_on))
            return false;
        goes_on = skip_separators(&reading) && reading.claims.has_calculation;
    }
    *claims = reading.claims;
    return !reading.own_letter || !reading.has_letter_left ||
           FAIL_AT(scanner, reading.own_letter,
                   "this may be a digit or the puzzle's letter: write ? for each digit that is "
                   "left out");
}

static void start_scanner(Scanner *scanner, Puzzle *view, const char *text, size_t size,
                          crypta_error *error) {
    *scanner = (Scanner){
        .puzzle = view, .error = error, .original = text, .text = text, .end = text + size};
}

/* A drawing is read as a puzzle is, and then matched in its form on one line. */
static bool read_drawing(Puzzle *view, const char *text, size_t size, Arena *arena, Claims *claims,
                         crypta_error *error) {
    crypta_blank blanks[CRYPTA_MAX_BLANK_SYMBOLS];
    for (size_t i = 0; i < view->blank_kind_count; i++)
        blanks[i] = (crypta_blank){view->blank_kinds[i].name, 0};
    crypta_rules rules = view->rules;
    rules.base = 10;
    rules.digits = 0;
    rules.digits_are_letters = false;
    rules.blanks = blanks;
    rules.blank_count = view->blank_kind_count;
    Puzzle *drawing = crypta_puzzle_new();
    Buffer line = {0};
    bool is_read =
        drawing ? crypta_parse(drawing, text, size, &rules, error) : fail_no_memory(error);
    if (is_read) {
        Scanner scanner;
        draw_line(&(Pen){.out = &line, .puzzle = drawing});
        start_scanner(&scanner, view, buffer_string(&line), line.size, error);
        is_read = line.failed ? fail_no_memory(error) : read_items(&scanner, arena, claims);
        if (!is_read && error->status == CRYPTA_BAD_INPUT) {
            crypta_error cause = *error;
            error_set(error, cause.status, "%s; the drawing reads as %s", cause.message, line.data);
        }
    }
    crypta_buffer_free(&line);
    crypta_puzzle_free(drawing);
    return is_read;
}

static bool has_several_lines(const Scanner *scanner) {
    const char *end = scanner->end;
    const char *stop = line_end(skip_run(scanner->text, end, GLYPH_SPACE), end);
    return first_glyph(stop, end).kind != GLYPH_END;
}

/* Most answers have no label, comment or punctuation, so those are looked for only now. */
static bool read_dressed(Scanner *scanner, Arena *arena, Claims *claims) {
    if (!strip_outer_wrapping(scanner))
        return false;
    bool may_be_drawn = has_several_lines(scanner);
    strip_line_wrapping(scanner, scanner->text, scanner->end);
    scanner->at = scanner->text;
    may_be_drawn = may_be_drawn && !is_assignment_meant(&(Reading){.scanner = scanner});
    return read_items(scanner, arena, claims) ||
           (may_be_drawn && !arena->failed &&
            read_drawing(scanner->puzzle, scanner->original, (size_t)(scanner->end - scanner->text),
                         arena, claims, scanner->error));
}

bool read_claims(const Puzzle *puzzle, const char *text, size_t size, Arena *arena, Claims *claims,
                 crypta_error *error) {
    if (size > CRYPTA_MAX_TEXT)
        return FAIL(error, CRYPTA_PAST_LIMIT, "the answer passes the limit of 4 MiB of text");
    /* A scanner writes to its puzzle, and other threads may be reading this one. */
    Puzzle view = *puzzle;
    view.arena = (Arena){0};
    Scanner scanner;
    start_scanner(&scanner, &view, text, size, error);
    if (read_items(&scanner, arena, claims))
        return true;
    bool is_read = !arena->failed && read_dressed(&scanner, arena, claims);
    arena_free(&view.arena);
    return arena->failed ? fail_no_memory(error) : is_read;
}
