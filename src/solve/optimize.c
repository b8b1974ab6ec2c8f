/* Each probe asks for a few solutions that beat a threshold, which prunes like any inequality.
 * The threshold gallops ahead of the best value so far, and then closes in on it by halves. A
 * probe that runs out of solutions has seen the best. */
#include "solve/optimize.h"

#include "base/error.h"
#include "model/evaluate.h"

enum { SOLUTIONS_IN_A_PROBE = 256 };

/* Values here are scores: the goal, negated when minimizing. */
typedef struct {
    Solver *solver;
    const Puzzle *puzzle;
    Optimum *optimum;
    Arena scratch;
    Buffer text;
    Value score;     /* the best so far */
    uint8_t *digits; /* that give `score` */
    bool has_score;
    bool improved;
    bool too_large;
    bool saw_hopeless; /* a score too far below 0 to hold */
} Climb;

static Value oriented(const Climb *climb, Value value) {
    return climb->puzzle->maximizing ? value : value_negate(value);
}

static bool score_rows(void *context, const uint8_t *rows, size_t count) {
    Climb *climb = context;
    const Puzzle *puzzle = climb->puzzle;
    for (; count-- && !climb->scratch.failed; rows += puzzle->unknown_count) {
        ArenaMark mark = arena_mark(&climb->scratch);
        Filling filling = {&climb->scratch, puzzle->rules.base, rows};
        Value score = oriented(climb, evaluate(&filling, puzzle->goal));
        bool is_better =
            score.kind == VALUE_EXACT &&
            (!climb->has_score || value_compare(&climb->scratch, score, climb->score) > 0);
        if (climb->scratch.failed)
            break;
        bool hopeless = score.kind == VALUE_VAST && score.top.value < 0;
        climb->too_large |= !hopeless && (score.kind == VALUE_VAST || score.kind == VALUE_UNKNOWN);
        climb->saw_hopeless |= hopeless;
        if (is_better) {
            climb->score = value_copy(&climb->solver->results, score);
            climb->has_score = climb->improved = true;
            memcpy(climb->digits, rows, puzzle->unknown_count);
        }
        arena_release(&climb->scratch, mark);
    }
    return !climb->too_large && !climb->scratch.failed;
}

static const Expr *compare_goal(const Climb *climb, Operator test, Value score) {
    Arena *arena = &climb->solver->results;
    Value value = oriented(climb, score);
    Expr *top = expr_integer(arena, value.top);
    if (!value_is_integer(value))
        top = expr_pair(arena, top, OP_DIVIDE, expr_integer(arena, value.bottom));
    return expr_pair(arena, climb->puzzle->goal, test, top);
}

/* Makes the best score so far the optimum, if there is time to write it out. */
static void publish(Climb *climb) {
    Solver *solver = climb->solver;
    Deadline later = with_grace(solver->deadline);
    Arena timer = {.deadline = &later};
    Buffer text = climb->text;
    buffer_clear(&text);
    value_write(&timer, &text, oriented(climb, climb->score));
    buffer_byte(&text, '\0');
    climb->text = text;
    solver->results.failed |= timer.failed || text.failed;
    if (solver->results.failed)
        return;
    climb->text = solver->best;
    solver->best = text;
    memcpy(climb->optimum->digits, climb->digits, climb->puzzle->unknown_count);
    climb->optimum->found = true;
}

/* Where the best score may still lie: above the one in hand, and not above any ceiling. */
typedef struct {
    Value step, ceiling;
    bool has_ceiling;
} Bracket;

static Value next_threshold(const Climb *climb, Bracket *bracket) {
    Arena *arena = &climb->solver->results;
    const Value two = value_of(integer_of(2));
    if (!climb->improved)
        return climb->score;
    if (bracket->has_ceiling) {
        Value gap = value_subtract(arena, bracket->ceiling, climb->score);
        bracket->step = value_is_integer(climb->score) ? value_floor_divide(arena, gap, two)
                                                       : value_divide(arena, gap, two);
    } else {
        bracket->step = value_multiply(arena, bracket->step, value_of(integer_of(16)));
    }
    Value threshold = value_add(arena, climb->score, bracket->step);
    return threshold.kind == VALUE_EXACT ? threshold : climb->score;
}

/* If memory or time runs out, the solver's `results` fail. */
static bool climb_to_top(Climb *climb, Task *task, const crypta_runner *runner,
                         crypta_error *error) {
    Optimum *optimum = climb->optimum;
    Arena *arena = &climb->solver->results;
    Bracket bracket = {.step = value_of(integer_of(1))};
    /* The first probe passes over the solutions in which the goal is undefined. */
    const Expr *goal = climb->puzzle->goal, *zero = expr_decimal(arena, "0", 1);
    const Expr *beats = expr_pair(arena, expr_pair(arena, goal, OP_MULTIPLY, zero), OP_EQUAL, zero);
    for (Value threshold = bracket.step; !arena->failed;) {
        Tally tally;
        climb->improved = false;
        if (!solver_search(climb->solver, climb->puzzle, beats, task, runner, nullptr, &tally,
                           error))
            return false;
        optimum->nodes += tally.nodes;
        optimum->timed_out = tally.ending == SEARCH_TIMED_OUT;
        if (climb->improved)
            publish(climb);
        if (climb->scratch.failed || arena->failed)
            break;
        if (climb->too_large || (climb->saw_hopeless && !optimum->found && !optimum->timed_out))
            return fail_value_too_large(error);
        if (optimum->timed_out || !optimum->found ||
            (!tally.ending && (climb->improved || !value_compare(arena, threshold, climb->score))))
            return true;
        if (!climb->improved)
            bracket = (Bracket){bracket.step, threshold, true};
        threshold = next_threshold(climb, &bracket);
        beats = compare_goal(climb, climb->puzzle->maximizing ? OP_GREATER : OP_LESS, threshold);
    }
    arena->failed = true;
    return true;
}

bool optimize(Solver *solver, const Puzzle *puzzle, const Task *limits, const crypta_runner *runner,
              Optimum *optimum, crypta_error *error) {
    Climb climb = {.solver = solver, .puzzle = puzzle, .optimum = optimum};
    Task task = {.limit = SOLUTIONS_IN_A_PROBE,
                 .node_limit = limits->node_limit,
                 .deadline = limits->deadline,
                 .listing = true,
                 .listen = score_rows,
                 .context = &climb};
    *optimum = (Optimum){.digits = ARENA_NEW(&solver->results, uint8_t, puzzle->unknown_count)};
    climb.digits = ARENA_NEW(&solver->results, uint8_t, puzzle->unknown_count);
    climb.scratch.deadline = solver->results.deadline = limits->deadline;
    bool climbed = climb_to_top(&climb, &task, runner, error);
    arena_free(&climb.scratch);
    crypta_buffer_free(&climb.text);
    if (climbed && optimum->found && !optimum->timed_out)
        optimum->is_best = compare_goal(&climb, OP_EQUAL, climb.score);
    solver->results.deadline = nullptr;
    if (solver->results.failed && has_passed(limits->deadline)) {
        solver->results.failed = false;
        optimum->timed_out = true;
    }
    return climbed && (!solver->results.failed || fail_no_memory(error));
}
