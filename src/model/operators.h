/* What each operator, function and predicate is, from the rows of operators.def. */
#ifndef CRYPTA_MODEL_OPERATORS_H
#define CRYPTA_MODEL_OPERATORS_H

#include "base/interval.h"
#include "base/value.h"

typedef enum {
    OP_NONE,
#define ROW(name, ...) OP_##name,
#include "model/operators.def"
    OP_COUNT
} Operator;

enum {
    KEEPS_RESIDUES = 1 << 0, /* its last digits depend only on its operands' last digits */
    RISES = 1 << 1,          /* it grows with its operands; see `rises_with_operands` */
    IS_STEEP = 1 << 2,       /* it grows exponentially with its last written operand */
    IS_TEST = 1 << 3,        /* it is 1 or 0, and 0 where an operand has no value */
    /* A comparison's functions give the sign of the difference, and these say when it holds. */
    IF_LESS = 1 << 4,
    IF_EQUAL = 1 << 5,
    IF_GREATER = 1 << 6
};

typedef struct {
    char text[12];
    uint8_t kind; /* an ExprKind */
    int8_t second;
    uint16_t traits;
    Value (*value)(Arena *arena, Value a, Value b);
    Bounds (*bounds)(Bounds a, Bounds b);
} OperatorRow;

extern const OperatorRow operators[OP_COUNT];

static inline bool has_trait(Operator op, unsigned any_of) {
    return operators[op].traits & any_of;
}

/* Whether the result grows with both operands, from the least values that they can have. */
static inline bool rises_with_operands(Operator op, double least_left, double least_right) {
    return has_trait(op, RISES) && least_left >= (op == OP_POWER) && least_right >= 0;
}

Value apply_operator(Arena *arena, Value a, Operator op, Value b);
Bounds apply_to_bounds(Bounds a, Operator op, Bounds b);

#endif
