#include "generate/words.h"

#include "base/random.h"
#include "parse/scanner.h"

#include <stdlib.h>

typedef struct {
    const void *data;
    size_t size; /* a multiple of 4 */
} Key;

typedef Key KeyOf(const WordList *list, size_t number);

static Key word_key(const WordList *list, size_t number) {
    const Word *word = word_at(list, number);
    return (Key){letters_of(list, word), word->length * sizeof(uint32_t)};
}

static Key letter_key(const WordList *list, size_t number) {
    return (Key){letter_at(list, number), sizeof(Unknown)};
}

static inline uint32_t *find_slot(const WordList *list, const Index *index, KeyOf *key_of,
                                  Key key) {
    uint64_t hash = 0;
    for (size_t i = 0; i < key.size; i += sizeof(uint32_t)) {
        uint32_t piece;
        memcpy(&piece, (const char *)key.data + i, sizeof piece);
        hash = (hash + piece + 1) * 0x9E3779B97F4A7C15U;
    }
    for (hash = scramble(hash);; hash++) {
        uint32_t *slot = &index->slots[hash & (index->size - 1)];
        if (!*slot)
            return slot;
        Key other = key_of(list, *slot - 1);
        if (other.size == key.size && !memcmp(other.data, key.data, key.size))
            return slot;
    }
}

/* Makes room for `wanted` things, of which `count` are there. */
static bool reserve_index(const WordList *list, Index *index, KeyOf *key_of, size_t count,
                          size_t wanted) {
    if (2 * wanted < index->size)
        return true;
    Index grown = {.size = (size_t)4 << bit_length(wanted)};
    if (!(grown.slots = calloc(grown.size, sizeof *grown.slots)))
        return false;
    for (size_t i = 0; i < count; i++)
        *find_slot(list, &grown, key_of, key_of(list, i)) = (uint32_t)i + 1;
    free(index->slots);
    *index = grown;
    return true;
}

/* The letter's number plus 1; 0 if memory ran out. */
static uint32_t intern_letter(WordList *list, const Unknown *letter) {
    size_t count = alphabet_size(list);
    if (!reserve_index(list, &list->letter_index, letter_key, count, count + 1))
        return 0;
    uint32_t *slot =
        find_slot(list, &list->letter_index, letter_key, (Key){letter, sizeof *letter});
    if (!*slot)
        buffer_add(&list->alphabet, letter, sizeof *letter);
    if (!*slot && !list->alphabet.failed)
        *slot = (uint32_t)count + 1;
    return *slot;
}

static bool is_word_glyph(const WordList *list, Glyph glyph) {
    return glyph.kind == GLYPH_LETTER || (glyph.kind == GLYPH_DIGIT && list->digits_are_letters);
}

const char *word_end(const WordList *list, const char *at, const char *end) {
    for (Glyph glyph, before = {}; is_word_glyph(list, glyph = glyph_at(at, end)) ||
                                   (glyph.kind == GLYPH_ACCENT &&
                                    (before.kind == GLYPH_LETTER || before.kind == GLYPH_ACCENT));
         before = glyph)
        at = glyph.end;
    return at;
}

/* Appends the letters. Fails on a word that is too long, or too heavily accented, for a puzzle. */
static bool spell(WordList *list, Word *word, const char *at, const char *end) {
    word->start = (uint32_t)(list->letters.size / sizeof(uint32_t));
    for (Glyph glyph; at && (glyph = glyph_at(at, end)).kind != GLYPH_END; word->length++) {
        bool plain = glyph.code < ASCII_SIZE && (glyph.end == end || !(*glyph.end & 0x80));
        uint32_t number = plain ? list->ascii_letters[glyph.code] : 0;
        at = glyph.end;
        if (!number) {
            Unknown letter;
            at = read_letter(glyph, end, list->case_sensitive, &letter);
            list->letters.failed |= !(number = intern_letter(list, &letter));
            if (plain)
                list->ascii_letters[glyph.code] = number;
            if (!list->composed_line && is_composed(glyph.code))
                list->composed_line = word->line + !word->line;
            if (!list->combined_line && at != glyph.end)
                list->combined_line = word->line + !word->line;
        }
        number--;
        word->letter_set |= (uint64_t)1 << number % LETTER_BITS;
        buffer_add(&list->letters, &number, sizeof number);
    }
    return at && word->length && word->length <= CRYPTA_MAX_WORD_LENGTH;
}

uint32_t add_word(WordList *list, Word word, const char *at, const char *end) {
    size_t count = word_count(list), used = list->letters.size;
    uint32_t number = NO_WORD;
    list->words.failed |= !reserve_index(list, &list->word_index, word_key, count, count + 1);
    if (spell(list, &word, at, end) && !list->letters.failed && !list->words.failed) {
        Key key = {letters_of(list, &word), word.length * sizeof(uint32_t)};
        uint32_t *slot = find_slot(list, &list->word_index, word_key, key);
        if (!*slot) {
            buffer_add(&list->words, &word, sizeof word);
            *slot = list->words.failed ? 0 : (uint32_t)count + 1;
            return *slot - 1;
        }
        Word *earlier = word_at(list, number = *slot - 1);
        earlier->line = earlier->line ? earlier->line : word.line;
        if (earlier->value == NO_VALUE)
            earlier->value = word.value;
        else if (word.value != NO_VALUE && word.value != earlier->value)
            earlier->conflict_line = word.line;
    }
    list->letters.size = used;
    return number;
}

bool check_list(const WordList *list, crypta_error *error) {
    if (list->words.failed || list->letters.failed || list->alphabet.failed)
        return fail_no_memory(error);
    if (!list->composed_line || !list->combined_line)
        return true;
    error_set(error, CRYPTA_BAD_INPUT,
              "the words mix composed and combining accents; write all their accents in one way");
    error->line =
        list->composed_line > list->combined_line ? list->composed_line : list->combined_line;
    return false;
}

bool expect_words(WordList *list, size_t count) {
    return reserve_index(list, &list->word_index, word_key, word_count(list), count);
}

void crypta_words_free(crypta_words *words) {
    if (!words)
        return;
    crypta_buffer_free(&words->words);
    crypta_buffer_free(&words->letters);
    crypta_buffer_free(&words->alphabet);
    free(words->word_index.slots);
    free(words->letter_index.slots);
    free(words);
}

bool find_or_add_word(WordList *list, const char *text, uint32_t *number, crypta_error *error) {
    if (!check_present(text, "a word of the recipe", error))
        return false;
    const char *end = text + strlen(text);
    *number = word_end(list, text, end) == end
                  ? add_word(list, (Word){.value = NO_VALUE}, text, end)
                  : NO_WORD;
    return check_list(list, error) &&
           (*number != NO_WORD ||
            FAIL(error, CRYPTA_BAD_INPUT, "\"%s\" is not a plain word", text));
}
