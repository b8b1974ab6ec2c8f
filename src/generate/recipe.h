/* Checking a recipe, and filling in its defaults. */
#ifndef CRYPTA_GENERATE_RECIPE_H
#define CRYPTA_GENERATE_RECIPE_H

#include "model/puzzle.h"

#include <crypta/generate.h>

/* `rules` are the request's, with their defaults filled in. */
bool settle_recipe(crypta_recipe *recipe, bool has_words, const crypta_request *request,
                   const crypta_rules *rules, crypta_error *error);

static inline bool is_drawn_kind(crypta_kind kind) {
    return kind >= CRYPTA_LONG_MULTIPLICATION;
}

#endif
