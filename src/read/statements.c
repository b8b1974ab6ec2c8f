#include "read/statements.h"

#include "layout/layout.h"

void state_working(Puzzle *puzzle, Working *working, Statements *stated) {
    working->layout->state(puzzle, working);
    if (puzzle->arena.failed)
        return;
    working->conditions_end = puzzle->conditions_end;
    if (!stated->first)
        puzzle->working = *working;
    append_statement(stated, working->statements);
    stated->last = working->last_statement;
    stated->has_working = true;
}

static bool has_piece(const Expr *expr) {
    if (expr->kind == EXPR_PADDED || expr->kind == EXPR_ADDED || expr->kind == EXPR_SIGNS)
        return true;
    for (const Expr *operand = expr->first; operand; operand = operand->next)
        if (has_piece(operand))
            return true;
    return false;
}

/* A working on one line has a third side or a further statement. */
static bool may_start_working(const Expr *statement) {
    return statement->kind == EXPR_CHAIN && (statement->next || statement->first->next->next);
}

bool state_written(Scanner *scanner, const Statements *written, Statements *stated) {
    Puzzle *puzzle = scanner->puzzle;
    for (Expr *statement = written->first, *next; statement; statement = next) {
        Working working;
        working.layout = nullptr;
        if (may_start_working(statement) && !read_working_on_line(scanner, statement, &working))
            return false;
        next = working.layout ? working.last_statement->next : statement->next;
        if (working.layout) {
            state_working(puzzle, &working, stated);
        } else if (written->first_piece && has_piece(statement)) {
            return fail_stray_piece(scanner, written->first_piece);
        } else {
            puzzle_require_statement(puzzle, statement);
            append_statement(stated, statement);
        }
    }
    return !puzzle->arena.failed;
}

static void apply_zero_rules(Puzzle *puzzle, const Expr *expr) {
    for (; expr; expr = expr->next) {
        const Expr *word = expr->kind == EXPR_PADDED ? expr->first : expr;
        if (word->kind != EXPR_WORD && word->kind != EXPR_BASED)
            apply_zero_rules(puzzle, expr->first);
        else if (word->length && !word->may_start_with_zero)
            puzzle_apply_zero_rules(puzzle, word->symbols, word->length);
    }
}

void adopt_statements(Puzzle *puzzle, const Statements *stated) {
    stated->last->next = nullptr;
    puzzle->statements = stated->first;
    if (!stated->has_working)
        return;
    puzzle->breaks_zero_rule = false;
    for (size_t i = 0; i < puzzle->unknown_count; i++)
        puzzle->unknowns[i].nonzero = false;
    apply_zero_rules(puzzle, stated->first);
}
