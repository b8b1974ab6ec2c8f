/* Marking, against a brute force and against the solver's own output. */
#include "brute_force.h"
#include "support.h"

enum { MOST_TERMS = 3, MOST_SYMBOLS = 16, HIDDEN = 255 };

/* The words are joined by the signs, of which the last is `=`. */
typedef struct {
    Board board;
    size_t count;
    Word words[MOST_TERMS + 1];
    char spellings[MOST_TERMS + 1][MOST_SYMBOLS];
    char signs[MOST_TERMS + 1];
    Buffer text, solutions;
} Sum;

static const char digit_names[] = "0123456789AB";

/* The left side less the right, by the last `columns` digits of each word. */
static int64_t imbalance(const Sum *sum, const Board *board, size_t columns) {
    int64_t total = 0;
    for (size_t i = 0; i < sum->count; i++) {
        int64_t value = 0;
        for (size_t column = columns; column--;)
            value = value * board->rules.base +
                    (column < sum->words[i].length ? word_digit(board, &sum->words[i], column) : 0);
        total += i && sum->signs[i - 1] != '+' ? -value : value;
    }
    return total;
}

static bool adds_up(const Board *board, void *sum) {
    return imbalance(sum, board, MOST_SYMBOLS) == 0;
}

/* Most digits become letters, which are past B so that none is a digit too. */
static void spell(Random *random, Sum *sum, int64_t value) {
    unsigned base = sum->board.rules.base;
    char *spelling = sum->spellings[sum->count];
    size_t length = 1;
    for (int64_t rest = value; rest /= base;)
        length++;
    for (size_t i = length; i--; value /= base) {
        int64_t digit = value % base;
        spelling[i] = (char)(one_in(random, 12)                ? '?'
                             : digit < 10 && one_in(random, 8) ? '0' + digit
                                                               : 'K' + digit);
    }
    sum->words[sum->count] = board_word(&sum->board, spelling);
    buffer_format(&sum->text, "%s%.1s", spelling, &sum->signs[sum->count]);
    sum->count++;
}

static void make_sum(Random *random, Sum *sum) {
    unsigned base = pick(random, 3, 12), terms = pick(random, 2, MOST_TERMS);
    *sum = (Sum){.board.rules = random_rules(random, base)};
    int64_t total = 0;
    for (unsigned i = 0; i < terms && i < MOST_TERMS; i++) {
        int64_t value = choose(random, base * base * (base < 6 ? base : 1));
        total += i && sum->signs[i - 1] == '-' ? -value : value;
        sum->signs[i] = (char)(i + 1 == terms ? '=' : one_in(random, 3) ? '-' : '+');
        spell(random, sum, value);
    }
    spell(random, sum, (int64_t)magnitude_of(total));
    buffer_byte(&sum->text, ';'); /* so that a last ? is no punctuation */
}

typedef struct {
    uint8_t digits[MOST_UNKNOWNS]; /* HIDDEN for what it leaves out */
    bool is_whole;
    int doubled; /* a letter that is given a second digit, or -1 */
    Buffer text;
} Answer;

static void choose_digits(Random *random, const Sum *sum, Answer *answer) {
    size_t count = sum->board.count, solutions = sum->solutions.size / count;
    bool is_partial = one_in(random, 2);
    for (size_t i = 0; i < count; i++)
        answer->digits[i] = (uint8_t)choose(random, sum->board.rules.base);
    if (solutions && !one_in(random, 8))
        memcpy(answer->digits, sum->solutions.data + choose(random, (unsigned)solutions) * count,
               count);
    if (one_in(random, 2))
        answer->digits[choose(random, (unsigned)count)] =
            (uint8_t)choose(random, sum->board.rules.base);
    for (size_t i = 0; is_partial && i < count; i++)
        answer->digits[i] = one_in(random, 3) ? HIDDEN : answer->digits[i];
}

static void write_filled(Random *random, const Sum *sum, Answer *answer) {
    const char *gap = one_in(random, 2) ? " " : "";
    for (size_t i = 0; i < sum->count; i++) {
        for (size_t j = 0; j < sum->words[i].length; j++) {
            int symbol = sum->words[i].symbols[j];
            unsigned digit = symbol < 0 ? (unsigned)(-1 - symbol) : answer->digits[symbol];
            buffer_add(&answer->text, digit == HIDDEN ? &sum->spellings[i][j] : &digit_names[digit],
                       1);
        }
        buffer_format(&answer->text, "%s%.1s%s", gap, &sum->signs[i], gap);
    }
}

static void write_assignments(Random *random, const Sum *sum, Answer *answer) {
    static const char *const separators[] = {",", " ", "; "};
    const char *separator = separators[choose(random, COUNT_OF(separators))];
    for (size_t i = 0; i < sum->board.count; i++) {
        if (sum->board.names[i] == '?')
            answer->digits[i] = HIDDEN;
        if (answer->digits[i] != HIDDEN)
            buffer_format(&answer->text, "%c=%c%s",
                          sum->board.names[i] | (one_in(random, 4) ? ' ' : 0),
                          digit_names[answer->digits[i]], separator);
    }
}

static void make_answer(Random *random, const Sum *sum, Answer *answer) {
    *answer = (Answer){.doubled = -1};
    choose_digits(random, sum, answer);
    if (one_in(random, 2))
        write_assignments(random, sum, answer);
    if (!answer->text.size)
        write_filled(random, sum, answer);
    answer->is_whole = !memchr(answer->digits, HIDDEN, sum->board.count);
    unsigned letter = choose(random, (unsigned)sum->board.count);
    if (one_in(random, 10) && answer->digits[letter] != HIDDEN && sum->board.names[letter] != '?') {
        answer->doubled = (int)letter;
        buffer_format(&answer->text, " %c=%c", sum->board.names[letter],
                      digit_names[(answer->digits[letter] + 1U) % sum->board.rules.base]);
    }
}

static crypta_verdict true_verdict(const Sum *sum, const Answer *answer) {
    size_t count = sum->board.count;
    for (size_t row = 0; answer->doubled < 0 && row < sum->solutions.size; row += count) {
        size_t i = 0;
        while (i < count && (answer->digits[i] == HIDDEN ||
                             answer->digits[i] == (uint8_t)sum->solutions.data[row + i]))
            i++;
        if (i == count)
            return answer->is_whole ? CRYPTA_RIGHT : CRYPTA_PARTIAL;
    }
    return CRYPTA_WRONG;
}

/* Whether any digits at all, from the unknown `next` on, make the lowest columns add up. */
static bool can_add_up(const Sum *sum, const Answer *answer, Board *board, size_t next,
                       size_t columns) {
    if (next == board->count) {
        int64_t modulus = 1;
        bool is_all = true;
        for (size_t i = 0; i < columns; i++)
            modulus *= board->rules.base;
        for (size_t i = 0; i < sum->count; i++)
            is_all &= sum->words[i].length <= columns;
        int64_t excess = imbalance(sum, board, columns);
        return !(is_all ? excess : excess % modulus);
    }
    for (unsigned digit = 0; digit < board->rules.base; digit++) {
        board->digits[next] = (uint8_t)digit;
        if ((answer->digits[next] == HIDDEN || answer->digits[next] == digit) &&
            can_add_up(sum, answer, board, next + 1, columns))
            return true;
    }
    return false;
}

static bool breaks_digit_rule(const Board *board, const uint8_t *digits, const char *rule) {
    bool is_shared = false, is_zero = board->impossible, is_barred = false;
    for (size_t i = 0; i < board->count; i++) {
        if (digits[i] == HIDDEN)
            continue;
        for (size_t j = 0; j < i && !board->rules.repeats; j++)
            is_shared |= digits[i] == digits[j] && board->names[i] != '?' && board->names[j] != '?';
        is_zero |= !digits[i] && board->nonzero[i];
        is_barred |= !(board->rules.digits >> digits[i] & 1);
    }
    return (is_shared && !strcmp(rule, "shared-digit")) ||
           (is_zero && !strcmp(rule, "leading-zero")) || (is_barred && !strcmp(rule, "digit"));
}

static bool is_really_broken(const Sum *sum, const Answer *answer, const crypta_mark *mark) {
    Board board = sum->board;
    /* No order changes a sum, so it must add up as it is written. */
    if (!strcmp(mark->rule, "order"))
        return answer->is_whole && can_add_up(sum, answer, &board, 0, MOST_SYMBOLS);
    if (answer->doubled >= 0)
        return !strcmp(mark->rule, "two-digits") && *mark->reason == board.names[answer->doubled];
    if (!strcmp(mark->rule, "no-solution"))
        return !answer->is_whole;
    if (strcmp(mark->rule, "column") != 0)
        return breaks_digit_rule(&board, answer->digits, mark->rule);
    return !can_add_up(sum, answer, &board, 0, mark->column) &&
           (!answer->is_whole || can_add_up(sum, answer, &board, 0, mark->column - 1));
}

static crypta_mark marked(crypta_solver *solver, const crypta_puzzle *puzzle, Buffer *answer) {
    crypta_mark mark;
    crypta_error error;
    if (!crypta_check(solver, puzzle, answer->data, answer->size, nullptr, &mark, &error))
        fail_msg("%s\nis refused: %s", buffer_string(answer), error.message);
    return mark;
}

static void sums_are_marked_as_a_brute_force_would(void **) {
    constexpr int ANSWERS = 20;
    constexpr int LARGEST_BOARD = 20000;
    Random random = {1};
    crypta_solver *solver = crypta_solver_new(nullptr, nullptr);
    unsigned verdicts[CRYPTA_WRONG + 1] = {}, columns = 0;
    for (uint64_t turn = 0; turn < case_count(1000); turn++) {
        Sum sum;
        make_sum(&random, &sum);
        crypta_puzzle *puzzle = parsed(buffer_string(&sum.text), &sum.board.rules);
        bool is_usable = sum.board.count && board_size(&sum.board) <= LARGEST_BOARD;
        if (is_usable)
            brute_force(&sum.board, adds_up, &sum, &sum.solutions);
        for (int i = 0; is_usable && i < ANSWERS; i++) {
            Answer answer;
            make_answer(&random, &sum, &answer);
            crypta_mark mark = marked(solver, puzzle, &answer.text);
            if (mark.verdict != true_verdict(&sum, &answer) ||
                (mark.verdict == CRYPTA_WRONG && !is_really_broken(&sum, &answer, &mark)))
                fail_msg("%s in base %u, with %s, gets verdict %d: %s", sum.text.data,
                         sum.board.rules.base, buffer_string(&answer.text), mark.verdict,
                         mark.reason);
            verdicts[mark.verdict]++;
            columns += mark.column != 0;
            crypta_buffer_free(&answer.text);
        }
        crypta_puzzle_free(puzzle);
        crypta_buffer_free(&sum.text);
        crypta_buffer_free(&sum.solutions);
    }
    assert_true(verdicts[CRYPTA_RIGHT] > 500 && verdicts[CRYPTA_PARTIAL] > 500 && columns > 500);
    crypta_solver_free(solver);
}

static bool is_listed(const Buffer *rows, const uint8_t *digits, size_t width) {
    for (size_t row = 0; row < rows->size; row += width)
        if (!memcmp(rows->data + row, digits, width))
            return true;
    return false;
}

/* Each solution is right as crypta prints it. With one digit changed, it is right only if that is a
 * solution too. */
static void mark_printed_fillings(Random *random, const char *text, crypta_rules rules) {
    crypta_solver *solver = crypta_solver_new(nullptr, nullptr);
    crypta_puzzle *puzzle = parsed(text, &rules);
    size_t width = crypta_unknown_count(puzzle);
    Buffer rows = {}, answer = {};
    unsigned count = (unsigned)run_search(solver, puzzle, (crypta_search){}, &rows);
    if (!count || width > MOST_UNKNOWNS)
        fail_msg("%s in base %u has no solution, or too many unknowns", text, rules.base);
    for (uint64_t turn = 0; turn < case_count(200); turn++) {
        uint8_t digits[MOST_UNKNOWNS];
        memcpy(digits, rows.data + choose(random, count) * width, width);
        if (turn % 2)
            digits[choose(random, (unsigned)width)] = (uint8_t)choose(random, rules.base);
        buffer_clear(&answer);
        crypta_print_puzzle(&answer, puzzle, digits, turn % 4 == 0);
        crypta_mark mark = marked(solver, puzzle, &answer);
        if (mark.verdict != (is_listed(&rows, digits, width) ? CRYPTA_RIGHT : CRYPTA_WRONG))
            fail_msg("%s, with\n%s\ngets verdict %d: %s", text, buffer_string(&answer),
                     mark.verdict, mark.reason);
    }
    crypta_buffer_free(&rows);
    crypta_buffer_free(&answer);
    crypta_puzzle_free(puzzle);
    crypta_solver_free(solver);
}

static void printed_fillings_are_read_back(void **) {
    static const char *const texts[] = {
        "AB*C=DE; A<C; 2*AB-C>=D",
        "A/B+C^2=sqrt(D)!+(A//B)%2 or -A>-B and not odd(C)",
        "count(A<B<C, palindrome(AB*C))=gcd(A,B,'4'); digitsum(ABC)!=3",
        "N in -20..20; N*N=AB; M in 3..30; M=abs(N)",
        "AB_{13}=CD+A; B>2",
        "__*__=__+__=___",
        "AB*C0D=__+__(00)=____",
        "___/_=__; -_=__; -__=0",
        "____/__=?0?; -__=___; -___=3; 1<2",
        "sqrt(___)=__; -_=___; -___=_",
        "A+B=C; + - +; D-?=A; = = =; E+?=F"};
    Random random = {2};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        for (unsigned base = 10; base <= 12; base += 2)
            mark_printed_fillings(&random, texts[i], (crypta_rules){.base = base});
    mark_printed_fillings(&random, "AX*B=XC; C>A", (crypta_rules){.base = 40});
    mark_printed_fillings(&random, "A+B=C*C", (crypta_rules){.base = 10, .digits = 0xFFFFE});
    mark_printed_fillings(&random, "AB+C=DA", (crypta_rules){.base = 10, .maximize = "A*C"});
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(sums_are_marked_as_a_brute_force_would),
                                       cmocka_unit_test(printed_fillings_are_read_back)};
    return cmocka_run_group_tests(tests, use_utf8, nullptr);
}
