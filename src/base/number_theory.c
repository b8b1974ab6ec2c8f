#include "base/number_theory.h"

#include "base/modular.h"
#include "base/random.h"

Integer integer_power(Arena *arena, Integer base, uint64_t exponent) {
    Integer result = integer_of(1);
    for (unsigned bit = bit_length(exponent); bit--;) {
        result = integer_multiply(arena, result, result);
        if (exponent >> bit & 1)
            result = integer_multiply(arena, result, base);
    }
    return result;
}

Integer integer_gcd(Arena *arena, Integer a, Integer b) {
    ArenaMark mark = arena_mark(arena);
    Integer pair[2] = {integer_abs(a), integer_abs(b)};
    while (pair[1].value) {
        Integer rest = integer_divide(arena, pair[0], pair[1]).remainder;
        pair[0] = pair[1];
        pair[1] = rest;
        integers_keep(arena, mark, pair, 2);
    }
    return pair[0];
}

Integer falling_factorial(Arena *arena, uint32_t n, uint32_t count) {
    if (count > n)
        return integer_of(0);
    if (count <= 1)
        return integer_of(count ? n : 1);
    /* Halves keep the factors balanced and the garbage small. */
    Integer upper = falling_factorial(arena, n, count / 2);
    return integer_multiply(arena, upper,
                            falling_factorial(arena, n - count / 2, count - count / 2));
}

int64_t small_root(int64_t a, uint64_t degree) {
    /* Newton's method starts from a guess that is too large. */
    for (int64_t root = (int64_t)1 << (bit_length((uint64_t)a) + degree - 1) / degree; a;) {
        int64_t share = a;
        for (uint64_t i = 1; i < degree; i++)
            share /= root;
        if (share >= root)
            return root;
        root -= (root - share - 1) / (int64_t)degree + 1;
    }
    return 0;
}

/* The root of a positive number, rounded down. */
static Integer floor_root(Arena *arena, Integer a, uint64_t degree) {
    uint64_t root_bits = (integer_bits(a) + degree - 1) / degree;
    if (root_bits <= 1)
        return integer_of(1);
    if (!a.limbs)
        return integer_of(small_root(a.value, degree));
    /* The root of the top half is so close that Newton's method needs only a few steps. */
    Integer scale = integer_power(arena, integer_of(2), root_bits / 2);
    Integer top = integer_divide(arena, a, integer_power(arena, scale, degree)).quotient;
    Integer root = integer_add(arena, floor_root(arena, top, degree), integer_of(1));
    root = integer_multiply(arena, root, scale);
    for (ArenaMark mark = arena_mark(arena); !arena->failed;) {
        Integer share = integer_divide(arena, a, integer_power(arena, root, degree - 1)).quotient;
        Integer excess = integer_subtract(arena, share, root);
        if (excess.value >= 0)
            break;
        Integer step = integer_divide(arena, excess, integer_of((int64_t)degree)).quotient;
        root = integer_add(arena, root, step);
        integers_keep(arena, mark, &root, 1);
    }
    return root;
}

bool integer_root(Arena *arena, Integer a, uint64_t degree, Integer *root) {
    if (a.value < 0 && degree % 2 == 0)
        return false;
    *root = a.value ? floor_root(arena, integer_abs(a), degree) : a;
    if (a.value < 0)
        *root = integer_negate(*root);
    return integer_compare(integer_power(arena, *root, degree), a) == 0;
}

bool may_be_power(Integer a, uint64_t degree) {
    /* Each is 1 more than a multiple of 6, and three of them fit in a limb. */
    static const uint32_t primes[][3] = {
        {1009, 1021, 1033}, {1039, 1051, 1063}, {1069, 1087, 1093}};
    uint32_t order = (uint32_t)gcd_of(degree, 6);
    for (size_t i = 0; a.limbs && order > 1 && i < COUNT_OF(primes); i++) {
        uint32_t rest = integer_residue(a, primes[i][0] * primes[i][1] * primes[i][2]);
        for (const uint32_t *prime = primes[i]; prime < primes[i] + COUNT_OF(primes[i]); prime++)
            if (raise_residue(rest % *prime, (*prime - 1) / order, modulus_of(*prime)) > 1)
                return false;
    }
    return true;
}

static inline Integer multiply_modulo(Arena *arena, Integer a, Integer b, Integer modulus) {
    if (!modulus.limbs && modulus.value <= UINT32_MAX)
        return integer_of(
            (int64_t)((uint64_t)a.value * (uint64_t)b.value % (uint64_t)modulus.value));
#ifdef __SIZEOF_INT128__
    __extension__ typedef unsigned __int128 Wide;
    if (!modulus.limbs)
        return integer_of(
            (int64_t)((Wide)(uint64_t)a.value * (uint64_t)b.value % (uint64_t)modulus.value));
#endif
    return integer_divide(arena, integer_multiply(arena, a, b), modulus).remainder;
}

static bool has_bit(Integer a, size_t bit) {
    return (a.limbs ? a.limbs[bit / 32] >> bit % 32 : (uint64_t)a.value >> bit) & 1;
}

/* The Miller-Rabin test: whether `witness`, which is below the odd `n`, proves it composite. */
static bool proves_composite(Arena *arena, Integer n, Integer witness) {
    Integer last = integer_add(arena, n, integer_of(-1)), power = integer_of(1);
    ArenaMark mark = arena_mark(arena);
    for (size_t bit = integer_bits(last); bit-- && !arena->failed;) {
        Integer square = multiply_modulo(arena, power, power, n);
        if (integer_is(square, 1) && !integer_is(power, 1) && integer_compare(power, last))
            return true; /* modulo a prime, only 1 and -1 square to 1 */
        power = has_bit(last, bit) ? multiply_modulo(arena, square, witness, n) : square;
        if (n.limbs)
            integers_keep(arena, mark, &power, 1);
    }
    return !integer_is(power, 1);
}

bool integer_is_prime(Arena *arena, Integer n) {
    static const uint32_t primes[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41};
    enum { LAST_PRIME = 41, PROVEN_BITS = 81, FURTHER_WITNESSES = 32 };
    if (n.value <= 0 || integer_is(n, 1))
        return false;
    for (size_t i = 0; i < COUNT_OF(primes); i++)
        if (!integer_residue(n, primes[i]))
            return integer_is(n, primes[i]);
    if (!n.limbs && n.value < (int64_t)LAST_PRIME * LAST_PRIME)
        return true;
    /* These many of the first primes are known to expose every composite of that size. */
    size_t bits = integer_bits(n);
    size_t needed = bits <= 20 ? 2 : bits <= 31 ? 4 : bits <= 40 ? 5 : COUNT_OF(primes);
    for (size_t i = 0; i < needed; i++)
        if (proves_composite(arena, n, integer_of(primes[i])))
            return false;
    Random random = {integer_residue(n, UINT32_MAX)};
    for (size_t i = 0; bits > PROVEN_BITS && i < FURTHER_WITNESSES; i++)
        if (proves_composite(arena, n, integer_of((int64_t)(random_next(&random) >> 3) + 2)))
            return false;
    return true;
}
