/* crypta_words_new: the text of a word list, as people keep them. */
#include "base/unicode.h"
#include "generate/words.h"
#include "parse/labels.h"
#include "parse/wrapping.h"

#include <stdlib.h>

typedef enum { ITEM_END, ITEM_WORD, ITEM_NUMBER, ITEM_ODD_WORD, ITEM_OTHER } ItemKind;

/* What stands between two separators. */
typedef struct {
    ItemKind kind;
    const char *at, *end;
    const char *next; /* after any flags, or a spreadsheet's `.0` */
} Item;

typedef struct {
    WordList *list;
    Scanner scanner;
    const char *end; /* of the line, less its comment */
    uint32_t line;
    bool excludes;
    bool has_values;
    bool is_table; /* so only its first column has words */
} ListReader;

static bool is_separator(Glyph glyph) {
    return glyph.kind == GLYPH_SPACE || glyph.code == '"' || is_sign_among(glyph, ",;");
}

static bool ends_item(const char *at, const char *end) {
    Glyph glyph = glyph_at(at, end);
    return glyph.kind == GLYPH_END || is_separator(glyph);
}

static Item item_at(const ListReader *reader, const char *at) {
    const char *end = reader->end;
    Glyph glyph;
    while (is_separator(glyph = glyph_at(at, end)))
        at = glyph.end;
    if (glyph.kind == GLYPH_END)
        return (Item){ITEM_END, end, end, end};
    const char *stop = word_end(reader->list, at, end);
    if (stop > at && ends_item(stop, end))
        return (Item){ITEM_WORD, at, stop, stop};
    /* In a hunspell dictionary, flags and other data follow a slash. */
    if (stop > at && *stop == '/' && !ends_item(stop + 1, end))
        return (Item){ITEM_WORD, at, stop, end};
    const char *digits_end = skip_run(at, end, GLYPH_DIGIT);
    const char *zeros_end = digits_end;
    if (end - zeros_end > 1 && zeros_end[0] == '.' && zeros_end[1] == '0')
        for (zeros_end++; zeros_end < end && *zeros_end == '0';)
            zeros_end++;
    if (digits_end > at && ends_item(zeros_end, end))
        return (Item){ITEM_NUMBER, at, digits_end, zeros_end};
    while (!ends_item(stop, end))
        stop = glyph_at(stop, end).end;
    return (Item){is_symbol(glyph) ? ITEM_ODD_WORD : ITEM_OTHER, at, stop, stop};
}

static uint64_t number_in(Item number) {
    const uint64_t largest = (uint64_t)1 << 60;
    uint64_t value = 0;
    for (Glyph glyph; (glyph = glyph_at(number.at, number.end)).kind; number.at = glyph.end) {
        if (value >= largest / 10)
            return NO_VALUE;
        value = value * 10 + glyph.code - '0';
    }
    return value;
}

/* Fails if what is skipped is not text. */
static bool skip(ListReader *reader, const char *at, const char *end) {
    WordList *list = reader->list;
    if (!list->skipped++)
        error_locate(&list->first_skipped, reader->scanner.text, at);
    for (Glyph glyph; (glyph = glyph_at(at, end)).kind != GLYPH_END; at = glyph.end)
        if (glyph.kind == GLYPH_NOT_TEXT)
            return fail_not_text(&reader->scanner, at);
    return true;
}

/* The item at `at`, or the one after it if that is a bullet or numbers the entry. */
static Item past_label(const ListReader *reader, const char *at, bool *is_numbered) {
    Item item = item_at(reader, at);
    if (item.kind == ITEM_WORD || item.kind == ITEM_END)
        return item;
    const char *after =
        item.kind == ITEM_NUMBER ? item.next : match_numbering(item.at, reader->end);
    after = after ? after : match_bullet(item.at, reader->end);
    ItemKind next = after ? item_at(reader, after).kind : ITEM_END;
    if (next != ITEM_WORD && next != ITEM_ODD_WORD)
        return item;
    *is_numbered |= item.kind == ITEM_NUMBER;
    return item_at(reader, after);
}

/* The number that the words from `first` on end in, if it is their value. */
static Item value_after(const ListReader *reader, Item first, bool is_numbered, size_t *words) {
    Item item = first;
    for (*words = 0; item.kind == ITEM_WORD || item.kind == ITEM_ODD_WORD; ++*words)
        item = item_at(reader, item.next);
    bool numbers_next = is_numbered && item_at(reader, item.next).kind == ITEM_WORD;
    return item.kind == ITEM_NUMBER && !numbers_next ? item : (Item){.kind = ITEM_END};
}

static bool add_item(ListReader *reader, Item item, uint64_t value) {
    Word word = {.value = reader->excludes ? NO_VALUE : value, .line = reader->line};
    uint32_t number =
        item.kind == ITEM_WORD ? add_word(reader->list, word, item.at, item.end) : NO_WORD;
    if (number == NO_WORD)
        return skip(reader, item.at, item.end);
    word_at(reader->list, number)->is_excluded |= reader->excludes;
    return true;
}

static bool read_entries(ListReader *reader, const char *at) {
    bool is_numbered = false;
    for (Item item; (item = past_label(reader, at, &is_numbered)).kind != ITEM_END;) {
        if (item.kind == ITEM_OTHER || item.kind == ITEM_NUMBER)
            return skip(reader, item.at, reader->end);
        size_t words;
        Item number = value_after(reader, item, is_numbered, &words);
        if (number.kind == ITEM_NUMBER) {
            /* The value of a name in several words belongs to none of them. */
            bool is_plain = words == 1 && number_in(number) != NO_VALUE &&
                            item_at(reader, number.next).kind != ITEM_NUMBER;
            if (!is_plain)
                return skip(reader, item.at, reader->end);
            if (!add_item(reader, item, number_in(number)))
                return false;
            at = number.next;
            continue;
        }
        /* Among words with values, several with none are a title or the names of columns. */
        if (words > 1 && reader->has_values)
            return skip(reader, item.at, reader->end);
        for (; words--; item = item_at(reader, at = item.next))
            if (!add_item(reader, item, NO_VALUE))
                return false;
    }
    return true;
}

static const char *before_hash(const char *at, const char *end) {
    const char *hash = memchr(at, '#', (size_t)(end - at));
    return hash ? hash : end;
}

/* Whether one of the first lines is a word and its value. */
static bool starts_with_values(ListReader *reader) {
    enum { LINES_LOOKED_AT = 16 };
    const char *at = reader->scanner.text, *end = reader->scanner.end;
    for (int i = 0; i < LINES_LOOKED_AT && at < end; i++) {
        const char *stop = line_end(at, end);
        reader->end = before_hash(at, stop);
        bool is_numbered = false;
        size_t words;
        Item first = past_label(reader, at, &is_numbered);
        if (value_after(reader, first, is_numbered, &words).kind == ITEM_NUMBER && words == 1)
            return true;
        at = next_line(stop, end);
    }
    return false;
}

/* The first line of a table names its columns, as in `word,meaning`. */
static bool is_header(const ListReader *reader, Item first) {
    return (match_name(first.at, reader->end, "word") ||
            match_name(first.at, reader->end, "words")) &&
           first.end < reader->end && *first.end != ' ' &&
           item_at(reader, first.next).kind != ITEM_END &&
           next_line(line_end(first.at, reader->scanner.end), reader->scanner.end) <
               reader->scanner.end;
}

static bool read_line(ListReader *reader, const char *at, const char *stop) {
    reader->end = before_hash(at, stop);
    Item first = item_at(reader, at);
    /* The usual line is one word, or in a dictionary a possessive. */
    if (first.next == stop &&
        (first.kind == ITEM_WORD || (first.kind == ITEM_ODD_WORD && stop[-1] == 's')))
        return add_item(reader, first, NO_VALUE);
    if (reader->line == 1 && (reader->is_table = is_header(reader, first)))
        return skip(reader, first.at, reader->end);
    if (reader->is_table && !reader->has_values)
        reader->end = first.next;
    /* A list that is written as a sentence ends in a full stop. */
    const char *mark = reader->end;
    if (is_sign(last_glyph(at, &mark), '.') && memchr(at, ',', (size_t)(mark - at)))
        reader->end = mark;
    bool is_count = reader->line == 1 && first.kind == ITEM_NUMBER &&
                    item_at(reader, first.next).kind == ITEM_END;
    return is_count || (first.kind != ITEM_END && is_wrapping_line(at, reader->end)) ||
           read_entries(reader, at);
}

static bool read_list(WordList *list, const char *text, size_t size, bool excludes,
                      crypta_error *error) {
    enum { TYPICAL_LINE = 16 };
    if (!check_present(list, "the word list", error) ||
        !check_present(text || !size, "the text", error))
        return false;
    text = text ? text : "";
    list->skipped = 0;
    if (size > CRYPTA_MAX_WORD_LIST)
        return FAIL(error, CRYPTA_PAST_LIMIT, "the word list passes the limit of 64 MiB");
    if (!expect_words(list, word_count(list) + size / TYPICAL_LINE))
        return fail_no_memory(error);
    const char *end = text + size, *nul = memchr(text, '\0', size);
    ListReader reader = {
        list, {.error = error, .original = text, .text = text, .end = end}, end, 1, excludes, false,
        false};
    if (nul)
        return fail_not_text(&reader.scanner, nul);
    reader.has_values = starts_with_values(&reader);
    for (const char *at = text, *stop; at < end; at = next_line(stop, end), reader.line++)
        if (!read_line(&reader, at, stop = line_end(at, end)))
            return false;
    if (!check_list(list, error))
        return false;
    if (word_count(list) || excludes)
        return true;
    error_set(error, CRYPTA_BAD_INPUT, "the word list has no words; a word has only letters");
    error->line = list->first_skipped.line;
    error->column = list->first_skipped.column;
    return false;
}

crypta_words *crypta_words_new(const char *text, size_t size, const crypta_rules *rules,
                               crypta_error *error) {
    error = ERROR_OR_SPARE(error);
    WordList *list = calloc(1, sizeof *list);
    if (!list) {
        fail_no_memory(error);
        return nullptr;
    }
    list->case_sensitive = rules && rules->case_sensitive;
    list->digits_are_letters = rules && rules->digits_are_letters;
    if (read_list(list, text, size, false, error))
        return list;
    crypta_words_free(list);
    return nullptr;
}

bool crypta_words_add(crypta_words *words, const char *text, size_t size, crypta_error *error) {
    return read_list(words, text, size, false, ERROR_OR_SPARE(error));
}

bool crypta_words_exclude(crypta_words *words, const char *text, size_t size, crypta_error *error) {
    return read_list(words, text, size, true, ERROR_OR_SPARE(error));
}

size_t crypta_words_skipped(const crypta_words *words, size_t *first_line) {
    if (first_line)
        *first_line = words ? words->first_skipped.line : 0;
    return words ? words->skipped : 0;
}

bool crypta_words_notice(const crypta_words *words, crypta_error *notice) {
    if (!words || !notice || !words->skipped)
        return false;
    if (words->skipped == 1)
        error_set(notice, CRYPTA_OK, "skipped 1 entry that is not a plain word");
    else
        error_set(notice, CRYPTA_OK, "skipped %lu entries that are not plain words, first this one",
                  (unsigned long)words->skipped);
    notice->line = words->first_skipped.line;
    notice->column = words->first_skipped.column;
    return true;
}
