/* Every step of an explanation, held to the solver's solutions. */
#include "random_system.h"
#include "support.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

enum { DEEPEST = 8, MOST_ADDENDS = 5, WORD_SIZE = 8 };

/* The addends, if the puzzle is a plain sum; then suppositions about carries can be checked too. */
typedef struct {
    size_t count;
    char words[MOST_ADDENDS][WORD_SIZE];
} Addends;

typedef struct {
    const char *text;
    const crypta_puzzle *puzzle;
    const Addends *addends;
    unsigned base;
    size_t width;
    Buffer solutions;
} Case;

static bool keep_rows(void *context, const uint8_t *digits, size_t count) {
    Case *trial = context;
    buffer_add(&trial->solutions, digits, count * trial->width);
    return true;
}

static long carry_out_of(const Case *trial, const uint8_t *digits, size_t last_column) {
    long carry = 0;
    for (size_t column = 0; column < last_column; column++, carry /= (long)trial->base)
        for (size_t i = 0; i < trial->addends->count; i++) {
            const char *word = trial->addends->words[i];
            for (size_t letter = 0; column < strlen(word) && letter < trial->width; letter++)
                if (*crypta_unknown_name(trial->puzzle, letter) == word[strlen(word) - 1 - column])
                    carry += digits[letter];
        }
    return carry;
}

static bool among_candidates(const Case *trial, const crypta_step *step, const uint8_t *digits) {
    for (size_t i = 0; i < trial->width; i++)
        if (!has_digit(step->candidates[i], digits[i]))
            return false;
    return true;
}

/* A carry that cannot be worked out here counts as not met, which checks less but never wrongly. */
static bool meets_supposition(const Case *trial, const crypta_step *step, const uint8_t *digits) {
    const char *carry = strstr(step->text, "Suppose carry");
    if (!carry)
        return among_candidates(trial, step, digits);
    char *rest;
    size_t column = strtoul(carry + strlen("Suppose carry"), &rest, 10);
    return trial->addends &&
           carry_out_of(trial, digits, column) == strtol(rest + strlen(" = "), NULL, 10);
}

static void check_against(const Case *trial, const crypta_explanation *explanation,
                          const uint8_t *digits) {
    bool within[DEEPEST] = {true}; /* the solution meets the suppositions down to that depth */
    for (const crypta_step *step = explanation->steps;
         step < explanation->steps + explanation->step_count; step++) {
        if (!strcmp(step->rule, "suppose"))
            within[step->depth] = within[step->depth - 1] && meets_supposition(trial, step, digits);
        if (within[step->depth] &&
            (!among_candidates(trial, step, digits) || !strcmp(step->rule, "contradiction")))
            fail_msg("%s (base %u) loses a solution at: %s", trial->text, trial->base, step->text);
    }
}

static void check_shape(const Case *trial, const crypta_explanation *explanation) {
    const crypta_step *last = NULL;
    assert_in_range(explanation->difficulty, 1, 5);
    for (const crypta_step *step = explanation->steps;
         step < explanation->steps + explanation->step_count; last = step++) {
        size_t length = strlen(step->text);
        bool closes = last && last->depth && !strcmp(last->rule, "contradiction");
        if (!length || step->text[length - 1] != '.' || closes != !strcmp(step->rule, "refuted") ||
            step->depth + closes != (last ? last->depth : 0) + !strcmp(step->rule, "suppose"))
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
static size_t check(const char *text, const crypta_rules *rules, const Addends *addends,
                    size_t grades[6]) {
    crypta_error error;
    crypta_result result;
    crypta_solver *solver = crypta_solver_new(NULL, &error);
    crypta_puzzle *puzzle = parsed(text, rules);
    Case trial = {
        text, puzzle, addends, rules->base ? rules->base : 10, crypta_unknown_count(puzzle), {0}};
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
    assert_true(hint->step_count <= length);
    grades[explanation->difficulty]++;
    crypta_explanation_free(explanation);
    crypta_explanation_free(hint);
    crypta_buffer_free(&trial.solutions);
    crypta_puzzle_free(puzzle);
    crypta_solver_free(solver);
    return length;
}

static void holds_for_random_sums(void **state) {
    (void)state;
    size_t grades[6] = {0};
    for (uint64_t seed = 0; seed < case_count(1500); seed++) {
        Random random = {seed};
        crypta_rules rules = random_rules(&random, seed % 2 ? 10 : pick(&random, 3, 9));
        Addends addends = {.count = one_in(&random, 3) ? pick(&random, 3, MOST_ADDENDS) : 2};
        unsigned length = pick(&random, 2, 5),
                 letters = rules.repeats ? 4 : pick(&random, rules.base / 2, rules.base);
        Buffer text = {0};
        for (size_t i = 0; i <= addends.count; i++) {
            char total[WORD_SIZE] = "", *word = i < addends.count ? addends.words[i] : total;
            for (size_t j = i < addends.count ? pick(&random, length - (i > 0), length)
                                              : length + one_in(&random, 2);
                 j--;)
                word[j] = (char)('A' + pick(&random, 0, letters - 1));
            buffer_format(&text, "%s%s", i == addends.count ? "=" : i ? "+" : "", word);
        }
        check(buffer_string(&text), &rules, &addends, grades);
        crypta_buffer_free(&text);
    }
    assert_true(grades[1] && grades[2] && grades[3] && grades[4]);
}

static void holds_for_random_systems(void **state) {
    (void)state;
    size_t grades[6] = {0};
    for (uint64_t seed = 0; seed < case_count(2400); seed++) {
        RandomSystem system;
        if ((seed % 2 ? draw_system : draw_phrased_system)(&system, choose, &(Random){seed}) &&
            !system.goal.size)
            check(system.text.data, &system.rules, NULL, grades);
        free_system(&system);
    }
    assert_true(grades[1] && grades[2] && grades[3]);
}

static void holds_for_worked_calculations(void **state) {
    (void)state;
    size_t grades[6] = {0};
    for (uint64_t seed = 0; seed < case_count(240); seed++) {
        Random random = {seed};
        char calculation[32];
        unsigned a = pick(&random, 11, 400), b = pick(&random, 2, 320);
        snprintf(calculation, sizeof calculation, seed % 2 ? "%u*%u" : "%u/%u",
                 seed % 2 ? a : a * b + (seed % 3 ? 0 : b / 2), b);
        crypta_puzzle *puzzle = crypta_puzzle_new();
        crypta_error error;
        crypta_cipher cipher = {.key = "BLACKHORSE", .worked = seed % 3 != 1};
        assert_true(crypta_encode(puzzle, calculation, strlen(calculation), &cipher, NULL, &error));
        Buffer text = {0};
        crypta_print_puzzle(&text, puzzle, NULL, false);
        for (size_t i = 0; seed % 5 == 0 && i < text.size; i++)
            if (text.data[i] >= 'A' && text.data[i] <= 'Z' && one_in(&random, 4))
                text.data[i] = '?';
        check(buffer_string(&text), &(crypta_rules){0}, NULL, grades);
        crypta_buffer_free(&text);
        crypta_puzzle_free(puzzle);
    }
    assert_true(grades[2] && grades[3] && grades[5] < case_count(240) / 2);
}

typedef struct {
    size_t count, short_count;
    size_t grades[6];
} Survey;

static bool explain_line(void *context, int kind, const void *data, size_t size) {
    (void)kind;
    Survey *survey = context;
    char text[128];
    snprintf(text, sizeof text, "%.*s", (int)size, (const char *)data);
    survey->short_count += check(text, &(crypta_rules){0}, NULL, survey->grades) <= 60;
    survey->count++;
    return true;
}

static Survey survey_generated(unsigned least, unsigned most) {
    Buffer list = {0};
    FILE *file = fopen("examples/words/kitchen.txt", "rb");
    assert_non_null(file);
    for (int byte; (byte = getc(file)) != EOF;)
        buffer_byte(&list, (char)byte);
    fclose(file);
    crypta_error error;
    crypta_harvest harvest;
    Survey survey = {0};
    crypta_words *words = crypta_words_new(list.data, list.size, NULL, &error);
    assert_true(crypta_generate(words, &(crypta_recipe){.difficulty = {least, most}},
                                &(crypta_request){.limit = 1000},
                                &(crypta_sink){explain_line, &survey}, &harvest, &error));
    crypta_words_free(words);
    crypta_buffer_free(&list);
    return survey;
}

static void generated_puzzles_are_short_and_graded(void **state) {
    (void)state;
    Survey all = survey_generated(0, 0), middling = survey_generated(2, 3);
    assert_true(all.short_count * 2 > all.count);
    assert_true(all.grades[2] && all.grades[3] && all.grades[4] && all.grades[5]);
    assert_int_equal(middling.count, all.grades[2] + all.grades[3]);
    assert_int_equal(middling.count, middling.grades[2] + middling.grades[3]);
}

static void needs_no_locale_for_its_own_signs(void **state) {
    assert_non_null(setlocale(LC_CTYPE, "C"));
    crypta_error error;
    crypta_solver *solver = crypta_solver_new(NULL, &error);
    crypta_puzzle *puzzle = parsed("SEND+MORE=MONEY", NULL);
    crypta_explanation *explanation = crypta_explain(solver, puzzle, 0, &error);
    Buffer json = {0};
    crypta_print_explanation(&json, puzzle, explanation, true, 0);
    assert_contains(buffer_string(&json), "10×carry4");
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
                                       cmocka_unit_test(needs_no_locale_for_its_own_signs)};
    return cmocka_run_group_tests(tests, use_utf8, NULL);
}
