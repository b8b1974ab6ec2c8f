#include "generate/calculations.h"

#include "base/error.h"
#include "draw/line.h"
#include "generate/grids.h"

#include <assert.h>

static constexpr uint64_t LARGEST_OPERAND = (uint64_t)1 << 60;

/* 0 if it passes the largest operand. */
static uint64_t power_of(unsigned base, unsigned exponent) {
    uint64_t power = 1;
    for (; exponent && power; exponent--)
        power = power <= LARGEST_OPERAND / base ? power * base : 0;
    return power;
}

bool settle_size(crypta_recipe *recipe, unsigned base, crypta_error *error) {
    static const unsigned usual[][2] = {{3, 2}, {5, 2}, {5, 0}, {3, 2}};
    unsigned *size = recipe->size, longest = 1;
    if (!size[0] && !size[1])
        memcpy(size, usual[recipe->kind - CRYPTA_LONG_MULTIPLICATION], sizeof recipe->size);
    while (power_of(base, longest + 1))
        longest++;
    if (recipe->kind == CRYPTA_SQUARE_ROOT ? size[1] : !size[0] || !size[1])
        return FAIL(error, CRYPTA_BAD_INPUT,
                    size[0] && size[1]
                        ? "the size of a square root is one number, the digits under its sign"
                        : "this kind's size is two numbers, as in 3x2: the digits of its operands");
    if (size[0] > longest || size[1] > longest)
        return FAIL(error, CRYPTA_PAST_LIMIT, "an operand has at most %u digits in base %u",
                    longest, base);
    return recipe->kind != CRYPTA_LONG_DIVISION || size[0] >= size[1] ||
           FAIL(error, CRYPTA_BAD_INPUT,
                "the size of a division gives the dividend first, which is the longer");
}

/* Of those with that many digits, but for 0 and 1. */
static NumberRange numbers_of(unsigned base, unsigned length) {
    uint64_t least = power_of(base, length - 1), end = power_of(base, length);
    assert(least && least < end);
    return (NumberRange){least < 2 && end > 2 ? 2 : least, end};
}

/* Half of the roots and divisions leave nothing over. */
static uint64_t draw_radicand(Random *random, unsigned base, unsigned length) {
    NumberRange roots = numbers_of(base, (length + 1) / 2), wanted = numbers_of(base, length);
    bool is_exact = random_below(random, 2);
    for (;; is_exact = is_exact && random_below(random, 64)) {
        uint64_t root = random_within(random, (NumberRange){roots.least / 2, roots.end});
        uint64_t radicand = root < UINT32_MAX
                                ? root * root + (is_exact ? 0 : random_below(random, 2 * root + 1))
                                : 0;
        if (radicand >= wanted.least && radicand < wanted.end)
            return radicand;
    }
}

static void draw_division(Buffer *out, Random *random, unsigned base, NumberRange dividends,
                          uint64_t divisor) {
    assert(divisor);
    uint64_t dividend = random_within(random, dividends), multiple = dividend - dividend % divisor;
    draw_in_base(out, random_below(random, 2) && multiple >= dividends.least ? multiple : dividend,
                 base);
    buffer_byte(out, '/');
    draw_in_base(out, divisor, base);
}

/* A multiplier that ends in 0 would only shift the product. */
static void draw_multiplication(Buffer *out, Random *random, unsigned base, NumberRange operands,
                                uint64_t multiplier) {
    draw_in_base(out, random_within(random, operands), base);
    buffer_byte(out, '*');
    draw_in_base(out, multiplier + !(multiplier % base), base);
}

bool draw_calculation(Buffer *out, Random *random, const crypta_recipe *recipe, unsigned base) {
    const unsigned *size = recipe->size;
    if (recipe->kind == CRYPTA_SQUARE_ROOT) {
        buffer_text(out, "sqrt(");
        draw_in_base(out, draw_radicand(random, base, size[0]), base);
        buffer_byte(out, ')');
        return true;
    }
    NumberRange first = numbers_of(base, size[0]), second = numbers_of(base, size[1]);
    if (recipe->kind == CRYPTA_GRID) {
        draw_grid(out, random, base, first, second);
        return false;
    }
    bool divides = recipe->kind == CRYPTA_LONG_DIVISION;
    (divides ? draw_division : draw_multiplication)(out, random, base, first,
                                                    random_within(random, second));
    return divides || size[1] > 1;
}
