/* A text that a puzzle's letters must spell. */
#ifndef CRYPTA_PARSE_MESSAGE_H
#define CRYPTA_PARSE_MESSAGE_H

#include "model/puzzle.h"
#include "parse/glyph.h"

typedef struct {
    size_t count;
    Unknown letters[CRYPTA_MAX_BASE]; /* each once */
} Message;

/* The rules have their defaults filled in. A text of null has no letters. */
bool read_message(Message *message, const char *text, const crypta_rules *rules,
                  crypta_error *error);

/* Fails unless the character may stand in a message. */
bool check_in_message(Glyph glyph, crypta_error *error);

bool spells_message(const Puzzle *puzzle, const Message *message);

bool is_among_letters(const Unknown *letters, size_t count, const Unknown *letter);

#endif
