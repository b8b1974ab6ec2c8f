#include "base/clock.h"
#include "cli/batch.h"
#include "cli/commands.h"
#include "cli/word_lists.h"

#include <stdlib.h>
#include <string.h>

static bool read_recipe(const Settings *settings, crypta_recipe *recipe) {
    const CommandLine *line = settings->line;
    const char *const *values = line->values;
    unsigned kind = CRYPTA_SUM, order = CRYPTA_ORDER_0_9;
    uint64_t clues = 0;
    *recipe = (crypta_recipe){.total = values[OPTION_TOTAL],
                              .repeat_words = values[OPTION_REPEAT_WORDS],
                              .doubly_true = values[OPTION_DOUBLY_TRUE],
                              .all_digits = values[OPTION_ALL_DIGITS],
                              .shuffled = values[OPTION_SEED],
                              .kernel = settings->kernel,
                              .message = values[OPTION_MESSAGE],
                              .key = values[OPTION_KEY],
                              .skeleton = values[OPTION_SKELETON]};
    bool valid = read_choice(line, OPTION_KIND, &kind) && read_choice(line, OPTION_ORDER, &order) &&
                 read_range(line, OPTION_TERMS, 1, CRYPTA_MAX_TERMS, recipe->terms) &&
                 read_range(line, OPTION_RIGHT_TERMS, 1, CRYPTA_MAX_TERMS, recipe->right_terms) &&
                 read_range(line, OPTION_DIFFICULTY, 1, 5, recipe->difficulty) &&
                 read_range(line, OPTION_LENGTH, 1, CRYPTA_MAX_WORD_LENGTH, recipe->lengths) &&
                 read_size(line, OPTION_SIZE, recipe->size) &&
                 read_number(line, OPTION_CLUES, 0, CRYPTA_MAX_CLUES, &clues) &&
                 read_number(line, OPTION_SEED, 0, UINT64_MAX, &recipe->seed);
    recipe->kind = (crypta_kind)kind;
    recipe->order = (crypta_order)order;
    recipe->clues = (unsigned)clues;
    if (valid && kind < CRYPTA_LONG_MULTIPLICATION &&
        (recipe->skeleton || recipe->key || recipe->size[0]))
        return !complain(
            "--skeleton, --key and --size are for a drawn --kind, such as long-multiplication");
    if (valid && values[OPTION_ORDER] && !recipe->key)
        return !complain("--order needs a --key");
    return valid && (!recipe->doubly_true || !values[OPTION_THEME] ||
                     !complain("--doubly-true needs words with values, which a theme lacks"));
}

/* With no operand, standard input has the words, unless the recipe can do without it. */
static bool find_word_file(const CommandLine *line, const crypta_recipe *recipe,
                           const char **path) {
    *path = nullptr;
    for (const Argument *at = line->arguments; at < line->arguments + line->count; at++) {
        if (at->id != OPERAND && at->id != OPTION_FILE)
            continue;
        if (*path)
            return !complain("generate reads one word list; join several with cat");
        *path = at->text;
    }
    if (!*path && !line->values[OPTION_THEME] && recipe->kind < CRYPTA_LONG_MULTIPLICATION)
        *path = "-";
    return true;
}

static bool read_words(WordLists *lists, const Settings *settings, const crypta_recipe *recipe) {
    const CommandLine *line = settings->line;
    const Argument *end = line->arguments + line->count;
    const char *path;
    if (!find_word_file(line, recipe, &path) || (path && !read_word_file(lists, settings, path)))
        return false;
    for (const Argument *at = line->arguments; at < end; at++)
        if (at->id == OPTION_THEME && !add_theme(lists, settings, at->text))
            return false;
    if (line->values[OPTION_EXCLUDE] && !lists->words)
        return !complain("--exclude needs a word list or a theme");
    for (const Argument *at = line->arguments; at < end; at++)
        if (at->id == OPTION_EXCLUDE && !exclude_word_file(lists, at->text))
            return false;
    return true;
}

static bool print_puzzles(void *, int, const void *data, size_t size) {
    console_write(stdout, data, size);
    return true;
}

static ExitStatus generate_from(Settings *settings, const crypta_recipe *recipe, WordLists *lists) {
    double started = clock_seconds();
    crypta_error error;
    crypta_harvest totals;
    if (!read_words(lists, settings, recipe))
        return EXIT_TROUBLE;
    if (!crypta_generate(lists->words, recipe, &settings->request,
                         &(crypta_sink){print_puzzles, nullptr}, &totals, &error))
        return report_word_error(lists, &error);
    if (*error.message)
        complain("%s", error.message);
    report_stats(settings, "candidate", totals.candidates, totals.nodes, started);
    return totals.puzzles ? EXIT_SOLVED : EXIT_UNSOLVED;
}

static ExitStatus print_themes(void) {
    for (size_t i = 0; crypta_theme_name(i); i++) {
        console_write(stdout, crypta_theme_name(i), strlen(crypta_theme_name(i)));
        console_write(stdout, "\n", 1);
    }
    return EXIT_SOLVED;
}

ExitStatus generate_command(Settings *settings) {
    crypta_recipe recipe;
    if (settings->line->values[OPTION_THEMES])
        return print_themes();
    if (!read_recipe(settings, &recipe))
        return EXIT_TROUBLE;
    const char **with = all_values(settings->line, OPTION_WITH, &recipe.with_count);
    WordLists lists = {};
    recipe.with = with;
    ExitStatus status = with ? generate_from(settings, &recipe, &lists) : EXIT_TROUBLE;
    free_word_lists(&lists);
    free(with);
    return status;
}
