/* Exact arithmetic on fractions, with the cases in which a result is not one. */
#ifndef CRYPTA_BASE_VALUE_H
#define CRYPTA_BASE_VALUE_H

#include "base/integer.h"

enum { MAX_VALUE_BITS = 332193 }; /* enough for CRYPTA_MAX_VALUE_DIGITS decimal digits */

typedef enum {
    VALUE_EXACT,
    VALUE_VAST,     /* a whole number too large to hold: its sign and a least size are known */
    VALUE_UNKNOWN,  /* depends on the digits of a vast value */
    VALUE_UNDEFINED /* a division by zero, or a root or factorial that does not exist */
} ValueKind;

typedef struct {
    ValueKind kind;
    uint32_t least_bits; /* a vast value is at least 2^least_bits in size */
    Integer top;         /* for a vast value, its sign */
    Integer bottom;      /* positive, with no factor in common with `top` */
} Value;

static inline bool has_no_size(ValueKind kind) {
    return kind == VALUE_UNKNOWN || kind == VALUE_UNDEFINED;
}

Value value_of(Integer integer);

static inline bool value_is_integer(Value a) {
    return a.kind == VALUE_EXACT && integer_is(a.bottom, 1);
}

static inline Value value_of_truth(bool holds) {
    return value_of(integer_of(holds));
}

Value value_negate(Value a);

/* All operations have this type, so that a table can hold them. Each takes values of every kind. */
typedef Value ValueOperation(Arena *arena, Value a, Value b);

ValueOperation value_add, value_subtract, value_multiply, value_divide, value_floor_divide,
    value_modulo, value_power;
ValueOperation value_order;      /* the sign of a - b */
ValueOperation value_root;       /* b is the degree */
ValueOperation value_is_power;   /* b is the exponent */
ValueOperation value_has_parity; /* b is the remainder */
ValueOperation value_min, value_max, value_gcd, value_lcm;
ValueOperation value_and, value_or; /* of truths */
ValueOperation value_unknown;
/* These do not use b. */
ValueOperation value_abs, value_factorial, value_is_prime, value_is_triangular, value_not;

/* For an operand that is not a whole number in hand, of an operation on whole numbers. */
Value value_not_whole(Value a);

/* Both values are exact. */
int value_compare(Arena *arena, Value a, Value b);

/* Writes an exact value in decimal, as `7` or `-7/2`, within the arena's time. */
void value_write(Arena *arena, Buffer *out, Value a);

Value value_copy(Arena *arena, Value a);
void values_keep(Arena *arena, ArenaMark mark, Value *values, size_t count);

#endif
