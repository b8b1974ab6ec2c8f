#include "base/spelling.h"

#include <crypta/common.h>

static const Interval never = {0, 0};

/* With a constant base, the divisions become multiplications. */
ALWAYS_INLINE void spell_between(Spelling *spelling, uint64_t least, uint64_t most, unsigned base) {
    uint8_t *restrict digits = spelling->digits;
    size_t length = 0, least_length = 1;
    for (; least != most; least /= base, most /= base) {
        digits[length++] = ANY_DIGIT;
        least_length = least ? length : least_length;
    }
    /* From here up, the two ends have the same digits. */
    for (; most || !length; most /= base, least_length = length)
        digits[length++] = (uint8_t)(most % base);
    spelling->least_length = least_length;
    spelling->count = spelling->most_length = length;
}

static size_t length_of(double number, unsigned base) {
    size_t length = 1;
    if (number > DBL_MAX / (double)CRYPTA_MAX_BASE)
        return ANY_LENGTH;
    double power = base;
    for (; power <= number; length++)
        power *= base;
    return length;
}

bool spell_range(Spelling *spelling, Interval range, unsigned base) {
    const double margin = 0x1p-40; /* more than the rounding of any power */
    if (interval_is_empty(range))
        return false;
    range = spelling->range = (Interval){larger(ceiling_of(range.low), 0), floor_of(range.high)};
    if (range.low > range.high)
        return false;
    if (range.high >= EXACT_LIMIT) {
        spelling->least_length = length_of(smaller(range.low, 0x1p1000) * (1 - margin), base);
        spelling->most_length = length_of(range.high * (1 + margin), base);
        spelling->count =
            spelling->most_length < LONGEST_SPELLING ? spelling->most_length : LONGEST_SPELLING;
        memset(spelling->digits, ANY_DIGIT, spelling->count);
    } else if (base == 10) {
        spell_between(spelling, (uint64_t)(int64_t)range.low, (uint64_t)(int64_t)range.high, 10);
    } else {
        spell_between(spelling, (uint64_t)(int64_t)range.low, (uint64_t)(int64_t)range.high, base);
    }
    return true;
}

bool spell_integer(Spelling *spelling, Arena *arena, Integer number, unsigned base) {
    spelling->digits = integer_to_digits(arena, number, base, &spelling->count);
    spelling->least_length = spelling->most_length = spelling->count;
    spelling->range = interval_of(number);
    return !arena->failed;
}

/* A digit above the least length may be a leading zero, which is not written. */
static unsigned written_digit(const Spelling *spelling, size_t column) {
    return column < spelling->count && column < spelling->least_length ? spelling->digits[column]
                                                                       : ANY_DIGIT;
}

/* The digits that some numbers are known to have. */
typedef struct {
    DigitSet digits;
    bool has_repeat;
    double sum;
    double least_length;
    double open_places; /* at the most */
} Census;

static inline Census census_of(const Spelling *all, size_t count) {
    Census census = {};
    for (const Spelling *each = all; each < all + count; each++) {
        size_t known = 0, sum = 0;
        for (size_t column = 0; column < each->count; column++) {
            unsigned digit = written_digit(each, column);
            DigitSet own = digit == ANY_DIGIT ? 0 : only_digit(digit);
            census.has_repeat |= (census.digits & own) != 0;
            census.digits |= own;
            known += own != 0;
            sum += own ? digit : 0;
        }
        census.sum += (double)sum;
        census.least_length += (double)each->least_length;
        census.open_places +=
            each->most_length == ANY_LENGTH ? UNBOUNDED : (double)(each->most_length - known);
    }
    return census;
}

Interval spelled_digit_sum(const Spelling *operands, size_t count, unsigned base) {
    Census census = census_of(operands, count);
    return (Interval){larger(census.sum, operands->range.low > 0),
                      smaller(census.sum + census.open_places * (base - 1), operands->range.high)};
}

Interval spelled_length(const Spelling *operands, size_t count, unsigned base) {
    (void)count, (void)base;
    return (Interval){(double)operands->least_length, operands->most_length == ANY_LENGTH
                                                          ? UNBOUNDED
                                                          : (double)operands->most_length};
}

static Bounds place_value(const Spelling *spelling, unsigned base) {
    return bounds_power(bounds_of_point(base), whole_bounds(spelled_length(spelling, 1, base)));
}

Interval spelled_reverse(const Spelling *operands, [[maybe_unused]] size_t count, unsigned base) {
    if (operands->least_length != operands->most_length || operands->range.high >= EXACT_LIMIT)
        return (Interval){operands->range.low > 0, place_value(operands, base).range.high};
    int64_t least = 0, most = 0;
    for (size_t column = 0; column < operands->count; column++) {
        unsigned digit = operands->digits[column];
        least = least * base + (digit == ANY_DIGIT ? 0 : digit);
        most = most * base + (digit == ANY_DIGIT ? base - 1 : digit);
    }
    return (Interval){interval_of(integer_of(least)).low, interval_of(integer_of(most)).high};
}

Interval spelled_concat(const Spelling *operands, size_t count, unsigned base) {
    Bounds result = whole_bounds(operands->range);
    for (const Spelling *each = operands + 1; each < operands + count; each++)
        result =
            bounds_add(bounds_multiply(result, place_value(each, base)), whole_bounds(each->range));
    return result.range;
}

Interval spelled_palindrome(const Spelling *operands, size_t count, unsigned base) {
    (void)count, (void)base;
    size_t length = operands->least_length;
    bool is_known = length == operands->most_length;
    if (length > 1 && written_digit(operands, 0) == 0)
        return never;
    for (size_t column = 0; length == operands->most_length && column < length / 2; column++) {
        unsigned low = written_digit(operands, column),
                 high = written_digit(operands, length - 1 - column);
        if (low == ANY_DIGIT || high == ANY_DIGIT)
            is_known = false;
        else if (low != high)
            return never;
    }
    return (Interval){is_known, 1};
}

/* Each digit that one has more often than the other needs an open place in the other. */
Interval spelled_anagram(const Spelling *operands, [[maybe_unused]] size_t count, unsigned base) {
    const Spelling *a = operands, *b = operands + 1;
    size_t length = a->most_length < b->most_length ? a->most_length : b->most_length;
    size_t uses[2][CRYPTA_MAX_BASE], needed = 0, known = 0;
    if (a->least_length > length || b->least_length > length)
        return never;
    for (size_t side = 0; side < 2; side++) {
        memset(uses[side], 0, base * sizeof **uses);
        for (size_t column = 0; column < operands[side].count; column++)
            if (written_digit(&operands[side], column) != ANY_DIGIT)
                uses[side][operands[side].digits[column]]++;
    }
    for (unsigned digit = 0; digit < base; digit++) {
        needed += uses[uses[1][digit] > uses[0][digit]][digit];
        known += uses[0][digit] + uses[1][digit];
    }
    return (Interval){needed == length && known == 2 * length && a->most_length == b->most_length,
                      needed <= length};
}

static Interval are_distinct(Census census, unsigned base) {
    return census.has_repeat || census.least_length > base ? never
                                                           : (Interval){census.open_places == 0, 1};
}

Interval spelled_distinct(const Spelling *operands, size_t count, unsigned base) {
    return are_distinct(census_of(operands, count), base);
}

Interval spelled_pandigital(const Spelling *operands, size_t count, unsigned base) {
    Census census = census_of(operands, count);
    unsigned missing = bit_count(digits_below(base) & ~(census.digits | 1));
    return missing > census.open_places ? never : are_distinct(census, base);
}

Integer respell_reversed(Arena *arena, const Spelling *operands, [[maybe_unused]] size_t count,
                         unsigned base) {
    return integer_from_digits(arena, operands->digits, operands->count, base);
}

Integer respell_joined(Arena *arena, const Spelling *operands, size_t count, unsigned base) {
    size_t length = 0;
    for (size_t i = 0; i < count; i++)
        length += operands[i].count;
    uint8_t *digits = ARENA_NEW(arena, uint8_t, length), *end = digits;
    for (size_t i = 0; digits && i < count; i++)
        for (size_t column = operands[i].count; column--;)
            *end++ = operands[i].digits[column];
    return digits ? integer_from_digits(arena, digits, length, base) : integer_of(0);
}
