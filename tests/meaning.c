#include "meaning.h"

#include <crypta/common.h>

enum { SLOW_BITS = 4000 };

static const Number no_value = {{nullptr, 0}, {nullptr, 0}};

#define NODE_TEXT(name, text) text,
const char *node_text(NodeKind node) {
    static const char *const texts[] = {EACH_NODE(NODE_TEXT)};
    return texts[node];
}

static Number small(int64_t value) {
    return number_of(integer_of(value));
}

static Number give_up(Calculator *calculator) {
    calculator->gave_up = true;
    return no_value;
}

static Integer plus(Calculator *calculator, Integer a, Integer b) {
    return integer_add(&calculator->arena, a, b);
}

static Integer times(Calculator *calculator, Integer a, Integer b) {
    return integer_multiply(&calculator->arena, a, b);
}

static Integer over(Calculator *calculator, Integer a, Integer b) {
    return integer_divide(&calculator->arena, a, b).quotient;
}

static Integer rest(Calculator *calculator, Integer a, Integer b) {
    return integer_divide(&calculator->arena, a, b).remainder;
}

static Integer common_factor(Calculator *calculator, Integer a, Integer b) {
    return b.value ? common_factor(calculator, b, rest(calculator, a, b)) : integer_abs(a);
}

static Number ratio(Calculator *calculator, Integer top, Integer bottom) {
    if (!bottom.value || integer_is(bottom, 1))
        return (Number){top, bottom};
    Integer common = common_factor(calculator, top, bottom);
    common = bottom.value < 0 ? integer_negate(common) : common;
    return (Number){over(calculator, top, common), over(calculator, bottom, common)};
}

int compare_numbers(Calculator *calculator, Number a, Number b) {
    return integer_compare(times(calculator, a.top, b.bottom), times(calculator, b.top, a.bottom));
}

static Integer raised(Calculator *calculator, Integer a, int64_t exponent) {
    if (!exponent)
        return integer_of(1);
    Integer half = raised(calculator, a, exponent / 2), square = times(calculator, half, half);
    return exponent % 2 ? times(calculator, square, a) : square;
}

/* Newton's method comes down on the root from above. It fails if the root is not exact. */
static bool find_root(Calculator *calculator, Integer a, Integer degree, Integer *root) {
    int64_t bits = (int64_t)integer_bits(a), n = degree.value;
    *root = a;
    if (a.value < 0 && !integer_is_odd(degree))
        return false;
    if (bits <= 1 || integer_is(degree, 1))
        return true;
    if (degree.limbs || n >= bits)
        return false;
    Integer size = integer_abs(a), next = raised(calculator, integer_of(2), bits / n + 1), guess;
    do {
        guess = next;
        next = plus(calculator, times(calculator, guess, integer_of(n - 1)),
                    over(calculator, size, raised(calculator, guess, n - 1)));
        next = over(calculator, next, degree);
    } while (integer_compare(next, guess) < 0);
    *root = a.value < 0 ? integer_negate(guess) : guess;
    return !integer_compare(raised(calculator, guess, n), size);
}

static Number power(Calculator *calculator, Number a, Number exponent) {
    Integer top, bottom;
    if (!find_root(calculator, a.top, exponent.bottom, &top) ||
        !find_root(calculator, a.bottom, exponent.bottom, &bottom))
        return no_value;
    int64_t count = integer_abs(exponent.top).value;
    int64_t growth = (int64_t)number_bits((Number){top, bottom}) - 1;
    if (!growth && count)
        count = integer_is_odd(exponent.top) ? 1 : 2;
    else if (exponent.top.limbs || count > SLOW_BITS || count * growth > SLOW_BITS)
        return give_up(calculator);
    top = raised(calculator, top, count);
    bottom = raised(calculator, bottom, count);
    if (exponent.top.value >= 0)
        return (Number){top, bottom};
    return (Number){top.value < 0 ? integer_negate(bottom) : bottom, integer_abs(top)};
}

static Number factorial(Calculator *calculator, Integer a) {
    if (a.limbs || a.value > SLOW_BITS / 8)
        return give_up(calculator);
    Integer product = integer_of(1);
    for (int64_t i = 2; i <= a.value; i++)
        product = times(calculator, product, integer_of(i));
    return number_of(product);
}

/* One round of the Miller-Rabin test: is the witness to this power 1, by way of no root of 1 but
 * the two that a prime allows? It gives that power, or 0 after any other root. */
static Integer witness_power(Calculator *calculator, int64_t witness, Integer exponent, Integer n) {
    if (!exponent.value)
        return integer_of(1);
    Integer half = witness_power(calculator, witness, over(calculator, exponent, integer_of(2)), n);
    Integer square = rest(calculator, times(calculator, half, half), n);
    if (integer_is(square, 1) && !integer_is(half, 1) &&
        integer_compare(plus(calculator, half, integer_of(1)), n))
        return integer_of(0);
    return integer_is_odd(exponent)
               ? rest(calculator, times(calculator, square, integer_of(witness)), n)
               : square;
}

static bool is_prime(Calculator *calculator, Integer n) {
    enum { LAST_DIVISOR = 100, LAST_WITNESS = 17 };
    if (integer_compare(n, integer_of(2)) < 0)
        return false;
    for (int64_t divisor = 2; divisor <= LAST_DIVISOR; divisor++) {
        if (integer_compare(n, integer_of(divisor * divisor)) < 0)
            return true;
        if (!rest(calculator, n, integer_of(divisor)).value)
            return false;
    }
    Integer less = plus(calculator, n, integer_of(-1));
    for (int64_t witness = 2; witness <= LAST_WITNESS; witness++)
        if (!integer_is(witness_power(calculator, witness, less, n), 1))
            return false;
    return true;
}

/* If 2n is k(k + 1), then 8n + 1 is the square of 2k + 1. */
static bool is_triangular(Calculator *calculator, Integer n) {
    Integer root;
    return find_root(calculator,
                     plus(calculator, times(calculator, n, integer_of(8)), integer_of(1)),
                     integer_of(2), &root);
}

static bool whole_number_passes(Calculator *calculator, NodeKind node, Integer n) {
    Integer root;
    switch (node) {
    case NODE_PRIME:
        return is_prime(calculator, n);
    case NODE_SQUARE:
    case NODE_CUBE:
        return find_root(calculator, n, integer_of(node == NODE_SQUARE ? 2 : 3), &root);
    case NODE_TRIANGULAR:
        return is_triangular(calculator, n);
    default:
        return integer_is_odd(n) == (node == NODE_ODD);
    }
}

/* The digits of some numbers, one after another, from the units of the last. */
typedef struct {
    size_t length;
    uint8_t *digits;
    uint16_t uses[CRYPTA_MAX_BASE];
} Written;

static Written write_out(Calculator *calculator, const Number *numbers, size_t count) {
    size_t room = count;
    for (size_t i = 0; i < count; i++)
        room += integer_bits(numbers[i].top);
    Written written = {.digits = ARENA_NEW(&calculator->arena, uint8_t, room)};
    while (count--) {
        Division step = {.quotient = numbers[count].top};
        do {
            step = integer_divide(&calculator->arena, step.quotient, integer_of(calculator->base));
            written.digits[written.length++] = (uint8_t)step.remainder.value;
            written.uses[step.remainder.value]++;
        } while (step.quotient.value);
    }
    return written;
}

static Number read_back(Calculator *calculator, const Written *written, unsigned base,
                        bool is_backwards) {
    Integer value = integer_of(0);
    for (size_t i = 0; i < written->length; i++)
        value = plus(calculator, times(calculator, value, integer_of(base)),
                     integer_of(written->digits[is_backwards ? i : written->length - 1 - i]));
    return number_of(value);
}

static Number read_digits(Calculator *calculator, NodeKind node, const Number *operands,
                          size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!is_whole(operands[i]) || operands[i].top.value < 0)
            return no_value;
    Written written = write_out(calculator, operands, node == NODE_ANAGRAM ? 1 : count), other;
    bool holds = true;
    switch (node) {
    case NODE_DIGITSUM:
        return read_back(calculator, &written, 1, false);
    case NODE_LENGTH:
        return small((int64_t)written.length);
    case NODE_REVERSE:
    case NODE_CONCAT:
        return read_back(calculator, &written, calculator->base, node == NODE_REVERSE);
    case NODE_PALINDROME:
        for (size_t i = 0; i < written.length; i++)
            holds &= written.digits[i] == written.digits[written.length - 1 - i];
        return small(holds);
    case NODE_ANAGRAM:
        other = write_out(calculator, operands + 1, 1);
        return small(!memcmp(written.uses, other.uses, sizeof other.uses));
    default:
        for (unsigned digit = 0; digit < calculator->base; digit++)
            holds &= written.uses[digit] == 1 ||
                     (!written.uses[digit] && (node == NODE_DISTINCT || !digit));
        return small(holds);
    }
}

static Number negated(Number a) {
    return (Number){integer_negate(a.top), a.bottom};
}

static Number apply_to_one(Calculator *calculator, NodeKind node, Number a) {
    switch (node) {
    case NODE_NEGATE:
        return negated(a);
    case NODE_ABS:
        return a.top.value < 0 ? negated(a) : a;
    case NODE_SQRT:
        return power(calculator, a, (Number){integer_of(1), integer_of(2)});
    case NODE_FACTORIAL:
        return is_whole(a) && a.top.value >= 0 ? factorial(calculator, a.top) : no_value;
    case NODE_COUNT:
        return a;
    case NODE_NOT:
        return small(!a.top.value);
    default:
        return small(is_whole(a) && whole_number_passes(calculator, node, a.top));
    }
}

static Number apply_to_two(Calculator *calculator, NodeKind node, Number a, Number b) {
    if (!has_value(a) || !has_value(b))
        return no_value;
    Integer left = times(calculator, a.top, b.bottom), right = times(calculator, b.top, a.bottom);
    Integer bottom = times(calculator, a.bottom, b.bottom);
    int order = integer_compare(left, right);
    switch (node) {
    case NODE_ADD:
    case NODE_COUNT:
        return ratio(calculator, plus(calculator, left, right), bottom);
    case NODE_SUBTRACT:
        return ratio(calculator, plus(calculator, left, integer_negate(right)), bottom);
    case NODE_MULTIPLY:
        return ratio(calculator, times(calculator, a.top, b.top), bottom);
    case NODE_DIVIDE:
        return ratio(calculator, left, right);
    case NODE_FLOOR_DIVIDE:
        return right.value ? number_of(over(calculator, left, right)) : no_value;
    case NODE_MODULO:
        return right.value ? ratio(calculator, rest(calculator, left, right), bottom) : no_value;
    case NODE_POWER:
        return power(calculator, a, b);
    case NODE_MIN:
    case NODE_AND:
    case NODE_CHAIN:
        return order < 0 ? a : b;
    case NODE_MAX:
    case NODE_OR:
        return order > 0 ? a : b;
    case NODE_GCD:
        return integer_is(bottom, 1) ? number_of(common_factor(calculator, left, right)) : no_value;
    case NODE_LCM:
        return integer_is(bottom, 1)
                   ? number_of(over(calculator, integer_abs(times(calculator, left, right)),
                                    common_factor(calculator, left, right)))
                   : no_value;
    case NODE_EQUAL:
    case NODE_UNEQUAL:
        return small((order == 0) == (node == NODE_EQUAL));
    case NODE_LESS:
    case NODE_AT_LEAST:
        return small((order < 0) == (node == NODE_LESS));
    default:
        return small((order > 0) == (node == NODE_GREATER));
    }
}

static bool reads_digits(NodeKind node) {
    return (node >= NODE_DIGITSUM && node <= NODE_CONCAT) ||
           (node >= NODE_PALINDROME && node <= NODE_PANDIGITAL);
}

Number meaning_of(Calculator *calculator, NodeKind node, const Number *operands, size_t count) {
    Number result = operands[0];
    if (calculator->gave_up)
        return no_value;
    if (reads_digits(node))
        result = read_digits(calculator, node, operands, count);
    else if (count == 1 && has_value(result))
        result = apply_to_one(calculator, node, result);
    else
        for (size_t i = 1; i < count; i++)
            result = apply_to_two(calculator, node, result, operands[i]);
    if (!has_value(result))
        return node >= NODE_EQUAL ? small(0) : no_value;
    return number_bits(result) > SLOW_BITS ? give_up(calculator) : result;
}
