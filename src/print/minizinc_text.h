/* Pieces of a MiniZinc model: their text, and the state that writing them shares. */
#ifndef CRYPTA_PRINT_MINIZINC_TEXT_H
#define CRYPTA_PRINT_MINIZINC_TEXT_H

#include "model/evaluate.h"
#include "print/minizinc_helpers.h"

/* A higher number binds more tightly. */
typedef enum {
    BINDS_AS_OR,
    BINDS_AS_AND,
    BINDS_AS_RELATION,
    BINDS_AS_SUM,
    BINDS_AS_PRODUCT,
    BINDS_AS_ATOM
} Binding;

/* An integer, or a truth, whose range lies within 0 to 1. */
typedef struct {
    const char *text;
    Binding binding;
    Interval range;
    double reach; /* bounds the coefficients and the constant, once it is multiplied out */
} Code;

/* Inside not, or and count, a requirement that fails makes a test false, and not the model. */
typedef struct {
    bool is_nested;
    Code truth; /* of the nested test's requirements so far */
} Scope;

typedef struct {
    const Puzzle *puzzle;
    Extremes extremes;
    Buffer *out; /* takes the declarations and constraints */
    Arena arena; /* holds the texts of expressions */
    Scope scope;
    unsigned value_count;
    bool uses[HELPER_COUNT];
    const char *obstacle; /* why what was last written is of no use */
    Operator culprit;     /* the innermost call around the obstacle, if there is one */
} Translator;

static const Code whole_zero = {"0", BINDS_AS_ATOM, {0, 0}, 0};
static const Code whole_one = {"1", BINDS_AS_ATOM, {1, 1}, 1};

static inline bool code_is_fixed(Code code) {
    return code.range.low == code.range.high;
}

static inline bool code_is(Code code, double value) {
    return code_is_fixed(code) && code.range.low == value;
}

/* Records the first reason, and returns a stand-in so that the caller can go on. */
Code code_obstacle(Translator *translator, const char *reason);

/* Moves the text to the arena. It is empty after an obstacle, or if memory has run out. */
const char *kept_text(Translator *translator, Buffer *text);

/* The pieces, up to a null, one after another. */
const char *joined_text(Translator *translator, const char *first, ...);

#define JOINED(translator, ...) joined_text(translator, __VA_ARGS__, (const char *)nullptr)

/* In parentheses, if it binds more loosely than that. */
const char *text_bound_as(Translator *translator, Code code, Binding binding);

const char *infix_text(Translator *translator, Code a, const char *sign, Binding binding, Code b);
const char *array_text(Translator *translator, const Code *entries, size_t count);

void print_variable(Buffer *out, const Puzzle *puzzle, size_t unknown);

#endif
