/* The letters that stand for the digits of a calculation. */
#ifndef CRYPTA_GENERATE_KEYS_H
#define CRYPTA_GENERATE_KEYS_H

#include "base/random.h"
#include "parse/message.h"

#include <crypta/generate.h>

enum { KEY_SIZE = CRYPTA_MAX_BASE * NAME_SIZE };

/* Whether the recipe has a sound key, or one can be drawn for it. */
bool check_key(const crypta_recipe *recipe, const crypta_rules *rules, crypta_error *error);

/* Writes a key that has the message's letters. */
void draw_key(char key[KEY_SIZE], Random *random, const Message *message, unsigned base);

/* Writes the key of `letters`, which are by digit. One with no name is first given a spare letter,
 * or failing that a Latin one. It fails if those run out. */
bool complete_key(char key[KEY_SIZE], Unknown *letters, unsigned base, const Unknown *spares,
                  size_t spare_count);

#endif
