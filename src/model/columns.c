#include "model/columns.h"

#include "model/evaluate.h"

enum { LARGEST_MULTIPLE = 100 };

typedef struct {
    const Puzzle *puzzle;
    ColumnSum sum;
} Collector;

/* The value of a short written number; otherwise 0. */
static int32_t written_factor(const Collector *collector, const Expr *expr) {
    if ((expr->kind != EXPR_WORD && expr->kind != EXPR_NUMBER) || expr->length > 2 ||
        !is_written(expr->symbols[0]) || !is_written(expr->symbols[expr->length - 1]))
        return 0;
    return (int32_t)evaluate_word(&(Filling){.base = collector->puzzle->rules.base}, expr).value;
}

static bool collect(Collector *collector, const Expr *expr, int32_t times);

static bool collect_multiple(Collector *collector, const Expr *first, int32_t times) {
    const Expr *second = first->next;
    if (second->next || second->join != OP_MULTIPLY)
        return false;
    int32_t before = written_factor(collector, first);
    times *= before ? before : written_factor(collector, second);
    return times && magnitude_of(times) <= LARGEST_MULTIPLE &&
           collect(collector, before ? second : first, times);
}

static bool collect(Collector *collector, const Expr *expr, int32_t times) {
    ColumnSum *sum = &collector->sum;
    if (expr->kind == EXPR_WORD ||
        (expr->kind == EXPR_NUMBER && collector->puzzle->rules.base == 10)) {
        if (sum->addends)
            sum->addends[sum->count] = (Addend){expr, times};
        sum->count++;
        sum->width = expr->length > sum->width ? expr->length : sum->width;
        return true;
    }
    if (expr->kind == EXPR_PRODUCT)
        return collect_multiple(collector, expr->first, times);
    if (expr->kind != EXPR_SUM && expr->kind != EXPR_GROUP && expr->kind != EXPR_NEGATION)
        return false;
    times = expr->kind == EXPR_NEGATION ? -times : times;
    for (const Expr *operand = expr->first; operand; operand = operand->next)
        if (!collect(collector, operand, operand->join == OP_SUBTRACT ? -times : times))
            return false;
    return true;
}

static bool collect_sides(Collector *collector, const Condition *condition) {
    collector->sum.count = 0;
    return collect(collector, condition->left, 1) && collect(collector, condition->right, -1);
}

ColumnSum column_sum_of(const Puzzle *puzzle, const Condition *condition, Arena *arena) {
    Collector collector = {.puzzle = puzzle};
    /* The first pass only counts. */
    if (condition->test == OP_EQUAL && collect_sides(&collector, condition) &&
        (collector.sum.addends = ARENA_NEW(arena, Addend, collector.sum.count)))
        collect_sides(&collector, condition);
    return collector.sum;
}

int64_t column_weights(const ColumnSum *sum, size_t column, size_t unknown_count,
                       int64_t *weights) {
    int64_t constant = 0;
    memset(weights, 0, unknown_count * sizeof *weights);
    for (const Addend *addend = sum->addends; addend < sum->addends + sum->count; addend++) {
        if (column >= addend->word->length)
            continue;
        Symbol symbol = symbol_in_column(addend->word, column);
        if (is_written(symbol))
            constant += (int64_t)addend->times * (symbol - WRITTEN);
        else
            weights[symbol] += addend->times;
    }
    return constant;
}
