#include "worksheet/clues.h"

#include "model/evaluate.h"

enum { LONGEST_CLUE = 10 };

static bool is_written_number(const Expr *expr) {
    bool is_number =
        (expr->kind == EXPR_WORD || expr->kind == EXPR_NUMBER) && expr->length <= LONGEST_CLUE;
    for (size_t i = 0; is_number && i < expr->length; i++)
        is_number = is_written(expr->symbols[i]);
    return is_number;
}

/* It fails, and fills in nothing, unless the value fits the word's letters and the clues so far. */
static bool fill_word(Problem *problem, const Expr *word, int64_t value) {
    const Puzzle *puzzle = problem->puzzle;
    int64_t base = word->length == 1 ? puzzle->digit_bound : puzzle->rules.base;
    uint8_t before[LONGEST_CLUE];
    size_t done = 0;
    for (; done < word->length; done++, value /= base) {
        Symbol symbol = symbol_in_column(word, done);
        if (is_written(symbol) || !is_digit_letter(&puzzle->unknowns[symbol]) ||
            (problem->clues[symbol] != NO_CLUE && problem->clues[symbol] != value % base))
            break;
        before[done] = problem->clues[symbol];
        problem->clues[symbol] = (uint8_t)(value % base);
    }
    bool fits = done == word->length && !value;
    while (!fits && done--)
        problem->clues[symbol_in_column(word, done)] = before[done];
    return fits;
}

static bool take_clue(Problem *problem, const Expr *condition) {
    if (!is_comparison(condition) || !is_pair(condition, OP_EQUAL))
        return false;
    bool is_turned = is_written_number(side_of(condition, 0));
    const Expr *word = side_of(condition, is_turned), *number = side_of(condition, !is_turned);
    if (word->kind != EXPR_WORD || word->length > LONGEST_CLUE || !is_written_number(number))
        return false;
    Integer value =
        evaluate_word(&(Filling){&problem->arena, problem->puzzle->rules.base, nullptr}, number);
    return !value.limbs && fill_word(problem, word, value.value);
}

Expr *without_clues(Problem *problem, const Expr *list) {
    ExprList kept = {.arena = &problem->arena};
    for (; list; list = list->next) {
        if (take_clue(problem, list))
            problem->features |= HAS_CLUES;
        else
            append_copy(&kept, list);
    }
    return kept.first;
}

/* The first statement is the puzzle, even if it looks like a clue. */
void take_out_clues(Problem *problem) {
    const Puzzle *puzzle = problem->puzzle;
    if (!(problem->clues = ARENA_NEW(&problem->arena, uint8_t, puzzle->unknown_count + 1)))
        return;
    memset(problem->clues, NO_CLUE, puzzle->unknown_count);
    problem->statements = expr_copy(&problem->arena, puzzle->statements, OP_NONE,
                                    without_clues(problem, puzzle->statements->next));
    problem->givens = without_clues(problem, *puzzle->givens);
}
