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
    Arena aside = {};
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

/* Long multiplication and division work on words, which are as wide as the compiler can multiply.
 * They are then read as limbs. A memcpy does not license that: clang drops one that changes no
 * byte. */
#ifdef __SIZEOF_INT128__
typedef uint64_t Word [[gnu::may_alias]];
__extension__ typedef unsigned __int128 TwoWords;
#else
typedef uint32_t Word;
typedef uint64_t TwoWords;
#endif

enum { WORD_BITS = 8 * sizeof(Word), LIMBS_IN_A_WORD = WORD_BITS / LIMB_BITS };

static size_t word_count(Magnitude a) {
    return (a.size + LIMBS_IN_A_WORD - 1) / LIMBS_IN_A_WORD;
}

static Word word_at(Magnitude a, size_t index) {
    size_t first = index * LIMBS_IN_A_WORD, last = first + LIMBS_IN_A_WORD - 1;
    return a.limbs[first] | (last < a.size ? (Word)a.limbs[last] << (WORD_BITS - LIMB_BITS) : 0);
}

/* Writes a * 2^shift, in one word more than `a` has. */
static void to_words(Word *words, Magnitude a, unsigned shift) {
    Word carry = 0;
    for (size_t i = 0, count = word_count(a); i < count; i++) {
        Word word = word_at(a, i);
        *words++ = word << shift | carry;
        carry = word >> 1 >> (WORD_BITS - 1 - shift);
    }
    *words = carry;
}

/* The limbs take the place of the words. */
static Integer from_words(Word *words, size_t count, bool negative) {
    for (size_t i = 0; i < count; i++) {
        uint32_t limbs[2] = {(uint32_t)words[i], (uint32_t)(words[i] >> (WORD_BITS - LIMB_BITS))};
        memcpy(&words[i], limbs, sizeof(Word));
    }
    return from_limbs((const uint32_t *)(const void *)words, count * LIMBS_IN_A_WORD, negative);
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
    size_t rows = word_count(shorter), width = word_count(longer);
    Word *product = ARENA_ZEROED(arena, Word, rows + width);
    ArenaMark mark = arena_mark(arena);
    Word *words = ARENA_NEW(arena, Word, width + 1);
    if (!product || !words)
        return integer_of(0);
    to_words(words, longer, 0);
    for (size_t i = 0; i < rows; i++) {
        if (!arena_spend(arena, width))
            return integer_of(0);
        Word carry = 0, factor = word_at(shorter, i);
        for (size_t j = 0; j < width; j++) {
            TwoWords sum = (TwoWords)factor * words[j] + product[i + j] + carry;
            product[i + j] = (Word)sum;
            carry = (Word)(sum >> WORD_BITS);
        }
        product[i + width] = carry;
    }
    arena_release(arena, mark);
    return from_words(product, rows + width, (a.value < 0) != (b.value < 0));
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

/* Returns the remainder. `quotient` may be `limbs`, or null. */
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
 * set, from the size + 1 words at `rest`. */
static Word quotient_word(Word *rest, const Word *divisor, size_t size) {
    Word top = divisor[size - 1], borrow = 0;
    Word guess = rest[size] >= top
                     ? (Word)-1
                     : (Word)(((TwoWords)rest[size] << WORD_BITS | rest[size - 1]) / top);
    for (size_t i = 0; i < size; i++) {
        Word low = guess * divisor[i], left = rest[i] - low;
        Word high = (Word)((TwoWords)guess * divisor[i] >> WORD_BITS) + (rest[i] < low);
        rest[i] = left - borrow;
        borrow = high + (left < borrow);
    }
    /* The guess is at most two too large. */
    for (Word owed = borrow - rest[size]; owed; guess--) {
        TwoWords carry = 0;
        for (size_t i = 0; i < size; i++) {
            carry += (TwoWords)rest[i] + divisor[i];
            rest[i] = (Word)carry;
            carry >>= WORD_BITS;
        }
        owed -= (Word)carry;
    }
    rest[size] = 0;
    return guess;
}

static Division divide_toward_zero(Arena *arena, Integer a, Integer b) {
    if (!a.limbs && !b.limbs)
        return (Division){integer_of(a.value / b.value), integer_of(a.value % b.value)};
    uint32_t storage[2][2];
    Magnitude top = magnitude_in(a, storage[0]), bottom = magnitude_in(b, storage[1]);
    if (top.size < bottom.size || !bottom.size)
        return (Division){integer_of(0), a};
    size_t size = word_count(bottom), steps = word_count(top) - size + 1;
    Word *rest = ARENA_NEW(arena, Word, 2 * (size + steps) + 1);
    if (!rest)
        return (Division){integer_of(0), integer_of(0)};
    Word *quotient = rest + size + steps, *divisor = quotient + steps;
    unsigned shift = WORD_BITS - 1 - highest_bit(word_at(bottom, size - 1));
    to_words(rest, top, shift);
    to_words(divisor, bottom, shift);
    for (size_t i = steps; i--;) {
        if (!arena_spend(arena, size + DIVISION_EFFORT))
            return (Division){integer_of(0), integer_of(0)};
        quotient[i] = quotient_word(rest + i, divisor, size);
    }
    for (size_t i = 0; i < size; i++)
        rest[i] = rest[i] >> shift | rest[i + 1] << 1 << (WORD_BITS - 1 - shift);
    return (Division){from_words(quotient, steps, (a.value < 0) != (b.value < 0)),
                      from_words(rest, size, a.value < 0)};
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

bool integer_sum_start(IntegerSum *sum, Arena *arena, size_t bits) {
    sum->size = bits / LIMB_BITS + 3;
    sum->places = ARENA_ZEROED(arena, int64_t, sum->size);
    return sum->places != nullptr;
}

void integer_sum_add(const IntegerSum *sum, Integer a, uint8_t times) {
    uint32_t storage[2];
    Magnitude magnitude = magnitude_in(a, storage);
    int64_t *restrict places = sum->places;
    if (a.value < 0)
        for (size_t i = 0; i < magnitude.size; i++)
            places[i] -= (int64_t)((uint64_t)magnitude.limbs[i] * times);
    else
        for (size_t i = 0; i < magnitude.size; i++)
            places[i] += (int64_t)((uint64_t)magnitude.limbs[i] * times);
}

/* Returns whether the sum times `sign` is negative, so that the limbs are its complement. */
static bool carry_places(const IntegerSum *sum, int64_t sign, uint32_t *limbs) {
    int64_t carry = 0;
    for (size_t i = 0; i < sum->size; i++) {
        carry += sign * sum->places[i];
        limbs[i] = (uint32_t)carry;
        carry = carry < 0 ? ~(~carry >> LIMB_BITS) : carry >> LIMB_BITS;
    }
    return carry < 0;
}

Integer integer_sum_finish(const IntegerSum *sum, Arena *arena) {
    uint32_t *limbs = ARENA_NEW(arena, uint32_t, sum->size);
    if (!limbs)
        return integer_of(0);
    bool negative = carry_places(sum, 1, limbs);
    if (negative)
        carry_places(sum, -1, limbs);
    return from_limbs(limbs, sum->size, negative);
}

uint32_t integer_residue(Integer a, uint32_t modulus) {
    uint32_t storage[2];
    Magnitude magnitude = magnitude_in(a, storage);
    uint32_t rest = divide_limbs(nullptr, magnitude.limbs, magnitude.size, modulus);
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
    uint32_t *limbs = ARENA_NEW(arena, uint32_t, count *bit_length(base) / LIMB_BITS + 1);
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

uint8_t *integer_to_digits(Arena *arena, Integer a, unsigned base, size_t *count) {
    uint32_t storage[2], group = base;
    Magnitude magnitude = magnitude_in(a, storage);
    size_t size = magnitude.size, length = 0;
    uint8_t *digits = ARENA_ZEROED(arena, uint8_t, (size + 1) * LIMB_BITS / highest_bit(base));
    uint32_t *limbs = arena_copy(arena, magnitude.limbs, size * sizeof *limbs);
    while (group <= UINT32_MAX / base)
        group *= base;
    while (digits && limbs && size && arena_spend(arena, size)) {
        uint32_t rest = divide_limbs(limbs, limbs, size, group);
        size -= !limbs[size - 1];
        for (uint32_t place = 1; size ? place < group : rest > 0; place *= base, rest /= base)
            digits[length++] = (uint8_t)(rest % base);
    }
    *count = length ? length : 1;
    return digits;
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
    integer_write_within(&(Arena){}, out, a);
}
