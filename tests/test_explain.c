/* Every step of an explanation, held to the solver's solutions. */
#include "random_system.h"
#include "step_checker.h"
#include "support.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

enum { DEEPEST = 16, MOST_ADDENDS = 5 };

typedef struct {
    const char *text;
    const crypta_puzzle *puzzle;
    unsigned base;
    size_t width;
    bool has_long_conditions;
    Buffer solutions;
} Case;

static bool keep_rows(void *context, const uint8_t *digits, size_t count) {
    Case *trial = context;
    buffer_add(&trial->solutions, digits, count * trial->width);
    return true;
}

static bool among_candidates(const Case *trial, const crypta_step *step, const uint8_t *digits) {
    for (size_t i = 0; i < trial->width; i++)
        if (!has_digit(step->candidates[i], digits[i]))
            return false;
    return true;
}

static void check_against(const Case *trial, const crypta_explanation *explanation,
                          const uint8_t *digits) {
    bool within[DEEPEST] = {true}; /* the solution meets the suppositions down to that depth */
    for (const crypta_step *step = explanation->steps;
         step < explanation->steps + explanation->step_count; step++) {
        if (!strcmp(step->rule, "suppose"))
            within[step->depth] = within[step->depth - 1] && among_candidates(trial, step, digits);
        if (within[step->depth] &&
            (!among_candidates(trial, step, digits) || !strcmp(step->rule, "contradiction")))
            fail_msg("%s (base %u) loses a solution at: %s", trial->text, trial->base, step->text);
    }
}

/* A contradiction ends its supposition. Only another case or the end of the split follows a case.
 */
static bool is_in_place(const crypta_step *last, const crypta_step *step) {
    bool closes = last && has_rule(last, "contradiction"),
         follows_case = closes || (last && has_rule(last, "case")),
         is_case = has_rule(step, "suppose") || has_rule(step, "case");
    if (step->depth >= DEEPEST ||
        step->depth + closes != (last ? last->depth : 0) + has_rule(step, "suppose"))
        return false;
    if (follows_case)
        return is_case || has_rule(step, "refuted") || has_rule(step, "contradiction");
    if (last && has_rule(last, "split"))
        return is_case;
    /* Only a split within a supposition can go unannounced. */
    return !has_rule(step, "refuted") && (!is_case || (last && last->depth));
}

static bool is_one_sentence(const char *text) {
    size_t length = strlen(text);
    return length > 1 && strchr(".?", text[length - 1]) && !strstr(text, ". ") &&
           !strchr(text, '\n') && !(*text >= 'a' && *text <= 'z');
}

/* A list of solutions has no limit, nor has a step that must quote a long condition. */
static bool may_be_long(const Case *trial, const crypta_step *step) {
    return has_rule(step, "cases") || has_rule(step, "search") ||
           (!step->column_count && trial->has_long_conditions);
}

static void check_wording(const Case *trial, const crypta_step *step) {
    size_t length = strlen(step->text);
    if (!length || step->text[length - 1] != '.' || !is_one_sentence(step->nudge))
        fail_msg("%s (base %u) has a broken sentence: %s / %s", trial->text, trial->base,
                 step->text, step->nudge);
    if (words_in(step->text) > MOST_STEP_WORDS && !may_be_long(trial, step))
        fail_msg("%s (base %u) has too long a step: %s", trial->text, trial->base, step->text);
}

static void check_shape(const Case *trial, const crypta_explanation *explanation) {
    const crypta_step *last = nullptr;
    assert_in_range(explanation->difficulty, 1, 5);
    if (!is_one_sentence(explanation->nudge))
        fail_msg("%s (base %u) has the nudge: %s", trial->text, trial->base, explanation->nudge);
    for (const crypta_step *step = explanation->steps;
         step < explanation->steps + explanation->step_count; last = step++) {
        check_wording(trial, step);
        if (!is_in_place(last, step))
            fail_msg("%s (base %u) has a step out of place: %s", trial->text, trial->base,
                     step->text);
    }
    assert_int_equal(explanation->solvable, trial->solutions.size > 0);
    if (!trial->solutions.size &&
        (!last || last->depth ||
         (strcmp(last->rule, "contradiction") != 0 && strcmp(last->rule, "search") != 0)))
        fail_msg("%s (base %u) does not end in a contradiction", trial->text, trial->base);
    for (size_t i = 0; trial->solutions.size == trial->width && i < trial->width; i++)
        if (!last || last->depth ||
            last->candidates[i] != only_digit((uint8_t)trial->solutions.data[i]))
            fail_msg("%s (base %u) does not end at its solution", trial->text, trial->base);
}

/* Returns the explanation's length, and counts its grade. */
static size_t check(const char *text, const crypta_rules *rules, size_t grades[6]) {
    crypta_error error;
    crypta_result result;
    crypta_solver *solver = crypta_solver_new(nullptr, &error);
    crypta_puzzle *puzzle = parsed(text, rules);
    Case trial = {text,
                  puzzle,
                  rules->base ? rules->base : 10,
                  crypta_unknown_count(puzzle),
                  !strchr(text, '\n') && (strlen(text) > 40 || rules->given_count),
                  {}};
    assert_true(crypta_solve(solver, puzzle,
                             &(crypta_search){.on_solutions = keep_rows, .context = &trial},
                             &result, &error));
    crypta_explanation *explanation = crypta_explain(solver, puzzle, 0, &error),
                       *hint = crypta_explain(solver, puzzle, 2, &error);
    assert_non_null(explanation);
    assert_non_null(hint);
    check_shape(&trial, explanation);
    for (size_t at = 0; at < trial.solutions.size; at += trial.width) {
        check_against(&trial, explanation, (const uint8_t *)trial.solutions.data + at);
        check_against(&trial, hint, (const uint8_t *)trial.solutions.data + at);
    }
    size_t length = explanation->step_count;
    if (hint->step_count > length)
        fail_msg("%s (base %u) has a hint that is longer than the whole", text, trial.base);
    grades[explanation->difficulty]++;
    crypta_explanation_free(explanation);
    crypta_explanation_free(hint);
    crypta_buffer_free(&trial.solutions);
    crypta_puzzle_free(puzzle);
    crypta_solver_free(solver);
    return length;
}

static void holds_for_random_sums(void **) {
    size_t grades[6] = {};
    for (uint64_t seed = 0; seed < case_count(600); seed++) {
        Random random = {seed};
        crypta_rules rules = random_rules(&random, seed % 2 ? 10 : pick(&random, 3, 9));
        size_t addends = one_in(&random, 3) ? pick(&random, 3, MOST_ADDENDS) : 2;
        unsigned length = pick(&random, 2, 5),
                 letters = rules.repeats ? 4 : pick(&random, rules.base / 2, rules.base);
        Buffer text = {};
        for (size_t i = 0; i <= addends; i++) {
            char word[8] = "";
            for (size_t j = i < addends ? pick(&random, length - (i > 0), length)
                                        : length + one_in(&random, 2);
                 j--;)
                word[j] = (char)('A' + pick(&random, 0, letters - 1));
            buffer_format(&text, "%s%s", i == addends ? "=" : i ? "+" : "", word);
        }
        check(buffer_string(&text), &rules, grades);
        crypta_buffer_free(&text);
    }
    assert_true(grades[1] && grades[2] && grades[3] && grades[4]);
}

static void holds_for_random_systems(void **) {
    size_t grades[6] = {};
    for (uint64_t seed = 0; seed < case_count(2000); seed++) {
        RandomSystem system;
        if ((seed % 2 ? draw_system : draw_phrased_system)(&system, choose, &(Random){seed}) &&
            !system.goal.size)
            check(system.text.data, &system.rules, grades);
        free_system(&system);
    }
    assert_true(grades[1] && grades[2] && grades[3]);
}

static void holds_for_worked_calculations(void **) {
    size_t grades[6] = {};
    for (uint64_t seed = 0; seed < case_count(90); seed++) {
        Random random = {seed};
        char calculation[32];
        unsigned a = pick(&random, 11, 400), b = pick(&random, 2, 320);
        snprintf(calculation, sizeof calculation, seed % 2 ? "%u*%u" : "%u/%u",
                 seed % 2 ? a : a * b + (seed % 3 ? 0 : b / 2), b);
        crypta_puzzle *puzzle = crypta_puzzle_new();
        crypta_error error;
        crypta_cipher cipher = {.key = "BLACKHORSE", .worked = seed % 3 != 1};
        assert_true(
            crypta_encode(puzzle, calculation, strlen(calculation), &cipher, nullptr, &error));
        Buffer text = {};
        crypta_print_puzzle(&text, puzzle, nullptr, false);
        for (size_t i = 0; seed % 5 == 0 && i < text.size; i++)
            if (text.data[i] >= 'A' && text.data[i] <= 'Z' && one_in(&random, 4))
                text.data[i] = '?';
        check(buffer_string(&text), &(crypta_rules){}, grades);
        crypta_buffer_free(&text);
        crypta_puzzle_free(puzzle);
    }
    assert_true(grades[2] && grades[3] && grades[5] < case_count(90) / 2);
}

typedef struct {
    size_t count, short_count;
    size_t grades[6];
    Buffer middling; /* the puzzles of grades 2 and 3 */
} Survey;

static bool explain_line(void *context, int, const void *data, size_t size) {
    Survey *survey = context;
    char text[128];
    snprintf(text, sizeof text, "%.*s", (int)size - 1, (const char *)data);
    size_t before = survey->grades[2] + survey->grades[3];
    survey->short_count += check(text, &(crypta_rules){}, survey->grades) <= 60;
    survey->count++;
    if (survey->grades[2] + survey->grades[3] > before)
        buffer_add(&survey->middling, data, size);
    return true;
}

static bool keep_line(void *context, int, const void *data, size_t size) {
    buffer_add(context, data, size);
    return true;
}

static void generate(crypta_recipe recipe, uint64_t limit, crypta_sink sink) {
    Buffer list = {};
    FILE *file = fopen("examples/words/kitchen.txt", "rb");
    for (int byte; file && (byte = getc(file)) != EOF;)
        buffer_byte(&list, (char)byte);
    assert_true(file && !fclose(file));
    crypta_error error;
    crypta_harvest harvest;
    crypta_words *words = crypta_words_new(list.data, list.size, nullptr, &error);
    assert_true(crypta_generate(words, &recipe, &(crypta_request){.limit = limit}, &sink, &harvest,
                                &error));
    crypta_words_free(words);
    crypta_buffer_free(&list);
}

static void generated_puzzles_are_short_and_graded(void **) {
    Survey all = {};
    Buffer middling = {};
    generate((crypta_recipe){}, 60, (crypta_sink){explain_line, &all});
    generate((crypta_recipe){.difficulty = {2, 3}}, all.grades[2] + all.grades[3],
             (crypta_sink){keep_line, &middling});
    assert_true(all.short_count * 2 > all.count);
    assert_true(all.grades[2] && all.grades[3] && all.grades[4] && all.grades[5]);
    assert_string_equal(buffer_string(&middling), buffer_string(&all.middling));
    crypta_buffer_free(&middling);
    crypta_buffer_free(&all.middling);
}

/* The caller frees the text. */
static Buffer worked_puzzle(const char *calculation) {
    crypta_puzzle *puzzle = crypta_puzzle_new();
    crypta_cipher cipher = {.key = "BLACKHORSE", .worked = true};
    assert_true(crypta_encode(puzzle, calculation, strlen(calculation), &cipher, nullptr, nullptr));
    Buffer text = {};
    crypta_print_puzzle(&text, puzzle, nullptr, false);
    crypta_puzzle_free(puzzle);
    return text;
}

static void holds_for_other_layouts(void **) {
    static const char *const texts[] = {"ABCD/E=FGH; -IJ=KCD; -LM=N",
                                        "A+B=C\n+   +  +\nB+A=C\n-----\nC+C=D",
                                        "AB*CD=EF+GH=JKL",
                                        " ED\n√DIER\n NF\n AAER\n AANR\n TP",
                                        "1?\nx 2\n--\n2?\n--\n?4",
                                        "AB)EFG(CD\n   HI0\n    JG\n    KL\nA>B"};
    static const char *const calculations[] = {"sqrt(119025)", "sqrt(7654321)", "4096*357",
                                               "7654321/271"};
    size_t grades[6] = {};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        check(texts[i], &(crypta_rules){}, grades);
    for (size_t i = 0; i < COUNT_OF(calculations); i++) {
        Buffer text = worked_puzzle(calculations[i]);
        assert_true(check(buffer_string(&text), &(crypta_rules){}, grades) > 0);
        crypta_buffer_free(&text);
    }
}

static void no_hint_is_longer_than_the_whole(void **) {
    size_t grades[6] = {};
    assert_true(check("BANANA+TOMATO=ORANGE", &(crypta_rules){}, grades));
    assert_true(check("HONEY+MELON=CREAM", &(crypta_rules){}, grades));
}

/* The caller frees it. `given` may be null. */
static crypta_explanation *explained(const char *text, const char *given, crypta_extent extent) {
    crypta_solver *solver = crypta_solver_new(nullptr, nullptr);
    crypta_puzzle *puzzle =
        parsed(text, &(crypta_rules){.givens = &given, .given_count = given != nullptr});
    crypta_explanation *explanation = crypta_explain_within(solver, puzzle, &extent, nullptr);
    assert_non_null(explanation);
    crypta_puzzle_free(puzzle);
    crypta_solver_free(solver);
    return explanation;
}

static void small_products_are_never_given_up(void **) {
    static const char *const puzzles[] = {"AA*B=CDC", "DD*C=ABA", "AB*C=DDD", "AB*AB=CAB"};
    for (size_t i = 0; i < COUNT_OF(puzzles); i++) {
        crypta_explanation *explanation = explained(puzzles[i], nullptr, (crypta_extent){});
        for (size_t step = 0; step < explanation->step_count; step++)
            assert_string_not_equal(explanation->steps[step].rule, "search");
        crypta_explanation_free(explanation);
    }
}

static size_t count_settled(const crypta_step *step, size_t unknown_count) {
    size_t count = 0;
    for (size_t i = 0; i < unknown_count; i++)
        count += is_single(step->candidates[i]);
    return count;
}

static void a_hint_stops_at_its_letters(void **) {
    enum { LETTERS = 8 };
    for (size_t given = 0; given < 2; given++)
        for (size_t letters = 1; letters + given <= LETTERS; letters++) {
            crypta_explanation *hint = explained("SEND+MORE=MONEY", given ? "Y=2" : nullptr,
                                                 (crypta_extent){.letters = letters});
            const crypta_step *last = &hint->steps[hint->step_count - 1];
            assert_int_equal(last->depth, 0);
            assert_true(count_settled(last, LETTERS) >= letters + given);
            assert_true(letters > 2 || count_settled(last, LETTERS) == letters + given);
            assert_string_equal(hint->conclusion, "");
            crypta_explanation_free(hint);
        }
}

static void a_hint_goes_on_if_there_is_no_solution(void **) {
    crypta_explanation *hint = explained("SEND+MORE=MONEY", "E=6", (crypta_extent){.letters = 1});
    assert_false(hint->solvable);
    assert_string_equal(hint->steps[hint->step_count - 1].rule, "contradiction");
    assert_string_not_equal(hint->conclusion, "");
    crypta_explanation_free(hint);
}

static void assert_cut_at_each_step(const char *text, const char *given) {
    crypta_explanation *whole = explained(text, given, (crypta_extent){});
    size_t given_count = given != nullptr;
    for (size_t steps = 1; steps <= whole->step_count + 1; steps++) {
        crypta_explanation *start = explained(text, given, (crypta_extent){.steps = steps});
        bool is_cut = steps + given_count < whole->step_count;
        assert_int_equal(start->step_count, is_cut ? steps + given_count : whole->step_count);
        for (size_t i = 0; i < start->step_count; i++)
            assert_string_equal(start->steps[i].text, whole->steps[i].text);
        assert_string_equal(start->conclusion, is_cut ? "" : whole->conclusion);
        assert_string_equal(start->nudge, whole->nudge);
        assert_int_equal(start->difficulty, whole->difficulty);
        assert_int_equal(start->work, whole->work);
        crypta_explanation_free(start);
    }
    crypta_explanation_free(whole);
}

static void a_limit_on_steps_gives_the_start(void **) {
    assert_cut_at_each_step("SEND+MORE=MONEY", nullptr);
    assert_cut_at_each_step("SEND+MORE=MONEY", "Y=2");
    assert_cut_at_each_step("ABCD*E=DCBA", nullptr);
}

static void the_tighter_limit_counts(void **) {
    crypta_explanation *by_letters =
                           explained("SEND+MORE=MONEY", nullptr, (crypta_extent){1, 5, 0}),
                       *by_steps = explained("SEND+MORE=MONEY", nullptr, (crypta_extent){8, 2, 0});
    assert_in_range(by_letters->step_count, 1, 4);
    assert_int_equal(by_steps->step_count, 2);
    crypta_explanation_free(by_letters);
    crypta_explanation_free(by_steps);
}

static void the_nudge_moves_on_from_what_was_given(void **) {
    static const char *const givens[] = {nullptr, "M=1", "M=2", "SEND=9567,MORE=1085,Y=2"};
    crypta_explanation *each[COUNT_OF(givens)];
    for (size_t i = 0; i < COUNT_OF(givens); i++) {
        each[i] = explained("SEND+MORE=MONEY", givens[i], (crypta_extent){});
        assert_true(is_one_sentence(each[i]->nudge));
        for (size_t earlier = 0; earlier < i; earlier++)
            assert_string_not_equal(each[i]->nudge, each[earlier]->nudge);
    }
    assert_string_equal(each[0]->nudge, each[0]->steps->nudge);
    for (size_t i = 0; i < COUNT_OF(givens); i++)
        crypta_explanation_free(each[i]);
}

static void a_long_argument_has_a_higher_grade(void **) {
    static const char *const divisions[] = {"7351/17", "4826/17", "6083/58", "52974/58", "975/213"};
    crypta_explanation *easy = explained("TO+GO=OUT", nullptr, (crypta_extent){});
    size_t long_count = 0;
    assert_int_equal(easy->difficulty, 1);
    assert_true(easy->work > 0);
    for (size_t i = 0; i < COUNT_OF(divisions); i++) {
        Buffer text = worked_puzzle(divisions[i]);
        crypta_explanation *hard = explained(buffer_string(&text), nullptr, (crypta_extent){});
        if (hard->step_count >= 20) {
            assert_true(hard->work > easy->work);
            assert_true(hard->difficulty > easy->difficulty);
            long_count++;
        }
        crypta_explanation_free(hard);
        crypta_buffer_free(&text);
    }
    assert_true(long_count > 0);
    crypta_explanation_free(easy);
}

static void needs_no_locale_for_its_own_signs(void **state) {
    assert_non_null(setlocale(LC_CTYPE, "C"));
    crypta_error error;
    crypta_solver *solver = crypta_solver_new(nullptr, &error);
    crypta_puzzle *puzzle = parsed("ABCD*E=DCBA", nullptr);
    crypta_explanation *explanation = crypta_explain(solver, puzzle, 0, &error);
    Buffer json = {};
    crypta_print_explanation(&json, puzzle, explanation, true, 0);
    assert_false(json.failed);
    assert_contains(buffer_string(&json), "×");
    crypta_buffer_free(&json);
    crypta_explanation_free(explanation);
    crypta_puzzle_free(puzzle);
    crypta_solver_free(solver);
    assert_int_equal(use_utf8(state), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(holds_for_random_sums),
                                       cmocka_unit_test(holds_for_random_systems),
                                       cmocka_unit_test(holds_for_worked_calculations),
                                       cmocka_unit_test(generated_puzzles_are_short_and_graded),
                                       cmocka_unit_test(holds_for_other_layouts),

                                       cmocka_unit_test(no_hint_is_longer_than_the_whole),

                                       cmocka_unit_test(small_products_are_never_given_up),
                                       cmocka_unit_test(a_hint_stops_at_its_letters),
                                       cmocka_unit_test(a_hint_goes_on_if_there_is_no_solution),
                                       cmocka_unit_test(a_limit_on_steps_gives_the_start),
                                       cmocka_unit_test(the_tighter_limit_counts),
                                       cmocka_unit_test(the_nudge_moves_on_from_what_was_given),
                                       cmocka_unit_test(a_long_argument_has_a_higher_grade),
                                       cmocka_unit_test(needs_no_locale_for_its_own_signs)};
    return cmocka_run_group_tests(tests, use_utf8, nullptr);
}
