#include "mark/assignment.h"

#include "mark/numbers.h"

/* The index of the unknown with that name; the number of unknowns if there is none. */
static size_t find_letter(const Puzzle *puzzle, const Unknown *letter) {
    if (letter->name_size == 1) {
        size_t entry = puzzle->ascii_letters[letter->name[0] & 0x7F];
        return entry ? entry - 1 : puzzle->unknown_count;
    }
    size_t index = 0;
    while (index < puzzle->unknown_count &&
           memcmp(puzzle->unknowns[index].name, letter->name, NAME_SIZE) != 0)
        index++;
    return index;
}

/* Its end is that of the word alone, or null if a letter cannot be read. */
static Target word_at(const Scanner *scanner, const char *at) {
    const Puzzle *puzzle = scanner->puzzle;
    Target target = {.symbols = scanner->symbols_end};
    Glyph glyph = skip_spaces(&at, scanner->end);
    for (; glyph.kind == GLYPH_LETTER || glyph.kind == GLYPH_DIGIT; target.length++) {
        size_t symbol = WRITTEN + glyph.code - '0';
        const char *end = glyph.end;
        if (glyph.kind == GLYPH_LETTER || puzzle->rules.digits_are_letters) {
            Unknown letter;
            end = read_letter(glyph, scanner->end, puzzle->rules.case_sensitive, &letter);
            if (!end)
                return target;
            symbol = find_letter(puzzle, &letter);
            target.has_letter = true;
            target.has_cross |= target.length && is_cross(glyph);
            if (symbol == puzzle->unknown_count && !target.stranger)
                target.stranger = at;
        }
        scanner->symbols_end[target.length] = (Symbol)symbol;
        glyph = glyph_at(at = end, scanner->end);
    }
    target.end = at;
    return target;
}

/* The end of what ties a word to its value; or null. */
static const char *match_link(const char *at, const char *end) {
    Glyph glyph = skip_spaces(&at, end);
    if (glyph.kind != GLYPH_LETTER)
        return is_sign_among(glyph, "=:") ? glyph.end : nullptr;
    const char *after = match_name(at, end, "is");
    return after && !is_sign_among(first_glyph(after, end), "=:") ? after : nullptr;
}

Target target_due(const Reading *reading) {
    const Scanner *scanner = reading->scanner;
    due_glyph(reading);
    Target target = word_at(scanner, scanner->at);
    target.end = target.end && target.length ? match_link(target.end, scanner->end) : nullptr;
    if (!target.end || target.has_letter)
        return target;
    target = word_at(scanner, target.end);
    target.is_reversed = true;
    target.end = target.has_letter ? target.end : nullptr;
    return target;
}

static const WholeNumber *whole_number_in(const Puzzle *puzzle, const Expr *word) {
    for (size_t i = 0; puzzle->place_count && i < word->length; i++)
        if (!is_written(word->symbols[i]) && puzzle->unknowns[word->symbols[i]].is_place)
            return whole_number_named(puzzle, &puzzle->unknowns[word->symbols[i]]);
    return nullptr;
}

/* A sign after the number would make it a calculation. */
static bool check_end(const Reading *reading) {
    const Scanner *scanner = reading->scanner;
    const char *number_end = scanner->at;
    Glyph next = due_glyph(reading);
    return next.kind == GLYPH_END || is_sign_among(next, ",;") ||
           (is_symbol(next) && scanner->at > number_end) ||
           fail_unexpected(scanner, scanner->at, "a comma and another letter");
}

bool read_assignment(Reading *reading, const Target *target) {
    Scanner *scanner = reading->scanner;
    const char *start = scanner->at, *stranger = target->stranger;
    scanner->at = target->end;
    if (stranger) {
        const char *end =
            skip_run(glyph_at(stranger, scanner->end).end, scanner->end, GLYPH_ACCENT);
        return FAIL_AT(scanner, stranger, "the puzzle has no letter %.*s", (int)(end - stranger),
                       stranger);
    }
    const Expr *word = expr_word(reading->arena, target->symbols, target->length);
    if (!word)
        return fail_no_memory(scanner->error);
    const WholeNumber *number = whole_number_in(scanner->puzzle, word);
    if (number && word->length > 1)
        return FAIL_AT(scanner, start, "%s is a whole number, so give its value by itself",
                       number->letter.name);
    scanner->symbols_end += target->length;
    /* In `A=A`, the second letter can only be meant as a digit. */
    const char *own_letter = reading->own_letter;
    scanner->at = target->is_reversed ? start : target->end;
    bool is_read = number ? read_whole_number(reading, number) : read_value_for(reading, word);
    reading->own_letter = word->length == 1 ? own_letter : reading->own_letter;
    scanner->at = is_read && target->is_reversed ? target->end : scanner->at;
    return is_read && check_end(reading);
}
