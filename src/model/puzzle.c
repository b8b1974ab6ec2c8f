#include "model/puzzle.h"

#include "base/error.h"

#include <stdlib.h>

crypta_puzzle *crypta_puzzle_new(void) {
    /* Memory that is not cleared costs nothing until it is used. The spare room lets the scanner
     * check the limit once for each word. */
    Puzzle *puzzle = malloc(sizeof *puzzle + (MAX_UNKNOWNS + ASCII_SIZE) * sizeof(Unknown));
    if (puzzle)
        *puzzle = (Puzzle){.unknowns = (Unknown *)(puzzle + 1)};
    return puzzle;
}

void crypta_puzzle_free(crypta_puzzle *puzzle) {
    if (puzzle)
        arena_free(&puzzle->arena);
    free(puzzle);
}

size_t crypta_unknown_count(const crypta_puzzle *puzzle) {
    return puzzle && puzzle->statements ? puzzle->unknown_count : 0;
}

const char *crypta_unknown_name(const crypta_puzzle *puzzle, size_t index) {
    return index < crypta_unknown_count(puzzle) ? puzzle->unknowns[index].name : nullptr;
}

bool check_puzzle(const Puzzle *puzzle, crypta_error *error) {
    return check_present(puzzle, "the puzzle", error) &&
           (puzzle->statements ||
            FAIL(error, CRYPTA_BAD_INPUT,
                 "the puzzle is empty: it was not parsed, or parsing failed"));
}

bool are_digits(const Puzzle *puzzle, const uint8_t *digits) {
    for (size_t i = 0; i < puzzle->unknown_count; i++)
        if (digits[i] >= (puzzle->unknowns[i].is_place ? puzzle->rules.base : puzzle->digit_bound))
            return false;
    return true;
}

bool puzzle_reset(Puzzle *puzzle, const crypta_rules *rules, crypta_error *error) {
    arena_reset(&puzzle->arena);
    memset(puzzle->ascii_letters, 0, sizeof puzzle->ascii_letters);
    puzzle->unknown_count = puzzle->blank_count = puzzle->place_count = 0;
    puzzle->whole_number_count = 0;
    puzzle->has_nested_chains = false;
    puzzle->domains = nullptr;
    puzzle->has_chosen_digits = rules->digits != 0;
    puzzle->statements = nullptr;
    puzzle->conditions = nullptr;
    puzzle->givens = puzzle->conditions_end = &puzzle->conditions;
    puzzle->goal = puzzle->shown = nullptr;
    puzzle->working.layout = nullptr;
    puzzle->working.row_count = 0;
    puzzle->blank_kind_count = 0;
    puzzle->doubts = 0;
    puzzle->text_size = 0;
    puzzle->drawn = puzzle->has_phrases = puzzle->breaks_zero_rule = false;

    crypta_rules *own = &puzzle->rules;
    *own = *rules;
    own->givens = nullptr;
    own->blanks = nullptr;
    own->further_shows = nullptr;
    own->given_count = own->blank_count = own->further_show_count = 0;
    own->maximize = own->minimize = own->show = nullptr;
    own->base = own->base ? own->base : 10;
    own->digits = own->digits ? own->digits : digits_below(own->base);
    puzzle->letter_digits = own->digits;
    puzzle->digit_bound = own->base;
    return (own->base >= 2 && own->base <= CRYPTA_MAX_BASE) ||
           FAIL(error, CRYPTA_BAD_INPUT, "the base must be from 2 to %d", CRYPTA_MAX_BASE);
}

bool check_digits_in_base(const crypta_rules *rules, crypta_error *error) {
    return !digits_pass_base(rules) || FAIL(error, CRYPTA_BAD_INPUT, "base %u has no digit %u",
                                            rules->base, highest_bit(rules->digits));
}

WholeNumber *whole_number_named(const Puzzle *puzzle, const Unknown *unknown) {
    for (size_t i = 0; i < puzzle->whole_number_count; i++)
        if (!memcmp(puzzle->whole_numbers[i].letter.name, unknown->name, NAME_SIZE))
            return &puzzle->whole_numbers[i];
    return nullptr;
}

const WholeNumber *whole_number_of(const Puzzle *puzzle, const Expr *expr) {
    while (expr->first)
        expr = expr->first;
    const WholeNumber *number = puzzle->whole_numbers;
    while (number->first != expr->symbols[0])
        number++;
    return number;
}

int64_t whole_number_value(const Puzzle *puzzle, const WholeNumber *number, const uint8_t *digits) {
    int64_t value = 0;
    for (size_t i = 0; i < number->length; i++)
        value = value * puzzle->rules.base + digits[number->first + i];
    return origin_of(number) + value;
}

size_t crypta_whole_number(const crypta_puzzle *puzzle, size_t index, const uint8_t *digits,
                           int64_t *value) {
    if (index >= crypta_unknown_count(puzzle) || !puzzle->unknowns[index].is_place)
        return 0;
    const WholeNumber *number = whole_number_named(puzzle, &puzzle->unknowns[index]);
    if (digits && value && are_digits(puzzle, digits))
        *value = whole_number_value(puzzle, number, digits);
    return number->first + number->length - index;
}

/* Blanks and other letters share entry 0, which is never read. */
static Symbol *ascii_entry(Puzzle *puzzle, const Unknown *unknown) {
    return &puzzle->ascii_letters[unknown->name_size == 1 && !is_blank(unknown)
                                      ? unknown->name[0] & 0x7F
                                      : 0];
}

Symbol puzzle_unknown(Puzzle *puzzle, const Unknown *unknown) {
    Symbol *entry = ascii_entry(puzzle, unknown);
    if (entry != puzzle->ascii_letters && *entry)
        return (Symbol)(*entry - 1);
    for (size_t i = 0; unknown->name_size > 1 && i < puzzle->unknown_count; i++)
        if (!memcmp(puzzle->unknowns[i].name, unknown->name, NAME_SIZE))
            return (Symbol)i;
    if (puzzle->unknown_count > MAX_UNKNOWNS)
        return MAX_UNKNOWNS;
    puzzle->unknowns[puzzle->unknown_count++] = *unknown;
    puzzle->blank_count += is_blank(unknown);
    *entry = (Symbol)puzzle->unknown_count;
    return (Symbol)(puzzle->unknown_count - 1);
}

void puzzle_forget_unknowns(Puzzle *puzzle, size_t count) {
    while (puzzle->unknown_count > count) {
        const Unknown *unknown = &puzzle->unknowns[--puzzle->unknown_count];
        *ascii_entry(puzzle, unknown) = 0;
        puzzle->blank_count -= is_blank(unknown);
    }
}

static Expr *add_condition(Puzzle *puzzle, Expr *condition) {
    *puzzle->conditions_end = condition;
    if (condition)
        puzzle->conditions_end = &condition->next;
    return condition;
}

Expr *puzzle_require(Puzzle *puzzle, const Expr *left, Operator test, const Expr *right) {
    return add_condition(puzzle, expr_pair(&puzzle->arena, left, test, right));
}

static void require_parts(Puzzle *puzzle, const Expr *statement) {
    statement = ungrouped(statement);
    if (is_comparison(statement))
        for (const Expr *side = statement->first; side->next; side = side->next)
            puzzle_require(puzzle, side, side->next->join, side->next);
    else if (statement->kind == EXPR_ALL && !statement->is_range)
        for (const Expr *part = statement->first; part; part = part->next)
            require_parts(puzzle, part);
    else
        add_condition(puzzle, expr_copy(&puzzle->arena, statement, OP_NONE, nullptr));
}

void puzzle_require_statement(Puzzle *puzzle, const Expr *statement) {
    if (puzzle->has_nested_chains)
        statement = expr_with_chains_split(&puzzle->arena, statement);
    if (statement)
        require_parts(puzzle, statement);
}
