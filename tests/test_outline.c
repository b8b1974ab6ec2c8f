/* The bounds of a random expression on a partial filling hold its value in every completion. */
#include "model/outline.h"
#include "random_tree.h"
#include "support.h"

typedef struct {
    Grower grower;
    Buffer text;
    const Tree *tree;
    const Expr *expr;
    Calculator calculator;
    uint8_t least[MOST_UNKNOWNS], most[MOST_UNKNOWNS];
    Bounds bounds;
} Trial;

/* Exactly, for an end that is finite. */
static Number number_of_end(Calculator *calculator, double end) {
    int exponent;
    Number fraction = number_of(integer_of((int64_t)(frexp(end, &exponent) * 0x1p53)));
    Number scale[] = {number_of(integer_of(2)), number_of(integer_of(exponent - 53))};
    Number factors[] = {fraction, meaning_of(calculator, NODE_POWER, scale, 2)};
    return meaning_of(calculator, NODE_MULTIPLY, factors, 2);
}

static int compare_with_end(Calculator *calculator, Number value, double end) {
    if (absolute(end) == UNBOUNDED)
        return end < 0 ? 1 : -1;
    return compare_numbers(calculator, value, number_of_end(calculator, end));
}

static const char *fault_in_bounds(Calculator *calculator, Bounds bounds, Number value) {
    if (!has_value(value))
        return bounds.partial || interval_is_empty(bounds.range) ? nullptr : "it has no value";
    if (interval_is_empty(bounds.range))
        return "it has a value";
    if (bounds.whole && !is_whole(value))
        return "it is a fraction";
    return compare_with_end(calculator, value, bounds.range.low) < 0 ||
                   compare_with_end(calculator, value, bounds.range.high) > 0
               ? "it is out of bounds"
               : nullptr;
}

static bool is_same(Value value, Number number) {
    return has_value(number)
               ? value.kind == VALUE_EXACT && !integer_compare(value.top, number.top) &&
                     !integer_compare(value.bottom, number.bottom)
               : value.kind == VALUE_UNDEFINED;
}

static void check_completion(Trial *trial) {
    Calculator *calculator = &trial->calculator;
    const Board *board = &trial->grower.board;
    arena_reset(&calculator->arena);
    Number value = value_of_tree(calculator, board, trial->tree, &(Meetings){});
    if (calculator->gave_up)
        return;
    const char *fault = fault_in_bounds(calculator, trial->bounds, value);
    Filling filling = {&calculator->arena, calculator->base, board->digits};
    if (!is_same(evaluate(&filling, trial->expr), value))
        fault = "the evaluator differs";
    if (!fault)
        return;
    for (size_t i = 0; i < board->count; i++)
        buffer_format(&trial->text, "\n%c is %d, from %d to %d", board->names[i], board->digits[i],
                      trial->least[i], trial->most[i]);
    fail_msg("%s, with bounds %g to %g in base %u: %s", fault, trial->bounds.range.low,
             trial->bounds.range.high, calculator->base, buffer_string(&trial->text));
}

static void complete_from(Trial *trial, size_t index) {
    Board *board = &trial->grower.board;
    if (index == board->count)
        check_completion(trial);
    else
        for (unsigned digit = trial->least[index]; digit <= trial->most[index]; digit++) {
            board->digits[index] = (uint8_t)digit;
            complete_from(trial, index + 1);
        }
}

/* Each unknown is known, or has all its digits, or some run of them. Returns the completions. */
static unsigned fill_partly(Trial *trial, const Puzzle *puzzle, Random *random) {
    enum { MOST_COMPLETIONS = 64 };
    unsigned completions = 1;
    size_t count = puzzle->unknown_count, start = choose(random, (unsigned)count);
    for (size_t turn = 0; turn < count; turn++) {
        size_t i = (start + turn) % count;
        unsigned top = highest_bit(allowed_digits(puzzle, i) | 1), least = 0, most = top;
        if (one_in(random, 3)) {
            least = pick(random, 0, top);
            most = pick(random, least, top);
        }
        if (one_in(random, 2) || completions * (most - least + 1) > MOST_COMPLETIONS)
            least = most = pick(random, least, most);
        trial->least[i] = (uint8_t)least;
        trial->most[i] = (uint8_t)most;
        completions *= most - least + 1;
    }
    return completions;
}

/* The expression is the left side of the puzzle's first condition. */
static crypta_puzzle *draw_trial(Trial *trial, Random *random) {
    Grower *grower = &trial->grower;
    start_growing(grower, choose, random, true);
    grow_into(grower, IN_PUZZLE, &trial->text);
    bool is_test = one_in(random, 2);
    buffer_text(&trial->text, is_test ? "count(" : "");
    trial->tree = is_test ? grow_condition(grower, 1) : grow_value(grower, pick(random, 1, 3));
    buffer_text(&trial->text, is_test ? ") > 0" : " > 0");
    for (unsigned i = 0; i < grower->range_count; i++) {
        buffer_text(&trial->text, "; ");
        write_range(grower, i);
    }
    crypta_puzzle *puzzle = parsed(buffer_string(&trial->text), &grower->board.rules);
    assert_int_equal(puzzle->unknown_count, grower->board.count);
    trial->expr = puzzle->conditions->first;
    trial->calculator.base = puzzle->rules.base;
    return puzzle;
}

static void bounds_hold_every_completion(void **) {
    enum { FILLINGS = 3 };
    uint64_t cases = case_count(12000), settled = 0;
    for (uint64_t seed = 0; seed < cases; seed++) {
        Random random = {seed};
        Trial trial = {};
        crypta_puzzle *puzzle = draw_trial(&trial, &random);
        Extremes extremes = {puzzle->rules.base, {trial.least, trial.most}};
        for (unsigned i = 0; i < FILLINGS && puzzle->unknown_count; i++) {
            unsigned completions = fill_partly(&trial, puzzle, &random);
            trial.bounds = bounds_within(&trial.calculator.arena, &extremes, trial.expr);
            trial.calculator.gave_up = false;
            complete_from(&trial, 0);
            settled += completions > 1 && trial.bounds.range.low == trial.bounds.range.high;
        }
        crypta_puzzle_free(puzzle);
        crypta_buffer_free(&trial.text);
        arena_free(&trial.grower.arena);
        arena_free(&trial.calculator.arena);
    }
    /* Bounds that never said anything would pass too. */
    assert_true(settled > cases / 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(bounds_hold_every_completion)};
    return cmocka_run_group_tests(tests, use_utf8, nullptr);
}
