#include "base/value.h"

#include "base/number_theory.h"

static const Value unknown = {.kind = VALUE_UNKNOWN};
static const Value undefined = {.kind = VALUE_UNDEFINED};

static Value vast(int sign, int64_t least_bits) {
    enum { FEWEST_USEFUL_BITS = 64, MOST_BITS = 1 << 30 };
    if (least_bits < FEWEST_USEFUL_BITS)
        return unknown;
    uint32_t bits = least_bits < MOST_BITS ? (uint32_t)least_bits : MOST_BITS;
    return (Value){VALUE_VAST, bits, integer_of(sign), integer_of(1)};
}

/* A value other than 0 is at least 2 to this power in size; an exact one is under 4 times that. */
static int64_t least_bits(Value a) {
    if (a.kind == VALUE_VAST)
        return a.least_bits;
    return (int64_t)integer_bits(a.top) - 1 - (int64_t)integer_bits(a.bottom) +
           integer_is(a.bottom, 1);
}

/* `top` and `bottom` have no common factor, and `bottom` is positive. */
static Value reduced(Integer top, Integer bottom) {
    Value result = {VALUE_EXACT, 0, top, bottom};
    if (integer_bits(top) > MAX_VALUE_BITS || integer_bits(bottom) > MAX_VALUE_BITS)
        return integer_is(bottom, 1) ? vast(integer_sign(top), least_bits(result)) : unknown;
    return result;
}

static Value fraction(Arena *arena, Integer top, Integer bottom) {
    if (integer_is(bottom, 1))
        return reduced(top, bottom);
    Integer common = integer_gcd(arena, top, bottom);
    return reduced(integer_divide(arena, top, common).quotient,
                   integer_divide(arena, bottom, common).quotient);
}

/* The kind that says less, which is that of most results from the two. */
static ValueKind worse_kind(Value a, Value b) {
    return b.kind == VALUE_UNDEFINED || (b.kind != VALUE_EXACT && !has_no_size(a.kind)) ? b.kind
                                                                                        : a.kind;
}

static bool is_exactly(Value a, int64_t number) {
    return value_is_integer(a) && integer_is(a.top, number);
}

Value value_of(Integer integer) {
    return integer.limbs ? reduced(integer, integer_of(1))
                         : (Value){VALUE_EXACT, 0, integer, integer_of(1)};
}

Value value_negate(Value a) {
    a.top = integer_negate(a.top);
    return a;
}

static Value add_to_vast(Value large, Value other) {
    int sign = integer_sign(large.top);
    if (!integer_is(other.bottom, 1))
        return unknown;
    if (integer_sign(other.top) != -sign)
        return large;
    if (other.kind == VALUE_VAST || least_bits(other) + 3 > large.least_bits)
        return unknown;
    return vast(sign, (int64_t)large.least_bits - 1);
}

Value value_add(Arena *arena, Value a, Value b) {
    ValueKind kind = worse_kind(a, b);
    if (has_no_size(kind))
        return (Value){.kind = kind};
    if (kind == VALUE_VAST)
        return a.kind == VALUE_VAST ? add_to_vast(a, b) : add_to_vast(b, a);
    if (value_is_integer(a) && value_is_integer(b))
        return value_of(integer_add(arena, a.top, b.top));
    Integer left = integer_multiply(arena, a.top, b.bottom);
    Integer right = integer_multiply(arena, b.top, a.bottom);
    return fraction(arena, integer_add(arena, left, right),
                    integer_multiply(arena, a.bottom, b.bottom));
}

Value value_subtract(Arena *arena, Value a, Value b) {
    return value_add(arena, a, value_negate(b));
}

Value value_multiply(Arena *arena, Value a, Value b) {
    ValueKind kind = worse_kind(a, b);
    if (has_no_size(kind))
        return (Value){.kind = kind};
    if (!a.top.value || !b.top.value)
        return value_of(integer_of(0));
    int64_t bits = least_bits(a) + least_bits(b);
    bool whole = integer_is(a.bottom, 1) && integer_is(b.bottom, 1);
    if (kind == VALUE_VAST || bits > MAX_VALUE_BITS)
        return whole ? vast(integer_sign(a.top) * integer_sign(b.top), bits) : unknown;
    Integer top = integer_multiply(arena, a.top, b.top);
    return fraction(arena, top, integer_multiply(arena, a.bottom, b.bottom));
}

static Value reciprocal(Value a) {
    if (a.kind != VALUE_EXACT)
        return a.kind == VALUE_VAST ? unknown : a;
    if (!a.top.value)
        return undefined;
    return reduced(a.top.value < 0 ? integer_negate(a.bottom) : a.bottom, integer_abs(a.top));
}

Value value_divide(Arena *arena, Value a, Value b) {
    if (is_exactly(a, 0) && b.kind == VALUE_VAST)
        return a;
    return value_multiply(arena, a, reciprocal(b));
}

Value value_floor_divide(Arena *arena, Value a, Value b) {
    if (a.kind == VALUE_EXACT && b.kind == VALUE_VAST && least_bits(a) + 2 < b.least_bits)
        return value_of(integer_of(integer_sign(a.top) == -integer_sign(b.top) ? -1 : 0));
    if (value_is_integer(a) && value_is_integer(b) && b.top.value)
        return value_of(integer_divide(arena, a.top, b.top).quotient);
    Value ratio = value_divide(arena, a, b);
    if (ratio.kind != VALUE_EXACT)
        return ratio;
    return value_of(integer_divide(arena, ratio.top, ratio.bottom).quotient);
}

Value value_modulo(Arena *arena, Value a, Value b) {
    if (value_is_integer(a) && value_is_integer(b) && b.top.value)
        return value_of(integer_divide(arena, a.top, b.top).remainder);
    return value_subtract(arena, a, value_multiply(arena, b, value_floor_divide(arena, a, b)));
}

/* A stand-in for an exponent from 0 up: the same when small, and otherwise as hopeless, with
 * the same parity. */
static uint64_t capped(Integer exponent) {
    const uint64_t cap = (uint64_t)1 << 30;
    if (exponent.limbs || (uint64_t)exponent.value > cap)
        return cap + integer_is_odd(exponent);
    return (uint64_t)exponent.value;
}

Value value_root(Arena *arena, Value a, Value b) {
    uint64_t degree = capped(b.top);
    if (degree == 1 || has_no_size(a.kind))
        return a;
    if (a.kind == VALUE_VAST)
        return a.top.value < 0 && degree % 2 == 0 ? undefined : unknown;
    Integer top, bottom;
    if (!may_be_power(a.top, degree) || !integer_root(arena, a.top, degree, &top) ||
        !integer_root(arena, a.bottom, degree, &bottom))
        return undefined;
    return reduced(top, bottom);
}

static Value whole_power(Arena *arena, Value base, uint64_t exponent) {
    if (has_no_size(base.kind))
        return base;
    if (!exponent)
        return value_of(integer_of(1));
    int sign = base.top.value < 0 && exponent % 2 ? -1 : 1;
    size_t top_bits = integer_bits(base.top), bottom_bits = integer_bits(base.bottom);
    uint64_t growth = (top_bits > bottom_bits ? top_bits : bottom_bits) - 1;
    if (base.kind == VALUE_VAST || growth * exponent > MAX_VALUE_BITS)
        return bottom_bits == 1 ? vast(sign, least_bits(base) * (int64_t)exponent) : unknown;
    Integer top = integer_power(arena, base.top, exponent);
    return reduced(top, integer_power(arena, base.bottom, exponent));
}

static Value power_with_vast_exponent(Value base, Value exponent) {
    if (is_exactly(base, 0))
        return exponent.top.value > 0 ? base : undefined;
    if (is_exactly(base, 1))
        return base;
    bool grows = base.top.value > 0 && integer_is(base.bottom, 1) && exponent.top.value > 0;
    return grows ? vast(1, INT64_MAX) : unknown;
}

Value value_power(Arena *arena, Value base, Value exponent) {
    ValueKind kind = worse_kind(base, exponent);
    if (has_no_size(kind))
        return (Value){.kind = kind};
    if (exponent.kind == VALUE_VAST)
        return power_with_vast_exponent(base, exponent);
    if (exponent.top.value < 0)
        base = reciprocal(base);
    return whole_power(arena, value_root(arena, base, value_of(exponent.bottom)),
                       capped(integer_abs(exponent.top)));
}

Value value_factorial(Arena *arena, Value a, Value) {
    enum { LARGEST_THAT_FITS = 25205 };
    if (has_no_size(a.kind))
        return a;
    if (a.top.value < 0 || !integer_is(a.bottom, 1))
        return undefined;
    if (a.kind == VALUE_VAST || capped(a.top) > LARGEST_THAT_FITS)
        return vast(1, MAX_VALUE_BITS);
    return value_of(falling_factorial(arena, (uint32_t)a.top.value, (uint32_t)a.top.value));
}

Value value_abs(Arena *arena, Value a, Value b) {
    (void)arena, (void)b;
    a.top = integer_abs(a.top);
    return a;
}

int value_compare(Arena *arena, Value a, Value b) {
    if (value_is_integer(a) && value_is_integer(b))
        return integer_compare(a.top, b.top);
    ArenaMark mark = arena_mark(arena);
    Integer left = integer_multiply(arena, a.top, b.bottom);
    int order = integer_compare(left, integer_multiply(arena, b.top, a.bottom));
    arena_release(arena, mark);
    return order;
}

Value value_order(Arena *arena, Value a, Value b) {
    if (worse_kind(a, b) == VALUE_EXACT)
        return value_of(integer_of(value_compare(arena, a, b)));
    Value gap = value_subtract(arena, a, b);
    return gap.kind == VALUE_VAST ? value_of(gap.top) : gap;
}

static Value extreme(Arena *arena, Value a, Value b, int sign) {
    Value order = value_order(arena, a, b);
    return order.kind != VALUE_EXACT ? order : order.top.value * sign >= 0 ? a : b;
}

Value value_min(Arena *arena, Value a, Value b) {
    return extreme(arena, a, b, -1);
}

Value value_max(Arena *arena, Value a, Value b) {
    return extreme(arena, a, b, 1);
}

Value value_not_whole(Value a) {
    return a.kind == VALUE_VAST || a.kind == VALUE_UNKNOWN ? unknown : undefined;
}

Value value_is_prime(Arena *arena, Value a, Value) {
    return value_is_integer(a) ? value_of_truth(integer_is_prime(arena, a.top))
                               : value_not_whole(a);
}

Value value_is_power(Arena *arena, Value a, Value b) {
    return value_is_integer(a) ? value_of_truth(value_is_integer(value_root(arena, a, b)))
                               : value_not_whole(a);
}

Value value_has_parity(Arena *, Value a, Value b) {
    return value_is_integer(a) ? value_of_truth(integer_is_odd(a.top) == integer_is_odd(b.top))
                               : value_not_whole(a);
}

Value value_is_triangular(Arena *arena, Value a, Value) {
    if (!value_is_integer(a))
        return value_not_whole(a);
    Integer odd_square =
        integer_add(arena, integer_multiply(arena, a.top, integer_of(8)), integer_of(1));
    return value_is_power(arena, value_of(odd_square), value_of(integer_of(2)));
}

Value value_gcd(Arena *arena, Value a, Value b) {
    if (value_is_integer(a) && value_is_integer(b))
        return value_of(integer_gcd(arena, a.top, b.top));
    a = value_is_integer(a) ? a : value_not_whole(a);
    b = value_is_integer(b) ? b : value_not_whole(b);
    return (Value){.kind = worse_kind(a, b)};
}

Value value_lcm(Arena *arena, Value a, Value b) {
    Value common = value_gcd(arena, a, b);
    if (common.kind != VALUE_EXACT || !common.top.value)
        return common;
    return value_abs(arena, value_multiply(arena, value_floor_divide(arena, a, common), b), b);
}

Value value_and(Arena *, Value a, Value b) {
    return is_exactly(a, 1) || is_exactly(b, 0) ? b : a;
}

Value value_or(Arena *, Value a, Value b) {
    return is_exactly(a, 0) || is_exactly(b, 1) ? b : a;
}

Value value_not(Arena *arena, Value a, Value b) {
    (void)arena, (void)b;
    return a.kind == VALUE_EXACT ? value_of_truth(!a.top.value) : a;
}

Value value_unknown(Arena *arena, Value a, Value b) {
    (void)arena, (void)a, (void)b;
    return unknown;
}

void value_write(Arena *arena, Buffer *out, Value a) {
    integer_write_within(arena, out, a.top);
    if (!integer_is(a.bottom, 1)) {
        buffer_byte(out, '/');
        integer_write_within(arena, out, a.bottom);
    }
}

Value value_copy(Arena *arena, Value a) {
    a.top = integer_copy(arena, a.top);
    a.bottom = integer_copy(arena, a.bottom);
    return a;
}

static void move_values(Arena *to, void *items, size_t count) {
    for (Value *value = items; count--; value++)
        *value = value_copy(to, *value);
}

void values_keep(Arena *arena, ArenaMark mark, Value *values, size_t count) {
    keep_only(arena, mark, move_values, values, count);
}
