#include "solve/lowering/columnwise.h"

#include "model/divisors.h"
#include "solve/lowering/monomials.h"

typedef struct {
    const System *system;
    Arena *arena;
    Columnwise **end;
    uint64_t size;    /* for `multiply_out` */
    int64_t *weights; /* by unknown; all 0 between uses */
} Lowerer;

static void add_term(Column *column, int64_t times, Symbol x, Symbol y) {
    if (is_written(x) && is_written(y))
        column->constant += times * (x - WRITTEN) * (y - WRITTEN);
    else if (is_written(x))
        column->terms[column->term_count++] = (ColumnTerm){times * (x - WRITTEN), y, WRITTEN + 1};
    else if (is_written(y))
        column->terms[column->term_count++] = (ColumnTerm){times * (y - WRITTEN), x, WRITTEN + 1};
    else
        column->terms[column->term_count++] = (ColumnTerm){times, x, y};
}

/* Leaves one term for each unknown that stands alone. Returns whether there is a product. */
static bool merge_terms(Column *column, int64_t *weights) {
    const ColumnTerm *end = column->terms + column->term_count;
    bool has_product = false;
    for (const ColumnTerm *term = column->terms; term < end; term++)
        weights[term->x] += is_written(term->y) ? term->times : 0;
    column->term_count = 0;
    for (const ColumnTerm *term = column->terms; term < end; term++) {
        ColumnTerm merged = *term;
        if (is_written(term->y)) {
            merged.times = weights[term->x];
            weights[term->x] = 0;
        }
        has_product |= !is_written(term->y);
        if (merged.times)
            column->terms[column->term_count++] = merged;
    }
    return has_product;
}

static bool make_columns(Arena *arena, const Monomial *sum, Columnwise *result) {
    for (const Monomial *each = sum; each; each = each->next) {
        size_t width = each->words[0]->length + each->words[1]->length - 1;
        result->width = width > result->width ? width : result->width;
    }
    if (!(result->columns = ARENA_ZEROED(arena, Column, result->width)))
        return false;
    for (const Monomial *each = sum; each; each = each->next)
        for (size_t i = 0; i < each->words[0]->length; i++)
            for (size_t j = 0; j < each->words[1]->length; j++)
                result->columns[i + j].term_count++;
    for (Column *column = result->columns; column < result->columns + result->width; column++)
        *column = (Column){.terms = ARENA_NEW(arena, ColumnTerm, column->term_count)};
    return !arena->failed;
}

static bool spread_over_columns(Lowerer *lowerer, const Monomial *sum, Columnwise *result) {
    if (!sum || !make_columns(lowerer->arena, sum, result))
        return false;
    for (const Monomial *each = sum; each; each = each->next)
        for (size_t i = 0; i < each->words[0]->length; i++)
            for (size_t j = 0; j < each->words[1]->length; j++)
                add_term(&result->columns[i + j], each->times, symbol_in_column(each->words[0], i),
                         symbol_in_column(each->words[1], j));
    for (size_t i = 0; i < result->width; i++)
        result->has_products |= merge_terms(&result->columns[i], lowerer->weights);
    return true;
}

static bool has_blank(const System *system, const Expr *word) {
    for (size_t i = 0; i < word->length; i++)
        if (!is_written(word->symbols[i]) && !system->distinct[word->symbols[i]])
            return true;
    return false;
}

/* With a written digit and no blanks to work out, a multiple is better seen as a sum. */
static bool match_multiple(const System *system, const Expr *equation, Columnwise *result) {
    bool side = side_of(equation, 0)->kind == EXPR_WORD;
    const Expr *factors = side_of(equation, side), *product = side_of(equation, !side);
    if (product->kind != EXPR_WORD || !is_pair(factors, OP_MULTIPLY))
        return false;
    bool is_digit_second = factors->first->next->length == 1;
    const Expr *digit = side_of(factors, is_digit_second),
               *word = side_of(factors, !is_digit_second);
    if (word->kind != EXPR_WORD || digit->kind != EXPR_WORD || digit->length != 1 ||
        (is_written(digit->symbols[0]) && !has_blank(system, product)))
        return false;
    result->word = word;
    result->product = product;
    result->digit = digit->symbols[0];
    return true;
}

static Columnwise lower_one(Lowerer *lowerer, const Expr *condition) {
    Columnwise result = {.kind = BY_COLUMNS_OTHER, .condition = condition};
    Operator test = test_of(condition);
    if (!is_comparison(condition) || test == OP_UNEQUAL)
        return result;
    if (test == OP_EQUAL && match_multiple(lowerer->system, condition, &result)) {
        result.kind = BY_COLUMNS_MULTIPLE;
        return result;
    }
    bool greater = has_trait(test, IF_LESS);
    const Monomial *sum = multiply_out(side_of(condition, greater), side_of(condition, !greater),
                                       lowerer->system->base, &lowerer->size, lowerer->arena);
    if (spread_over_columns(lowerer, sum, &result)) {
        result.kind = test == OP_EQUAL ? BY_COLUMNS_EQUATION : BY_COLUMNS_ORDER;
        result.columns[0].constant -= !has_trait(test, IF_EQUAL);
    }
    return result;
}

static void keep(Lowerer *lowerer, Columnwise lowered) {
    if ((*lowerer->end = arena_copy(lowerer->arena, &lowered, sizeof lowered)))
        lowerer->end = &(*lowerer->end)->next;
}

const Columnwise *lower_by_columns(const System *system, Arena *arena) {
    Columnwise *first = nullptr;
    Lowerer lowerer = {system, arena, &first, 0,
                       ARENA_ZEROED(arena, int64_t, system->unknown_count)};
    for (const Expr *condition = next_condition(system, nullptr); condition && !arena->failed;
         condition = next_condition(system, condition)) {
        keep(&lowerer, lower_one(&lowerer, condition));
        /* The cleared equation prunes, and the condition itself rules out a divisor of 0. */
        const Expr *cleared = clear_divisors(arena, condition);
        Columnwise implied = {.kind = BY_COLUMNS_OTHER};
        if (cleared != condition)
            implied = lower_one(&lowerer, cleared);
        if (implied.kind != BY_COLUMNS_OTHER)
            keep(&lowerer, implied);
    }
    return first;
}
