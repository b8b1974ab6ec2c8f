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

Word board_word(Board *board, const char *spelling) {
    Word word = {.length = strlen(spelling)};
    for (size_t i = 0; i < word.length; i++)
        word.symbols[i] = symbol_of(board, spelling[i]);
    bool bound = word.length == 1 ? board->rules.no_lone_zero : !board->rules.leading_zeros;
    if (bound && word.symbols[0] >= 0)
        board->nonzero[word.symbols[0]] = true;
    board->impossible |= bound && word.length > 1 && spelling[0] == '0';
    return word;
}

unsigned word_digit(const Board *board, const Word *word, size_t column) {
    if (column >= word->length)
        return 0;
    int symbol = word->symbols[word->length - 1 - column];
    return symbol < 0 ? (unsigned)(-1 - symbol) : board->digits[symbol];
}

double board_size(const Board *board) {
    double size = 1, digits = bit_count(board->rules.digits), unused = digits;
    for (size_t i = 0; i < board->count && unused > 0; i++)
        size *= board->rules.repeats || board->names[i] == '?' ? digits : unused--;
    return size;
}

typedef struct {
    Board *board;
    bool (*holds)(const Board *board, void *context);
    void *context;
    Buffer *rows;
} Walk;

static void fill_from(const Walk *walk, size_t index, uint64_t taken) {
    Board *board = walk->board;
    if (index == board->count) {
        if (walk->holds(board, walk->context))
            buffer_add(walk->rows, board->digits, board->count);
        return;
    }
    bool exclusive = !board->rules.repeats && board->names[index] != '?';
    for (unsigned digit = board->nonzero[index]; digit < board->rules.base; digit++) {
        uint64_t bit = (uint64_t)1 << digit;
        board->digits[index] = (uint8_t)digit;
        if (board->rules.digits & bit && !(exclusive && taken & bit))
            fill_from(walk, index + 1, exclusive ? taken | bit : taken);
    }
}

void brute_force(Board *board, bool (*holds)(const Board *board, void *context), void *context,
                 Buffer *rows) {
    if (!board->impossible)
        fill_from(&(Walk){board, holds, context, rows}, 0, 0);
}
