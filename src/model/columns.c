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

static bool collect(void *context, const Expr *expr, int times) {
    Collector *collector = context;
    ColumnSum *sum = &collector->sum;
    if (is_pair(expr, OP_MULTIPLY)) {
        int32_t before = written_factor(collector, expr->first);
        times *= before ? before : written_factor(collector, expr->first->next);
        return times && magnitude_of(times) <= LARGEST_MULTIPLE &&
               each_addend(before ? expr->first->next : expr->first, times, collect, collector);
    }
    if (expr->first ||
        base_of(expr, collector->puzzle->rules.base) != collector->puzzle->rules.base)
        return false;
    if (sum->addends)
        sum->addends[sum->count] = (Addend){expr, times};
    sum->count++;
    sum->width = expr->length > sum->width ? expr->length : sum->width;
    return true;
}

static bool collect_sides(Collector *collector, const Expr *condition) {
    collector->sum.count = 0;
    return each_addend(side_of(condition, 0), 1, collect, collector) &&
           each_addend(side_of(condition, 1), -1, collect, collector);
}

ColumnSum column_sum_of(const Puzzle *puzzle, const Expr *condition, Arena *arena) {
    Collector collector = {.puzzle = puzzle};
    /* The first pass only counts. */
    if (test_of(condition) == OP_EQUAL && puzzle->digit_bound == puzzle->rules.base &&
        collect_sides(&collector, condition) &&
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
