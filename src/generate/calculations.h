/* Random calculations in digits, as crypta_encode takes them. */
#ifndef CRYPTA_GENERATE_CALCULATIONS_H
#define CRYPTA_GENERATE_CALCULATIONS_H

#include "base/buffer.h"
#include "base/random.h"

#include <crypta/generate.h>

/* Gives a recipe of a drawn kind its usual size, or checks its own. */
bool settle_size(crypta_recipe *recipe, unsigned base, crypta_error *error);

/* Appends a calculation, and returns whether it is to be worked in rows. */
bool draw_calculation(Buffer *out, Random *random, const crypta_recipe *recipe, unsigned base);

#endif
