/* The engines on puzzles that are too large for a brute force: each finds the solution that the
 * puzzle was made from, and all that the others find. On small ones, `assert_solutions` forces each
 * engine against a brute force. */
#include "solve/solver.h"
#include "support.h"

enum { MOST_ROWS = 40, LONGEST = 80, SHARDS = 3 };

/* A true calculation, and the text that hides it. */
typedef struct {
    crypta_rules rules;
    Buffer text;
    Buffer answer; /* a digit for each unknown */
    bool has_letter[CRYPTA_MAX_BASE];
} Made;

typedef struct {
    size_t length;
    unsigned digits[LONGEST]; /* units first */
} Number;

static Number random_number(Random *random, size_t length, unsigned least, unsigned base) {
    Number number = {length, {}};
    for (size_t i = 0; i < length; i++)
        number.digits[i] = pick(random, i + 1 == length ? 1 : least, base - 1);
    return number;
}

static void add_multiple(Number *sum, const Number *other, unsigned times, size_t shift,
                         unsigned base) {
    unsigned carry = 0;
    for (size_t i = shift; i < other->length + shift || carry; i++, carry /= base) {
        carry += sum->digits[i] + other->digits[i - shift] * times;
        sum->digits[i] = carry % base;
        sum->length = i < sum->length ? sum->length : i + 1;
    }
}

static void write_in_letters(Made *made, const Number *number, const char *after) {
    static const char letters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvw";
    for (size_t i = number->length; i--;) {
        unsigned digit = number->digits[i];
        buffer_byte(&made->text, letters[digit]);
        buffer_repeat(&made->answer, (char)digit, !made->has_letter[digit]);
        made->has_letter[digit] = true;
    }
    buffer_text(&made->text, after);
}

static void write_in_blanks(Made *made, Random *random, const Number *number, unsigned one_clue_in,
                            const char *after) {
    for (size_t i = number->length; i--;) {
        bool is_clue = one_in(random, one_clue_in);
        buffer_byte(&made->text, (char)(is_clue ? '0' + number->digits[i] : '?'));
        buffer_repeat(&made->answer, (char)number->digits[i], !is_clue);
    }
    buffer_text(&made->text, after);
}

static Made make_sum(Random *random, unsigned base, size_t width, size_t addends) {
    Made made = {.rules = {.base = base, .case_sensitive = true}};
    Number total = {};
    for (size_t i = 0; i < addends; i++) {
        Number addend = random_number(random, width, 0, base);
        add_multiple(&total, &addend, 1, 0, base);
        write_in_letters(&made, &addend, i + 1 < addends ? " + " : " = ");
    }
    write_in_letters(&made, &total, ";");
    return made;
}

static Made make_skeleton(Random *random, unsigned base, size_t width, unsigned one_clue_in) {
    Made made = {.rules.base = base};
    Number a = random_number(random, width, 0, base), b = random_number(random, width, 1, base),
           total = {};
    write_in_blanks(&made, random, &a, one_clue_in, " * ");
    write_in_blanks(&made, random, &b, one_clue_in, " = ");
    for (size_t i = 0; i < width; i++) {
        Number row = {};
        add_multiple(&row, &a, b.digits[i], 0, base);
        add_multiple(&total, &row, 1, i, base);
        write_in_blanks(&made, random, &row, one_clue_in, i ? "(" : "");
        buffer_repeat(&made.text, '0', i);
        buffer_text(&made.text, i ? ")" : "");
        buffer_text(&made.text, i + 1 < width ? " + " : " = ");
    }
    write_in_blanks(&made, random, &total, one_clue_in, ";");
    return made;
}

/* The rows are made from the last up: what is left before a step is its product and what follows.
 */
static Made make_division(Random *random, unsigned base, size_t width, unsigned one_clue_in) {
    Made made = {.rules.base = base};
    Number divisor = random_number(random, width, 0, base),
           quotient = random_number(random, width, 1, base);
    Number products[MOST_ROWS] = {}, rests[MOST_ROWS] = {}, dividend = {};
    for (size_t i = 0; i < width; i++) {
        add_multiple(&products[i], &divisor, quotient.digits[i], 0, base);
        add_multiple(&dividend, &products[i], 1, i, base);
        rests[i].length = dividend.length - i;
        memcpy(rests[i].digits, dividend.digits + i, rests[i].length * sizeof *dividend.digits);
    }
    write_in_blanks(&made, random, &dividend, one_clue_in, " / ");
    write_in_blanks(&made, random, &divisor, one_clue_in, " = ");
    write_in_blanks(&made, random, &quotient, one_clue_in, "; - ");
    for (size_t i = width; i--;) {
        write_in_blanks(&made, random, &products[i], one_clue_in, i ? " = " : " = 0;");
        if (i)
            write_in_blanks(&made, random, &rests[i - 1], one_clue_in, "; - ");
    }
    return made;
}

static bool has_row(const Buffer *rows, const Buffer *row) {
    for (size_t at = 0; at < rows->size; at += row->size)
        if (!memcmp(rows->data + at, row->data, row->size))
            return true;
    return false;
}

/* Lists in shards and counts whole. `expected` takes the solutions if it has none yet. */
static void check_engine(Made *made, const char *switches, EngineId engine, Buffer *expected) {
    crypta_puzzle *puzzle = parsed(buffer_string(&made->text), &made->rules);
    Solver *solver = crypta_solver_new(switches, nullptr);
    Buffer rows = {};
    assert_int_equal(crypta_unknown_count(puzzle), made->answer.size);
    for (uint64_t shard = 0; shard < SHARDS; shard++)
        run_search(solver, puzzle,
                   (crypta_search){.runner = {.shard = shard, .shard_count = SHARDS}}, &rows);
    uint64_t count = run_search(solver, puzzle, (crypta_search){}, nullptr);
    assert_int_equal(solver->plan.engine, engine);
    if (!expected->size && !same_when_sorted(&rows, expected, puzzle))
        buffer_add(expected, rows.data, rows.size);
    if (!has_row(&rows, &made->answer) || count * made->answer.size != rows.size ||
        !same_when_sorted(&rows, expected, puzzle))
        fail_msg("with %s, in base %u: %s", switches, made->rules.base, made->text.data);
    assert_int_equal(run_search(solver, puzzle, (crypta_search){.limit = 1}, nullptr), 1);
    crypta_buffer_free(&rows);
    crypta_solver_free(solver);
    crypta_puzzle_free(puzzle);
}

static void free_made(Made *made) {
    crypta_buffer_free(&made->text);
    crypta_buffer_free(&made->answer);
}

static void agree_on_wide_sums(void **) {
    for (uint64_t seed = 0; seed < case_count(150); seed++) {
        Random random = {seed};
        unsigned base = pick(&random, 11, 20);
        Made made = make_sum(&random, base, base - 3 + choose(&random, one_in(&random, 5) ? 50 : 6),
                             pick(&random, 2, base < 17 ? 4 : 2));
        Buffer expected = {};
        check_engine(&made, ONLY_LATTICE, ENGINE_LATTICE, &expected);
        check_engine(&made, ONLY_NARROWING, ENGINE_NARROWING, &expected);
        if (base < 14)
            check_engine(&made, ONLY_BACKTRACKING, ENGINE_BACKTRACKING, &expected);
        crypta_buffer_free(&expected);
        free_made(&made);
    }
}

static void agree_on_skeletons(void **) {
    for (uint64_t seed = 0; seed < case_count(200); seed++) {
        Random random = {seed};
        Made made = (seed % 2 ? make_skeleton : make_division)(&random, pick(&random, 4, 10),
                                                               pick(&random, 4, 6), 4);
        Buffer expected = {};
        check_engine(&made, ONLY_NARROWING, ENGINE_NARROWING, &expected);
        check_engine(&made, ONLY_BACKTRACKING, ENGINE_BACKTRACKING, &expected);
        crypta_buffer_free(&expected);
        free_made(&made);
    }
}

static void check_choice_of(Made made, EngineId engine, uint64_t most_nodes) {
    Buffer expected = {};
    check_engine(&made, "", engine, &expected);
    assert_in_range(solved(made.text.data, &made.rules).nodes, 0, most_nodes);
    crypta_buffer_free(&expected);
    free_made(&made);
}

static void the_planner_picks_an_engine_that_ends_soon(void **) {
    for (uint64_t seed = 0; seed < 5; seed++) {
        Random random = {seed};
        check_choice_of(make_sum(&random, 10, 6, 2), ENGINE_BACKTRACKING, 10000);
        check_choice_of(make_sum(&random, 26, 26, 4), ENGINE_LATTICE, 200000);
        check_choice_of(make_sum(&random, 40, 42, 2), ENGINE_LATTICE, 2000000);
        check_choice_of(make_skeleton(&random, 10, 32, 8), ENGINE_NARROWING, 20000);
        check_choice_of(make_division(&random, 10, 16, 6), ENGINE_NARROWING, 200000);
    }
}

/* With leading zeros, A + B = C has as many solutions as there are pairs with a sum below 10^30. */
static void counts_lone_blanks_without_trying_them(void **) {
    static const char text[] = "?????????????????????????????A + ?????????????????????????????B = "
                               "??????????????????????????????";
    const crypta_rules rules = {.leading_zeros = true, .repeats = true};
    crypta_result result = solved(text, &rules);
    assert_string_equal(result.exact_count,
                        "500000000000000000000000000000500000000000000000000000000000");
    assert_in_range(result.nodes, 0, 1000);
    assert_string_equal(
        solved("?????????????????????????????? < 314159265358979323846264338327", &rules)
            .exact_count,
        "314159265358979323846264338327");
}

/* Long words make the first residuals too wide for a lane, and the later ones narrow. */
static void dropping_columns_changes_no_count(void **) {
    uint64_t dropped = 0, cases = case_count(60);
    for (uint64_t seed = 0; seed < cases; seed++) {
        Random random = {seed};
        unsigned base = pick(&random, 12, 18);
        Made made = make_sum(&random, base, pick(&random, 9, 12), 2);
        crypta_puzzle *puzzle = parsed(buffer_string(&made.text), &made.rules);
        const char *switches[] = {ONLY_BACKTRACKING ",drop-columns", ONLY_BACKTRACKING,
                                  ("portable" ONLY_BACKTRACKING)};
        uint64_t counts[COUNT_OF(switches)];
        for (size_t i = 0; i < COUNT_OF(switches); i++) {
            Solver *solver = crypta_solver_new(switches[i], nullptr);
            solver->tuning.boldness = 1e9;
            counts[i] = run_search(solver, puzzle, (crypta_search){}, nullptr);
            assert_true(counts[i] && counts[i] == counts[0]);
            const Levels *levels = &solver->plan.levels;
            bool drops = false;
            for (size_t level = 1; level <= solver->plan.count; level++)
                drops |= levels->at[level].drops_column;
            dropped += i == 1 && drops;
            crypta_solver_free(solver);
        }
        crypta_puzzle_free(puzzle);
        free_made(&made);
    }
    assert_in_range(dropped, cases / 4, cases);
}

/* A lattice would visit each of the many solutions, and a limit makes most of a search needless. */
static void the_planner_minds_solutions_and_limits(void **) {
    crypta_result binary = solved("AA???BA??BBA???????A?AB??A?A?? + ??B?B?ABB?BAAAA??A??????A???B? "
                                  "= ???A?BB?BBAA???BA???A?BBB??AB??;",
                                  &(crypta_rules){.base = 2});
    assert_true(binary.count > 1000 && binary.nodes < 100);
    crypta_puzzle *puzzle =
        parsed("7?A209?32?0?158145698289?5?95A + ??B7235??040720??B97590?194970 + "
               "171??2057B4325??6?????874????6 = 159?4A?51??8B138?01??A2A1B?????;",
               nullptr);
    crypta_solver *solver = crypta_solver_new(nullptr, nullptr);
    Buffer rows = {};
    assert_int_equal(
        run_search(solver, puzzle, (crypta_search){.limit = 1, .node_limit = 100000}, &rows), 1);
    crypta_buffer_free(&rows);
    crypta_solver_free(solver);
    crypta_puzzle_free(puzzle);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agree_on_wide_sums),
        cmocka_unit_test(agree_on_skeletons),
        cmocka_unit_test(dropping_columns_changes_no_count),
        cmocka_unit_test(the_planner_minds_solutions_and_limits),
        cmocka_unit_test(counts_lone_blanks_without_trying_them),
        cmocka_unit_test(the_planner_picks_an_engine_that_ends_soon)};
    return cmocka_run_group_tests(tests, use_utf8, nullptr);
}
