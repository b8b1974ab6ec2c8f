/* Sums: the classics, and random ones against a brute force that adds column by column. */
#include "brute_force.h"
#include "solve/solver.h"
#include "support.h"

enum { MOST_WORDS = 8 };

static void assert_only_solution(const char *text, const char *digits) {
    Buffer expected = {};
    for (; *digits; digits++)
        buffer_byte(&expected, (char)(*digits - '0'));
    assert_solutions(text, &(crypta_rules){}, &expected);
    crypta_buffer_free(&expected);
}

static void solves_the_classics(void **) {
    assert_only_solution("SEND+MORE=MONEY", "95671082");
    assert_only_solution("ZEROES+ONES=BINARY", "6983217054");
    assert_only_solution(
        "SO+MANY+MORE+MEN+SEEM+TO+SAY+THAT+THEY+MAY+SOON+TRY+TO+STAY+AT+HOME+SO+AS+"
        "TO+SEE+OR+HEAR+THE+SAME+ONE+MAN+TRY+TO+MEET+THE+TEAM+ON+THE+MOON+AS+HE+HAS+"
        "AT+THE+OTHER+TEN=TESTS",
        "3127648095");
    assert_int_equal(solved("TWO+TWO=FOUR", nullptr).count, 7);
}

static void counts_past_64_bits(void **) {
    /* 35 * 35! / 16! */
    assert_string_equal(
        solved("ABCDEFGHIJKLMNOPQRST=ABCDEFGHIJKLMNOPQRST", &(crypta_rules){.base = 36})
            .exact_count,
        "17285466267141585537024000000");
    assert_string_equal(solved("A + 0 * ????????????????????????? = A", nullptr).exact_count,
                        "90000000000000000000000000");
}

static void counts_blanks_without_visiting_them(void **) {
    /* With n = 8 * 10^14, the pairs of 15-digit numbers whose sum has 15 digits are n(n + 1)/2. */
    crypta_result result = solved("??????????????? + ??????????????? = ???????????????", nullptr);
    assert_string_equal(result.exact_count, "320000000000000400000000000000");
    assert_in_range(result.nodes, 0, 100000);
    assert_string_equal(solved("odd(??????????????????????? )", nullptr).exact_count,
                        "45000000000000000000000");
    /* The low six columns add up with no carry or with one, and C is any of the 8 other digits. */
    uint64_t listed = 0;
    for (uint64_t a = 1; a <= 9; a++)
        for (uint64_t b = 1; b <= 9; b++)
            listed += a == b ? 0
                             : (a + b <= 9) * (1000000 * (uint64_t)1000001 / 2) +
                                   (a + b <= 8) * (1000000 * (uint64_t)999999 / 2);
    assert_int_equal(solved("A?????? + B?????? + C = ??????? + C", nullptr).count, listed * 8);
}

typedef struct {
    size_t count;
    Word words[MOST_WORDS];
    int signs[MOST_WORDS];
} Sum;

static bool sum_holds(const Board *board, void *context) {
    const Sum *sum = context;
    int carry = 0, base = (int)board->rules.base;
    for (size_t column = 0; column < LONGEST_WORD; column++) {
        bool reached = false;
        for (size_t i = 0; i < sum->count; i++) {
            carry += sum->signs[i] * (int)word_digit(board, &sum->words[i], column);
            reached |= column < sum->words[i].length;
        }
        if (carry % base || !reached)
            break;
        carry /= base;
    }
    return carry == 0;
}

static char random_symbol(Random *random, unsigned base, unsigned letters) {
    if (one_in(random, 12))
        return (char)('0' + pick(random, 0, base < 10 ? base - 1 : 9));
    return (char)('A' + pick(random, 0, letters - 1));
}

/* Long words rarely add up by chance. So most columns are one of a few patterns, and some words
 * are near copies of the one before, on the other side. */
static void spell_words(Random *random, unsigned base, size_t count,
                        char spellings[][LONGEST_WORD + 1]) {
    static const unsigned bits[] = {4, 8, 12, 16, 24, 30, 34, 50, 60, 66, 120, 134};
    unsigned letters = pick(random, 1, base <= 10 ? 7 : base <= 20 ? 4 : 3);
    size_t length = bits[pick(random, 0, COUNT_OF(bits) - 1)] / highest_bit(base) + 1;
    size_t period = one_in(random, 2) ? pick(random, 1, 3) : length;
    bool copies = length > 5 && one_in(random, 2);
    for (size_t i = 0; i < count; i++) {
        char *word = spellings[i];
        size_t size = one_in(random, 3) ? pick(random, 1, (unsigned)length) : length;
        for (size_t j = 0; j < size; j++)
            word[j] = (char)(j < period ? random_symbol(random, base, letters) : word[j - period]);
        if (copies && i + 1 == count) {
            size = strlen(spellings[0]);
            memcpy(word, spellings[0], size);
            word[pick(random, 0, (unsigned)size - 1)] = random_symbol(random, base, letters);
            word[size - 1] = random_symbol(random, base, letters);
        } else if (copies && i) {
            size = 1;
        }
        if (one_in(random, 8))
            word[pick(random, 0, (unsigned)size - 1)] = '?';
        word[size] = '\0';
    }
}

static void matches_brute_force(void **) {
    static const unsigned bases[] = {2,  3,  4,  6,  7,  8,  10, 10, 10,
                                     10, 12, 15, 16, 17, 31, 32, 63, 64};
    uint64_t solvable = 0, long_solvable = 0, cases = case_count(2500);
    for (uint64_t seed = 0; seed < cases; seed++) {
        Random random = {seed};
        Board board = {.rules = random_rules(&random, bases[seed % COUNT_OF(bases)])};
        Sum sum = {.count = pick(&random, 2, one_in(&random, 4) ? MOST_WORDS : 4)};
        char spellings[MOST_WORDS][LONGEST_WORD + 1] = {""};
        spell_words(&random, board.rules.base, sum.count, spellings);
        size_t left =
            one_in(&random, 3) ? pick(&random, 1, (unsigned)sum.count - 1) : sum.count - 1;
        Buffer text = {}, expected = {};
        for (size_t i = 0; i < sum.count; i++) {
            bool minus = one_in(&random, 6);
            buffer_text(&text, i == left ? "=" : i && !minus ? "+" : "");
            buffer_format(&text, "%s%s", minus ? "-" : "", spellings[i]);
            sum.words[i] = board_word(&board, spellings[i]);
            sum.signs[i] = minus == (i < left) ? -1 : 1;
        }
        buffer_byte(&text, ';'); /* so that a last blank is not punctuation */
        if (board.count && board_size(&board) <= 300000) {
            brute_force(&board, sum_holds, &sum, &expected);
            assert_solutions(buffer_string(&text), &board.rules, &expected);
        }
        solvable += expected.size > 0;
        long_solvable += expected.size && sum.words[0].length * highest_bit(board.rules.base) > 128;
        crypta_buffer_free(&text);
        crypta_buffer_free(&expected);
    }
    assert_true(solvable > cases / 5);
    assert_true(long_solvable > cases / 200);
}

/* Many letters fill whole blocks, and make the planner work from both ends. */
static void matches_brute_force_on_wide_searches(void **) {
    for (uint64_t seed = 0; seed < case_count(24); seed++) {
        Random random = {seed};
        Board board = {.rules = {.base = 9, .digits = digits_below(9), .leading_zeros = seed % 2}};
        Sum sum = {.count = pick(&random, 3, MOST_WORDS)};
        unsigned longest = pick(&random, 2, 5);
        Buffer text = {}, expected = {};
        for (size_t i = 0; i < sum.count; i++) {
            char spelling[8] = "";
            bool last = i + 1 == sum.count;
            for (size_t j = last ? longest + (sum.count > 5) : pick(&random, longest - 1, longest);
                 j--;)
                spelling[j] = (char)('A' + pick(&random, 0, 8));
            buffer_format(&text, "%s%s", last ? "=" : i ? "+" : "", spelling);
            sum.words[i] = board_word(&board, spelling);
            sum.signs[i] = last ? -1 : 1;
        }
        brute_force(&board, sum_holds, &sum, &expected);
        assert_solutions(buffer_string(&text), &board.rules, &expected);
        crypta_buffer_free(&text);
        crypta_buffer_free(&expected);
    }
}

static bool ignore_rows(void *context, const uint8_t *digits, size_t count) {
    return context || digits || count;
}

/* These are too large for the brute force. A listing, which never merges nodes, stands in. */
static void merged_counts_match_listings(void **) {
    crypta_error error;
    crypta_solver *solver = crypta_solver_new(nullptr, &error);
    uint64_t merged = 0;
    for (uint64_t seed = 0; seed < case_count(20); seed++) {
        Random random = {seed};
        crypta_rules rules = random_rules(&random, 10);
        char text[] = "... + ... + ... + ... = ....";
        for (char *at = text; *at; at++)
            if (*at == '.')
                *at = "?????AABC7"[pick(&random, 0, 9)];
        crypta_puzzle *puzzle = parsed(text, &rules);
        crypta_result counted, listed;
        assert_true(crypta_solve(solver, puzzle, nullptr, &counted, &error));
        bool is_merged = solver->plan.engine == ENGINE_MERGING;
        if (counted.count < 20000000) {
            assert_true(crypta_solve(solver, puzzle, &(crypta_search){.on_solutions = ignore_rows},
                                     &listed, &error));
            assert_int_equal(counted.count, listed.count);
            merged += counted.count && is_merged;
        }
        crypta_puzzle_free(puzzle);
    }
    crypta_solver_free(solver);
    assert_true(merged > 2);
}

static void counts_twins_when_every_digit_is_used(void **) {
    assert_int_equal(solved("WHY+BUY+MAD+GUY=MUTT", &(crypta_rules){}).count, 336);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(solves_the_classics),
                                       cmocka_unit_test(counts_past_64_bits),
                                       cmocka_unit_test(counts_twins_when_every_digit_is_used),
                                       cmocka_unit_test(merged_counts_match_listings),
                                       cmocka_unit_test(counts_blanks_without_visiting_them),
                                       cmocka_unit_test(matches_brute_force),
                                       cmocka_unit_test(matches_brute_force_on_wide_searches)};
    return cmocka_run_group_tests(tests, use_utf8, nullptr);
}
