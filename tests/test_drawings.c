/* Long multiplications, divisions and square roots: true calculations with digits hidden at random,
 * against a brute force that runs the schoolbook method. */
#include "brute_force.h"
#include "draw/line.h"
#include "support.h"

#include <stdio.h>

enum { MOST_ROWS = 16, WIDTH = 24 };

/* What the method writes, in reading order. */
typedef struct {
    size_t count;
    uint64_t numbers[MOST_ROWS];
    unsigned shifts[MOST_ROWS];
} Sheet;

static void write_row(Sheet *sheet, uint64_t number, unsigned shift) {
    sheet->numbers[sheet->count] = number;
    sheet->shifts[sheet->count++] = shift;
}

static Sheet multiply(uint64_t a, uint64_t b, unsigned base) {
    Sheet sheet = {};
    write_row(&sheet, a, 0);
    write_row(&sheet, b, 0);
    unsigned shift = 0;
    for (uint64_t rest = b; rest; rest /= base, shift++)
        if (rest % base)
            write_row(&sheet, a * (rest % base), shift);
    write_row(&sheet, a * b, 0);
    return sheet;
}

static Sheet divide(uint64_t dividend, uint64_t divisor, unsigned base) {
    Sheet sheet = {};
    write_row(&sheet, dividend / divisor, 0);
    write_row(&sheet, divisor, 0);
    write_row(&sheet, dividend, 0);
    uint64_t place = 1, rest = 0;
    unsigned shift = 0;
    for (; place * base <= dividend; place *= base)
        shift++;
    for (; place; place /= base, shift--) {
        rest = rest * base + dividend / place % base;
        if (rest < divisor)
            continue;
        if (sheet.count > 3)
            write_row(&sheet, rest, shift);
        write_row(&sheet, rest - rest % divisor, shift);
        rest %= divisor;
    }
    write_row(&sheet, rest, 0);
    return sheet;
}

static Sheet take_root(uint64_t radicand, unsigned base) {
    Sheet sheet = {.count = 1};
    write_row(&sheet, radicand, 0);
    uint64_t pair = (uint64_t)base * base, place = 1, rest = 0, root = 0;
    unsigned shift = 0;
    for (; place * pair <= radicand; place *= pair)
        shift += 2;
    for (; place; place /= pair, shift -= 2) {
        uint64_t digit = base - 1;
        rest = rest * pair + radicand / place % pair;
        while ((2 * root * base + digit) * digit > rest)
            digit--;
        uint64_t taken = (2 * root * base + digit) * digit;
        root = root * base + digit;
        if (digit && sheet.count > 2)
            write_row(&sheet, rest, shift);
        if (digit)
            write_row(&sheet, taken, shift);
        rest -= taken;
    }
    write_row(&sheet, rest, 0);
    sheet.numbers[0] = root;
    return sheet;
}

typedef struct {
    bool division, root;
    Sheet sheet;
    char spellings[MOST_ROWS][WIDTH];
    crypta_rules rules;
} Skeleton;

static size_t length_of(uint64_t number, unsigned base) {
    size_t length = 1;
    for (; number >= base; number /= base)
        length++;
    return length;
}

static void hide_digits(Skeleton *skeleton, Random *random) {
    unsigned base = skeleton->rules.base, blanks = pick(random, 0, 10),
             letters = pick(random, 0, 10);
    for (size_t row = 0; row < skeleton->sheet.count; row++) {
        uint64_t number = skeleton->sheet.numbers[row];
        for (size_t i = length_of(number, base); i--; number /= base) {
            unsigned digit = (unsigned)(number % base);
            char shown =
                (char)(digit > 9 || pick(random, 1, 10) <= letters ? 'A' + digit : '0' + digit);
            skeleton->spellings[row][i] = (char)(pick(random, 1, 11) <= blanks ? '?' : shown);
        }
    }
}

static void draw_skeleton(const Skeleton *skeleton, bool spaced, Buffer *text) {
    const Sheet *sheet = &skeleton->sheet;
    for (size_t row = 0; row < sheet->count; row++) {
        char line[2 * WIDTH + 4];
        int width = WIDTH - (int)sheet->shifts[row];
        if (skeleton->division && row == 1) {
            snprintf(line, sizeof line, "%*.8s)%.12s",
                     width - 1 - (int)strlen(skeleton->spellings[2]), skeleton->spellings[1],
                     skeleton->spellings[2]);
            row++;
        } else {
            snprintf(line, sizeof line, "%*s", width, skeleton->spellings[row]);
        }
        if (!skeleton->division && !skeleton->root && row == 1)
            line[0] = 'x';
        /* The two signs that stand for a root sign in plain text must touch. */
        if (skeleton->root && row == 1)
            buffer_text(text, "\\/");
        for (const char *at = line + (skeleton->root && row == 1 ? 2 - spaced : 0); *at; at++)
            buffer_format(text, spaced ? "%c " : "%c", *at);
        bool ruled = skeleton->division ? row == 0 || (row % 2 && row + 1 < sheet->count)
                                        : row == 1 || row + 2 == sheet->count;
        ruled = skeleton->root ? row % 2 == 0 : ruled;
        buffer_text(text, ruled ? "\n------\n" : "\n");
    }
}

/* Appends the digits of the unknowns, if the sheet is the skeleton filled in. */
static void match_sheet(const Skeleton *skeleton, const Sheet *sheet, Buffer *rows) {
    unsigned base = skeleton->rules.base;
    uint8_t digits[MOST_ROWS * WIDTH], digit_of[128];
    size_t count = 0;
    uint64_t taken = 0;
    memset(digit_of, 0xFF, sizeof digit_of);
    if (sheet->count != skeleton->sheet.count)
        return;
    for (size_t row = 0; row < sheet->count; row++) {
        const char *spelling = skeleton->spellings[row];
        uint64_t place = 1;
        if (length_of(sheet->numbers[row], base) != strlen(spelling) ||
            sheet->shifts[row] != skeleton->sheet.shifts[row])
            return;
        while (place * base <= sheet->numbers[row])
            place *= base;
        for (; *spelling; spelling++, place /= base) {
            uint8_t digit = (uint8_t)(sheet->numbers[row] / place % base),
                    *known = &digit_of[*spelling & 0x7F];
            if (*spelling >= 'A' && *known == 0xFF) {
                if (has_digit(taken, digit) && !skeleton->rules.repeats)
                    return;
                taken |= only_digit(digit);
                digits[count++] = *known = digit;
            } else if (*spelling == '?') {
                digits[count++] = digit;
            } else if (digit != (*spelling >= 'A' ? *known : *spelling - '0')) {
                return;
            }
        }
    }
    buffer_add(rows, digits, count);
}

static uint64_t least_of_length(size_t length, unsigned base) {
    uint64_t least = 1;
    while (--length)
        least *= base;
    return least;
}

/* The first two rows in reading order vary, and a remainder, so the rows come in ascending order.
 */
static void try_every_calculation(const Skeleton *skeleton, Buffer *rows) {
    unsigned base = skeleton->rules.base;
    uint64_t first = least_of_length(strlen(skeleton->spellings[0]), base);
    uint64_t second = least_of_length(strlen(skeleton->spellings[1]), base);
    for (uint64_t n = second; skeleton->root && n < second * base; n++) {
        Sheet sheet = take_root(n, base);
        match_sheet(skeleton, &sheet, rows);
    }
    if (skeleton->root)
        return;
    /* A multiplicand of one digit may be 0. */
    for (uint64_t a = first - (first == 1 && !skeleton->division); a < first * base; a++)
        for (uint64_t b = second; b < second * base; b++)
            for (uint64_t rest = 0; rest < (skeleton->division ? b : 1); rest++) {
                Sheet sheet =
                    skeleton->division ? divide(a * b + rest, b, base) : multiply(a, b, base);
                match_sheet(skeleton, &sheet, rows);
            }
}

static uint64_t random_number(Random *random, unsigned longest, unsigned base) {
    uint64_t number = pick(random, 1, base - 1);
    for (unsigned length = pick(random, 1, longest); --length;)
        number = number * base + (one_in(random, 3) ? 0 : pick(random, 0, base - 1));
    return number;
}

static void assert_reads_back(const char *text, const crypta_rules *rules, const Buffer *expected) {
    crypta_puzzle *puzzle = parsed(text, rules);
    Buffer drawing = {};
    crypta_print_puzzle(&drawing, puzzle, nullptr, true);
    assert_solutions(buffer_string(&drawing), rules, expected);
    /* One line has the unknowns in another order. */
    buffer_clear(&drawing);
    draw_line(&(Pen){.out = &drawing, .puzzle = puzzle});
    assert_int_equal(solved(buffer_string(&drawing), rules).count * crypta_unknown_count(puzzle),
                     expected->size);
    crypta_buffer_free(&drawing);
    crypta_puzzle_free(puzzle);
}

static void matches_the_schoolbook(void **) {
    static const unsigned bases[] = {2, 3, 5, 7, 10, 10, 12};
    uint64_t cases = case_count(630), tested = 0, with_zero = 0, with_remainder = 0;
    for (uint64_t seed = 0; seed < cases; seed++) {
        Random random = {seed};
        unsigned base = bases[seed % COUNT_OF(bases)], longest = base < 5 ? 4 : 3;
        Skeleton skeleton = {.division = seed % 3 == 1,
                             .root = seed % 3 == 2,
                             .rules = {.base = base, .repeats = one_in(&random, 4)}};
        uint64_t steps = random_number(&random, longest, base);
        uint64_t operand =
            random_number(&random, longest - 1 - (skeleton.division && steps >= 100), base);
        uint64_t rest = one_in(&random, 2) ? random_next(&random) % operand : 0;
        skeleton.sheet = skeleton.division ? divide(steps * operand + rest, operand, base)
                                           : multiply(operand, steps, base);
        if (skeleton.root)
            skeleton.sheet = take_root(steps * steps + rest % (2 * steps + 1), base);
        hide_digits(&skeleton, &random);
        Buffer text = {}, expected = {};
        draw_skeleton(&skeleton, one_in(&random, 3), &text);
        try_every_calculation(&skeleton, &expected);
        if (expected.size) {
            assert_solutions(buffer_string(&text), &skeleton.rules, &expected);
            assert_reads_back(text.data, &skeleton.rules, &expected);
            tested++;
            with_zero += steps % base == 0 || (steps >= base && steps / base % base == 0);
            with_remainder += skeleton.division && rest;
        }
        crypta_buffer_free(&text);
        crypta_buffer_free(&expected);
    }
    assert_true(tested > cases * 3 / 4 && with_zero > cases / 8 && with_remainder > cases / 16);
}

enum { SIDE = 3 };

/* Its words are numbered across, and its signs by equation: the rows first, and then the columns.
 */
typedef struct {
    Word words[SIDE * SIDE];
    char signs[2 * SIDE];
    DigitSet blank_digits;
} Grid;

static bool grid_holds(const Board *board, void *context) {
    const Grid *grid = context;
    int64_t values[SIDE * SIDE];
    for (size_t i = 0; i < COUNT_OF(values); i++)
        values[i] = word_digit(board, &grid->words[i], 1) * board->rules.base +
                    word_digit(board, &grid->words[i], 0);
    for (size_t i = 0; i < board->count; i++)
        if (board->names[i] == '?' && !has_digit(grid->blank_digits, board->digits[i]))
            return false;
    for (size_t i = 0; i < COUNT_OF(grid->signs); i++) {
        size_t first = i < SIDE ? i * SIDE : i - SIDE, step = i < SIDE ? 1 : SIDE;
        int64_t a = values[first], b = values[first + step], c = values[first + 2 * step];
        char sign = grid->signs[i];
        if (sign == '/' ? !b || a != b * c
                        : (sign == '+'   ? a + b
                           : sign == '-' ? a - b
                                         : a * b) != c)
            return false;
    }
    return true;
}

static void write_grid(Grid *grid, Board *board, Random *random, Buffer *text) {
    const char *signs = one_in(random, 2) ? "+-" : one_in(random, 2) ? "*/" : "+-*/";
    for (size_t i = 0; i < COUNT_OF(grid->signs); i++)
        grid->signs[i] = signs[choose(random, (unsigned)strlen(signs))];
    for (size_t i = 0; i < COUNT_OF(grid->words); i++) {
        char spelling[] = {"ABCD?1"[choose(random, 6)], "ABCD?"[choose(random, 5)], '\0'};
        spelling[1] = (char)(one_in(random, 5) ? spelling[1] : '\0');
        grid->words[i] = board_word(board, spelling);
        if (i == SIDE)
            buffer_format(text, "\n%c    %c    %c\n", grid->signs[3], grid->signs[4],
                          grid->signs[5]);
        buffer_format(text, "%s%-2s", i == 2 * (size_t)SIDE ? "\n=    =    =\n" : "", spelling);
        if (i % SIDE < 2)
            buffer_format(text, " %c ", i % SIDE ? '=' : grid->signs[i / SIDE]);
    }
}

static void grids_match_brute_force(void **) {
    uint64_t cases = case_count(2000), solvable = 0;
    for (uint64_t seed = 0; seed < cases; seed++) {
        Random random = {seed};
        Board board = {.rules = random_rules(&random, pick(&random, 3, 5))};
        Grid grid = {.blank_digits = (random_next(&random) | 2) & digits_below(board.rules.base)};
        board.rules.repeats = !one_in(&random, 4);
        board.rules.blanks = &(crypta_blank){"?", grid.blank_digits};
        board.rules.blank_count = 1;
        Buffer text = {}, expected = {};
        write_grid(&grid, &board, &random, &text);
        if (board.count && board_size(&board) <= 100000) {
            brute_force(&board, grid_holds, &grid, &expected);
            assert_solutions(buffer_string(&text), &board.rules, &expected);
            assert_reads_back(text.data, &board.rules, &expected);
        }
        solvable += expected.size > 0;
        crypta_buffer_free(&text);
        crypta_buffer_free(&expected);
    }
    assert_true(solvable > cases / 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(matches_the_schoolbook),
                                       cmocka_unit_test(grids_match_brute_force)};
    return cmocka_run_group_tests(tests, use_utf8, nullptr);
}
