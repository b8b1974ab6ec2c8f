/* The generator against plain enumeration: every order of the words, each solved from its text.
 */
#include "support.h"

#include <assert.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_WORDS = 8, WORD_SIZE = 48, MOST_SEATS = 6, LINE_SIZE = 320, MOST_LINES = 20000 };

typedef struct {
    size_t count;
    char lines[MOST_LINES][LINE_SIZE];
} Lines;

typedef struct {
    size_t listed; /* the two words after these are for the recipe only */
    char words[MOST_WORDS + 2][WORD_SIZE];
    unsigned values[MOST_WORDS + 2];
    crypta_recipe recipe;
    crypta_request request;
    const char *with[2];
    const char *given;
} Trial;

static int compare_text(const void *a, const void *b) {
    return strcmp(a, b);
}

/* The side's words in order, except that a difference keeps its first in front. */
static void sort_side(char *side, bool keeps_first) {
    char words[MOST_SEATS][WORD_SIZE];
    size_t count = 0;
    for (const char *word = strtok(side, " +-*"); word; word = strtok(nullptr, " +-*"))
        snprintf(words[count++], WORD_SIZE, "%s", word);
    qsort(words + keeps_first, count - keeps_first, WORD_SIZE, compare_text);
    for (size_t i = 0; i < count; i++)
        side += sprintf(side, "%s%s", i ? " " : "", words[i]);
}

static void add_canonical(Lines *lines, const char *puzzle, crypta_kind kind) {
    char left[LINE_SIZE / 2], right[LINE_SIZE / 2];
    assert_int_equal(sscanf(puzzle, "%150[^=]=%150[^\n]", left, right), 2);
    sort_side(left, kind == CRYPTA_DIFFERENCE);
    sort_side(right, false);
    bool swapped = strcmp(left, right) > 0;
    assert_true(lines->count < MOST_LINES);
    snprintf(lines->lines[lines->count++], LINE_SIZE, "%s=%s", swapped ? right : left,
             swapped ? left : right);
}

typedef struct {
    size_t width;
    uint64_t used;
} Usage;

static bool note_digits(void *context, const uint8_t *digits, size_t count) {
    Usage *usage = context;
    for (size_t i = 0; i < count * usage->width; i++)
        usage->used |= only_digit(digits[i]);
    return true;
}

static bool is_wanted(const Trial *trial, const char *text) {
    static crypta_solver *solver;
    static crypta_puzzle *puzzle;
    crypta_error error;
    solver = solver ? solver : crypta_solver_new(nullptr, &error);
    puzzle = puzzle ? puzzle : crypta_puzzle_new();
    if (!crypta_parse(puzzle, text, strlen(text), &trial->request.rules, &error))
        return false; /* it lacks the given's letter */
    Usage usage = {crypta_unknown_count(puzzle), 0};
    crypta_result result;
    assert_true(crypta_solve(solver, puzzle,
                             &(crypta_search){.on_solutions = note_digits, .context = &usage},
                             &result, &error));
    return result.count == 1 &&
           (!trial->recipe.all_digits || usage.used == trial->request.rules.digits);
}

/* Whether the recipe allows these words, in this order. */
static bool is_allowed(const Trial *trial, const size_t *seats, size_t left, size_t count) {
    const crypta_recipe *recipe = &trial->recipe;
    bool fixed[MOST_SEATS] = {false};
    if (left >= count)
        return false;
    if (recipe->total && !(fixed[left] = recipe->total == trial->words[seats[left]]))
        return false;
    for (size_t i = 0; i < recipe->with_count; i++) {
        size_t at = 0;
        while (at < left && (fixed[at] || recipe->with[i] != trial->words[seats[at]]))
            at++;
        if (at == left)
            return false;
        fixed[at] = true;
    }
    long sides[2] = {0, 0};
    for (size_t i = 0; i < count; i++) {
        long value = trial->values[seats[i]], *side = &sides[i >= left];
        *side = !i || i == left                  ? value
                : recipe->kind == CRYPTA_PRODUCT ? *side * value
                : recipe->kind == CRYPTA_SUM     ? *side + value
                                                 : *side - value;
        if (!fixed[i] && seats[i] >= trial->listed)
            return false;
        for (size_t j = 0; j < i; j++)
            if (seats[i] == seats[j] && !recipe->repeat_words)
                return false;
    }
    return !recipe->doubly_true || sides[0] == sides[1];
}

static void enumerate(const Trial *trial, size_t *seats, size_t filled, size_t left, size_t count,
                      Lines *lines) {
    for (size_t word = 0; filled < count && word < trial->listed + 2; word++) {
        seats[filled] = word;
        enumerate(trial, seats, filled + 1, left, count, lines);
    }
    if (filled < count || !is_allowed(trial, seats, left, count))
        return;
    char text[LINE_SIZE], *end = text;
    for (size_t i = 0; i < count; i++)
        end += sprintf(end, "%c%s",
                       i == left ? '='
                       : i       ? "+-*"[trial->recipe.kind]
                                 : ' ',
                       trial->words[seats[i]]);
    if (is_wanted(trial, text))
        add_canonical(lines, text, trial->recipe.kind);
}

static void draw_words(Trial *trial, Random *random, Buffer *list) {
    unsigned letters = pick(random, 2, trial->request.rules.base + 1);
    trial->listed = pick(random, 3, MOST_WORDS - 2);
    for (size_t i = 0; i < trial->listed + 2;) {
        size_t length = one_in(random, 40) ? 36 : pick(random, 1, 3), same = 0;
        for (size_t j = 0; j < length; j++)
            trial->words[i][j] = (char)('A' + pick(random, 0, letters - 1));
        trial->words[i][length] = '\0';
        while (strcmp(trial->words[same], trial->words[i]) != 0)
            same++;
        if (same < i)
            continue;
        trial->values[i] = pick(random, 0, 4);
        if (i < trial->listed)
            buffer_format(list, "%s %u\n", trial->words[i], trial->values[i]);
        i++;
    }
}

static void draw_recipe(Trial *trial, Random *random) {
    crypta_recipe *recipe = &trial->recipe;
    recipe->kind = (crypta_kind)pick(random, 0, 2);
    recipe->terms[1] = pick(random, 2, 3);
    recipe->terms[0] = pick(random, 1, recipe->terms[1]);
    recipe->repeat_words = one_in(random, 3);
    recipe->doubly_true = one_in(random, 6);
    recipe->all_digits = one_in(random, 6);
    recipe->shuffled = one_in(random, 3);
    recipe->seed = random_next(random);
    unsigned last = (unsigned)trial->listed + (recipe->doubly_true ? 0 : 2) - 1,
             first = pick(random, 0, last);
    assert(last < UINT_MAX);
    recipe->total = one_in(random, 4) ? trial->words[first] : nullptr;
    recipe->right_terms[1] =
        recipe->kind == CRYPTA_PRODUCT && !recipe->total ? pick(random, 1, 2) : 1;
    recipe->right_terms[0] = pick(random, 1, recipe->right_terms[1]);
    recipe->with_count = one_in(random, 3) ? pick(random, 1, 2) : 0;
    recipe->with = trial->with;
    for (unsigned i = 0; i < 2; i++)
        trial->with[i] = trial->words[recipe->repeat_words ? pick(random, 0, last)
                                                           : (first + 1 + i) % (last + 1)];
    trial->given = "A > 1";
    trial->request.rules.givens = &trial->given;
}

static bool keep_text(void *context, int, const void *data, size_t size) {
    buffer_add(context, data, size);
    return true;
}

static void generate(Trial *trial, const Buffer *list, uint64_t shards, Lines *lines) {
    crypta_error error;
    crypta_words *words = crypta_words_new(list->data, list->size, nullptr, &error);
    Buffer text = {};
    uint64_t reported = 0;
    for (uint64_t shard = 0; shard < shards; shard++) {
        crypta_harvest harvest;
        trial->request.runner = (crypta_runner){.shard = shard, .shard_count = shards};
        if (!crypta_generate(words, &trial->recipe, &trial->request,
                             &(crypta_sink){keep_text, &text}, &harvest, &error))
            fail_msg("%s", error.message);
        reported += harvest.puzzles;
    }
    for (const char *line = buffer_string(&text); *line; line = strchr(line, '\n') + 1) {
        char copy[LINE_SIZE];
        snprintf(copy, sizeof copy, "%.*s", (int)strcspn(line, "\n"), line);
        assert_true(is_wanted(trial, copy));
        add_canonical(lines, copy, trial->recipe.kind);
    }
    assert_int_equal(reported, lines->count);
    crypta_buffer_free(&text);
    crypta_words_free(words);
}

static void matches_plain_enumeration(void **) {
    static Lines expected, found;
    uint64_t cases = case_count(2000), fruitful = 0;
    for (uint64_t seed = 0; seed < cases; seed++) {
        Random random = {seed};
        Trial trial = {.request.rules = random_rules(&random, pick(&random, 3, 6))};
        Buffer list = {};
        draw_words(&trial, &random, &list);
        draw_recipe(&trial, &random);
        trial.request.rules.given_count = one_in(&random, 8) && strchr(buffer_string(&list), 'A');
        expected.count = found.count = 0;
        size_t seats[MOST_SEATS] = {}, distinct = 0;
        for (size_t left = trial.recipe.terms[0]; left <= trial.recipe.terms[1]; left++)
            for (size_t right = trial.recipe.right_terms[0]; right <= trial.recipe.right_terms[1];
                 right++)
                enumerate(&trial, seats, 0, left, left + right, &expected);
        generate(&trial, &list, pick(&random, 1, 3), &found);
        qsort(expected.lines, expected.count, LINE_SIZE, compare_text);
        qsort(found.lines, found.count, LINE_SIZE, compare_text);
        for (size_t i = 0; i < expected.count; i++) {
            if (i && !strcmp(expected.lines[i], expected.lines[i - 1]))
                continue;
            if (distinct == found.count || strcmp(expected.lines[i], found.lines[distinct]) != 0)
                fail_msg("seed %llu differs at %s", (unsigned long long)seed, expected.lines[i]);
            distinct++;
        }
        assert_int_equal(distinct, found.count);
        fruitful += distinct > 0;
        crypta_buffer_free(&list);
    }
    assert_true(fruitful > cases / 4);
}

static void copes_with_a_large_alphabet(void **) {
    Buffer list = {}, text = {};
    /* The letters of the last three words share their bits with each other. */
    for (unsigned letter = 0; letter < 129; letter++)
        buffer_format(&list, "\xE4%c%c", 0xB8 + letter / 64, 0x80 + letter % 64);
    buffer_text(&list,
                "\n\xE4\xB8\x80\n\xE4\xB9\x80\xE4\xB9\x80\n\xE4\xB8\x80\xE4\xBA\x80\xE4\xBA\x80\n");
    crypta_error error;
    crypta_harvest harvest;
    crypta_words *words = crypta_words_new(list.data, list.size, nullptr, &error);
    assert_true(crypta_generate(words, &(crypta_recipe){}, &(crypta_request){},
                                &(crypta_sink){keep_text, &text}, &harvest, &error));
    assert_string_equal(buffer_string(&text), "一 + 乀乀 = 一亀亀\n");
    crypta_words_free(words);
    crypta_buffer_free(&list);
    crypta_buffer_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(matches_plain_enumeration),
                                       cmocka_unit_test(copes_with_a_large_alphabet)};
    return cmocka_run_group_tests(tests, use_utf8, nullptr);
}
