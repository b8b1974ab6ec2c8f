/* A puzzle's message and its points. */
#ifndef CRYPTA_WORKSHEET_TAGS_H
#define CRYPTA_WORKSHEET_TAGS_H

#include "worksheet/problem.h"

/* An error has its place in the source. */
bool read_tags(Problem *problem, const crypta_source *source, crypta_error *error);

/* For a source that could not be parsed: if it is only comments, the error says that instead. */
void blame_stray_tags(const crypta_source *source, crypta_error *error);

/* Moves past one letter or other character of a message. Returns the letter's unknown; NO_LETTER
 * for anything but a letter; or UNKNOWN_LETTER. */
enum { NO_LETTER = -1, UNKNOWN_LETTER = -2 };
int scan_message(const Puzzle *puzzle, const char **at, const char *end);

#endif
