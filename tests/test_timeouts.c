/* The time runs out at each reading of the clock in turn. An answer is then whole, or says that it
 * timed out. */
#include "support.h"

static double now;

static double ticking_clock(void) {
    return now++;
}

typedef struct {
    const char *text;
    crypta_request request;
    crypta_extent extent; /* of an explanation, which takes the request's timeout */
} Case;

/* Returns whether it ended in time. */
typedef bool Work(crypta_solver *solver, const Case *own, Buffer *out);

static bool answer(crypta_solver *solver, const Case *own, Buffer *out) {
    crypta_puzzle *puzzle = crypta_puzzle_new();
    crypta_output output = {};
    crypta_result result;
    crypta_error error;
    if (!crypta_answer(solver, puzzle, &(crypta_source){own->text, strlen(own->text), 1},
                       &own->request, &output, &result, &error))
        fail_msg("%s after %g: %s", own->text, own->request.timeout, error.message);
    assert_true(result.complete != result.timed_out);
    crypta_puzzle_free(puzzle);
    *out = output.text;
    return result.complete;
}

static bool add_to_worksheet(crypta_solver *solver, const Case *own, Buffer *out) {
    crypta_puzzle *puzzle = crypta_puzzle_new();
    crypta_sheet sheet = {.rules = own->request.rules,
                          .explained = !own->request.json,
                          .timeout = own->request.timeout};
    crypta_source source = {own->text, strlen(own->text), 0};
    Buffer entries = {};
    crypta_error error;
    bool added = crypta_sheet_add(&entries, solver, puzzle, &source, &sheet, nullptr, &error);
    assert_true(added || (error.status == CRYPTA_TIMED_OUT && !entries.size));
    if (added)
        crypta_sheet_print(out, &entries, &sheet);
    crypta_buffer_free(&entries);
    crypta_puzzle_free(puzzle);
    return added;
}

static bool explain_within(crypta_solver *solver, const Case *own, Buffer *out) {
    crypta_puzzle *puzzle = parsed(own->text, &own->request.rules);
    crypta_extent extent = own->extent;
    extent.timeout = own->request.timeout;
    crypta_error error;
    crypta_explanation *explanation = crypta_explain_within(solver, puzzle, &extent, &error);
    bool in_time = explanation != nullptr;
    assert_true(in_time || error.status == CRYPTA_TIMED_OUT);
    for (int only_nudge = 0; in_time && only_nudge < 2; only_nudge++)
        crypta_print_explanation_as(out, puzzle, explanation,
                                    &(crypta_explanation_style){.json = own->request.json,
                                                                .only_nudge = only_nudge,
                                                                .figures = true});
    crypta_explanation_free(explanation);
    crypta_puzzle_free(puzzle);
    return in_time;
}

/* The text has a puzzle, a tab and an answer. */
static bool check_line(crypta_solver *solver, const Case *own, Buffer *out) {
    crypta_puzzle *puzzle = crypta_puzzle_new();
    crypta_mark mark;
    crypta_error error;
    bool is_marked =
        crypta_check_line(solver, puzzle, &(crypta_source){own->text, strlen(own->text), 1},
                          &own->request, out, &mark, &error);
    assert_true(is_marked || (error.status == CRYPTA_TIMED_OUT && !out->size));
    crypta_puzzle_free(puzzle);
    return is_marked;
}

static void run_out_at_each_tick(Work *work, Case own, const char *switches) {
    crypta_solver *solver = crypta_solver_new(switches, nullptr);
    crypta_solver_set_clock(solver, ticking_clock);
    Buffer expected = {};
    assert_true(work(solver, &own, &expected));
    unsigned ticks = 0;
    for (bool in_time = false; !in_time;) {
        Buffer text = {};
        ticks += 1 + ticks / 16;
        own.request.timeout = ticks;
        in_time = work(solver, &own, &text);
        if (in_time)
            assert_string_equal(buffer_string(&text), buffer_string(&expected));
        crypta_buffer_free(&text);
    }
    if (ticks < 3)
        fail_msg("%s hardly reads the clock", own.text);
    crypta_buffer_free(&expected);
    crypta_solver_free(solver);
}

static void answers_are_whole_or_timed_out(void **) {
    static const Case cases[] = {
        {"prime(2^521-A)", .request = {.json = false}},
        {"A*7^9000 > 3^16000; A < B", .request = {.json = true}},
        {"sqrt(AB^400) % 7 = C", .request = {.question = CRYPTA_COUNT}},
        {"AB<CD", .request = {.rules.show = "AB^CD/7"}},
        {"AB<CD", .request = {.rules.maximize = "AB^CD"}},
        {"AB<C*D", .request = {.rules = {.minimize = "AB^900/CD", .show = "DC^900"}}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        run_out_at_each_tick(answer, cases[i], nullptr);
    const Case merged = {"?+?+?+?+?+?+?+?+?+?='300'",
                         .request = {.rules.base = 64, .question = CRYPTA_COUNT}};
    run_out_at_each_tick(answer, merged, ONLY_BACKTRACKING);
    const Case sum = {"ABCD?+E?F?G=GHIJ?", .request = {.rules.base = 11, .question = CRYPTA_COUNT}};
    run_out_at_each_tick(answer, sum, ONLY_NARROWING);
    run_out_at_each_tick(answer, (Case){"ABCDE+FGHIA=JKLBC", .request = {.rules.base = 12}},
                         ONLY_LATTICE);
}

static void phrases_are_whole_or_timed_out(void **) {
    static const char *const shows[] = {"reverse(AB^300)", "lcm(AB^200, 77!)"};
    static const Case cases[] = {
        {"digitsum(A^9000) % 2 = 1 or palindrome(A^7000)", .request = {.json = true}},
        {"N in -20..20; anagram(N^3000, reverse(N^3000))", .request = {.question = CRYPTA_COUNT}},
        {"AB_{7} < 30",
         .request = {.rules = {.show = "A", .further_shows = shows, .further_show_count = 2}}},
        {"not A < B < 5", .request = {.rules.maximize = "gcd(concat(A^900, B), 6^900)"}},
        /* These are divided into cases: by branch, by length and by a letter's digit. */
        {"ABC*DE = FGHI or ABC*D = EFGHI or square(ABCDEFGHI)", .request = {.json = false}},
        {"N in 1..999999; reverse(N) > 4*N; digitsum(N*N) = 13",
         .request = {.question = CRYPTA_COUNT}},
        {"A?? * B? = ??C??",
         .request = {.question = CRYPTA_COUNT, .rules.blanks_unlike_letters = true}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        run_out_at_each_tick(answer, cases[i], nullptr);
}

static void explanations_are_whole_or_timed_out(void **) {
    static const char *const givens[] = {"S=8"};
    static const Case cases[] = {
        {"DONALD+GERALD=ROBERT", .request = {.json = false}},
        {"ABCD*E=DCBA", .request = {.json = false}},
        {"CROSS+ROADS=DANGER", .request = {.json = true}},
        {"prime(2^521-A); A<3", .request = {.json = false}},
        {"SEND+MORE=MONEY", .request = {.rules = {.givens = givens, .given_count = 1}}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        run_out_at_each_tick(add_to_worksheet, cases[i], nullptr);
}

static void hints_are_whole_or_timed_out(void **) {
    static const char *const givens[] = {"S=8"};
    static const Case cases[] = {
        {"CROSS+ROADS=DANGER", .request.json = true},
        {"DONALD+GERALD=ROBERT", .extent.letters = 2},
        {"ABCD*E=DCBA", .extent.steps = 3},
        {"TWO+TWO=FOUR", .extent.letters = 1},
        {"SEND+MORE=MONEY", {.rules = {.givens = givens, .given_count = 1}}, {.steps = 1}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        run_out_at_each_tick(explain_within, cases[i], nullptr);
}

static void marks_are_whole_or_timed_out(void **) {
    static const Case cases[] = {
        {"prime(2^521-A)\tA=1", .request = {.json = false}},
        {"prime(2^521-A*B)\tA=3", .request = {.json = false}},
        {"AB<CD\tA=7", .request = {.rules.maximize = "AB^CD"}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        run_out_at_each_tick(check_line, cases[i], nullptr);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(answers_are_whole_or_timed_out),
                                       cmocka_unit_test(phrases_are_whole_or_timed_out),
                                       cmocka_unit_test(marks_are_whole_or_timed_out),
                                       cmocka_unit_test(hints_are_whole_or_timed_out),
                                       cmocka_unit_test(explanations_are_whole_or_timed_out)};
    return cmocka_run_group_tests(tests, use_utf8, nullptr);
}
