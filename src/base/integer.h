/* Exact integers: immutable values that stay in a machine word while they fit.
 * Larger ones live in an arena. If it fails, results are 0 and `arena->failed` says so. */
#ifndef CRYPTA_BASE_INTEGER_H
#define CRYPTA_BASE_INTEGER_H

#include "base/arena.h"
#include "base/bits.h"
#include "base/buffer.h"

enum { SMALL_BITS = 62 };

typedef struct {
    const uint32_t *limbs; /* Null for a value of at most SMALL_BITS bits */
    int64_t value;         /* that value; otherwise the number of limbs, with the sign */
} Integer;

/* `value` has at most SMALL_BITS bits. */
static inline Integer integer_of(int64_t value) {
    return (Integer){nullptr, value};
}

static inline int integer_sign(Integer a) {
    return (a.value > 0) - (a.value < 0);
}

static inline bool integer_is(Integer a, int64_t value) {
    return !a.limbs && a.value == value;
}

static inline bool integer_is_odd(Integer a) {
    return (a.limbs ? a.limbs[0] : (uint64_t)a.value) & 1;
}

static inline Integer integer_negate(Integer a) {
    return (Integer){a.limbs, -a.value};
}

static inline Integer integer_abs(Integer a) {
    return a.value < 0 ? integer_negate(a) : a;
}

Integer integer_of_unsigned(Arena *arena, uint64_t value);
size_t integer_bits(Integer a);
int integer_compare(Integer a, Integer b);
Integer integer_add(Arena *arena, Integer a, Integer b);
Integer integer_subtract(Arena *arena, Integer a, Integer b);
Integer integer_multiply(Arena *arena, Integer a, Integer b);

typedef struct {
    Integer quotient; /* rounded toward minus infinity */
    Integer remainder;
} Division;

/* Dividing by 0 gives 0 and 0. */
Division integer_divide(Arena *arena, Integer a, Integer b);

/* A sum of up to 2^22 small multiples, whose carries wait for the end. */
typedef struct {
    int64_t *places;
    size_t size;
} IntegerSum;

/* For integers of at most `bits` bits. Fails if memory ran out. */
bool integer_sum_start(IntegerSum *sum, Arena *arena, size_t bits);
void integer_sum_add(const IntegerSum *sum, Integer a, uint8_t times);
Integer integer_sum_finish(const IntegerSum *sum, Arena *arena);

/* `a` modulo `modulus`, from 0 up. */
uint32_t integer_residue(Integer a, uint32_t modulus);

/* Exact up to 2^53, within 2^-50 of the value beyond, and infinite past a double's range. */
double integer_to_double(Integer a);

/* Reads `count` digit values, most significant first. */
Integer integer_from_digits(Arena *arena, const uint8_t *digits, size_t count, unsigned base);

/* The digits of its size, units first; at least one. Null if memory ran out. */
uint8_t *integer_to_digits(Arena *arena, Integer a, unsigned base, size_t *count);

/* Writes in decimal. */
void integer_write(Buffer *out, Integer a);

/* The same, within the arena's time. If the arena fails, the text is wrong. */
void integer_write_within(Arena *arena, Buffer *out, Integer a);

Integer integer_copy(Arena *arena, Integer a);

/* Frees what a loop has allocated since `mark`, except for `count` items, whose numbers `move`
 * copies to the arena that it is given. It does nothing while the garbage is small, so a loop can
 * call it on every turn. */
void keep_only(Arena *arena, ArenaMark mark, void (*move)(Arena *to, void *items, size_t count),
               void *items, size_t count);
void integers_keep(Arena *arena, ArenaMark mark, Integer *values, size_t count);

#endif
