/* Reporting faults. Each function returns false, so that a caller can `return fail(...)`. */
#ifndef CRYPTA_BASE_ERROR_H
#define CRYPTA_BASE_ERROR_H

#include "base/buffer.h"

PRINTF_LIKE(3) void error_set(crypta_error *error, crypta_status status, const char *format, ...);

/* Gives the error the line and column of `place`, which lies in `text`. */
void error_locate(crypta_error *error, const char *text, const char *place);

#define FAIL(error, ...) (error_set(error, __VA_ARGS__), false)

/* A public function may be given no error to fill in. */
#define ERROR_OR_SPARE(error) ((error) ? (error) : &(crypta_error){})

/* These two check the arguments of public functions. */
static inline bool check_present(bool is_present, const char *what, crypta_error *error) {
    return is_present || FAIL(error, CRYPTA_BAD_INPUT, "%s is missing", what);
}

static inline bool check_choice(unsigned choice, unsigned last, const char *what,
                                crypta_error *error) {
    return choice <= last || FAIL(error, CRYPTA_BAD_INPUT, "there is no %s %u", what, choice);
}

static inline bool fail_no_memory(crypta_error *error) {
    return FAIL(error, CRYPTA_NO_MEMORY, "out of memory");
}

#endif
