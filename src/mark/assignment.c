/* The answers that name their letters: `S = 9` and `SEND = 9567`. */
#include "mark/numbers.h"

typedef struct {
    const char *end;      /* of the `=` after the word; NULL if there is none */
    const char *stranger; /* the first letter that the puzzle lacks */
    size_t length;
    bool has_letter;
} Target;

/* Puts the word's symbols in `symbols`, unless that is NULL. */
static Target scan_target(const Reading *reading, Symbol *symbols) {
    const Scanner *scanner = reading->scanner;
    const Puzzle *puzzle = scanner->puzzle;
    Target target = {0};
    Glyph glyph = due_glyph(reading);
    const char *at = scanner->at;
    for (; glyph.kind == GLYPH_LETTER || glyph.kind == GLYPH_DIGIT; target.length++) {
        size_t symbol = WRITTEN + glyph.code - '0';
        const char *end = glyph.end;
        if (glyph.kind == GLYPH_LETTER || puzzle->rules.digits_are_letters) {
            Unknown letter;
            if (!(end = read_letter(glyph, scanner->end, puzzle->rules.case_sensitive, &letter)))
                return target;
            symbol = find_letter(puzzle, &letter);
            target.has_letter = true;
            if (symbol == puzzle->unknown_count && !target.stranger)
                target.stranger = at;
        }
        if (symbols)
            symbols[target.length] = (Symbol)symbol;
        glyph = glyph_at(at = end, scanner->end);
    }
    glyph = first_glyph(at, scanner->end);
    target.end = target.has_letter && is_sign(glyph, '=') ? glyph.end : NULL;
    return target;
}

bool is_assignment_meant(const Reading *reading) {
    return scan_target(reading, NULL).end != NULL;
}

bool is_assignment_due(const Reading *reading) {
    Target target = scan_target(reading, NULL);
    return target.end && !target.stranger;
}

static const WholeNumber *whole_number_in(const Puzzle *puzzle, const Expr *word) {
    for (size_t i = 0; puzzle->place_count && i < word->length; i++)
        if (!is_written(word->symbols[i]) && puzzle->unknowns[word->symbols[i]].is_place)
            return whole_number_named(puzzle, &puzzle->unknowns[word->symbols[i]]);
    return NULL;
}

/* A sign after the number would make it a calculation. */
static bool check_end(const Reading *reading) {
    const Scanner *scanner = reading->scanner;
    Glyph next = glyph_at(scanner->at, scanner->end);
    if (!is_symbol(next))
        next = first_glyph(scanner->at, scanner->end);
    else
        next.kind = GLYPH_SIGN;
    return next.kind == GLYPH_END || is_symbol(next) || is_sign_among(next, ",;") ||
           fail_unexpected(scanner, skip_run(scanner->at, scanner->end, GLYPH_SPACE),
                           "a comma and another letter");
}

bool read_assignment(Reading *reading) {
    Scanner *scanner = reading->scanner;
    Symbol *symbols = scanner->symbols_end;
    Target target = scan_target(reading, symbols);
    if (target.stranger) {
        const char *end = glyph_at(target.stranger, scanner->end).end;
        return FAIL_AT(scanner, target.stranger, "the puzzle has no letter %.*s",
                       (int)(skip_run(end, scanner->end, GLYPH_ACCENT) - target.stranger),
                       target.stranger);
    }
    const Expr *word = expr_word(reading->arena, symbols, target.length);
    if (!word)
        return fail_no_memory(scanner->error);
    const WholeNumber *number = whole_number_in(scanner->puzzle, word);
    if (number && word->length > 1)
        return FAIL_AT(scanner, scanner->at, "%s is a whole number, so give its value by itself",
                       number->letter.name);
    scanner->symbols_end += target.length;
    scanner->at = target.end;
    /* In `A=A`, the second letter can only be meant as a digit. */
    const char *own_letter = reading->own_letter;
    bool is_read = number ? read_whole_number(reading, number) : read_value_for(reading, word);
    reading->own_letter = word->length == 1 ? own_letter : reading->own_letter;
    return is_read && check_end(reading);
}
