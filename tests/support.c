#include "support.h"

#include <locale.h>
#include <stdlib.h>

int use_utf8(void **) {
    return setlocale(LC_CTYPE, "C.UTF-8") || setlocale(LC_CTYPE, "en_US.UTF-8") ? 0 : -1;
}

uint64_t case_count(uint64_t usual) {
    const char *scale = getenv("CRYPTA_TEST_SCALE");
    return scale ? usual * strtoul(scale, nullptr, 10) : usual;
}

unsigned choose(void *random, unsigned bound) {
    return (unsigned)(random_next(random) % bound);
}

unsigned pick(Random *random, unsigned least, unsigned most) {
    return least + choose(random, most - least + 1);
}

bool one_in(Random *random, unsigned chances) {
    return choose(random, chances) == 0;
}

crypta_rules random_rules(Random *random, unsigned base) {
    crypta_rules rules = {.base = base};
    rules.repeats = one_in(random, 4);
    rules.leading_zeros = one_in(random, 3);
    rules.no_lone_zero = one_in(random, 4);
    rules.digits = digits_below(base);
    if (one_in(random, 4)) {
        uint64_t kept = random_next(random);
        rules.digits &= kept | random_next(random) | 2;
    }
    return rules;
}

crypta_puzzle *parsed(const char *text, const crypta_rules *rules) {
    crypta_puzzle *puzzle = crypta_puzzle_new();
    crypta_error error;
    if (!crypta_parse(puzzle, text, strlen(text), rules, &error))
        fail_msg("%s\nis refused: %s", text, error.message);
    return puzzle;
}

crypta_error refusal(const char *text, const crypta_rules *rules) {
    crypta_puzzle *puzzle = crypta_puzzle_new();
    crypta_error error = {};
    crypta_solver *solver = crypta_solver_new(nullptr, &error);
    crypta_result result;
    if (crypta_parse(puzzle, text, strlen(text), rules, &error) &&
        crypta_solve(solver, puzzle, &(crypta_search){}, &result, &error))
        fail_msg("%.200s\nis not refused", text);
    crypta_solver_free(solver);
    crypta_puzzle_free(puzzle);
    return error;
}

crypta_result solved(const char *text, const crypta_rules *rules) {
    crypta_puzzle *puzzle = parsed(text, rules);
    crypta_error error;
    crypta_solver *solver = crypta_solver_new(nullptr, &error);
    crypta_result result = {};
    if (!crypta_solve(solver, puzzle, &(crypta_search){}, &result, &error))
        fail_msg("%.200s\nfails: %s", text, error.message);
    crypta_solver_free(solver);
    crypta_puzzle_free(puzzle);
    result.best = nullptr;
    result.values = nullptr;
    return result;
}

static size_t row_width;

static bool keep_rows(void *context, const uint8_t *digits, size_t count) {
    buffer_add(context, digits, count * row_width);
    return true;
}

static int compare_rows(const void *a, const void *b) {
    return memcmp(a, b, row_width);
}

static bool same_bytes(const Buffer *a, const Buffer *b) {
    return a->size == b->size && (!a->size || !memcmp(a->data, b->data, a->size));
}

bool same_when_sorted(Buffer *rows, const Buffer *expected, const crypta_puzzle *puzzle) {
    row_width = crypta_unknown_count(puzzle);
    if (rows->size)
        qsort(rows->data, rows->size / row_width, row_width, compare_rows);
    return same_bytes(rows, expected);
}

uint64_t run_search(crypta_solver *solver, const crypta_puzzle *puzzle, crypta_search how,
                    Buffer *rows) {
    crypta_result result = {};
    crypta_error error;
    row_width = crypta_unknown_count(puzzle);
    how.on_solutions = rows ? keep_rows : nullptr;
    how.context = rows;
    if (!crypta_solve(solver, puzzle, &how, &result, &error))
        fail_msg("the search fails: %s", error.message);
    return result.count;
}

static const char *fault_in_shards(crypta_solver *solver, const crypta_puzzle *puzzle,
                                   const Buffer *expected) {
    enum { SHARDS = 3 };
    Buffer rows = {};
    uint64_t count = 0;
    for (uint64_t shard = 0; shard < SHARDS; shard++) {
        crypta_search how = {.runner = {.shard = shard, .shard_count = SHARDS}};
        run_search(solver, puzzle, how, &rows);
        count += run_search(solver, puzzle, how, nullptr);
    }
    bool right = count * row_width == expected->size && same_when_sorted(&rows, expected, puzzle);
    crypta_buffer_free(&rows);
    return right ? nullptr : "the shards differ";
}

/* `first` keeps the listing of the first kernel, for the others to match. */
static const char *fault_in(crypta_solver *solver, const crypta_puzzle *puzzle,
                            const Buffer *expected, Buffer *first) {
    uint64_t count = expected->size / row_width;
    Buffer rows = {};
    const char *fault = nullptr;
    run_search(solver, puzzle, (crypta_search){}, &rows);
    if (!first->data)
        buffer_add(first, rows.data, rows.size);
    if (!same_bytes(&rows, first))
        fault = "the order differs between kernels";
    if (count <= CRYPTA_SORTED_SOLUTIONS ? !same_bytes(&rows, expected)
                                         : !same_when_sorted(&rows, expected, puzzle))
        fault = "the solutions differ";
    if (run_search(solver, puzzle, (crypta_search){}, nullptr) != count)
        fault = "the count differs";
    if (run_search(solver, puzzle, (crypta_search){.limit = 2}, nullptr) != (count < 2 ? count : 2))
        fault = "the count up to 2 differs";
    crypta_buffer_free(&rows);
    return fault;
}

/* A listing that is cut short has that many solutions, and none twice. */
static const char *fault_in_limit(crypta_solver *solver, const crypta_puzzle *puzzle,
                                  const Buffer *expected) {
    size_t count = expected->size / row_width, limit = count - count / 3;
    Buffer rows = {};
    bool right = run_search(solver, puzzle, (crypta_search){.limit = limit}, nullptr) == limit &&
                 run_search(solver, puzzle, (crypta_search){.limit = limit}, &rows) == limit &&
                 rows.size == limit * row_width;
    if (right && limit)
        qsort(rows.data, limit, row_width, compare_rows);
    for (size_t at = 0; right && at < rows.size; at += row_width)
        right = bsearch(rows.data + at, expected->data, count, row_width, compare_rows) &&
                (!at || compare_rows(rows.data + at - row_width, rows.data + at));
    crypta_buffer_free(&rows);
    return right ? nullptr : "the solutions up to a limit differ";
}

static bool has_goal(const crypta_rules *rules) {
    return rules->maximize || rules->minimize;
}

static void fail_on(const char *fault, const char *way, const char *text, const crypta_rules *rules,
                    const Buffer *expected) {
    if (fault)
        fail_msg(
            "%s (%s), expecting %zu for\n%s\nbase %u, digits %llx, repeats %d, leading zeros "
            "%d, no lone zero %d, blanks unlike letters %d, given %s, maximize %s, minimize %s",
            fault, way, expected->size / row_width, text, rules->base,
            (unsigned long long)rules->digits, rules->repeats, rules->leading_zeros,
            rules->no_lone_zero, rules->blanks_unlike_letters,
            rules->given_count ? rules->givens[0] : "none",
            rules->maximize ? rules->maximize : "none", rules->minimize ? rules->minimize : "none");
}

void assert_solver_finds(crypta_solver *solver, const char *way, const char *text,
                         const crypta_rules *rules, const Buffer *expected) {
    crypta_puzzle *puzzle = parsed(text, rules);
    row_width = crypta_unknown_count(puzzle);
    Buffer first = {};
    const char *fault = fault_in(solver, puzzle, expected, &first);
    if (!fault)
        fault = fault_in_limit(solver, puzzle, expected);
    if (!fault && !has_goal(rules))
        fault = fault_in_shards(solver, puzzle, expected);
    fail_on(fault, way, text, rules, expected);
    crypta_buffer_free(&first);
    crypta_puzzle_free(puzzle);
}

void assert_solutions(const char *text, const crypta_rules *rules, const Buffer *expected) {
    static const char *const kernels[] = {"portable", "avx2",       "avx512",
                                          "neon",     ONLY_LATTICE, ONLY_NARROWING};
    crypta_puzzle *puzzle = parsed(text, rules);
    row_width = crypta_unknown_count(puzzle);
    Buffer first = {};
    for (size_t i = 0; i < COUNT_OF(kernels); i++) {
        /* A lattice takes no products, so for a drawing it would try nearly every filling. */
        if (!strcmp(kernels[i], ONLY_LATTICE) && row_width > 4 && strchr(text, '\n'))
            continue;
        crypta_error error;
        crypta_solver *solver = crypta_solver_new(kernels[i], &error);
        bool forces_engine = *kernels[i] == ',';
        if (forces_engine)
            crypta_buffer_free(&first);
        const char *fault = solver ? fault_in(solver, puzzle, expected, &first) : nullptr;
        if (!fault && (!i || forces_engine) && !has_goal(rules))
            fault = fault_in_shards(solver, puzzle, expected);
        fail_on(fault, kernels[i], text, rules, expected);
        crypta_solver_free(solver);
    }
    crypta_buffer_free(&first);
    crypta_puzzle_free(puzzle);
}
