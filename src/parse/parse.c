#include "parse/parse.h"

#include "base/error.h"
#include "model/schoolbook.h"
#include "parse/drawing.h"
#include "parse/grammar.h"

static bool parse_line(Puzzle *puzzle, const char *text, size_t size, crypta_error *error) {
    puzzle->statements = parse_puzzle_line(puzzle, text, size, error);
    for (const Expr *statement = puzzle->statements; statement; statement = statement->next) {
        Working working;
        if (!recognize_long_multiplication(&puzzle->arena, statement, &working)) {
            puzzle_require_statement(puzzle, statement);
            continue;
        }
        puzzle_require_working(puzzle, &working);
        if (!puzzle->statements->next)
            puzzle->working = working;
    }
    return puzzle->statements != NULL;
}

/* The place of a fault in an option is not in the puzzle's text, so the message carries it. */
static bool blame_option(crypta_error *error, const char *role, const char *text) {
    crypta_error cause = *error;
    if (cause.status == CRYPTA_NO_MEMORY)
        return false;
    return FAIL(error, cause.status, "%s (at column %lu of the %s \"%s\")", cause.message,
                (unsigned long)cause.column, role, text);
}

static bool parse_question(Puzzle *puzzle, const char *text, const Expr **expr,
                           crypta_error *error) {
    return !text || (*expr = parse_option_expression(puzzle, text, error)) ||
           blame_option(error, "expression", text);
}

bool parse_options(Puzzle *puzzle, const crypta_rules *rules, crypta_error *error) {
    puzzle->givens = puzzle->conditions_end;
    for (size_t i = 0; i < rules->given_count; i++) {
        const Expr *statement = parse_given(puzzle, rules->givens[i], error);
        if (!statement)
            return blame_option(error, "given", rules->givens[i]);
        for (; statement; statement = statement->next)
            puzzle_require_statement(puzzle, statement);
    }
    if (rules->maximize && rules->minimize)
        return FAIL(error, CRYPTA_BAD_INPUT, "maximize or minimize, but not both");
    puzzle->maximizing = rules->maximize != NULL;
    return parse_question(puzzle, puzzle->maximizing ? rules->maximize : rules->minimize,
                          &puzzle->goal, error) &&
           parse_question(puzzle, rules->show, &puzzle->shown, error) &&
           (!puzzle->arena.failed || fail_no_memory(error));
}

bool crypta_parse(crypta_puzzle *puzzle, const char *text, size_t size, const crypta_rules *rules,
                  crypta_error *error) {
    static const crypta_rules usual = {0};
    rules = rules ? rules : &usual;
    if (!puzzle_reset(puzzle, rules, error))
        return false;
    puzzle->text_size = size;
    bool parsed = is_drawing(text, size) ? parse_drawing(puzzle, text, size, error)
                                         : parse_line(puzzle, text, size, error);
    return parsed && parse_options(puzzle, rules, error);
}
