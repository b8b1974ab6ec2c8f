/* A word list, with what the generator prunes by. */
#ifndef CRYPTA_GENERATE_WORDS_H
#define CRYPTA_GENERATE_WORDS_H

#include "base/buffer.h"
#include "model/puzzle.h"

#include <crypta/generate.h>

static constexpr uint64_t NO_VALUE = UINT64_MAX;
static constexpr uint32_t NO_WORD = UINT32_MAX;

enum { LETTER_BITS = 64 };

typedef struct {
    /* A bit for each letter's number, modulo LETTER_BITS. In a larger alphabet the bits may
     * undercount, which only weakens pruning. */
    uint64_t letter_set;
    uint64_t value;
    uint32_t start; /* of its letters */
    uint32_t length;
    uint32_t line;          /* 0 if it is not in the list */
    uint32_t conflict_line; /* that gives it another value; otherwise 0 */
    bool is_excluded;
} Word;

/* Open addressing over the numbers, plus 1, of things that are kept elsewhere. */
typedef struct {
    uint32_t *slots;
    size_t size;
} Index;

typedef struct crypta_words WordList;
struct crypta_words {
    bool case_sensitive, digits_are_letters;
    Buffer words;    /* of Word */
    Buffer letters;  /* of uint32_t: numbers in the alphabet */
    Buffer alphabet; /* of Unknown */
    Index word_index, letter_index;
    uint32_t ascii_letters[ASCII_SIZE]; /* number plus 1 */
    size_t skipped;
    crypta_error first_skipped;          /* only its place */
    size_t composed_line, combined_line; /* the first with each kind of accent */
};

/* The end of the letters from `at` on. */
const char *word_end(const WordList *list, const char *at, const char *end);

/* Makes room for that many words. Returns false if memory ran out. */
bool expect_words(WordList *list, size_t count);

/* The word's number; NO_WORD if it is no word, or if memory ran out. */
uint32_t add_word(WordList *list, Word word, const char *at, const char *end);

/* Fails if memory has run out, or if the words mix two ways of writing accents. */
bool check_list(const WordList *list, crypta_error *error);

/* The number of a word from an option, which is added if it is new. */
bool find_or_add_word(WordList *list, const char *text, uint32_t *number, crypta_error *error);

static inline size_t word_count(const WordList *list) {
    return list->words.size / sizeof(Word);
}

static inline Word *word_at(const WordList *list, size_t number) {
    return (Word *)(void *)list->words.data + number;
}

static inline bool may_be_chosen(const Word *word) {
    return word->line && !word->is_excluded;
}

static inline const uint32_t *letters_of(const WordList *list, const Word *word) {
    return (const uint32_t *)(const void *)list->letters.data + word->start;
}

static inline size_t alphabet_size(const WordList *list) {
    return list->alphabet.size / sizeof(Unknown);
}

static inline const Unknown *letter_at(const WordList *list, size_t number) {
    return (const Unknown *)(const void *)list->alphabet.data + number;
}

#endif
