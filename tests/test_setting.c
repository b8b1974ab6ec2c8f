/* What a setter asks of generate: themes, samples, clues, messages and the drawn kinds. Each result
 * is read back from its text, and judged by solving and explaining it. */
#include "support.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_PUZZLES = 2000, TEXT_SIZE = 512, GRADES = 5 };

typedef struct {
    size_t count;
    char texts[MOST_PUZZLES][TEXT_SIZE];
    crypta_error notice;
} Puzzles;

static const char short_list[] =
    "bean beet bread cake corn cream date egg grape honey jam lemon lime melon milk mint oat olive "
    "onion pea pear pie rice salt tea";

static bool keep_text(void *context, int, const void *data, size_t size) {
    buffer_add(context, data, size);
    return true;
}

static void cut_up(const Buffer *text, Puzzles *puzzles) {
    crypta_reader *reader = crypta_reader_new();
    assert_true(!text->size || crypta_reader_feed(reader, text->data, text->size));
    assert_true(crypta_reader_feed(reader, nullptr, 0));
    puzzles->count = 0;
    for (crypta_source source; crypta_reader_next(reader, &source); puzzles->count++) {
        assert_true(puzzles->count < MOST_PUZZLES && source.size < TEXT_SIZE);
        snprintf(puzzles->texts[puzzles->count], TEXT_SIZE, "%.*s", (int)source.size, source.text);
    }
    crypta_reader_free(reader);
}

static void generate_from(crypta_words *words, crypta_recipe recipe, uint64_t limit,
                          Puzzles *puzzles) {
    Buffer text = {};
    crypta_harvest harvest;
    if (!crypta_generate(words, &recipe, &(crypta_request){.limit = limit},
                         &(crypta_sink){keep_text, &text}, &harvest, &puzzles->notice))
        fail_msg("%s", puzzles->notice.message);
    cut_up(&text, puzzles);
    assert_int_equal(puzzles->count, harvest.puzzles);
    for (size_t i = 0; i < puzzles->count; i++)
        if (solved(puzzles->texts[i], nullptr).count != 1)
            fail_msg("this has not one solution:\n%s", puzzles->texts[i]);
    crypta_buffer_free(&text);
}

/* The list may be null. */
static void generate(const char *list, crypta_recipe recipe, uint64_t limit, Puzzles *puzzles) {
    crypta_words *words = list ? crypta_words_new(list, strlen(list), nullptr, nullptr) : nullptr;
    generate_from(words, recipe, limit, puzzles);
    crypta_words_free(words);
}

static unsigned grade_of_text(const char *text) {
    crypta_solver *solver = crypta_solver_new(nullptr, nullptr);
    crypta_puzzle *puzzle = parsed(text, nullptr);
    crypta_explanation *explanation = crypta_explain(solver, puzzle, 0, nullptr);
    unsigned grade = explanation->difficulty;
    crypta_explanation_free(explanation);
    crypta_puzzle_free(puzzle);
    crypta_solver_free(solver);
    return grade;
}

/* The text up to any clue or comment, with its letters named in order of appearance. */
static void rename_letters(const char *text, char renamed[TEXT_SIZE]) {
    char names[128] = {}, next = 'a';
    size_t size = strcspn(text, ";#");
    for (size_t i = 0; i < size; i++) {
        bool is_letter = text[i] >= 'A' && text[i] <= 'Z';
        if (is_letter && !names[(int)text[i]])
            names[(int)text[i]] = next++;
        renamed[i] = (char)(is_letter ? names[(int)text[i]] : text[i]);
    }
    renamed[size] = '\0';
}

static void assert_none_alike(const Puzzles *puzzles) {
    static char renamed[MOST_PUZZLES][TEXT_SIZE];
    for (size_t i = 0; i < puzzles->count; i++) {
        rename_letters(puzzles->texts[i], renamed[i]);
        for (size_t j = 0; j < i; j++)
            if (!strcmp(renamed[i], renamed[j]))
                fail_msg("%s is %s renamed", puzzles->texts[i], puzzles->texts[j]);
    }
}

static bool has_word(const char *text, const char *word, size_t length) {
    for (const char *at = text; *at; at += strcspn(at, " ;\n"), at += *at != '\0')
        if (strcspn(at, " ;\n") == length && !memcmp(at, word, length))
            return true;
    return false;
}

static size_t most_uses_of_a_word(const Puzzles *puzzles) {
    size_t most = 0;
    for (size_t i = 0; i < puzzles->count; i++)
        for (const char *at = puzzles->texts[i]; *at; at++) {
            size_t length = strcspn(at, " ;\n"), uses = 0;
            for (size_t j = 0; length > 1 && j < puzzles->count; j++)
                uses += has_word(puzzles->texts[j], at, length);
            most = uses > most ? uses : most;
        }
    return most;
}

static void assert_makes_a_class_set(const char *list, unsigned clues, uint64_t seed) {
    static Puzzles puzzles;
    size_t by_grade[GRADES + 1] = {};
    generate(list,
             (crypta_recipe){.difficulty = {1, 3}, .clues = clues, .shuffled = true, .seed = seed},
             10, &puzzles);
    assert_int_equal(puzzles.count, 10);
    assert_string_equal(puzzles.notice.message, "");
    for (size_t i = 0; i < puzzles.count; i++)
        by_grade[grade_of_text(puzzles.texts[i])]++;
    for (unsigned grade = 1; grade <= 3; grade++)
        assert_in_range(by_grade[grade], 3, 4);
    assert_in_range(most_uses_of_a_word(&puzzles), 1, 3);
    assert_none_alike(&puzzles);
}

static void every_theme_makes_a_class_set(void **) {
    size_t count = 0;
    for (const char *name; (name = crypta_theme_name(count)); count++) {
        const char *text = crypta_theme_text(name);
        size_t words = 0;
        for (const char *line = strchr(text, '\n') + 1; *line;
             line = strchr(line, '\n') + 1, words++)
            assert_int_equal(line[strspn(line, "abcdefghijklmnopqrstuvwxyz")], '\n');
        assert_true(words >= (strcmp(name, "everyday") != 0 ? 80 : 2000));
        assert_makes_a_class_set(text, 2, 1 + count);
    }
    assert_true(count > 10);
    assert_null(crypta_theme_text("no such theme"));
}

static void a_short_list_makes_one_with_three_clues(void **) {
    for (uint64_t seed = 0; seed < case_count(3); seed++)
        assert_makes_a_class_set(short_list, 3, seed);
}

static void a_sample_leaves_out_renamed_puzzles(void **) {
    static Puzzles puzzles;
    const char *list = "i bb ill a cc add send more money";
    generate(list, (crypta_recipe){.shuffled = true}, 0, &puzzles);
    size_t all = puzzles.count;
    generate(list, (crypta_recipe){.shuffled = true}, 100, &puzzles);
    assert_in_range(puzzles.count, 2, all - 1);
    assert_contains(puzzles.notice.message, "found only");
    assert_none_alike(&puzzles);
}

static bool suits(const char *text, const unsigned grades[2]) {
    if (solved(text, nullptr).count != 1)
        return false;
    unsigned grade = grades[1] ? grade_of_text(text) : 0;
    return grade >= grades[0] && grade <= grades[1];
}

/* Whether some `count` more clues, on letters from `first` on, make the text suit. */
static bool clues_would_do(const char *text, int first, size_t count, const unsigned grades[2]) {
    if (!count)
        return suits(text, grades);
    for (int letter = first; letter <= 'Z'; letter++)
        for (int digit = 0; strchr(text, letter) && digit < 10; digit++) {
            char longer[2 * TEXT_SIZE];
            int size = snprintf(longer, sizeof longer, "%s; %c = %d", text, letter, digit);
            assert_in_range(size, 0, sizeof longer - 1);
            if (clues_would_do(longer, letter + 1, count - 1, grades))
                return true;
        }
    return false;
}

static void clues_are_as_few_as_will_do(void **) {
    static Puzzles puzzles;
    static const unsigned ranges[][2] = {{0, 0}, {1, 2}, {2, 2}};
    size_t by_count[4] = {};
    for (size_t range = 0; range < COUNT_OF(ranges); range++) {
        const unsigned *grades = ranges[range];
        generate(
            short_list,
            (crypta_recipe){
                .difficulty = {grades[0], grades[1]}, .clues = 3, .shuffled = true, .seed = range},
            case_count(16), &puzzles);
        for (size_t i = 0; i < puzzles.count; i++) {
            char *text = puzzles.texts[i];
            size_t count = 0;
            assert_true(suits(text, grades));
            for (const char *at = text; (at = strchr(at + 1, ';'));)
                count++;
            assert_in_range(count, 0, 3);
            by_count[count]++;
            text[strcspn(text, ";")] = '\0';
            while (count--)
                if (clues_would_do(text, 'A', count, grades))
                    fail_msg("%s needs only %zu clues", text, count);
        }
    }
    assert_true(by_count[1] && by_count[2] && by_count[3]);
}

static void clues_lose_no_puzzle(void **) {
    static Puzzles puzzles;
    static const char *const words[] = {"AT", "EAT", "TEA", "PEA", "PIE", "DATE", "PEAR"};
    size_t expected = 0;
    for (size_t total = 0; total < COUNT_OF(words); total++)
        for (size_t a = 0; a < COUNT_OF(words); a++)
            for (size_t b = a + 1; b < COUNT_OF(words); b++) {
                char text[TEXT_SIZE];
                snprintf(text, sizeof text, "%s + %s = %s", words[a], words[b], words[total]);
                expected +=
                    a != total && b != total &&
                    (suits(text, (unsigned[2]){}) || clues_would_do(text, 'A', 1, (unsigned[2]){}));
            }
    generate("at eat tea pea pie date pear", (crypta_recipe){.clues = 1}, 0, &puzzles);
    assert_true(expected > 5);
    assert_int_equal(puzzles.count, expected);
}

static size_t count_with_letters(const Puzzles *puzzles, const char *letters) {
    size_t count = 0;
    for (size_t i = 0; i < puzzles->count; i++) {
        size_t found = 0;
        while (letters[found] &&
               memchr(puzzles->texts[i], letters[found], strcspn(puzzles->texts[i], "#")))
            found++;
        count += !letters[found];
    }
    return count;
}

static void a_message_keeps_the_puzzles_that_spell_it(void **) {
    static Puzzles puzzles;
    generate(short_list, (crypta_recipe){.terms = {2, 3}}, 0, &puzzles);
    size_t expected = count_with_letters(&puzzles, "EATM");
    assert_in_range(expected, 5, puzzles.count - 5);
    generate(short_list, (crypta_recipe){.terms = {2, 3}, .message = "Eat me!"}, 0, &puzzles);
    assert_int_equal(puzzles.count, expected);
    assert_int_equal(count_with_letters(&puzzles, "EATM"), expected);
    generate(nullptr, (crypta_recipe){.kind = CRYPTA_LONG_DIVISION, .message = "happy birthday"},
             10, &puzzles);
    assert_int_equal(count_with_letters(&puzzles, "HAPYBIRTD"), 10);
}

static void words_can_be_added_and_left_out(void **) {
    static Puzzles puzzles, expected;
    const crypta_recipe recipe = {.clues = 1};
    generate("bean beet bread corn cream date grape lemon lime melon mint pear rice", recipe, 0,
             &expected);
    crypta_words *words = crypta_words_new("bean beet bread cake corn egg", 29, nullptr, nullptr);
    const char *more = "cream date grape lemon lime melon mint pear rice salt tomato",
               *fewer = "SALT\nCake\nquince";
    assert_true(crypta_words_add(words, more, strlen(more), nullptr));
    assert_true(crypta_words_exclude(words, fewer, strlen(fewer), nullptr));
    generate_from(words, (crypta_recipe){.clues = 1, .lengths = {4, 5}}, 0, &puzzles);
    crypta_words_free(words);
    assert_true(expected.count > 5);
    assert_int_equal(puzzles.count, expected.count);
    for (size_t i = 0; i < expected.count; i++)
        assert_string_equal(puzzles.texts[i], expected.texts[i]);
}

static void each_drawn_kind_reads_back(void **) {
    static Puzzles puzzles;
    for (crypta_kind kind = CRYPTA_LONG_MULTIPLICATION; kind <= CRYPTA_GRID; kind++) {
        generate(nullptr, (crypta_recipe){.kind = kind, .seed = kind}, case_count(20), &puzzles);
        assert_int_equal(puzzles.count, case_count(20));
        assert_none_alike(&puzzles);
        generate(nullptr, (crypta_recipe){.kind = kind, .difficulty = {1, 2}, .clues = 2}, 6,
                 &puzzles);
        assert_int_equal(puzzles.count, 6);
        for (size_t i = 0; i < puzzles.count; i++)
            assert_in_range(grade_of_text(puzzles.texts[i]), 1, 2);
    }
}

static void a_long_multiplication_keeps_its_words(void **) {
    static Puzzles puzzles;
    generate("opera play performed", (crypta_recipe){.kind = CRYPTA_LONG_MULTIPLICATION}, 0,
             &puzzles);
    assert_int_equal(puzzles.count, 1);
    assert_true(has_word(puzzles.texts[0], "OPERA", 5) && has_word(puzzles.texts[0], "PLAY", 4) &&
                has_word(puzzles.texts[0], "PERFORMED", 9));
    generate(short_list, (crypta_recipe){.kind = CRYPTA_LONG_MULTIPLICATION}, 0, &puzzles);
    assert_true(puzzles.count > 5);
}

static void skeletons_are_minimal(void **) {
    static Puzzles puzzles;
    size_t hidden = 0;
    for (crypta_kind kind = CRYPTA_LONG_MULTIPLICATION; kind <= CRYPTA_GRID; kind++) {
        generate(nullptr, (crypta_recipe){.kind = kind, .skeleton = true, .seed = kind},
                 case_count(20), &puzzles);
        assert_int_equal(puzzles.count, case_count(20));
        for (size_t i = 0; i < puzzles.count; i++)
            for (char *text = puzzles.texts[i], *at = text; *at; at++) {
                char shown = *at;
                assert_false(shown >= 'A' && shown <= 'Z');
                if (shown < '0' || shown > '9')
                    continue;
                *at = '?';
                if (solved(text, nullptr).count < 2)
                    fail_msg("one more digit could be hidden:\n%s", text);
                *at = shown;
                hidden++;
            }
    }
    assert_true(hidden > 160);
    generate(
        nullptr,
        (crypta_recipe){.kind = CRYPTA_LONG_MULTIPLICATION, .skeleton = true, .difficulty = {2, 3}},
        4, &puzzles);
    for (size_t i = 0; i < 4; i++)
        assert_in_range(grade_of_text(puzzles.texts[i]), 2, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_theme_makes_a_class_set),
                                       cmocka_unit_test(a_short_list_makes_one_with_three_clues),
                                       cmocka_unit_test(a_sample_leaves_out_renamed_puzzles),
                                       cmocka_unit_test(clues_are_as_few_as_will_do),
                                       cmocka_unit_test(clues_lose_no_puzzle),
                                       cmocka_unit_test(a_message_keeps_the_puzzles_that_spell_it),
                                       cmocka_unit_test(words_can_be_added_and_left_out),
                                       cmocka_unit_test(each_drawn_kind_reads_back),
                                       cmocka_unit_test(a_long_multiplication_keeps_its_words),
                                       cmocka_unit_test(skeletons_are_minimal)};
    return cmocka_run_group_tests(tests, use_utf8, nullptr);
}
