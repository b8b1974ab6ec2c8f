#include "read/options.h"

#include "parse/grammar.h"
#include "parse/whole_numbers.h"
#include "read/domains.h"

/* The place of a fault in an option is not in the puzzle's text, so the message carries it. */
static bool blame_option(crypta_error *error, const char *role, const char *text) {
    crypta_error cause = *error;
    if (cause.status == CRYPTA_NO_MEMORY)
        return false;
    return FAIL(error, cause.status, "%s (at column %lu of the %s \"%s\")", cause.message,
                (unsigned long)cause.column, role, text);
}

static bool start_option(Scanner *scanner, Puzzle *puzzle, const char *text, crypta_error *error) {
    bool is_started = scanner_start(scanner, puzzle, text, strlen(text), error);
    scanner->in_option = scanner->has_all_unknowns = true;
    return is_started;
}

bool declare_in_givens(Puzzle *puzzle, const crypta_rules *rules, crypta_error *error) {
    for (size_t i = 0; i < rules->given_count; i++) {
        Scanner scanner;
        if (!check_present(rules->givens && rules->givens[i], "a given", error))
            return false;
        if (!start_option(&scanner, puzzle, rules->givens[i], error) ||
            !declare_whole_numbers(&scanner))
            return blame_option(error, "given", rules->givens[i]);
    }
    return true;
}

static bool parse_given(Puzzle *puzzle, const char *text, crypta_error *error) {
    Scanner scanner;
    Statements statements = {};
    if (!start_option(&scanner, puzzle, text, error) ||
        !parse_statements(&scanner, false, &statements))
        return blame_option(error, "given", text);
    for (const Expr *statement = statements.first; statement; statement = statement->next)
        puzzle_require_statement(puzzle, statement);
    return true;
}

static bool parse_question(Puzzle *puzzle, const char *text, Expr **expr, crypta_error *error) {
    Scanner scanner;
    return !text ||
           (start_option(&scanner, puzzle, text, error) && (*expr = parse_expression(&scanner))) ||
           blame_option(error, "expression", text);
}

static bool parse_shown(Puzzle *puzzle, const crypta_rules *rules, crypta_error *error) {
    if (!parse_question(puzzle, rules->show, &puzzle->shown, error))
        return false;
    Expr *last = puzzle->shown;
    for (size_t i = 0; last && i < rules->further_show_count; i++, last = last->next)
        if (!check_present(rules->further_shows && rules->further_shows[i], "a shown expression",
                           error) ||
            !parse_question(puzzle, rules->further_shows[i], &last->next, error))
            return false;
    return true;
}

bool parse_options(Puzzle *puzzle, const crypta_rules *rules, crypta_error *error) {
    puzzle->givens = puzzle->conditions_end;
    for (size_t i = 0; i < rules->given_count; i++)
        if (!parse_given(puzzle, rules->givens[i], error))
            return false;
    if (rules->maximize && rules->minimize)
        return FAIL(error, CRYPTA_BAD_INPUT, "maximize or minimize, but not both");
    puzzle->maximizing = rules->maximize != nullptr;
    return parse_question(puzzle, puzzle->maximizing ? rules->maximize : rules->minimize,
                          &puzzle->goal, error) &&
           parse_shown(puzzle, rules, error) && (!puzzle->arena.failed || fail_no_memory(error)) &&
           settle_domains(puzzle, error);
}
