#include "base/integer.h"

#include <math.h>
#include <stdlib.h>

enum { LIMB_BITS = 32, DIVISION_EFFORT = 8 };

/* The limbs of either kind of integer, least significant first. */
typedef struct {
    const uint32_t *limbs;
    size_t size;
} Magnitude;

static Magnitude magnitude_in(Integer a, uint32_t storage[2]) {
    uint64_t magnitude = magnitude_of(a.value);
    if (a.limbs)
        return (Magnitude){a.limbs, (size_t)magnitude};
    storage[0] = (uint32_t)magnitude;
    storage[1] = (uint32_t)(magnitude >> LIMB_BITS);
    return (Magnitude){storage, storage[1] ? 2 : storage[0] != 0};
}

static Integer from_limbs(const uint32_t *limbs, size_t size, bool negative) {
    while (size && !limbs[size - 1])
        size--;
    uint64_t low = (size > 1 ? (uint64_t)limbs[1] << LIMB_BITS : 0) | (size ? limbs[0] : 0);
    bool small = size <= 2 && !(low >> SMALL_BITS);
    Integer result = small ? integer_of((int64_t)low) : (Integer){limbs, (int64_t)size};
    return negative ? integer_negate(result) : result;
}

Integer integer_of_unsigned(Arena *arena, uint64_t value) {
    if (!(value >> SMALL_BITS))
        return integer_of((int64_t)value);
    uint32_t limbs[2] = {(uint32_t)value, (uint32_t)(value >> LIMB_BITS)};
    return integer_copy(arena, (Integer){limbs, 2});
}

Integer integer_copy(Arena *arena, Integer a) {
    if (!a.limbs)
        return a;
    a.limbs = arena_copy(arena, a.limbs, (size_t)magnitude_of(a.value) * sizeof *a.limbs);
    return a.limbs ? a : integer_of(0);
}

void keep_only(Arena *arena, ArenaMark mark, void (*move)(Arena *to, void *items, size_t count),
               void *items, size_t count) {
    if (arena->current == mark.chunk)
        return;
    Arena aside = {0};
    move(&aside, items, count);
    arena_release(arena, mark);
    move(arena, items, count);
    arena->failed |= aside.failed;
    arena_free(&aside);
}

static void move_integers(Arena *to, void *items, size_t count) {
    for (Integer *integer = items; count--; integer++)
        *integer = integer_copy(to, *integer);
}

void integers_keep(Arena *arena, ArenaMark mark, Integer *values, size_t count) {
    keep_only(arena, mark, move_integers, values, count);
}

size_t integer_bits(Integer a) {
    if (!a.limbs)
        return bit_length(magnitude_of(a.value));
    size_t top = (size_t)magnitude_of(a.value) - 1;
    return top * LIMB_BITS + bit_length(a.limbs[top]);
}

static int compare_magnitudes(Magnitude a, Magnitude b) {
    if (a.size != b.size)
        return a.size < b.size ? -1 : 1;
    for (size_t i = a.size; i--;)
        if (a.limbs[i] != b.limbs[i])
            return a.limbs[i] < b.limbs[i] ? -1 : 1;
    return 0;
}

int integer_compare(Integer a, Integer b) {
    if ((!a.limbs && !b.limbs) || integer_sign(a) != integer_sign(b))
        return (a.value > b.value) - (a.value < b.value);
    uint32_t storage[2][2];
    return integer_sign(a) *
           compare_magnitudes(magnitude_in(a, storage[0]), magnitude_in(b, storage[1]));
}

Integer integer_add(Arena *arena, Integer a, Integer b) {
    if (!a.limbs && !b.limbs && !(magnitude_of(a.value + b.value) >> SMALL_BITS))
        return integer_of(a.value + b.value);
    if (!a.value || !b.value)
        return a.value ? a : b;
    uint32_t storage[2][2];
    Magnitude first = magnitude_in(a, storage[0]), second = magnitude_in(b, storage[1]);
    bool swapped = compare_magnitudes(first, second) < 0;
    Magnitude larger = swapped ? second : first, smaller = swapped ? first : second;
    uint32_t *sum = ARENA_NEW(arena, uint32_t, larger.size + 1);
    if (!sum || !arena_spend(arena, larger.size))
        return integer_of(0);
    /* Subtracting is adding the complement and 1. */
    uint32_t flip = integer_sign(a) == integer_sign(b) ? 0 : UINT32_MAX;
    uint64_t carry = flip & 1;
    for (size_t i = 0; i < larger.size; i++) {
        carry += (uint64_t)larger.limbs[i] + ((i < smaller.size ? smaller.limbs[i] : 0) ^ flip);
        sum[i] = (uint32_t)carry;
        carry >>= LIMB_BITS;
    }
    sum[larger.size] = flip ? 0 : (uint32_t)carry;
    return from_limbs(sum, larger.size + 1, (swapped ? b : a).value < 0);
}

Integer integer_subtract(Arena *arena, Integer a, Integer b) {
    return integer_add(arena, a, integer_negate(b));
}

Integer integer_multiply(Arena *arena, Integer a, Integer b) {
    if (!a.limbs && !b.limbs && integer_bits(a) + integer_bits(b) <= SMALL_BITS)
        return integer_of(a.value * b.value);
    if (integer_is(a, 1) || integer_is(b, 1))
        return integer_is(a, 1) ? b : a;
    uint32_t storage[2][2];
    bool swapped = integer_bits(a) > integer_bits(b);
    Magnitude shorter = magnitude_in(swapped ? b : a, storage[0]);
    Magnitude longer = magnitude_in(swapped ? a : b, storage[1]);
    uint32_t *product = ARENA_ZEROED(arena, uint32_t, shorter.size + longer.size);
    if (!product)
        return integer_of(0);
    for (size_t i = 0; i < shorter.size; i++) {
        if (!arena_spend(arena, longer.size))
            return integer_of(0);
        uint64_t carry = 0, factor = shorter.limbs[i];
        for (size_t j = 0; j < longer.size; j++) {
            carry += factor * longer.limbs[j] + product[i + j];
            product[i + j] = (uint32_t)carry;
            carry >>= LIMB_BITS;
        }
        product[i + longer.size] = (uint32_t)carry;
    }
    return from_limbs(product, shorter.size + longer.size, (a.value < 0) != (b.value < 0));
}

/* Sets `out`, which may be `limbs`, to limbs * factor + carry, and returns the limb above. */
static uint32_t scale_limbs(uint32_t *out, const uint32_t *limbs, size_t size, uint32_t factor,
                            uint64_t carry) {
    for (size_t i = 0; i < size; i++) {
        carry += (uint64_t)limbs[i] * factor;
        out[i] = (uint32_t)carry;
        carry >>= LIMB_BITS;
    }
    return (uint32_t)carry;
}

/* Returns the remainder. `quotient` may be `limbs`, or NULL. */
static inline uint32_t divide_limbs(uint32_t *quotient, const uint32_t *limbs, size_t size,
                                    uint32_t divisor) {
    uint64_t rest = 0;
    for (size_t i = size; i--;) {
        rest = rest << LIMB_BITS | limbs[i];
        if (quotient)
            quotient[i] = (uint32_t)(rest / divisor);
        rest %= divisor;
    }
    return (uint32_t)rest;
}

/* One step of Knuth's algorithm D: takes the largest multiple of `divisor`, whose top bit is
 * set, from the size + 1 limbs at `rest`. */
static uint32_t quotient_limb(uint32_t *rest, const uint32_t *divisor, size_t size) {
    uint64_t guess = ((uint64_t)rest[size] << LIMB_BITS | rest[size - 1]) / divisor[size - 1];
    if (guess > UINT32_MAX)
        guess = UINT32_MAX;
    uint64_t borrow = 0;
    for (size_t i = 0; i < size; i++) {
        uint64_t taken = guess * divisor[i] + borrow;
        borrow = (taken >> LIMB_BITS) + (rest[i] < (uint32_t)taken);
        rest[i] -= (uint32_t)taken;
    }
    /* The guess is at most two too large. */
    for (int64_t top = (int64_t)rest[size] - (int64_t)borrow; top < 0; guess--) {
        uint64_t carry = 0;
        for (size_t i = 0; i < size; i++) {
            carry += (uint64_t)rest[i] + divisor[i];
            rest[i] = (uint32_t)carry;
            carry >>= LIMB_BITS;
        }
        top += (int64_t)carry;
    }
    return (uint32_t)guess;
}

static Division divide_toward_zero(Arena *arena, Integer a, Integer b) {
    if (!a.limbs && !b.limbs)
        return (Division){integer_of(a.value / b.value), integer_of(a.value % b.value)};
    uint32_t storage[2][2];
    Magnitude top = magnitude_in(a, storage[0]), bottom = magnitude_in(b, storage[1]);
    if (top.size < bottom.size || !bottom.size)
        return (Division){integer_of(0), a};
    size_t steps = top.size - bottom.size + 1;
    uint32_t *rest = ARENA_ZEROED(arena, uint32_t, top.size + 1 + bottom.size + steps);
    if (!rest)
        return (Division){integer_of(0), integer_of(0)};
    uint32_t *divisor = rest + top.size + 1, *quotient = divisor + bottom.size;
    uint32_t scale = (uint32_t)1 << (LIMB_BITS - 1 - highest_bit(bottom.limbs[bottom.size - 1]));
    rest[top.size] = scale_limbs(rest, top.limbs, top.size, scale, 0);
    scale_limbs(divisor, bottom.limbs, bottom.size, scale, 0);
    for (size_t i = steps; i--;) {
        if (!arena_spend(arena, bottom.size + DIVISION_EFFORT))
            return (Division){integer_of(0), integer_of(0)};
        quotient[i] = quotient_limb(rest + i, divisor, bottom.size);
    }
    divide_limbs(rest, rest, bottom.size, scale);
    return (Division){from_limbs(quotient, steps, (a.value < 0) != (b.value < 0)),
                      from_limbs(rest, bottom.size, a.value < 0)};
}

Division integer_divide(Arena *arena, Integer a, Integer b) {
    if (!b.value)
        return (Division){b, b};
    Division result = divide_toward_zero(arena, a, b);
    if (integer_sign(result.remainder) == -integer_sign(b)) {
        result.quotient = integer_add(arena, result.quotient, integer_of(-1));
        result.remainder = integer_add(arena, result.remainder, b);
    }
    return result;
}

uint32_t integer_residue(Integer a, uint32_t modulus) {
    uint32_t storage[2];
    Magnitude magnitude = magnitude_in(a, storage);
    uint32_t rest = divide_limbs(NULL, magnitude.limbs, magnitude.size, modulus);
    return a.value < 0 && rest ? modulus - rest : rest;
}

double integer_to_double(Integer a) {
    if (!a.limbs)
        return (double)a.value;
    double result = 0;
    for (size_t i = (size_t)magnitude_of(a.value); i-- && result < (double)INFINITY;)
        result = result * 0x1p32 + a.limbs[i];
    return a.value < 0 ? -result : result;
}

Integer integer_from_digits(Arena *arena, const uint8_t *digits, size_t count, unsigned base) {
    uint32_t *limbs = ARENA_NEW(arena, uint32_t, count * bit_length(base) / LIMB_BITS + 1);
    if (!limbs)
        return integer_of(0);
    size_t size = 0;
    for (size_t i = 0; i < count;) {
        if (!arena_spend(arena, size + DIVISION_EFFORT))
            return integer_of(0);
        uint64_t group = 0, factor = 1;
        for (; i < count && factor * base <= UINT32_MAX; factor *= base)
            group = group * base + digits[i++];
        uint32_t above = scale_limbs(limbs, limbs, size, (uint32_t)factor, group);
        if (above)
            limbs[size++] = above;
    }
    return from_limbs(limbs, size, false);
}

void integer_write_within(Arena *arena, Buffer *out, Integer a) {
    enum { GROUP = 1000000000 };
    if (a.value < 0)
        buffer_byte(out, '-');
    if (!a.limbs) {
        buffer_number(out, magnitude_of(a.value));
        return;
    }
    size_t size = (size_t)magnitude_of(a.value), count = 0;
    uint32_t *limbs = malloc((3 * size + 1) * sizeof *limbs);
    if (!limbs) {
        out->failed = true;
        return;
    }
    uint32_t *groups = limbs + size;
    memcpy(limbs, a.limbs, size * sizeof *limbs);
    do {
        groups[count++] = divide_limbs(limbs, limbs, size, GROUP);
        size -= !limbs[size - 1];
    } while (size && arena_spend(arena, size));
    buffer_number(out, groups[--count]);
    while (count)
        buffer_format(out, "%09lu", (unsigned long)groups[--count]);
    free(limbs);
}

void integer_write(Buffer *out, Integer a) {
    integer_write_within(&(Arena){0}, out, a);
}
