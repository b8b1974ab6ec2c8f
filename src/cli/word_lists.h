/* The word lists of a command line: a file, themes, and words to leave out. */
#ifndef CRYPTA_CLI_WORD_LISTS_H
#define CRYPTA_CLI_WORD_LISTS_H

#include "cli/console.h"
#include "cli/settings.h"

/* Start from {}, and call free_word_lists afterwards. */
typedef struct {
    crypta_words *words; /* Null until some are read */
    const char *path;    /* of the file that they came from, if any */
    crypta_buffer text;  /* of that file */
} WordLists;

/* Each of these complains and returns false after an error. The file comes first. */
bool read_word_file(WordLists *lists, const Settings *settings, const char *path);
bool add_theme(WordLists *lists, const Settings *settings, const char *name);
bool exclude_word_file(const WordLists *lists, const char *path);

/* With its place in the file, if it has one. */
ExitStatus report_word_error(const WordLists *lists, const crypta_error *error);

void free_word_lists(WordLists *lists);

#endif
