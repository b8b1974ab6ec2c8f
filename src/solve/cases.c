#include "solve/cases.h"

#include "solve/lowering/plain_calls.h"

/* Each case rules out the branches before its own, so their sizes grow as the square. */
enum { MOST_BRANCHES = 64 };

Case whole_case(const Puzzle *puzzle, Arena *arena) {
    DigitSet *domains = ARENA_NEW(arena, DigitSet, puzzle->unknown_count);
    for (size_t i = 0; domains && i < puzzle->unknown_count; i++)
        domains[i] = allowed_digits(puzzle, i);
    return (Case){puzzle->conditions, domains};
}

/* Whether it leaves so few fillings that a search of those alone is much shorter. */
static bool is_selective(const Expr *condition) {
    condition = ungrouped(condition);
    if (condition->kind != EXPR_ALL && condition->kind != EXPR_ANY)
        return test_of(condition) == OP_EQUAL ||
               (is_predicate(condition->op) && condition->op != OP_ODD && condition->op != OP_EVEN);
    bool is_choice = condition->kind == EXPR_ANY;
    const Expr *part = condition->first;
    while (part && is_selective(part) == is_choice)
        part = part->next;
    return is_choice == !part;
}

static Divide find_varying_length(const Speller *speller, const Expr *expr) {
    Divide divide = {};
    for (const Expr *operand = expr->first; operand && !divide.count; operand = operand->next) {
        PlainWord word = has_trait(expr->op, READS_DIGITS) && expr->op != OP_DIGIT_SUM
                             ? plain_word(speller, operand)
                             : (PlainWord){};
        divide = word.may_be_shorter ? (Divide){2, nullptr, *word.symbols, true}
                                     : find_varying_length(speller, operand);
    }
    return divide;
}

Divide find_divide(const Puzzle *puzzle, Case whole) {
    Divide divide = {};
    for (const Expr *each = whole.conditions; each; each = each->next)
        if (each->kind == EXPR_ANY && operand_count(each) <= MOST_BRANCHES && is_selective(each))
            return (Divide){.count = operand_count(each), .choice = each};
    for (const Expr *each = whole.conditions; each && !divide.count; each = each->next)
        divide = find_varying_length(&(Speller){nullptr, whole.domains, puzzle->rules.base}, each);
    for (Symbol i = 0; keeps_blanks_apart(puzzle) && i < puzzle->unknown_count && !divide.count;
         i++)
        if (is_digit_letter(&puzzle->unknowns[i]) && !is_single(whole.domains[i]))
            divide = (Divide){.count = bit_count(whole.domains[i]), .unknown = i};
    return divide;
}

static void append_parts(ExprList *list, const Expr *condition) {
    condition = condition ? ungrouped(condition) : nullptr;
    if (!condition || condition->kind != EXPR_ALL) {
        append_copy(list, condition);
        return;
    }
    for (const Expr *part = condition->first; part; part = part->next)
        append_parts(list, part);
}

static const Expr *with_branch(const Expr *conditions, const Expr *choice, size_t index,
                               Arena *arena) {
    ExprList list = {.arena = arena};
    for (const Expr *each = conditions; each; each = each->next)
        if (each != choice)
            append_copy(&list, each);
    const Expr *branch = choice->first;
    for (; index--; branch = branch->next)
        append_copy(&list, expr_unary(arena, OP_NOT, branch));
    append_parts(&list, branch);
    return list.first;
}

Case case_at(const Puzzle *puzzle, Case whole, Divide divide, size_t index, Arena *arena) {
    if (divide.choice)
        return (Case){with_branch(whole.conditions, divide.choice, index, arena), whole.domains};
    DigitSet *domains = arena_copy(arena, whole.domains, puzzle->unknown_count * sizeof *domains);
    DigitSet left = whole.domains[divide.unknown];
    for (size_t i = 0; i < index; i++)
        left &= left - 1;
    if (domains)
        domains[divide.unknown] = divide.is_by_zero && index ? left : only_digit(lowest_bit(left));
    return (Case){whole.conditions, domains};
}
