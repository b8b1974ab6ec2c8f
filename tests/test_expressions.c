/* The whole language: random systems against a brute force, and the edges of exact arithmetic. */
#include "random_system.h"
#include "support.h"

static void matches_brute_force(void **) {
    uint64_t undefined = 0, negative = 0, huge = 0, cases = case_count(6000);
    for (uint64_t seed = 0; seed < cases; seed++) {
        RandomSystem system;
        if (draw_system(&system, choose, &(Random){seed})) {
            assert_solutions(system.text.data, &system.rules, &system.solutions);
            unsigned met = 0;
            for (NodeKind node = 0; system.solutions.size && node < NODE_KINDS; node++)
                met |= system.meetings.by_node[node];
            undefined += met >> MET_NO_VALUE & 1;
            negative += met >> MET_NEGATIVE & 1;
            huge += met >> MET_HUGE & 1;
        }
        free_system(&system);
    }
    assert_true(undefined > cases / 100 && negative > cases / 100 && huge > cases / 200);
}

static void follows_the_rules_of_arithmetic(void **) {
    static const char *const truths[] = {
        "0^0 = 1",         "-7 // 2 = -4",      "-7 % 2 = 1",        "7 % -2 = -1",
        "-2^2 = -4",       "2^3^2 = 512",       "2^-1 = 1/2",        "2^3! = 64",
        "8/4/2 = 1",       "1/3 + 1/6 = 1/2",   "sqrt(9/4) = 3/2",   "27^(2/3) = 9",
        "(-8)^(1/3) = -2", "(7/2) % 1 = 1/2",   "20! / 19! = 20",    "2^200 / 2^199 = 2",
        "9^9^9 > 10^99",   "1^9^9^9 = 1",       "0 * 9^9^9 = 0",     "5 // 9^9^9 = 0",
        "-(9^9^9) < 1",    "30000! > 7",        "cube(-27)",         "prime(2^127 - 1)",
        "odd(-3)",         "(9^9^9)! + 1 != 0", "0^9^9^9 = 0",       "0 / 9^9^9 = 0",
        "9^9^9 - 5 > 0",   "abs(-7/2) = 7/2",   "abs(1 - 9^9^9) > 5"};
    static const char *const falsehoods[] = {
        "1/0 = 1/0",  "1 % 0 != 5",      "0^-1 != 1",     "sqrt(2) > 0", "sqrt(-4) != 0",
        "(1/2)! > 0", "(-1)! > 0",       "0 * (1/0) = 0", "(1/0)^0 = 1", "square(-4)",
        "even(1/2)",  "prime(2^67 - 1)", "abs(1/0) >= 0"};
    for (size_t i = 0; i < COUNT_OF(truths); i++)
        if (solved(truths[i], nullptr).count != 1)
            fail_msg("%s is not true", truths[i]);
    for (size_t i = 0; i < COUNT_OF(falsehoods); i++)
        if (solved(falsehoods[i], nullptr).count != 0)
            fail_msg("%s is not false", falsehoods[i]);
}

/* A remainder by a negative number is at most 0, and below it only if it is not 0. */
static void keeps_a_strict_order_between_fractions(void **) {
    assert_int_equal(solved("2^(A-5) % -1 < 0", nullptr).count, 5);
    assert_int_equal(solved("abs(A/2) % -1 < 0", nullptr).count, 5);
}

static void decides_by_size_or_refuses(void **) {
    assert_int_equal(solved("O^O^P=OMG", nullptr).count, 1);
    assert_int_equal(solved("A^B^C % 7 = D; A + B + C = 3", &(crypta_rules){.repeats = true}).count,
                     10);
    assert_int_equal(solved("9^A^9 % 7 = B", nullptr).count, 10);
    assert_int_equal(refusal("A^B^C // 7 % 7 = D", nullptr).status, CRYPTA_PAST_LIMIT);
    assert_contains(refusal("9^9^9 = 9^9^9", nullptr).message, "100,000 digits");
}

/* Nodes are repeatable, unlike time. All 10! fillings would be 3,628,800 leaves. */
static void prunes_every_kind_of_condition(void **) {
    static const char *const puzzles[] = {"ABCDE * FG = HIJABCD",
                                          "ABCDE / FGHIJ = 9",
                                          "ABC^2 + DEF^2 = GHIJ^2",
                                          "sqrt(ABCDEFGH) = IJIJ",
                                          "ABCDEFGHIJ < 1023460000",
                                          "ABCDEFGHIJ % 1000 = 7",
                                          "square(ABCDEFGHIJ)",
                                          "A^B = CDEFGHIJ",
                                          "ABCDEFGHIJABCDEFGHIJ * A = BCDEFGHIJBCDEFGHIJAB",
                                          "AB! = CDEFGHIJ",
                                          "abs(ABCDE - FGHIJ) = 247",
                                          "ABCD! = EFG! * HIJ",
                                          "ABCDE // FGH = IJ; A = B",
                                          "ABCDEFGH % lcm(8, 125) = 0",
                                          "reverse(N) = 4 * N; N in 1..999999999999999",
                                          "pandigital(ABCDEFGH * 6)",
                                          "distinct(N^2, N); N in 1..9999999",
                                          "anagram(N, 2 * N); N in 1..999999",
                                          "ABC * DE = FGHIJ or ABCD * E = FGHIJ",
                                          "ABCDEFGHIJ < 1023460000 or ABCDEFGHIJ > 9876500000",
                                          "X = ABC * DEF; X in 1..999999999999; odd(X)"};
    for (size_t i = 0; i < COUNT_OF(puzzles); i++) {
        uint64_t nodes = solved(puzzles[i], nullptr).nodes;
        if (nodes > 400000)
            fail_msg("%s takes %llu nodes", puzzles[i], (unsigned long long)nodes);
    }
    assert_in_range(solved("prime(N); N in 1..999999999", &(crypta_rules){.maximize = "N"}).nodes,
                    1, 400000);
    assert_in_range(
        solved("A?B??? * ?B?? = ??????? + BA???A?(0) + A?B??\?(00) + ??????\?(000) = ??????????",
               &(crypta_rules){.blanks_unlike_letters = true})
            .nodes,
        1, 400000);
    assert_in_range(solved("even(ABCDEFGHIJ)", &(crypta_rules){.maximize = "ABCDEFGHIJ"}).nodes, 1,
                    400000);
}

static void counts_many_blanks_in_a_large_base(void **) {
    Buffer text = {};
    for (size_t i = 0; i < 40; i++)
        buffer_text(&text, i ? "+?" : "'1200'=?");
    buffer_byte(&text, ';');
    assert_string_equal(solved(buffer_string(&text), &(crypta_rules){.base = 64}).exact_count,
                        "5277845205919421919603257491014056557313186274632708716584027854114484");
    crypta_buffer_free(&text);
}

static void computes_long_words(void **) {
    crypta_result result = solved("1234567890123456789012345678901234567890123456789 * A = "
                                  "?????????????????????????????????????????????????",
                                  nullptr);
    assert_int_equal(result.count, 8);
    assert_in_range(result.nodes, 1, 10000);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(matches_brute_force),
                                       cmocka_unit_test(follows_the_rules_of_arithmetic),
                                       cmocka_unit_test(keeps_a_strict_order_between_fractions),
                                       cmocka_unit_test(decides_by_size_or_refuses),
                                       cmocka_unit_test(prunes_every_kind_of_condition),
                                       cmocka_unit_test(counts_many_blanks_in_a_large_base),
                                       cmocka_unit_test(computes_long_words)};
    return cmocka_run_group_tests(tests, use_utf8, nullptr);
}
