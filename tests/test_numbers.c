/* Exact numbers, against known values and the laws of arithmetic. */
#include "base/number_theory.h"
#include "base/value.h"
#include "support.h"

static Arena arena;

static int free_arena(void **) {
    arena_free(&arena);
    return 0;
}

static Integer number(const char *decimal) {
    bool negative = *decimal == '-';
    uint8_t digits[200];
    size_t count = 0;
    for (decimal += negative; decimal[count]; count++)
        digits[count] = (uint8_t)(decimal[count] - '0');
    Integer value = integer_from_digits(&arena, digits, count, 10);
    return negative ? integer_negate(value) : value;
}

static void assert_integer(Integer value, const char *expected) {
    Buffer text = {};
    integer_write(&text, value);
    assert_string_equal(buffer_string(&text), expected);
    crypta_buffer_free(&text);
}

static void knows_famous_numbers(void **) {
    assert_integer(integer_power(&arena, integer_of(2), 128),
                   "340282366920938463463374607431768211456");
    assert_integer(integer_power(&arena, integer_of(-10), 19), "-10000000000000000000");
    assert_integer(falling_factorial(&arena, 30, 30), "265252859812191058636308480000000");
    assert_integer(integer_of_unsigned(&arena, UINT64_MAX), "18446744073709551615");
    /* The factors of 2^67 - 1, and of the seventh Fermat number. */
    assert_integer(integer_multiply(&arena, number("193707721"), number("761838257287")),
                   "147573952589676412927");
    Division division = integer_divide(&arena, number("340282366920938463463374607431768211457"),
                                       number("59649589127497217"));
    assert_integer(division.quotient, "5704689200685129054721");
    assert_integer(division.remainder, "0");
    division = integer_divide(&arena, number("-100000000000000000000001"),
                              number("10000000000000000000000"));
    assert_integer(division.quotient, "-11");
    assert_integer(division.remainder, "9999999999999999999999");
}

/* Limbs of all ones or all zeros are where carries and quotient guesses go wrong. */
static Integer awkward_number(Random *random) {
    static const uint32_t limbs[] = {0,          1,          0x7FFFFFFF, 0x80000000,
                                     0xFFFFFFFE, 0xFFFFFFFF, 0x40000000};
    Integer value = integer_of(0);
    for (unsigned size = pick(random, 1, 6); size--;) {
        uint32_t limb =
            one_in(random, 3) ? (uint32_t)random_next(random) : limbs[pick(random, 0, 6)];
        value = integer_add(&arena, integer_multiply(&arena, value, integer_of((int64_t)1 << 32)),
                            integer_of(limb));
    }
    return one_in(random, 2) ? value : integer_negate(value);
}

static void obeys_the_laws(void **) {
    enum { PRIME = 1000000007 };
    for (uint64_t seed = 0; seed < case_count(20000); seed++) {
        Random random = {seed};
        arena_reset(&arena);
        Integer a = awkward_number(&random), b = awkward_number(&random), root;
        uint64_t first = integer_residue(a, PRIME), second = integer_residue(b, PRIME);
        assert_int_equal(integer_residue(integer_multiply(&arena, a, b), PRIME),
                         first * second % PRIME);
        assert_int_equal(integer_residue(integer_add(&arena, a, b), PRIME),
                         (first + second) % PRIME);
        assert_int_equal(integer_compare(a, b), integer_sign(integer_subtract(&arena, a, b)));
        if (integer_bits(b) < 2)
            continue;
        Division division = integer_divide(&arena, a, b);
        Integer back =
            integer_add(&arena, integer_multiply(&arena, division.quotient, b), division.remainder);
        assert_int_equal(integer_compare(back, a), 0);
        assert_true(integer_compare(integer_abs(division.remainder), integer_abs(b)) < 0);
        assert_int_not_equal(integer_sign(division.remainder), -integer_sign(b));

        uint64_t degree = pick(&random, 2, 7);
        Integer power = integer_power(&arena, b, degree);
        assert_true(integer_root(&arena, power, degree, &root));
        assert_int_equal(integer_compare(root, degree % 2 ? b : integer_abs(b)), 0);
        assert_false(
            integer_root(&arena, integer_add(&arena, power, integer_of(1)), degree, &root));
        Integer next = integer_add(&arena, a, integer_of(1));
        Integer common =
            integer_gcd(&arena, integer_multiply(&arena, a, b), integer_multiply(&arena, next, b));
        assert_int_equal(integer_compare(common, integer_abs(b)), 0);
    }
}

static void tells_primes(void **) {
    /* Each of these fools the Miller-Rabin test for more of the first primes than the last. */
    static const char *const impostors[] = {"2047",
                                            "1373653",
                                            "25326001",
                                            "3215031751",
                                            "2152302898747",
                                            "3474749660383",
                                            "341550071728321",
                                            "3825123056546413051",
                                            "318665857834031151167461",
                                            "3317044064679887385961981"};
    for (size_t i = 0; i < COUNT_OF(impostors); i++)
        assert_false(integer_is_prime(&arena, number(impostors[i])));
    assert_true(integer_is_prime(&arena, number("2305843009213693951")));
    assert_true(integer_is_prime(&arena, number("618970019642690137449562111")));
    size_t count = 0;
    for (int64_t n = -5; n < 100000; n++)
        count += integer_is_prime(&arena, integer_of(n));
    assert_int_equal(count, 9592);
}

static void keeps_fractions_in_lowest_terms(void **) {
    Value sum = value_of(integer_of(0));
    for (int64_t n = 1; n <= 50; n++)
        sum = value_add(&arena, sum,
                        value_divide(&arena, value_of(integer_of(1)), value_of(integer_of(-n))));
    Buffer text = {};
    value_write(&(Arena){}, &text, sum);
    assert_string_equal(buffer_string(&text), "-13943237577224054960759/3099044504245996706400");
    crypta_buffer_free(&text);
}

static void holds_a_hundred_thousand_digits(void **) {
    Value ten = value_of(integer_of(10));
    assert_int_equal(value_power(&arena, ten, value_of(integer_of(99999))).kind, VALUE_EXACT);
    assert_int_equal(value_power(&arena, ten, value_of(integer_of(100001))).kind, VALUE_VAST);
    Value largest = value_of(integer_of(25205));
    assert_int_equal(value_factorial(&arena, largest, largest).kind, VALUE_EXACT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(knows_famous_numbers), cmocka_unit_test(obeys_the_laws),
        cmocka_unit_test(tells_primes), cmocka_unit_test(keeps_fractions_in_lowest_terms),
        cmocka_unit_test(holds_a_hundred_thousand_digits)};
    return cmocka_run_group_tests(tests, nullptr, free_arena);
}
