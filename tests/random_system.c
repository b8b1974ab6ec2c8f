#include "random_system.h"

enum { MOST_CONDITIONS = 3, MOST_FILLINGS = 6000, MOST_PHRASED_FILLINGS = 1500 };

typedef struct {
    RandomSystem *system;
    Grower grower;
    size_t condition_count;
    const Tree *conditions[MOST_CONDITIONS + 1], *goal;
    Calculator calculator;
    Arena best_arena;
    Number best;
} Draw;

static Number value_in(Draw *draw, const Tree *tree) {
    return value_of_tree(&draw->calculator, &draw->grower.board, tree, &draw->system->meetings);
}

/* A better value throws away the solutions so far. */
static bool is_best_so_far(Draw *draw) {
    Number score = value_in(draw, draw->goal);
    if (!has_value(score))
        return false;
    score.top = draw->system->rules.maximize ? score.top : integer_negate(score.top);
    int order =
        draw->system->solutions.size ? compare_numbers(&draw->calculator, score, draw->best) : 1;
    if (order > 0) {
        draw->best = (Number){integer_copy(&draw->best_arena, score.top),
                              integer_copy(&draw->best_arena, score.bottom)};
        draw->system->solutions.size = 0;
    }
    return order >= 0;
}

/* Every condition is evaluated, since a value that is too large in any makes the draw unfit. */
static bool system_holds(const Board *, void *context) {
    Draw *draw = context;
    bool holds = !draw->calculator.gave_up;
    arena_reset(&draw->calculator.arena);
    for (size_t i = 0; !draw->calculator.gave_up && i < draw->condition_count; i++)
        holds &= value_in(draw, draw->conditions[i]).top.value != 0;
    return holds && (!draw->goal || is_best_so_far(draw));
}

static void start_statement(Grower *grower) {
    buffer_text(grower->out, grower->out->size ? "; " : "");
}

static void add_condition(Draw *draw) {
    start_statement(&draw->grower);
    draw->conditions[draw->condition_count++] = grow_condition(&draw->grower, 2);
}

/* Writes the ranges from `first` on, up to a random one or to the last. Returns the next. */
static unsigned add_ranges(Grower *grower, unsigned first, bool adds_all) {
    for (; first < grower->range_count && (adds_all || below(grower, 2)); first++) {
        start_statement(grower);
        write_range(grower, first);
    }
    return first;
}

static void grow_system(Draw *draw) {
    Grower *grower = &draw->grower;
    RandomSystem *system = draw->system;
    grow_into(grower, IN_PUZZLE, &system->text);
    unsigned ranges = add_ranges(grower, 0, false);
    for (unsigned i = below(grower, 2) ? 1 : 1 + below(grower, MOST_CONDITIONS); i; i--)
        add_condition(draw);
    ranges = add_ranges(grower, ranges, false);
    /* A final question mark could be punctuation. */
    if (system->text.data[system->text.size - 1] == '?')
        buffer_byte(&system->text, ';');
    grow_into(grower, IN_GIVEN, &system->given);
    if (grower->has_phrases && !below(grower, 5))
        add_condition(draw);
    add_ranges(grower, ranges, true);
    system->givens[0] = buffer_string(&system->given);
    system->rules.givens = system->givens;
    system->rules.given_count = system->given.size > 0;
    if (!below(grower, 5)) {
        grow_into(grower, IN_GOAL, &system->goal);
        draw->goal = grow_value(grower, below(grower, 3) + grower->has_phrases);
        *(below(grower, 2) ? &system->rules.maximize : &system->rules.minimize) =
            buffer_string(&system->goal);
    }
    buffer_string(&system->text);
    memcpy(system->nodes, grower->nodes, sizeof system->nodes);
}

static bool draw_and_solve(RandomSystem *system, Choose *choose, void *context, bool has_phrases) {
    Draw draw = {.system = system};
    Board *board = &draw.grower.board;
    start_growing(&draw.grower, choose, context, has_phrases);
    *system = (RandomSystem){.rules = board->rules};
    draw.calculator.base = board->rules.base;
    grow_system(&draw);
    bool fits =
        board->count && board_size(board) <= (has_phrases ? MOST_PHRASED_FILLINGS : MOST_FILLINGS);
    if (fits)
        brute_force(board, system_holds, &draw, &system->solutions);
    arena_free(&draw.grower.arena);
    arena_free(&draw.calculator.arena);
    arena_free(&draw.best_arena);
    return fits && !draw.calculator.gave_up;
}

bool draw_system(RandomSystem *system, Choose *choose, void *context) {
    return draw_and_solve(system, choose, context, false);
}

bool draw_phrased_system(RandomSystem *system, Choose *choose, void *context) {
    return draw_and_solve(system, choose, context, true);
}

void free_system(RandomSystem *system) {
    crypta_buffer_free(&system->text);
    crypta_buffer_free(&system->given);
    crypta_buffer_free(&system->goal);
    crypta_buffer_free(&system->solutions);
}
