/* Logic, functions of digits, whole numbers and words in their own base: random systems against a
 * brute force, with each way of searching them on and off. */
#include "random_system.h"
#include "solve/cases.h"
#include "solve/lowering/rewrite.h"
#include "solve/solver.h"
#include "support.h"

#include <stdio.h>

static const Operator rewritten[] = {OP_DIGIT_SUM,  OP_LENGTH,   OP_REVERSE,   OP_CONCAT,
                                     OP_PALINDROME, OP_DISTINCT, OP_PANDIGITAL};

enum { BY_BRANCH, BY_LENGTH, BY_DIGIT, DIVIDE_KINDS };

/* What the search has done since this was cleared. */
static struct {
    bool has_rewritten, has_divided;
    bool has_removed[COUNT_OF(rewritten)], has_divided_by[DIVIDE_KINDS];
} seen;

static size_t count_calls(const Expr *first, Operator op) {
    size_t count = 0;
    for (; first; first = first->next)
        count += (first->op == op) + count_calls(first->first, op);
    return count;
}

/* The linker sends the library's calls here. */
/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
void __real_rewrite_phrases(System *system, Arena *arena);
void __wrap_rewrite_phrases(System *system, Arena *arena);
Case __real_case_at(const Puzzle *puzzle, Case whole, Divide divide, size_t index, Arena *arena);
Case __wrap_case_at(const Puzzle *puzzle, Case whole, Divide divide, size_t index, Arena *arena);

void __wrap_rewrite_phrases(System *system, Arena *arena) {
    const Expr *before = system->conditions;
    __real_rewrite_phrases(system, arena);
    seen.has_rewritten = true;
    for (size_t i = 0; i < COUNT_OF(rewritten) && !system->impossible; i++)
        seen.has_removed[i] |=
            count_calls(system->conditions, rewritten[i]) < count_calls(before, rewritten[i]);
}

Case __wrap_case_at(const Puzzle *puzzle, Case whole, Divide divide, size_t index, Arena *arena) {
    seen.has_divided = true;
    seen.has_divided_by[divide.choice       ? BY_BRANCH
                        : divide.is_by_zero ? BY_LENGTH
                                            : BY_DIGIT] = true;
    return __real_case_at(puzzle, whole, divide, index, arena);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

/* How many systems with solutions had each thing. */
typedef struct {
    uint64_t met[NODE_KINDS][MET_KINDS], stood[NODE_KINDS][PLACE_KINDS];
    uint64_t bases[NODE_KINDS]; /* a bit for each */
    uint64_t removed[COUNT_OF(rewritten)], divided[DIVIDE_KINDS];
    uint64_t digits_past_base, blanks_apart, solvable;
} Coverage;

static void note(Coverage *coverage, const RandomSystem *system) {
    const crypta_rules *rules = &system->rules;
    for (NodeKind node = 0; node < NODE_KINDS; node++) {
        for (Met met = 0; met < MET_KINDS; met++)
            coverage->met[node][met] += system->meetings.by_node[node] >> met & 1;
        for (Place place = 0; place < PLACE_KINDS; place++)
            coverage->stood[node][place] += system->nodes[place] >> node & 1;
        coverage->bases[node] |= system->meetings.by_node[node] ? only_digit(rules->base - 1) : 0;
    }
    for (size_t i = 0; i < COUNT_OF(rewritten); i++)
        coverage->removed[i] += seen.has_removed[i];
    for (size_t i = 0; i < DIVIDE_KINDS; i++)
        coverage->divided[i] += seen.has_divided_by[i];
    coverage->digits_past_base += digits_pass_base(rules);
    coverage->blanks_apart += rules->blanks_unlike_letters && strchr(system->text.data, '?');
    coverage->solvable++;
}

static void require(uint64_t count, uint64_t least, const char *subject, const char *what) {
    if (count < least)
        fail_msg("%s, %s: %u times, and not %u", subject, what, (unsigned)count, (unsigned)least);
}

static void check_coverage(const Coverage *coverage, uint64_t cases) {
    enum { FEWEST_BASES = 8 };
    static const char *const meetings[] = {"on a negative", "on a fraction", "on no value",
                                           "past 128 bits", "true"};
    static const char *const places[] = {"in a puzzle", "in a given", "in a goal"};
    static const char *const divides[] = {"by branch", "by length", "by digit"};
    for (NodeKind node = 0; node < NODE_KINDS; node++) {
        const char *name = node_text(node);
        for (Met met = node <= NODE_WHOLE_NUMBER ? MET_TRUE : 0; met < MET_KINDS; met++)
            require(coverage->met[node][met], met == MET_TRUE ? cases / 200 : node >= NODE_MIN,
                    name, meetings[met]);
        for (Place place = 0; place < PLACE_KINDS; place++)
            require(coverage->stood[node][place], 1, name, places[place]);
        require(bit_count(coverage->bases[node]), FEWEST_BASES, name, "in a different base");
    }
    for (size_t i = 0; i < COUNT_OF(rewritten); i++)
        require(coverage->removed[i], cases / 500, operators[rewritten[i]].text, "rewritten");
    for (size_t i = 0; i < DIVIDE_KINDS; i++)
        require(coverage->divided[i], cases / 200, "cases", divides[i]);
    require(coverage->digits_past_base, cases / 100, "digits", "past the base");
    require(coverage->blanks_apart, cases / 100, "blanks", "unlike letters");
    require(coverage->solvable, cases / 5, "systems", "with solutions");
}

typedef struct {
    const char *switches;
    double boldness;
} Way;

static void check_way(const RandomSystem *system, Way way) {
    char name[64];
    snprintf(name, sizeof name, "switches \"%s\", boldness %g", way.switches, way.boldness);
    Solver *solver = crypta_solver_new(way.switches, nullptr);
    solver->tuning.boldness = way.boldness;
    seen.has_rewritten = seen.has_divided = false;
    assert_solver_finds(solver, name, system->text.data, &system->rules, &system->solutions);
    assert_false(seen.has_rewritten && strstr(way.switches, "rewrite"));
    assert_false(seen.has_divided && strstr(way.switches, "cases"));
    crypta_solver_free(solver);
}

/* Only a bold solver divides a puzzle this small into cases. */
static void check_switches(const RandomSystem *system, uint64_t seed) {
    static const Way always[] = {{",rewrite", 1}, {",cases", 1e9}, {",sieve", 1}, {"", 1e9}};
    static const Way in_turn[] = {
        {",rewrite", 1e9}, {",all", 1}, {ONLY_NARROWING, 1e9}, {ONLY_LATTICE, 1e9}, {"", 30}};
    for (size_t i = 0; i < COUNT_OF(always); i++)
        check_way(system, always[i]);
    check_way(system, in_turn[seed % COUNT_OF(in_turn)]);
}

static Buffer echo_of(const char *text, const crypta_rules *rules) {
    Buffer echo = {};
    crypta_puzzle *puzzle = parsed(text, rules);
    crypta_print_puzzle(&echo, puzzle, nullptr, false);
    crypta_puzzle_free(puzzle);
    buffer_string(&echo);
    return echo;
}

static void check_echo(const RandomSystem *system) {
    Buffer first = echo_of(system->text.data, &system->rules);
    Buffer second = echo_of(first.data, &system->rules);
    assert_string_equal(first.data, second.data);
    Solver *solver = crypta_solver_new(nullptr, nullptr);
    assert_solver_finds(solver, "an echo", first.data, &system->rules, &system->solutions);
    crypta_solver_free(solver);
    crypta_buffer_free(&first);
    crypta_buffer_free(&second);
}

static void every_search_matches_brute_force(void **) {
    Coverage coverage = {};
    uint64_t cases = case_count(5000);
    for (uint64_t seed = 0; seed < cases; seed++) {
        RandomSystem system;
        if (draw_phrased_system(&system, choose, &(Random){seed})) {
            memset(&seen, 0, sizeof seen);
            assert_solutions(system.text.data, &system.rules, &system.solutions);
            check_switches(&system, seed);
            check_echo(&system);
            if (system.solutions.size)
                note(&coverage, &system);
        }
        free_system(&system);
    }
    check_coverage(&coverage, cases);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_search_matches_brute_force)};
    return cmocka_run_group_tests(tests, use_utf8, nullptr);
}
