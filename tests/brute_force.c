#include "brute_force.h"

static int symbol_of(Board *board, char name) {
    if (name >= '0' && name <= '9')
        return -1 - (name - '0');
    for (size_t i = 0; name != '?' && i < board->count; i++)
        if (board->names[i] == name)
            return (int)i;
    board->names[board->count] = name;
    return (int)board->count++;
}

/* A base of 0 bars no digit. */
static Word add_word(Board *board, const char *spelling, unsigned base, bool is_own) {
    Word word = {.length = strlen(spelling)};
    for (size_t i = 0; i < word.length; i++) {
        int symbol = word.symbols[i] = symbol_of(board, spelling[i]);
        if (symbol >= 0 && base) {
            board->barred[symbol] |= ~digits_below(base);
            board->has_own_base[symbol] |= is_own;
        }
    }
    bool bound = !board->in_option &&
                 (word.length == 1 ? board->rules.no_lone_zero : !board->rules.leading_zeros);
    if (bound && word.symbols[0] >= 0)
        board->nonzero[word.symbols[0]] = true;
    board->impossible |= bound && word.length > 1 && spelling[0] == '0';
    return word;
}

Word board_word(Board *board, const char *spelling) {
    return add_word(board, spelling, strlen(spelling) > 1 ? board->rules.base : 0, false);
}

Word board_based_word(Board *board, const char *spelling, unsigned base) {
    return add_word(board, spelling, base, true);
}

Word board_whole_number(Board *board, char name, int64_t least, int64_t most) {
    Word word = {};
    int first = symbol_of(board, name);
    for (int64_t rest = most - range_origin(least); rest || !word.length;
         rest /= board->rules.base, word.length++)
        board->names[word.symbols[word.length] = first + (int)word.length] = name;
    if (!board->ranges[first].places)
        board->count += word.length - 1;
    board->ranges[first] = (Range){least, most, word.length};
    return word;
}

uint64_t board_digits(const Board *board, size_t index) {
    uint64_t usual = board->has_own_base[index] ? UINT64_MAX : digits_below(board->rules.base);
    return (board->rules.digits ? board->rules.digits : usual) & ~board->barred[index];
}

unsigned word_digit(const Board *board, const Word *word, size_t column) {
    if (column >= word->length)
        return 0;
    int symbol = word->symbols[word->length - 1 - column];
    return symbol < 0 ? (unsigned)(-1 - symbol) : board->digits[symbol];
}

double board_size(const Board *board) {
    double size = 1;
    uint64_t earlier[MOST_UNKNOWNS];
    for (size_t i = 0, letters = 0; i < board->count;) {
        const Range *range = &board->ranges[i];
        uint64_t digits = board_digits(board, i);
        double choices = bit_count(digits);
        if (range->places) {
            choices = (double)(range->most - range->least + 1);
        } else if (!board->rules.repeats && board->names[i] != '?') {
            for (size_t j = 0; j < letters; j++)
                choices -= !(earlier[j] & ~digits);
            earlier[letters++] = digits;
        }
        if (choices <= 0)
            break;
        size *= choices;
        i += range->places ? range->places : 1;
    }
    return size;
}

typedef struct {
    Board *board;
    bool (*holds)(const Board *board, void *context);
    void *context;
    Buffer *rows;
} Walk;

/* The last two are the digits that the letters and the blanks have so far. */
static void fill_from(const Walk *walk, size_t index, uint64_t of_letters, uint64_t of_blanks) {
    Board *board = walk->board;
    if (index == board->count) {
        if (walk->holds(board, walk->context))
            buffer_add(walk->rows, board->digits, board->count);
        return;
    }
    const Range *range = &board->ranges[index];
    if (range->places) {
        for (int64_t value = range->least; value <= range->most; value++) {
            int64_t rest = value - range_origin(range->least);
            for (size_t place = range->places; place--; rest /= board->rules.base)
                board->digits[index + place] = (uint8_t)(rest % board->rules.base);
            fill_from(walk, index + range->places, of_letters, of_blanks);
        }
        return;
    }
    bool is_blank = board->names[index] == '?';
    uint64_t left = board_digits(board, index) & ~(uint64_t)board->nonzero[index];
    if (!is_blank && !board->rules.repeats)
        left &= ~of_letters;
    if (board->rules.blanks_unlike_letters)
        left &= ~(is_blank ? of_letters : of_blanks);
    for (; left; left &= left - 1) {
        uint64_t bit = only_digit(board->digits[index] = (uint8_t)lowest_bit(left));
        fill_from(walk, index + 1, is_blank ? of_letters : of_letters | bit,
                  is_blank ? of_blanks | bit : of_blanks);
    }
}

void brute_force(Board *board, bool (*holds)(const Board *board, void *context), void *context,
                 Buffer *rows) {
    if (!board->impossible)
        fill_from(&(Walk){board, holds, context, rows}, 0, 0, 0);
}
