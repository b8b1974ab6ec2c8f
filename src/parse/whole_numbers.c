#include "parse/whole_numbers.h"

enum { MOST_WHOLE_NUMBERS = 256 };

static constexpr int64_t LARGEST_BOUND = 999'999'999'999'999'999;

static const char *match_bound(const char *at, const char *end, int64_t *bound) {
    Glyph glyph = skip_spaces(&at, end);
    bool is_negative = is_sign(glyph, '-');
    if (is_negative)
        glyph = glyph_at(glyph.end, end);
    const char *after = nullptr;
    for (*bound = 0; glyph.kind == GLYPH_DIGIT; glyph = glyph_at(after = glyph.end, end))
        *bound = *bound > LARGEST_BOUND / 10 ? INT64_MAX : *bound * 10 + (glyph.code - '0');
    *bound = is_negative ? -*bound : *bound;
    return after;
}

const char *match_range(const char *at, const char *end, WholeNumber *number) {
    Glyph letter = glyph_at(at, end);
    if (letter.kind != GLYPH_LETTER)
        return nullptr;
    at = skip_run(letter.end, end, GLYPH_ACCENT);
    if (glyph_at(at, end).kind != GLYPH_SPACE ||
        !(at = match_name(skip_run(at, end, GLYPH_SPACE), end, "in")) ||
        !(at = match_bound(at, end, &number->least)))
        return nullptr;
    Glyph first = first_glyph(at, end), second = glyph_at(first.end, end);
    return is_sign(first, '.') && is_sign(second, '.') ? match_bound(second.end, end, &number->most)
                                                       : nullptr;
}

const char *find_range(const char *at, const char *end) {
    bool in_word = false, has_dot = memchr(at, '.', (size_t)(end - at));
    for (Glyph glyph; has_dot && (glyph = glyph_at(at, end)).kind != GLYPH_END; at = glyph.end) {
        if (!in_word && match_range(at, end, &(WholeNumber){}))
            return at;
        in_word = is_symbol(glyph) || glyph.kind == GLYPH_ACCENT;
    }
    return nullptr;
}

static bool read_range(const Scanner *scanner, const char *at, WholeNumber *number) {
    return match_range(at, scanner->end, number) &&
           read_letter(glyph_at(at, scanner->end), scanner->end,
                       scanner->puzzle->rules.case_sensitive, &number->letter);
}

static bool declare(Scanner *scanner, const char *at, WholeNumber number) {
    Puzzle *puzzle = scanner->puzzle;
    const WholeNumber *earlier = whole_number_named(puzzle, &number.letter);
    if (magnitude_of(number.least) > LARGEST_BOUND || magnitude_of(number.most) > LARGEST_BOUND)
        return fail_past_limit(scanner, at, "18 digits in an end of a range");
    if (number.least > number.most)
        return FAIL_AT(scanner, at, "this range is empty: write its lower end first");
    if (earlier)
        return (earlier->least == number.least && earlier->most == number.most) ||
               FAIL_AT(scanner, at, "%s has two ranges: write a further bound with < or >",
                       number.letter.name);
    if (puzzle->whole_number_count == MOST_WHOLE_NUMBERS)
        return fail_past_limit(scanner, at, "256 whole numbers");
    if (!puzzle->whole_number_count &&
        !(puzzle->whole_numbers = ARENA_NEW(&puzzle->arena, WholeNumber, MOST_WHOLE_NUMBERS)))
        return fail_no_memory(scanner->error);
    puzzle->whole_numbers[puzzle->whole_number_count++] = number;
    return puzzle->has_phrases = true;
}

bool declare_whole_numbers(Scanner *scanner) {
    for (const char *at = scanner->at; (at = find_range(at, scanner->end)) != nullptr;
         at = glyph_at(at, scanner->end).end) {
        WholeNumber number = {};
        if (scan_glyph(scanner, at).kind == GLYPH_LETTER && read_range(scanner, at, &number) &&
            !declare(scanner, at, number))
            return false;
    }
    return true;
}

/* The letter, which is the newest unknown, becomes the first of the number's places. */
static bool make_places(Scanner *scanner, WholeNumber *number, const char *place) {
    Puzzle *puzzle = scanner->puzzle;
    Arena *arena = &puzzle->arena;
    size_t first = puzzle->unknown_count - 1, length = 1;
    for (int64_t rest = number->most - origin_of(number); (rest /= puzzle->rules.base) > 0;)
        length++;
    if (first + length > MAX_UNKNOWNS)
        return fail_past_limit(scanner, place, "4,096 letters and blanks");
    Symbol *symbols = ARENA_NEW(arena, Symbol, length);
    Expr *word = symbols ? expr_word(arena, symbols, length) : nullptr;
    if (!word)
        return false;
    number->letter.is_place = word->may_start_with_zero = true;
    for (size_t i = 0; i < length; i++)
        puzzle->unknowns[symbols[i] = (Symbol)(first + i)] = number->letter;
    puzzle->unknown_count = first + length;
    puzzle->place_count += length;
    number->first = (Symbol)first;
    number->length = (uint8_t)length;
    if (origin_of(number))
        word = expr_pair(arena, word, OP_SUBTRACT,
                         expr_integer(arena, integer_of(-origin_of(number))));
    Expr *value = expr_around(arena, EXPR_GROUP, word);
    if (value)
        value->is_whole_number = true;
    return (number->value = value) != nullptr;
}

static Expr *refuse_in_word(Parser *parser, const char *place, const Unknown *letter) {
    return REFUSE(parser, place,
                  "%s has a range, so it is a whole number and cannot be a digit of a word",
                  letter->name);
}

static Expr *value_of_letter(Parser *parser, Symbol letter, const char *place, size_t known) {
    Scanner *scanner = parser->lexer.scanner;
    const Unknown *unknown = &scanner->puzzle->unknowns[letter];
    WholeNumber *number = whole_number_named(scanner->puzzle, unknown);
    if (!number->value && letter < known)
        return refuse_in_word(parser, place, unknown);
    return number->value || make_places(scanner, number, place)
               ? expr_copy(parser->arena, number->value, OP_NONE, nullptr)
               : nullptr;
}

Expr *as_whole_number(Parser *parser, Expr *word, const char *place, size_t known) {
    const Puzzle *puzzle = parser->lexer.scanner->puzzle;
    for (const Symbol *symbol = word->symbols; symbol < word->symbols + word->length; symbol++) {
        const Unknown *unknown = is_written(*symbol) ? nullptr : &puzzle->unknowns[*symbol];
        if (unknown &&
            (unknown->is_place || (*symbol >= known && whole_number_named(puzzle, unknown))))
            return word->length == 1 && word->kind == EXPR_WORD
                       ? value_of_letter(parser, *symbol, place, known)
                       : refuse_in_word(parser, place, unknown);
    }
    return word;
}

static Expr *bound_by(Arena *arena, const Expr *value, Operator test, int64_t bound) {
    return expr_pair(arena, value, test, expr_integer(arena, integer_of(bound)));
}

Expr *parse_range(Parser *parser, const char *at) {
    Scanner *scanner = parser->lexer.scanner;
    Puzzle *puzzle = scanner->puzzle;
    WholeNumber number = {};
    size_t known = puzzle->unknown_count;
    if (!read_range(scanner, at, &number) || !whole_number_named(puzzle, &number.letter))
        return REFUSE(parser, at, "only a letter can have a range");
    const Expr *value = value_of_letter(parser, puzzle_unknown(puzzle, &number.letter), at, known);
    if (!value)
        return nullptr;
    Expr *range =
        expr_pair(parser->arena, bound_by(parser->arena, value, OP_AT_LEAST, number.least), OP_AND,
                  bound_by(parser->arena, value, OP_AT_MOST, number.most));
    if (range)
        range->is_range = true;
    whole_number_named(puzzle, &number.letter)->is_stated = true;
    parser->range = at;
    scanner->at = match_range(at, scanner->end, &number);
    next_operator(&parser->lexer);
    return range;
}
