/* An answer is a list of the puzzle's statements, filled in and in order, and of assignments. */
#include "mark/claims.h"

#include "base/unicode.h"
#include "draw/line.h"
#include "layout/layout.h"
#include "mark/assignment.h"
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

/* Why one way of reading failed, and how far it had come. */
typedef struct {
    crypta_error error;
    const char *reached;
} Failure;

static Failure failure_of(const Scanner *scanner) {
    return (Failure){*scanner->error, scanner->at};
}

/* Of two ways that fail, the one that came further was the more likely meant. */
static bool fail_as_furthest(Scanner *scanner, const Failure *first) {
    if (scanner->at <= first->reached) {
        *scanner->error = first->error;
        scanner->at = first->reached;
    }
    return false;
}

static const Expr *remainder_word(const Working *working) {
    return working->rows[working->row_count - 1].word;
}

/* A division or a root may give its remainder in place of its steps. */
static bool read_remainder(Reading *reading, const Expr **due) {
    Scanner *scanner = reading->scanner;
    const Working *working = &scanner->puzzle->working;
    if (!*due || (*due)->kind != EXPR_TAKEN || *due != working->statements->next)
        return true;
    due_glyph(reading);
    const char *end = match_remainder_mark(scanner->at, scanner->end);
    if (!end || target_due(reading).end)
        return true;
    scanner->at = end;
    *due = working->last_statement->next;
    return read_number_for(reading, remainder_word(working));
}

/* The sides may change places, as they do when `C = A + B` is drawn in columns. */
static bool read_equation(Reading *reading, const Expr *equation) {
    Bookmark start = bookmark_of(reading);
    if (read_filled(reading, equation))
        return true;
    Failure in_order = failure_of(reading->scanner);
    go_back(reading, &start);
    const Expr *turned =
        expr_pair(reading->arena, side_of(equation, 1), OP_EQUAL, side_of(equation, 0));
    return (turned && read_filled(reading, turned)) ||
           fail_as_furthest(reading->scanner, &in_order);
}

static bool read_summary(Reading *reading, const Expr *equation) {
    Scanner *scanner = reading->scanner;
    if (!equation)
        return fail_no_memory(scanner->error);
    return read_equation(reading, equation) &&
           (!is_sign_among(due_glyph(reading), "+=(") ||
            fail_unexpected(scanner, scanner->at, "the end of the calculation"));
}

static bool claim_no_remainder(Reading *reading, const Expr *remainder) {
    for (size_t i = 0; i < remainder->length; i++) {
        Symbol symbol = remainder->symbols[i];
        if (!is_written(symbol))
            claim(reading, symbol, 0);
        else if (symbol != WRITTEN)
            return FAIL_AT(reading->scanner, reading->scanner->at,
                           "the puzzle leaves a remainder: add it to the product");
    }
    return true;
}

/* The check that is taught at school has a product in one of two spellings, with the remainder
 * added or not. */
enum { CHECK_FORMS = 4 };

static bool read_school_check(Reading *reading, unsigned form) {
    Arena *arena = reading->arena;
    const Working *working = &reading->scanner->puzzle->working;
    const Expr *result = working->multiplier, *divisor = working->operand;
    const Expr *remainder = remainder_word(working);
    bool is_respelled = form & 1, has_remainder = form < 2;
    const Expr *side = !is_respelled
                           ? expr_pair(arena, divisor ? divisor : result, OP_MULTIPLY, result)
                       : divisor ? expr_pair(arena, result, OP_MULTIPLY, divisor)
                                 : expr_pair(arena, result, OP_POWER, expr_decimal(arena, "2", 1));
    side = has_remainder ? expr_pair(arena, side, OP_ADD, remainder) : side;
    if (!read_summary(reading, expr_pair(arena, side, OP_EQUAL, working->total)))
        return false;
    reading->claims.free_swap_count = reading->claims.swap_count;
    return has_remainder || claim_no_remainder(reading, remainder);
}

/* An equation that sums a working up may stand for all of it. */
static bool read_working(Reading *reading, const Expr **due) {
    Scanner *scanner = reading->scanner;
    const Working *working = &scanner->puzzle->working;
    Bookmark start = bookmark_of(reading);
    if (read_filled(reading, *due)) {
        *due = (*due)->next;
        return read_remainder(reading, due);
    }
    *due = working->last_statement->next;
    bool is_product = !has_steps(working);
    for (unsigned form = 0; form < (is_product ? 1 : CHECK_FORMS); form++) {
        Failure furthest = failure_of(scanner);
        go_back(reading, &start);
        if (is_product ? read_summary(reading, working->summary) : read_school_check(reading, form))
            return true;
        fail_as_furthest(scanner, &furthest);
    }
    return false;
}

static bool read_statement(Reading *reading, const Expr **due) {
    const Puzzle *puzzle = reading->scanner->puzzle;
    const Expr *statement = *due;
    reading->claims.has_calculation = true;
    if (statement == puzzle->statements && puzzle->working.row_count)
        return read_working(reading, due);
    *due = statement->next;
    return is_pair(statement, OP_EQUAL) ? read_equation(reading, statement)
                                        : read_filled(reading, statement);
}

/* A statement may start with `WORD =`, as an assignment does. It is tried first after a semicolon,
 * after a number, and where the word may be a product or is none of the puzzle's. */
static bool read_either(Reading *reading, const Target *target, const Expr **due, bool goes_on) {
    Bookmark start = bookmark_of(reading);
    const Expr *statement = *due;
    bool is_doubtful = target->stranger || target->has_cross;
    if (goes_on || is_doubtful || target->is_reversed) {
        /* Looking ahead must not overwrite the target's symbols. */
        reading->scanner->symbols_end += target->length;
        if (read_statement(reading, due) && (is_doubtful || !reading->claims.misfit.word))
            return true;
        go_back(reading, &start);
        *due = statement;
    }
    if (read_assignment(reading, target))
        return true;
    Failure assignment = failure_of(reading->scanner);
    go_back(reading, &start);
    return read_statement(reading, due) || fail_as_furthest(reading->scanner, &assignment);
}

/* A calculation shows itself by a sign that was read, or by having an operator and an `=`. */
static bool looks_like_calculation(const Scanner *scanner, const char *at) {
    bool has_operator = false;
    for (Glyph glyph; (glyph = glyph_at(at, scanner->end)).kind != GLYPH_END; at = glyph.end) {
        bool is_comma = is_sign_among(glyph, ",;");
        if (is_comma && glyph_at(glyph.end, scanner->end).kind != GLYPH_DIGIT)
            return false;
        if ((glyph.kind == GLYPH_SIGN && !is_comma && at < scanner->at) ||
            (has_operator && is_sign(glyph, '=')))
            return true;
        has_operator |= is_binary_operator(glyph) || is_cross(glyph);
    }
    return false;
}

/* What a calculation would have next is no help to someone who meant to write a list. An error
 * that names a cause of its own is kept. */
static bool fail_first_item(const Scanner *scanner, const char *start) {
    static const char vague[] = "expected";
    if (strncmp(scanner->error->message, vague, strlen(vague)) != 0 ||
        looks_like_calculation(scanner, start))
        return false;
    return FAIL_AT(scanner, start,
                   "this is neither the puzzle's calculation, filled in, nor a list of digits as "
                   "in S=9, E=5");
}

static bool read_item(Reading *reading, const Expr **due, bool goes_on) {
    Scanner *scanner = reading->scanner;
    Target target = target_due(reading);
    const char *start = scanner->at;
    bool is_first = !reading->claims.count && !reading->claims.has_calculation;
    bool may_be_statement = *due && (is_first || reading->claims.has_calculation);
    if (target.end)
        return may_be_statement ? read_either(reading, &target, due, goes_on)
                                : read_assignment(reading, &target);
    if (may_be_statement)
        return read_statement(reading, due) || (is_first && fail_first_item(scanner, start));
    return fail_unexpected(scanner, scanner->at, "a letter and its digit, as in S=9");
}

/* Moves past what parts two items, and says whether that had a semicolon. */
static bool skip_separators(const Reading *reading) {
    Scanner *scanner = reading->scanner;
    for (bool has_semicolon = false;;) {
        Glyph glyph = due_glyph(reading);
        const char *end =
            is_sign_among(glyph, ",;") ? glyph.end : match_name(scanner->at, scanner->end, "and");
        if (!end || (glyph.kind == GLYPH_LETTER && target_due(reading).end))
            return has_semicolon;
        has_semicolon |= is_sign(glyph, ';');
        scanner->at = end;
    }
}

/* Reading stops before or after a comma that it could not take as part of a number. */
static bool blame_comma(const Scanner *scanner) {
    const char *comma = scanner->at - (scanner->at > scanner->text && scanner->at[-1] == ',');
    if (comma == scanner->text || scanner->end - comma < 3 || *comma != ',' ||
        ascii_kind((unsigned char)comma[-1]) != GLYPH_DIGIT)
        return false;
    const char *end = skip_run(comma + 1, scanner->end, GLYPH_DIGIT);
    return end - comma > 2 && !is_sign(first_glyph(end, scanner->end), '=') &&
           FAIL_AT(scanner, comma,
                   "this comma may be inside a number or between two: leave it out, or put a "
                   "space after it");
}

static bool read_items(Scanner *scanner, Arena *arena, Claims *claims) {
    size_t size = (size_t)(scanner->end - scanner->text);
    const Working *working = &scanner->puzzle->working;
    /* A remainder that is left out makes claims with no text. */
    size_t most = size + 1 + (has_steps(working) ? remainder_word(working)->length : 0);
    Reading reading = {scanner, arena,
                       .claims = {.list = ARENA_NEW(arena, Claim, most), .swap = claims->swap}};
    const Expr *due = scanner->puzzle->statements;
    scanner->at = scanner->text;
    if (!(scanner->symbols_end = ARENA_NEW(arena, Symbol, size + 1)) || arena->failed)
        return fail_no_memory(scanner->error);
    if (due_glyph(&reading).kind == GLYPH_END)
        return FAIL_AT(scanner, scanner->text,
                       "the answer is empty: fill in the calculation, or give digits as in S=9");
    for (bool goes_on = false; due_glyph(&reading).kind != GLYPH_END;) {
        if (!read_item(&reading, &due, goes_on))
            return blame_comma(scanner);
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
    Buffer line = {};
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

static Target first_target(const Scanner *scanner, Arena *arena) {
    Scanner ahead = *scanner;
    ahead.at = ahead.text;
    ahead.symbols_end = ARENA_NEW(arena, Symbol, (size_t)(ahead.end - ahead.text) + 1);
    return ahead.symbols_end ? target_due(&(Reading){.scanner = &ahead}) : (Target){};
}

/* It has several lines, and does not start as a list of assignments does. */
static bool may_be_drawn(const Scanner *scanner, Arena *arena) {
    const char *start = skip_run(scanner->text, scanner->end, GLYPH_SPACE);
    const char *stop = line_end(start, scanner->end), *link = first_target(scanner, arena).end;
    return first_glyph(stop, scanner->end).kind != GLYPH_END && (!link || link > stop);
}

/* Most answers have no label, comment or punctuation, so those are looked for only now. */
static bool read_dressed(Scanner *scanner, Arena *arena, Claims *claims) {
    if (!strip_outer_wrapping(scanner))
        return false;
    /* The `S:` that starts a list must not be taken for a label. */
    Target first = first_target(scanner, arena);
    Failure list = {.reached = nullptr};
    if (first.end && !first.stranger && first.end[-1] == ':') {
        strip_last_mark(scanner, scanner->text, scanner->end);
        if (read_items(scanner, arena, claims))
            return true;
        list = failure_of(scanner);
    }
    strip_line_wrapping(scanner, scanner->text, scanner->end);
    if (read_items(scanner, arena, claims))
        return true;
    if (may_be_drawn(scanner, arena) && !arena->failed) {
        if (read_drawing(scanner->puzzle, scanner->original, (size_t)(scanner->end - scanner->text),
                         arena, claims, scanner->error))
            return true;
        /* A drawing does not tell how far it came, so a list is the more likely. */
        scanner->at = scanner->text;
    }
    return list.reached && fail_as_furthest(scanner, &list);
}

bool read_claims(const Puzzle *puzzle, const char *text, size_t size, Arena *arena, Claims *claims,
                 crypta_error *error) {
    if (size > CRYPTA_MAX_TEXT)
        return FAIL(error, CRYPTA_PAST_LIMIT, "the answer passes the limit of 4 MiB of text");
    /* A scanner writes to its puzzle, and other threads may be reading this one. */
    Puzzle view = *puzzle;
    view.arena = (Arena){};
    Scanner scanner;
    start_scanner(&scanner, &view, text, size, error);
    if (read_items(&scanner, arena, claims))
        return true;
    bool is_read = !arena->failed && read_dressed(&scanner, arena, claims);
    arena_free(&view.arena);
    return arena->failed ? fail_no_memory(error) : is_read;
}
