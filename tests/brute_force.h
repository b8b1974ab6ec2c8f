/* A brute force that knows nothing of the parser or the search. A test builds a puzzle's words
 * here, writes them into its text, and says for itself whether a filling is true. */
#ifndef CRYPTA_TESTS_BRUTE_FORCE_H
#define CRYPTA_TESTS_BRUTE_FORCE_H

#include "base/bits.h"
#include "base/buffer.h"

#include <crypta/crypta.h>

enum { LONGEST_WORD = 160, MOST_UNKNOWNS = 24 };

typedef struct {
    size_t length;
    int symbols[LONGEST_WORD]; /* an unknown's index, or -1 - digit */
} Word;

typedef struct {
    int64_t least, most;
    size_t places; /* that the whole number takes */
} Range;

typedef struct {
    crypta_rules rules;
    size_t count;
    char names[MOST_UNKNOWNS];
    bool nonzero[MOST_UNKNOWNS];
    uint64_t barred[MOST_UNKNOWNS]; /* digits that the base of one of its words lacks */
    bool has_own_base[MOST_UNKNOWNS];
    Range ranges[MOST_UNKNOWNS]; /* at the first place of each whole number */
    bool in_option;              /* so the zero rules bind no further word */
    bool impossible;
    uint8_t digits[MOST_UNKNOWNS];
} Board;

/* Words must be added in the order of the text. `spelling` has letters, digits and `?`. */
Word board_word(Board *board, const char *spelling);

/* The same, for a word in a base of its own. */
Word board_based_word(Board *board, const char *spelling, unsigned base);

/* The places of a whole number, which spell how far it is above `range_origin`. */
Word board_whole_number(Board *board, char name, int64_t least, int64_t most);

static inline int64_t range_origin(int64_t least) {
    return least < 0 ? least : 0;
}

/* What a letter or a blank may be, apart from the zero rules. */
uint64_t board_digits(const Board *board, size_t index);

unsigned word_digit(const Board *board, const Word *word, size_t column);

/* How many fillings there are, at the most. */
double board_size(const Board *board);

/* Appends, in ascending order, the fillings that obey the rules and for which `holds` is true. */
void brute_force(Board *board, bool (*holds)(const Board *board, void *context), void *context,
                 Buffer *rows);

#endif
