/* What stands in for big numbers: sizes, residues, caches and collected terms, against the exact
 * values. */
#include "base/logarithm.h"
#include "solve/lowering/rough.h"
#include "support.h"

enum { LETTER_COUNT = 4, MOST_BITS = 6000 };

static void write_word(Buffer *out, Random *random, unsigned longest) {
    for (unsigned length = pick(random, 1, longest); length--;)
        buffer_byte(out, (char)('A' + choose(random, LETTER_COUNT)));
}

static void write_expr(Buffer *out, Random *random, unsigned depth) {
    static const char *const joins[] = {" + ", " - ", " * ", " / ", " // ", " % ", " % "};
    unsigned kind = depth ? choose(random, 10) : 0;
    buffer_text(out, kind == 1 ? "sqrt(" : kind == 2 ? "abs(" : kind == 3 ? "(-" : "(");
    if (kind == 0 || kind == 4) {
        write_word(out, random, kind || !one_in(random, 5) ? 3 : one_in(random, 2) ? 30 : 200);
        buffer_text(out, kind ? "!" : "");
    } else {
        write_expr(out, random, depth - 1);
    }
    if (kind == 5 || kind == 6) {
        buffer_text(out, one_in(random, 6) ? "^(-" : "^(");
        write_word(out, random, 2);
        buffer_text(out, one_in(random, 8) ? "/'2')" : ")");
    }
    for (unsigned more = kind > 6 ? pick(random, 1, 3) : 0; more--;) {
        buffer_text(out, joins[choose(random, COUNT_OF(joins))]);
        write_expr(out, random, depth - 1);
    }
    buffer_byte(out, ')');
}

typedef struct {
    Arena arena;
    crypta_rules rules;
    uint8_t digits[LETTER_COUNT], least[LETTER_COUNT], most[LETTER_COUNT];
    uint64_t judged, decided;
} Trial;

static void check_judgement(Trial *trial, const char *before, const char *expr, const char *test,
                            const char *after) {
    Buffer text = {};
    buffer_format(&text, "%s%s%s%s;", before, expr, test, after);
    crypta_puzzle *puzzle = parsed(buffer_string(&text), &trial->rules);
    unsigned base = trial->rules.base;
    Truth exact =
        condition_truth(&(Filling){&trial->arena, base, trial->digits}, puzzle->conditions);
    const Extremes boxes[] = {{base, {trial->digits, trial->digits}},
                              {base, {trial->least, trial->most}}};
    for (size_t i = 0; exact != TRUTH_TOO_LARGE && i < COUNT_OF(boxes); i++) {
        Truth rough = rough_truth(&trial->arena, &boxes[i], puzzle->conditions);
        if (rough != TRUTH_TOO_LARGE && rough != exact)
            fail_msg("box %zu in base %u at %u %u %u %u is misjudged: %s", i, base,
                     trial->digits[0], trial->digits[1], trial->digits[2], trial->digits[3],
                     text.data);
        trial->judged++;
        trial->decided += rough == exact;
    }
    crypta_puzzle_free(puzzle);
    crypta_buffer_free(&text);
}

/* Its own value is the hardest thing to compare an expression with. */
static void check_against_own_value(Trial *trial, const char *expr) {
    crypta_puzzle *puzzle = parsed(expr, &trial->rules);
    Value value = evaluate(&(Filling){&trial->arena, trial->rules.base, trial->digits},
                           puzzle->conditions->first);
    crypta_puzzle_free(puzzle);
    Buffer text = {};
    if (value.kind == VALUE_EXACT &&
        integer_bits(value.top) + integer_bits(value.bottom) < MOST_BITS) {
        buffer_format(&text, "%.*s = %s'", (int)strlen(expr) - 4, expr,
                      value.top.value < 0 ? "-" : "");
        integer_write(&text, integer_abs(value.top));
        buffer_text(&text, "'/'");
        integer_write(&text, value.bottom);
        buffer_text(&text, "'");
        check_judgement(trial, "", buffer_string(&text), "", "");
    }
    crypta_buffer_free(&text);
}

static void never_misjudges(void **) {
    static const unsigned bases[] = {2, 7, 10, 10, 10, 16};
    static const char *const tests[] = {" = ", " != ", " < ", " >= "};
    static const char *const predicates[] = {"odd", "even", "square", "cube"};
    Trial trial = {.rules = {.repeats = true, .leading_zeros = true}};
    for (uint64_t seed = 0; seed < case_count(3000); seed++) {
        Random random = {seed};
        unsigned base = trial.rules.base = bases[choose(&random, COUNT_OF(bases))];
        for (size_t i = 0; i < LETTER_COUNT; i++) {
            unsigned digit = choose(&random, one_in(&random, 2) ? 2 + (base > 2) : base);
            bool is_open = one_in(&random, 3);
            trial.digits[i] = (uint8_t)digit;
            trial.least[i] = (uint8_t)(is_open ? pick(&random, 0, digit) : digit);
            trial.most[i] = (uint8_t)(is_open ? pick(&random, digit, base - 1) : digit);
        }
        Buffer left = {}, right = {};
        write_expr(&left, &random, pick(&random, 1, 3));
        write_expr(&right, &random, pick(&random, 0, 2));
        arena_reset(&trial.arena);
        const char *expr = buffer_string(&left), *test = tests[choose(&random, COUNT_OF(tests))];
        check_judgement(&trial, "", expr, test, buffer_string(&right));
        check_judgement(&trial, "", expr, test, expr);
        check_judgement(&trial, predicates[choose(&random, COUNT_OF(predicates))], "(", expr, ")");
        buffer_text(&left, " = 0");
        check_against_own_value(&trial, buffer_string(&left));
        crypta_buffer_free(&left);
        crypta_buffer_free(&right);
    }
    arena_free(&trial.arena);
    assert_true(trial.decided > trial.judged / 3);
}

static void logarithms_hold_their_values(void **) {
    for (uint64_t seed = 0; seed < case_count(20000); seed++) {
        Random random = {seed};
        double value =
            (double)(random_next(&random) >> 11 | 1) * two_to((int)choose(&random, 1600) - 800);
        Interval back = exp_within(log_within((Interval){value, value}, 0));
        assert_true(back.low <= value && value <= back.high && back.high < back.low * (1 + 1e-11));
    }
    double factorial = 1;
    for (int n = 2; n < 160; n++) {
        Interval range = exp_within(log_factorial_within((Interval){n, n}));
        factorial *= n;
        assert_true(range.low <= factorial && factorial <= range.high);
    }
}

/* Returns false if some filling is too large to decide. */
static bool list_by_brute_force(const crypta_puzzle *puzzle, Buffer *rows) {
    Arena arena = {};
    size_t count = puzzle->unknown_count, fillings = 1;
    unsigned base = puzzle->rules.base;
    Truth truth = TRUTH_FALSE;
    for (size_t i = 0; i < count; i++)
        fillings *= base;
    for (size_t number = 0; number < fillings && truth != TRUTH_TOO_LARGE; number++) {
        uint8_t digits[LETTER_COUNT];
        DigitSet taken = 0;
        bool is_allowed = true;
        for (size_t i = count, rest = number; i--; rest /= base) {
            digits[i] = (uint8_t)(rest % base);
            is_allowed &= (allowed_digits(puzzle, i) & ~taken & only_digit(digits[i])) != 0;
            taken |= is_distinct(puzzle, i) ? only_digit(digits[i]) : 0;
        }
        truth = is_allowed ? condition_truth(&(Filling){&arena, base, digits}, puzzle->conditions)
                           : TRUTH_FALSE;
        buffer_add(rows, digits, truth == TRUTH_TRUE ? count : 0);
    }
    arena_free(&arena);
    return truth != TRUTH_TOO_LARGE;
}

static void write_products(Buffer *out, Random *random) {
    unsigned longest = one_in(random, 4) ? 9 : 2;
    for (unsigned count = pick(random, 20, 40); count--;) {
        for (unsigned factors = pick(random, 1, 3); factors--;) {
            write_word(out, random, longest);
            buffer_text(out, factors ? "*" : !count ? "" : one_in(random, 2) ? "+" : "-");
        }
    }
}

static void searches_match_brute_force(void **) {
    static const char *const tests[] = {" = ", " = ", " != ", " < ", " >= "};
    for (uint64_t seed = 0; seed < case_count(50); seed++) {
        Random random = {seed};
        crypta_rules rules = {.base = pick(&random, 4, 7),
                              .repeats = one_in(&random, 2),
                              .leading_zeros = one_in(&random, 2)};
        Buffer text = {}, expected = {};
        if (one_in(&random, 4))
            write_products(&text, &random);
        else
            write_expr(&text, &random, 2);
        buffer_text(&text, tests[choose(&random, COUNT_OF(tests))]);
        write_expr(&text, &random, pick(&random, 0, 1));
        crypta_puzzle *puzzle = parsed(buffer_string(&text), &rules);
        if (list_by_brute_force(puzzle, &expected))
            assert_solutions(text.data, &rules, &expected);
        crypta_puzzle_free(puzzle);
        crypta_buffer_free(&text);
        crypta_buffer_free(&expected);
    }
}

/* Exact evaluation would refuse all of these but the first few. */
static void tests_huge_powers_by_their_factors(void **) {
    static const struct {
        const char *text;
        uint64_t count;
    } cases[] = {{"square((A - 5)^B)", 58},      {"prime((A - 5)^B * (-1)^C)", 20},
                 {"prime(A! * B)", 9},           {"cube(A^99999 * 8)", 10},
                 {"square(A^999999)", 4},        {"cube((A^99998)^2 * B)", 24},
                 {"prime((A + 99999)! * B)", 0}, {"odd(A / 999!)", 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        if (solved(cases[i].text, nullptr).count != cases[i].count)
            fail_msg("%s has not %u solutions", cases[i].text, (unsigned)cases[i].count);
}

static void prunes_past_the_range_of_doubles(void **) {
    assert_in_range(solved("ABC! / DEF! = GHIJ", nullptr).nodes, 1, 400000);
    assert_int_equal(solved("ABC! / DEF! = ABC", &(crypta_rules){.repeats = true}).count, 899);
    Random random = {1};
    Buffer text = {};
    for (size_t i = 0; i < 700; i++) {
        buffer_byte(&text, (char)('A' + choose(&random, 10)));
        buffer_text(&text, i == 349 ? " // " : i == 696 ? " = " : "");
    }
    assert_in_range(solved(buffer_string(&text), nullptr).nodes, 1, 400000);
    crypta_buffer_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(never_misjudges),
                                       cmocka_unit_test(logarithms_hold_their_values),
                                       cmocka_unit_test(searches_match_brute_force),
                                       cmocka_unit_test(tests_huge_powers_by_their_factors),
                                       cmocka_unit_test(prunes_past_the_range_of_doubles)};
    return cmocka_run_group_tests(tests, use_utf8, nullptr);
}
