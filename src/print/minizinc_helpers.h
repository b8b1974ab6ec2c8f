/* Definitions that a model needs only if it uses them. */
#ifndef CRYPTA_PRINT_MINIZINC_HELPERS_H
#define CRYPTA_PRINT_MINIZINC_HELPERS_H

#include "base/buffer.h"

typedef enum {
    HELPER_WORD,
    HELPER_WORD_IN,
    HELPER_FLOOR,
    HELPER_PRIME,
    HELPER_EUCLID,
    HELPER_DIGIT_TESTS,
    HELPER_COUNT
} Helper;

void print_helpers(Buffer *out, const bool uses[HELPER_COUNT]);

#endif
