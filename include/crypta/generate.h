/* Making puzzles: from a list of words, or from arithmetic and a key. */
#ifndef CRYPTA_GENERATE_H
#define CRYPTA_GENERATE_H

#include <crypta/print.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    CRYPTA_MAX_TERMS = 64,
    CRYPTA_MAX_CLUES = 10,
    CRYPTA_MAX_WORD_LIST = 64 * 1024 * 1024 /* bytes */
};

typedef enum {
    CRYPTA_SUM,
    CRYPTA_DIFFERENCE,
    CRYPTA_PRODUCT,
    /* These are drawn, and come from random calculations. The first may come from words too. */
    CRYPTA_LONG_MULTIPLICATION,
    CRYPTA_LONG_DIVISION,
    CRYPTA_SQUARE_ROOT,
    CRYPTA_GRID
} crypta_kind;

/* The digits that a key spells, named as in base 10. */
typedef enum {
    CRYPTA_ORDER_0_9,
    CRYPTA_ORDER_9_0,
    CRYPTA_ORDER_1_0,
    CRYPTA_ORDER_0_1
} crypta_order;

/* {0} asks for every sum of two words that has exactly one solution. A range is its least and its
 * most. Strings are borrowed for the call. */
typedef struct {
    crypta_kind kind;
    unsigned terms[2];       /* words on the left; {0} means 2 */
    unsigned right_terms[2]; /* words on the right of a product; {0} means 1 */
    const char *total;       /* the right side, which need not be in the list */
    const char *const *with; /* words that the left side includes */
    size_t with_count;
    bool repeat_words;
    bool doubly_true; /* the number after each word obeys the same equation */
    bool all_digits;
    unsigned difficulty[2]; /* as crypta_explain grades it; {0} means any */
    bool shuffled;          /* in an order that `seed` reproduces; with a limit, a varied sample */
    uint64_t seed;
    const char *kernel;  /* as for crypta_solver_new */
    unsigned lengths[2]; /* of the words that are chosen; {0} means any */
    unsigned clues;      /* the most letters that may be given away */
    const char *message; /* that the puzzle's letters must spell; or NULL */

    /* These are for random calculations, which `seed` also reproduces. */
    unsigned size[2]; /* digits of the two operands, or of a radicand and 0; {0} means the usual */
    const char *key;  /* as for crypta_encode; NULL gives each puzzle its own */
    crypta_order order;
    bool skeleton; /* blanks and as few digits as will do, instead of letters */
} crypta_recipe;

/* The built-in word lists, in the order of the alphabet; NULL past the last. */
CRYPTA_API const char *crypta_theme_name(size_t index);

/* A theme's words, for crypta_words_new; NULL if there is no such theme. */
CRYPTA_API const char *crypta_theme_text(const char *name);

/* A word list, read under some rules. */
typedef struct crypta_words crypta_words;

/* `text` has words, each perhaps with a value after it. Entries that are not plain words are
 * skipped. Nothing refers to the text afterwards. Returns NULL after an error. */
CRYPTA_API crypta_words *crypta_words_new(const char *text, size_t size, const crypta_rules *rules,
                                          crypta_error *error);
CRYPTA_API void crypta_words_free(crypta_words *words);

/* These read a further text, and add its words or keep them from being chosen. After a failure the
 * list may only be freed. */
CRYPTA_API bool crypta_words_add(crypta_words *words, const char *text, size_t size,
                                 crypta_error *error);
CRYPTA_API bool crypta_words_exclude(crypta_words *words, const char *text, size_t size,
                                     crypta_error *error);

/* How many entries of the last text were skipped, and the line of the first. */
CRYPTA_API size_t crypta_words_skipped(const crypta_words *words, size_t *first_line);

/* If any were skipped, fills in a notice of that, with the place of the first, and returns true.
 * crypta_print_error can print it. */
CRYPTA_API bool crypta_words_notice(const crypta_words *words, crypta_error *notice);

typedef struct {
    uint64_t puzzles;
    uint64_t candidates; /* that reached the solver */
    uint64_t nodes;
} crypta_harvest;

/* Writes puzzles to `sink`, in records of whole lines. Of the request, it uses the rules, the
 * limit, the runner, `json` and `columns`. The recipe's own words are added to `words`, though
 * never chosen from it. An error with a line is about that line of the list. With no `words`, a
 * drawn kind comes from random calculations and needs a limit. After a success, the error's message
 * is empty, unless it says why there was no puzzle or a sample fell short. */
CRYPTA_API bool crypta_generate(crypta_words *words, const crypta_recipe *recipe,
                                const crypta_request *request, const crypta_sink *sink,
                                crypta_harvest *totals, crypta_error *error);

/* Appends a line for each word that has only the puzzle's letters, longest first, and gives their
 * `count`. The puzzle and the words should be read under the same rules. Of the request, it uses
 * the limit and `json`. JSON has each word's digits if there is exactly one solution, so it solves
 * the puzzle, with the request's runner and timeout. */
CRYPTA_API bool crypta_spell(crypta_solver *solver, const crypta_puzzle *puzzle,
                             const crypta_words *words, const crypta_request *request,
                             crypta_buffer *out, size_t *count, crypta_error *error);

typedef struct {
    const char *key; /* one letter for each digit of the base */
    crypta_order order;
    bool worked; /* as a long multiplication, a long division or a square root */
} crypta_cipher;

/* Replaces `puzzle` with the calculation, such as "12+34", and its result, in the key's letters. */
CRYPTA_API bool crypta_encode(crypta_puzzle *puzzle, const char *text, size_t size,
                              const crypta_cipher *cipher, const crypta_rules *rules,
                              crypta_error *error);

#ifdef __cplusplus
}
#endif
#endif
