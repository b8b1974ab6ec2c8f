/* What each operator, function and predicate is, from the rows of operators.def. */
#ifndef CRYPTA_MODEL_OPERATORS_H
#define CRYPTA_MODEL_OPERATORS_H

#include "base/spelling.h"

typedef enum : uint8_t {
    OP_NONE,
#define ROW(name, ...) OP_##name,
#include "model/operators.def"
    OP_COUNT
} Operator;

/* A row may leave out any trait but IS_TEST and those after it, at a cost in speed alone. */
enum {
    KEEPS_RESIDUES = 1 << 0, /* its last digits depend only on its operands' last digits */
    RISES = 1 << 1,          /* it grows with its operands; see `rises_with_operands` */
    IS_STEEP = 1 << 2,       /* it grows exponentially with its last written operand */
    IS_EXACT = 1 << 3,       /* for single whole operands, its bounds are its value */
    IS_SLOW = 1 << 4,        /* its value is worth remembering */
    IS_ERRATIC = 1 << 5,     /* the first digits of its operands say little of it */
    IS_TEST = 1 << 6,        /* it is 1 or 0, and 0 where an operand has no value */
    /* A comparison's functions give the sign of the difference, and these say when it holds. */
    IF_LESS = 1 << 7,
    IF_EQUAL = 1 << 8,
    IF_GREATER = 1 << 9,
    /* A call takes one number, unless these say otherwise. */
    NEEDS_TWO = 1 << 10,
    TAKES_MORE = 1 << 11,
    TAKES_CONDITIONS = 1 << 12,
    READS_DIGITS = 1 << 13 /* every DIGIT_ROW has it */
};

typedef struct {
    const char *text;
    uint8_t kind; /* an ExprKind */
    int8_t second;
    uint16_t traits;
    Value (*value)(Arena *arena, Value a, Value b);
    Bounds (*bounds)(Bounds a, Bounds b);
    SpellingOperation *spelled;
    Respelling *respell;
} OperatorRow;

extern const OperatorRow operators[OP_COUNT];

static inline bool has_trait(Operator op, unsigned any_of) {
    return operators[op].traits & any_of;
}

static inline unsigned trait_for_sign(double sign) {
    return sign < 0 ? IF_LESS : sign > 0 ? IF_GREATER : IF_EQUAL;
}

static inline bool is_polynomial(Operator op) {
    return op == OP_ADD || op == OP_SUBTRACT || op == OP_MULTIPLY;
}

/* Whether the result grows with both operands, from the least values that they can have. */
static inline bool rises_with_operands(Operator op, double least_left, double least_right) {
    double needed_left = op == OP_POWER ? 1 : 0; /* the powers of 0 fall */
    return has_trait(op, RISES) && least_left >= needed_left && least_right >= 0;
}

/* Whether some of its values are not whole numbers from 0 up. */
static inline bool may_lack_digits(Bounds a) {
    return a.partial || !a.whole || a.range.low < 0;
}

/* For an operator that reads digits. `operands` is null if one of them never has any, and
 * `partial` says that one may not. */
Bounds apply_to_spellings(Operator op, const Spelling *operands, size_t count, bool partial,
                          unsigned base);
Value apply_to_digits(Arena *arena, Operator op, const Value *operands, size_t count,
                      unsigned base);

/* If the operator reads digits, `a` is its one operand and `b` is the base. */
Value apply_operator(Arena *arena, Value a, Operator op, Value b);
Bounds apply_to_bounds(Bounds a, Operator op, Bounds b);

#endif
