#include "mark/numbers.h"

#include "layout/words.h"
#include "parse/digits.h"

/* One symbol of an answer. A letter may be both a digit past 9 and the puzzle's letter. */
typedef struct {
    const char *end; /* Null if no symbol is there */
    unsigned digit;
    bool is_blank, is_own_letter;
} Cell;

static bool is_stray(Cell cell) {
    return cell.digit == NO_DIGIT && !cell.is_blank && !cell.is_own_letter;
}

/* Past the word's end, it is one that stands for no unknown. */
static Symbol symbol_due(const Expr *word, size_t index) {
    return index < word->length ? word->symbols[index] : WRITTEN;
}

static Cell bracketed_digit(Glyph bracket, const char *end) {
    Cell cell = {};
    cell.end = match_bracketed_digit(bracket, end, &cell.digit);
    return cell;
}

static Cell letter_cell(const Scanner *scanner, Glyph glyph, Symbol due) {
    const Puzzle *puzzle = scanner->puzzle;
    Unknown letter;
    Cell cell = {.end = read_letter(glyph, scanner->end, puzzle->rules.case_sensitive, &letter),
                 .digit = NO_DIGIT};
    unsigned digit = digit_named_by(&letter);
    if (digit < puzzle->digit_bound)
        cell.digit = digit;
    cell.is_own_letter =
        !is_written(due) && !memcmp(puzzle->unknowns[due].name, letter.name, NAME_SIZE);
    return cell;
}

const char *match_remainder_mark(const char *at, const char *end) {
    Glyph first = glyph_at(at, end);
    const char *letters_end = skip_run(first.end, end, GLYPH_LETTER);
    if (!names_remainder(at, letters_end))
        return nullptr;
    /* Capitals after a small r are the remainder itself. */
    return first.code == 'r' && !is_lower_case(glyph_at(first.end, end).code) ? first.end
                                                                              : letters_end;
}

static bool starts_remainder(const Scanner *scanner, const char *at, const Expr *word) {
    const Working *working = &scanner->puzzle->working;
    return has_steps(working) && word->symbols == working->multiplier->symbols &&
           match_remainder_mark(at, scanner->end);
}

static Cell other_cell(const Scanner *scanner, const char *at, const Expr *word, size_t index) {
    Glyph glyph = glyph_at(at, scanner->end);
    const Puzzle *puzzle = scanner->puzzle;
    bool is_inside = index < word->length;
    Symbol due = symbol_due(word, index);
    bool is_declared = puzzle->blank_kind_count && declared_kind(puzzle, glyph);
    Cell cell = glyph.kind == GLYPH_LETTER ? letter_cell(scanner, glyph, due)
                : is_sign(glyph, '[')      ? bracketed_digit(glyph, scanner->end)
                                           : (Cell){};
    bool is_digit = cell.end && cell.digit != NO_DIGIT;
    /* A sign that hides a digit, or a cross, is a symbol only where the word has a use for it. */
    if (glyph.kind == GLYPH_BLANK || (is_declared && (is_inside || !may_be_times(glyph)))) {
        bool hides = !is_written(due) && is_blank(&puzzle->unknowns[due]);
        if (!may_be_times(glyph) || hides)
            return (Cell){glyph.end, is_digit ? cell.digit : NO_DIGIT, !is_digit,
                          is_digit && hides};
    }
    bool is_sign_letter = cell.end && index && !cell.is_own_letter && !(is_digit && is_inside) &&
                          (is_cross(glyph) || starts_remainder(scanner, at, word));
    return is_sign_letter ? (Cell){} : cell;
}

/* Raised digits are an exponent, so they never run on from others. */
static inline Cell cell_at(const Scanner *scanner, const char *at, GlyphKind digits,
                           const Expr *word, size_t index) {
    Glyph glyph = glyph_at(at, scanner->end);
    if (glyph.kind == digits)
        return (Cell){.end = glyph.end, .digit = glyph.code - '0'};
    bool is_plain_end = is_space_or_end(glyph) || is_sign_among(glyph, "+=,");
    return is_plain_end || digits != GLYPH_DIGIT ? (Cell){} : other_cell(scanner, at, word, index);
}

/* A number as it is gone through. Its symbols all touch, or are all spaced as in `9 5 6 7`. */
typedef struct {
    const Scanner *scanner;
    const Expr *word;
    GlyphKind digits;
    const char *at, *start; /* the end and the start of the last cell */
    size_t length;
    bool is_spaced, is_grouped;
} Run;

static Run start_run(const Reading *reading, const Expr *word) {
    bool is_raised = due_glyph(reading).kind == GLYPH_SUPERSCRIPT;
    return (Run){.scanner = reading->scanner,
                 .word = word,
                 .digits = is_raised ? GLYPH_SUPERSCRIPT : GLYPH_DIGIT,
                 .at = reading->scanner->at};
}

/* Past the word's end, only a digit goes on, since a letter starts an assignment. */
static Cell spaced_cell(Run *run) {
    const Scanner *scanner = run->scanner;
    Glyph glyph = skip_spaces(&run->start, scanner->end);
    Cell cell = cell_at(scanner, run->start, run->digits, run->word, run->length);
    run->is_spaced = cell.end && (run->length < run->word->length || glyph.kind == GLYPH_DIGIT) &&
                     !cell_at(scanner, cell.end, run->digits, run->word, run->length + 1).end;
    return run->is_spaced ? cell : (Cell){};
}

/* A comma is between thousands only while the word needs more digits. Otherwise it parts two
 * numbers, as in `max(1,234)`. */
static Cell cell_after_comma(Run *run) {
    enum { GROUP = 3 };
    const Scanner *scanner = run->scanner;
    Glyph comma = glyph_at(run->at, scanner->end);
    if (!is_sign(comma, ',') || run->is_spaced || (run->length > GROUP && !run->is_grouped))
        return (Cell){};
    Cell first = cell_at(scanner, comma.end, run->digits, run->word, run->length);
    size_t count = 0;
    for (Cell cell = first; cell.end && !is_stray(cell);)
        cell = cell_at(scanner, cell.end, run->digits, run->word, run->length + ++count);
    if (count != GROUP)
        return (Cell){};
    run->is_grouped = true;
    run->start = comma.end;
    return first;
}

static inline Cell next_cell(Run *run) {
    run->start = run->at;
    Cell cell = cell_at(run->scanner, run->at, run->digits, run->word, run->length);
    if (!cell.end && run->length && run->length < run->word->length)
        cell = cell_after_comma(run);
    if (!cell.end && (run->is_spaced || (run->length == 1 && run->word->length > 1)))
        cell = spaced_cell(run);
    run->at = cell.end ? cell.end : run->at;
    run->length += cell.end != nullptr;
    return cell;
}

size_t length_due(const Reading *reading, const Expr *word) {
    Run run = start_run(reading, word);
    while (next_cell(&run).end)
        continue;
    return run.length;
}

static bool fail_stray_letter(const Run *run) {
    const Puzzle *puzzle = run->scanner->puzzle;
    Symbol due = symbol_due(run->word, run->length - 1);
    int size = (int)(run->at - run->start);
    if (is_written(due) || is_blank(&puzzle->unknowns[due]))
        return FAIL_AT(run->scanner, run->start, "expected a digit, not '%.*s'", size, run->start);
    return FAIL_AT(run->scanner, run->start, "expected a digit or the puzzle's %s, not '%.*s'",
                   puzzle->unknowns[due].name, size, run->start);
}

/* A letter of the word is out of its place if the number has lost or gained a symbol. */
static bool is_shifted_letter(const Run *run) {
    enum { FURTHEST_SHIFT = 4 };
    Glyph glyph = glyph_at(run->start, run->scanner->end);
    size_t first = run->length > FURTHEST_SHIFT ? run->length - FURTHEST_SHIFT - 1 : 0;
    for (size_t i = first; i < run->word->length && i < run->length + FURTHEST_SHIFT; i++)
        if (letter_cell(run->scanner, glyph, run->word->symbols[i]).is_own_letter)
            return true;
    return false;
}

static bool read_cells(Reading *reading, const Expr *word) {
    Scanner *scanner = reading->scanner;
    Run run = start_run(reading, word), shifted = {};
    Misfit misfit = {};
    bool is_zero = true;
    for (Cell cell; (cell = next_cell(&run)).end;) {
        Symbol due = symbol_due(word, run.length - 1);
        is_zero &= cell.digit == 0;
        if (is_stray(cell)) {
            if (!is_shifted_letter(&run))
                return fail_stray_letter(&run);
            shifted = shifted.length ? shifted : run;
        } else if (cell.digit == NO_DIGIT) {
            reading->claims.has_gaps = true;
            reading->has_letter_left |= cell.is_own_letter;
        } else if (!is_written(due)) {
            claim(reading, due, cell.digit);
            if (cell.is_own_letter && !reading->own_letter)
                reading->own_letter = run.start;
        } else if (run.length <= word->length && due != WRITTEN + cell.digit && !misfit.word) {
            misfit = (Misfit){word, word->length, (unsigned)(due - WRITTEN), cell.digit};
        }
    }
    if (!run.length)
        return fail_unexpected(scanner, scanner->at, "a number");
    if (shifted.length && run.length == word->length)
        return fail_stray_letter(&shifted);
    /* Nothing left over may be written as 0 or as 000. */
    if (run.length != word->length && !(is_zero && is_written_zero(word)))
        misfit = (Misfit){.word = word, .length = run.length};
    if (!reading->claims.misfit.word)
        reading->claims.misfit = misfit;
    scanner->at = run.at;
    return true;
}

static bool take_quote(const Reading *reading) {
    Glyph glyph = due_glyph(reading);
    if (glyph.kind == GLYPH_QUOTE)
        reading->scanner->at = glyph.end;
    return glyph.kind == GLYPH_QUOTE;
}

static bool close_quote(const Reading *reading) {
    return take_quote(reading) ||
           fail_unexpected(reading->scanner, reading->scanner->at, "a closing quote");
}

static bool read_decimal(Reading *reading, int64_t *value) {
    Scanner *scanner = reading->scanner;
    bool is_quoted = take_quote(reading);
    Glyph glyph = due_glyph(reading);
    GlyphKind digits = glyph.kind;
    if (digits != GLYPH_DIGIT && digits != GLYPH_SUPERSCRIPT)
        return fail_unexpected(scanner, scanner->at, "a decimal number");
    for (*value = 0; glyph.kind == digits; glyph = glyph_at(scanner->at = glyph.end, scanner->end))
        *value = *value < HUGE_CLAIM / 10 ? *value * 10 + (glyph.code - '0') : HUGE_CLAIM;
    return !is_quoted || close_quote(reading);
}

bool read_integer(Reading *reading, int64_t *value) {
    bool is_bracketed = take_if_sign(reading, '('), is_negative = take_if_sign(reading, '-');
    if (!read_decimal(reading, value))
        return false;
    *value = is_negative ? -*value : *value;
    return !is_bracketed || take_if_sign(reading, ')') ||
           fail_unexpected(reading->scanner, reading->scanner->at, "')'");
}

bool read_whole_number(Reading *reading, const WholeNumber *number) {
    Scanner *scanner = reading->scanner;
    due_glyph(reading);
    Cell cell =
        other_cell(scanner, scanner->at, &(Expr){.length = 1, .symbols = &number->first}, 0);
    int64_t value = 0;
    if (cell.is_blank || cell.is_own_letter) {
        scanner->at = cell.end;
        return reading->claims.has_gaps = true;
    }
    if (!read_integer(reading, &value))
        return false;
    claim(reading, number->first, value);
    return true;
}

static bool read_number(Reading *reading, const Expr *word, bool may_be_decimal) {
    const Scanner *scanner = reading->scanner;
    Glyph first = due_glyph(reading);
    bool is_quoted = first.kind == GLYPH_QUOTE;
    if ((is_quoted || may_be_decimal) && word->length == 1 && !is_written(word->symbols[0]) &&
        glyph_at(is_quoted ? first.end : scanner->at, scanner->end).kind == GLYPH_DIGIT &&
        (is_quoted || glyph_at(first.end, scanner->end).kind == GLYPH_DIGIT)) {
        int64_t value = 0;
        if (!read_decimal(reading, &value))
            return false;
        claim(reading, word->symbols[0], value);
        return true;
    }
    return is_quoted ? take_quote(reading) && read_cells(reading, word) && close_quote(reading)
                     : read_cells(reading, word);
}

bool read_number_for(Reading *reading, const Expr *word) {
    const Puzzle *puzzle = reading->scanner->puzzle;
    return read_number(reading, word, puzzle->digit_bound > puzzle->rules.base);
}

bool read_value_for(Reading *reading, const Expr *word) {
    return read_number(reading, word, reading->scanner->puzzle->digit_bound > 10);
}
