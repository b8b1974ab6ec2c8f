/* crypta_check: the rules that an answer can be seen to break, and then a search if need be. */
#include "base/error.h"
#include "mark/marking.h"
#include "solve/optimize.h"

typedef struct {
    Solver *solver;
    crypta_runner runner;
    crypta_error *error;
} Finder;

/* Looks for one solution that has the known digits and meets `extra`, unless that is null. */
static bool find_solution(const Finder *finder, const Marking *marking, const Expr *extra,
                          bool *is_found) {
    Puzzle narrowed = *marking->puzzle;
    DigitSet *domains = ARENA_NEW(marking->arena, DigitSet, narrowed.unknown_count + 1);
    if (!domains)
        return fail_no_memory(finder->error);
    for (size_t i = 0; i < narrowed.unknown_count; i++)
        domains[i] = marking->is_known[i] ? only_digit(marking->digits[i])
                                          : allowed_digits(marking->puzzle, i);
    narrowed.domains = domains;
    Task task = {.limit = 1, .deadline = deadline_of(finder->solver)};
    Tally tally;
    if (!solver_search(finder->solver, &narrowed, extra, &task, &finder->runner, nullptr, &tally,
                       finder->error))
        return false;
    *is_found = tally_count(&tally) > 0;
    return *is_found || tally.ending != SEARCH_TIMED_OUT ||
           fail_exhausted(finder->solver, finder->error);
}

/* A given can name only letters, and cannot tell a digit that is a letter from a number. */
static bool can_be_given(const Marking *marking) {
    const Puzzle *puzzle = marking->puzzle;
    for (size_t i = 0; i < puzzle->unknown_count; i++)
        if (marking->is_known[i] && is_blank(&puzzle->unknowns[i]))
            return false;
    return marking->known_count && !puzzle->rules.digits_are_letters;
}

/* The digits are spelled out, since an answer has many forms that an option does not take. */
static void recommend_explanation(const Marking *marking) {
    const Puzzle *puzzle = marking->puzzle;
    const char *separator = " ";
    tell(marking, "; %s", option_name(&puzzle->rules, "an explanation with them as givens"));
    for (size_t i = 0; i < puzzle->unknown_count; i++) {
        const Unknown *letter = &puzzle->unknowns[i];
        if (!marking->is_known[i] || !is_named(puzzle, i))
            continue;
        tell(marking, "%s%u=%n", separator, i,
             letter->is_place
                 ? whole_number_value(puzzle, whole_number_named(puzzle, letter), marking->digits)
                 : (int64_t)marking->digits[i]);
        separator = ",";
    }
    tell(marking, " shows why");
}

static bool judge_by_search(const Finder *finder, const Marking *marking) {
    bool is_found;
    if (!find_solution(finder, marking, nullptr, &is_found))
        return false;
    if (is_found)
        return true;
    BREAKS(marking, "no-solution", "no rule is broken yet, but no solution has these digits");
    if (can_be_given(marking))
        recommend_explanation(marking);
    return true;
}

static bool judge_by_goal(const Finder *finder, const Marking *marking) {
    const Puzzle *puzzle = marking->puzzle;
    Optimum optimum;
    bool is_found = false;
    if (!optimize(finder->solver, puzzle, &(Task){.deadline = deadline_of(finder->solver)},
                  &finder->runner, &optimum, finder->error))
        return false;
    if (optimum.timed_out)
        return fail_exhausted(finder->solver, finder->error);
    if (optimum.found && !find_solution(finder, marking, optimum.is_best, &is_found))
        return false;
    if (!is_found)
        BREAKS(marking, "goal",
               "these digits fit the puzzle, but do not make %p as %s as it can be", puzzle->goal,
               puzzle->maximizing ? "large" : "small");
    return true;
}

typedef struct {
    int64_t letters, blanks;
} Missing;

static Missing count_missing(const Marking *marking) {
    const Puzzle *puzzle = marking->puzzle;
    Missing missing = {};
    for (size_t i = 0; !is_complete(marking) && i < puzzle->unknown_count; i++) {
        missing.letters += !marking->is_known[i] && is_named(puzzle, i);
        missing.blanks += !marking->is_known[i] && is_blank(&puzzle->unknowns[i]);
    }
    return missing;
}

static void mark_partial(const Marking *marking, Missing missing) {
    marking->mark->verdict = CRYPTA_PARTIAL;
    buffer_text(marking->reason, "right so far, with ");
    if (missing.letters)
        tell(marking, "%n letter%s %s", missing.letters, missing.letters > 1 ? "s" : "",
             missing.blanks ? "and " : "");
    if (missing.blanks)
        tell(marking, "%n blank%s ", missing.blanks, missing.blanks > 1 ? "s" : "");
    buffer_text(marking->reason, "still to find");
}

/* The reason warns that it may speak of digits which the answer does not have. */
static bool keeps_rules_in_rows(Marking *marking) {
    if (!lacks_only_rows(marking))
        return true;
    if (!work_out_rows(marking))
        return false;
    size_t size = marking->reason->size;
    tell(marking, "with the rows worked out, ");
    if (!keeps_digit_rules(marking) || !keeps_conditions(marking))
        return false;
    marking->reason->size = size;
    return true;
}

static bool judge(const Finder *finder, Marking *marking, const Claims *claims) {
    if (!take_claims(marking, claims) || !keeps_digit_rules(marking) || !keeps_conditions(marking))
        return true;
    Missing missing = count_missing(marking);
    if (!keeps_rules_in_rows(marking) || marking->arena->failed)
        return true;
    if (is_complete(marking) && marking->is_too_large)
        return fail_value_too_large(finder->error);
    const crypta_mark *mark = marking->mark;
    if ((!is_complete(marking) && !judge_by_search(finder, marking)) ||
        (marking->puzzle->goal && !mark->rule && !judge_by_goal(finder, marking)))
        return false;
    /* Rows that were left out go without saying, unless the answer shows gaps in them. */
    bool implies_rest =
        is_complete(marking) && !claims->has_gaps && (claims->has_calculation || !missing.letters);
    if (!mark->rule && (missing.letters || missing.blanks) && !implies_rest)
        mark_partial(marking, missing);
    return true;
}

static bool has_rule(const crypta_mark *mark, const char *rule) {
    return mark->rule && !strcmp(mark->rule, rule);
}

/* Arithmetic in another base would look like a slip. */
static void tell_base(const Marking *marking) {
    const crypta_rules *rules = &marking->puzzle->rules;
    const crypta_mark *mark = marking->mark;
    if (rules->base != 10 && !digits_pass_base(rules) &&
        (mark->column || mark->row || has_rule(mark, "condition")))
        tell(marking, " (in base %n)", (int64_t)rules->base);
}

static Marking start_marking(Solver *solver, const Puzzle *puzzle, crypta_mark *mark) {
    Arena *arena = &solver->results;
    *mark = (crypta_mark){CRYPTA_RIGHT, nullptr, "", 0, 0};
    return (Marking){.puzzle = puzzle,
                     .arena = arena,
                     .digits = ARENA_ZEROED(arena, uint8_t, puzzle->unknown_count + 1),
                     .is_known = ARENA_ZEROED(arena, bool, puzzle->unknown_count + 1),
                     .reason = &solver->text,
                     .mark = mark};
}

/* Of two readings, the one that fits the puzzle better was the more likely meant. */
static int fitness(const crypta_mark *mark) {
    if (mark->verdict != CRYPTA_WRONG)
        return 3;
    if (has_rule(mark, "length"))
        return 0;
    return has_rule(mark, "written-digit") || has_rule(mark, "two-digits") ? 1 : 2;
}

/* Reads a wrong answer again, with two neighbours in each other's places. Where the order is free,
 * the better reading stands. Elsewhere, a reading that is right shows what the fault is. */
static bool judge_swapped(const Finder *finder, const Marking *marking, const crypta_source *answer,
                          size_t swap) {
    Claims claims = {.swap = swap};
    crypta_error spare;
    if (!read_claims(marking->puzzle, answer->text, answer->size, marking->arena, &claims, &spare))
        return true;
    bool is_free = swap <= claims.free_swap_count;
    if (!is_free && (claims.misfit.word || claims.has_gaps))
        return true;
    Buffer *reason = marking->reason;
    size_t size = reason->size;
    crypta_mark mark;
    Marking other = start_marking(finder->solver, marking->puzzle, &mark);
    Finder quiet = {finder->solver, finder->runner, &spare};
    if (marking->arena->failed)
        return true;
    bool is_judged = judge(is_free ? finder : &quiet, &other, &claims);
    if (is_free && is_judged && !reason->failed && fitness(&mark) > fitness(marking->mark)) {
        reason->size -= size;
        memmove(reason->data, reason->data + size, reason->size);
        *marking->mark = mark;
    } else if (!is_free && is_judged && mark.verdict == CRYPTA_RIGHT) {
        reason->size = 0;
        *marking->mark = mark;
        BREAKS(marking, "order", "the numbers must stand in the puzzle's order");
    } else {
        reason->size = size;
    }
    return is_judged || !is_free;
}

static bool judge_in_any_order(const Finder *finder, Marking *marking, const crypta_source *answer,
                               const Claims *claims) {
    enum { MOST_SWAPS = 16 }; /* since each one reads the whole answer again */
    const crypta_mark *mark = marking->mark;
    if (!judge(finder, marking, claims))
        return false;
    /* No order mends a lone sum that does not add up. */
    if (mark->column && !marking->puzzle->conditions->next)
        return true;
    for (size_t swap = 1; swap <= claims->swap_count && swap <= MOST_SWAPS &&
                          mark->verdict == CRYPTA_WRONG && !has_rule(mark, "order");
         swap++)
        if (!judge_swapped(finder, marking, answer, swap))
            return false;
    return true;
}

static bool check(const Finder *finder, const Puzzle *puzzle, const char *answer, size_t size,
                  crypta_mark *mark) {
    Solver *solver = finder->solver;
    Arena *arena = &solver->results;
    Claims claims = {};
    arena_reset(arena);
    buffer_clear(&solver->text);
    Marking marking = start_marking(solver, puzzle, mark);
    if (!read_claims(puzzle, answer, size, arena, &claims, finder->error))
        return false;
    arena->deadline = deadline_of(solver);
    bool is_judged =
        judge_in_any_order(finder, &marking, &(crypta_source){answer, size, 0}, &claims);
    arena->deadline = nullptr;
    tell_base(&marking);
    mark->reason = buffer_string(&solver->text);
    return is_judged &&
           (!(arena->failed || solver->text.failed) || fail_exhausted(solver, finder->error));
}

bool crypta_check(crypta_solver *solver, const crypta_puzzle *puzzle, const char *answer,
                  size_t size, const crypta_request *request, crypta_mark *mark,
                  crypta_error *error) {
    static const crypta_request usual = {};
    error = ERROR_OR_SPARE(error);
    request = request ? request : &usual;
    if (!check_present(solver, "the solver", error) || !check_puzzle(puzzle, error) ||
        !check_present(answer || !size, "the answer", error) ||
        !check_present(mark, "the mark", error) || !check_timeout(request->timeout, error))
        return false;
    Finder finder = {solver, {request->runner.run, request->runner.context, 0, 0}, error};
    Deadline outer = tighten_deadline(&solver->deadline, request->timeout);
    bool is_marked = check(&finder, puzzle, answer ? answer : "", size, mark);
    solver->deadline = outer;
    return is_marked;
}
