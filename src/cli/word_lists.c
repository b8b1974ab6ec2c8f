#include "cli/word_lists.h"

#include "cli/input.h"
#include "cli/platform.h"

#include <string.h>

static bool read_list(const char *path, crypta_buffer *text) {
    return read_whole(path, "Type words, one on each line. Ctrl-D ends the list.\n",
                      CRYPTA_MAX_WORD_LIST, text);
}

ExitStatus report_word_error(const WordLists *lists, const crypta_error *error) {
    if (!error->line || !lists->path)
        return complain("%s", error->message);
    crypta_buffer message = {};
    crypta_request style = {.colour = wants_colour(stderr),
                            .rules.character_width = character_width};
    crypta_print_error(&message, input_name(lists->path),
                       &(crypta_source){lists->text.data, lists->text.size, 1}, &style, error);
    console_write(stderr, message.data, message.size);
    crypta_buffer_free(&message);
    return EXIT_TROUBLE;
}

bool read_word_file(WordLists *lists, const Settings *settings, const char *path) {
    crypta_error error;
    if (!read_list(lists->path = path, &lists->text))
        return false;
    if (!lists->text.size && !strcmp(path, "-"))
        return !complain("there are no words on standard input; name a word list, or a theme as in "
                         "--theme animals");
    lists->words =
        crypta_words_new(lists->text.data, lists->text.size, &settings->request.rules, &error);
    if (!lists->words || crypta_words_notice(lists->words, &error))
        report_word_error(lists, &error);
    return lists->words != nullptr;
}

static bool complain_of_theme(const char *name) {
    char names[512] = "";
    for (size_t i = 0, size = 0; crypta_theme_name(i) && size < sizeof names; i++)
        size += (size_t)snprintf(names + size, sizeof names - size, "%s%s", i ? ", " : "",
                                 crypta_theme_name(i));
    return !complain("there is no theme \"%s\"; the themes are %s", name, names);
}

bool add_theme(WordLists *lists, const Settings *settings, const char *name) {
    const char *text = crypta_theme_text(name);
    crypta_error error;
    if (!text)
        return complain_of_theme(name);
    bool is_added = lists->words
                        ? crypta_words_add(lists->words, text, strlen(text), &error)
                        : (lists->words = crypta_words_new(
                               text, strlen(text), &settings->request.rules, &error)) != nullptr;
    return is_added || !complain("%s", error.message);
}

bool exclude_word_file(const WordLists *lists, const char *path) {
    WordLists own = {.path = path};
    crypta_error error;
    bool is_read = read_list(path, &own.text),
         is_excluded =
             is_read && crypta_words_exclude(lists->words, own.text.data, own.text.size, &error);
    if (is_read && (!is_excluded || crypta_words_notice(lists->words, &error)))
        report_word_error(&own, &error);
    free_word_lists(&own);
    return is_excluded;
}

void free_word_lists(WordLists *lists) {
    crypta_words_free(lists->words);
    crypta_buffer_free(&lists->text);
}
