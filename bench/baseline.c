/* A plain backtracking solver to measure crypta against: `baseline BASE < puzzles` prints one count
 * a line. It reads upper-case words of up to 8 letters, joined by + or by *, with one =.
 *
 * A sum sets its letters by weight and prunes by range. A product sets them from the units up and
 * checks each column as it closes. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ALPHABET = 26, LONGEST_WORD = 8, MOST_FACTORS = 8 };

typedef struct {
    int64_t weight;
    int64_t reach_down, reach_up; /* of the letters after it */
    int64_t places[MOST_FACTORS]; /* its weight in each factor */
    int64_t modulus;              /* of the columns that are closed once it is set */
    size_t column;                /* its lowest */
    int least;
} Letter;

typedef struct {
    int base;
    size_t letter_count, factor_count, left_count;
    Letter letters[ALPHABET];
    int64_t factors[MOST_FACTORS];
    bool used[64];
} Puzzle;

static uint64_t count_sums(Puzzle *puzzle, size_t depth, int64_t sum) {
    if (depth == puzzle->letter_count)
        return 1;
    const Letter *letter = &puzzle->letters[depth];
    uint64_t count = 0;
    for (int digit = letter->least; digit < puzzle->base; digit++) {
        int64_t next = sum + letter->weight * digit;
        if (puzzle->used[digit] || next + letter->reach_down > 0 || next + letter->reach_up < 0)
            continue;
        puzzle->used[digit] = true;
        count += count_sums(puzzle, depth + 1, next);
        puzzle->used[digit] = false;
    }
    return count;
}

static void add_to_factors(Puzzle *puzzle, const Letter *letter, int64_t digit) {
    for (size_t i = 0; i < puzzle->factor_count; i++)
        puzzle->factors[i] += letter->places[i] * digit;
}

static bool columns_agree(const Puzzle *puzzle, int64_t modulus) {
    int64_t sides[2] = {1, 1};
    for (size_t i = 0; modulus > 1 && i < puzzle->factor_count; i++)
        sides[i >= puzzle->left_count] *= puzzle->factors[i];
    return (sides[0] - sides[1]) % modulus == 0;
}

static uint64_t count_products(Puzzle *puzzle, size_t depth) {
    if (depth == puzzle->letter_count)
        return 1;
    const Letter *letter = &puzzle->letters[depth];
    uint64_t count = 0;
    for (int digit = letter->least; digit < puzzle->base; digit++) {
        if (puzzle->used[digit])
            continue;
        puzzle->used[digit] = true;
        add_to_factors(puzzle, letter, digit);
        count += columns_agree(puzzle, letter->modulus) ? count_products(puzzle, depth + 1) : 0;
        add_to_factors(puzzle, letter, -digit);
        puzzle->used[digit] = false;
    }
    return count;
}

static void read_puzzle(Puzzle *puzzle, const char *text, bool is_product) {
    Letter *named[ALPHABET] = {nullptr};
    for (size_t length; (length = strspn(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"));
         text += length + (text[length] != 0)) {
        if (length > LONGEST_WORD || puzzle->factor_count == MOST_FACTORS)
            exit(2);
        int64_t place = 1;
        for (size_t column = 0; column < length; column++, place *= puzzle->base) {
            Letter **slot = &named[text[length - 1 - column] - 'A'];
            if (!*slot)
                *(*slot = &puzzle->letters[puzzle->letter_count++]) = (Letter){.column = column};
            Letter *letter = *slot;
            letter->weight += puzzle->left_count ? -place : place;
            letter->places[puzzle->factor_count] += place;
            letter->column = column < letter->column ? column : letter->column;
            letter->least |= column && column + 1 == length;
        }
        puzzle->factor_count += is_product;
        if (text[length] == '=')
            puzzle->left_count = is_product ? puzzle->factor_count : 1;
    }
}

static int by_weight(const void *a, const void *b) {
    long long first = llabs(((const Letter *)a)->weight),
              second = llabs(((const Letter *)b)->weight);
    return (first < second) - (first > second);
}

static int by_column(const void *a, const void *b) {
    return (int)((const Letter *)a)->column - (int)((const Letter *)b)->column;
}

static uint64_t count_solutions(const char *text, int base) {
    static Puzzle puzzle;
    bool is_product = strchr(text, '*');
    puzzle.base = base;
    puzzle.letter_count = puzzle.factor_count = puzzle.left_count = 0;
    read_puzzle(&puzzle, text, is_product);
    qsort(puzzle.letters, puzzle.letter_count, sizeof(Letter), is_product ? by_column : by_weight);
    for (size_t i = puzzle.letter_count; i--;) {
        Letter *letter = &puzzle.letters[i], *next = letter + 1;
        letter->modulus = INT64_MAX;
        if (i + 1 == puzzle.letter_count)
            continue;
        letter->reach_down = next->reach_down + (next->weight < 0 ? next->weight * (base - 1) : 0);
        letter->reach_up = next->reach_up + (next->weight > 0 ? next->weight * (base - 1) : 0);
        letter->modulus = 1;
        for (size_t column = 0; next->column > letter->column && column < next->column; column++)
            letter->modulus *= base;
    }
    return is_product ? count_products(&puzzle, 0) : count_sums(&puzzle, 0, 0);
}

int main(int argc, char **argv) {
    int base = argc > 1 ? (int)strtol(argv[1], nullptr, 10) : 10;
    if (base < 2 || base > 16)
        return 2;
    for (char line[4096]; fgets(line, sizeof line, stdin);)
        printf("%llu\n", (unsigned long long)count_solutions(line, base));
    return 0;
}
