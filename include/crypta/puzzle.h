/* Reading puzzles: from one piece of text, or from a stream of many. */
#ifndef CRYPTA_PUZZLE_H
#define CRYPTA_PUZZLE_H

#include <crypta/common.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { CRYPTA_MAX_BLANK_SYMBOLS = 64 };

/* A symbol that is to be read as a blank. */
typedef struct {
    const char *symbol; /* one character; a capital covers its small letter too */
    uint64_t digits;    /* bit d allows digit d; 0 allows them all */
} crypta_blank;

/* {0} is the usual rules. Strings are borrowed for the call that takes the rules. */
typedef struct {
    unsigned base; /* 2 to 64; 0 means 10 */
    uint64_t
        digits; /* bit d allows digit d, past the base if letters stand alone; 0 allows them all */
    bool repeats;              /* different letters may be the same digit */
    bool leading_zeros;        /* a word may start with 0 */
    bool no_lone_zero;         /* a one-letter word may not be 0 */
    bool case_sensitive;       /* `a` and `A` are different letters */
    bool digits_are_letters;   /* a written digit is a letter like any other */
    const char *const *givens; /* further conditions, such as "S=9,M=1" */
    size_t given_count;
    const char *maximize; /* keep only the solutions in which this expression is greatest */
    const char *minimize; /* or least */
    const char *show;     /* tally this expression's values over the solutions */
    /* Columns that a character takes, as wcwidth gives them. Drawings need it for wide letters;
     * without it each takes one. */
    int (*character_width)(uint32_t code_point);
    const crypta_blank *blanks;
    size_t blank_count;
    /* Messages name an option in plain words, such as "leading zeros". This gives what the host
     * calls it instead, or else those words. It may be NULL. */
    const char *(*option_name)(const char *words);
    const char *const *further_shows; /* with `show`, the values are tallied together */
    size_t further_show_count;
    bool blanks_unlike_letters; /* no blank has the digit of a letter */
} crypta_rules;

/* A parsed puzzle. It owns all that it refers to. Several threads may read one at a time. */
typedef struct crypta_puzzle crypta_puzzle;

/* Returns an empty puzzle for crypta_parse to fill, or NULL if memory ran out. */
CRYPTA_API crypta_puzzle *crypta_puzzle_new(void);
CRYPTA_API void crypta_puzzle_free(crypta_puzzle *puzzle);

/* Replaces the puzzle with the one in `text`, which is UTF-8, on one line or drawn.
 * `rules` may be NULL. After a failure the puzzle may only be parsed into again, or freed.
 * Text that is not ASCII needs a UTF-8 LC_CTYPE, which the host sets. */
CRYPTA_API bool crypta_parse(crypta_puzzle *puzzle, const char *text, size_t size,
                             const crypta_rules *rules, crypta_error *error);

/* The unknowns are the letters and blanks, in order of first appearance. A solution is an array
 * with one digit for each. */
CRYPTA_API size_t crypta_unknown_count(const crypta_puzzle *puzzle);

/* The letter, or "?" for a blank. The puzzle owns the string, until it is parsed into again. */
CRYPTA_API const char *crypta_unknown_name(const crypta_puzzle *puzzle, size_t index);

/* A whole number, as in `N in 1..999`, takes several unknowns in a row, all with its name. For one
 * of those, this gives how many are left from `index` on, and the number's value in the solution
 * `digits` unless that is NULL. For a letter or a blank, it gives 0. */
CRYPTA_API size_t crypta_whole_number(const crypta_puzzle *puzzle, size_t index,
                                      const uint8_t *digits, int64_t *value);

/* The text of one puzzle, and where it came from. */
typedef struct {
    const char *text;
    size_t size;
    size_t line; /* of its first line, from 1; 0 if it is from no file */
} crypta_source;

/* Cuts a stream into puzzles, holding at most one puzzle beyond what it was last fed. */
typedef struct crypta_reader crypta_reader;

CRYPTA_API crypta_reader *crypta_reader_new(void);
CRYPTA_API void crypta_reader_free(crypta_reader *reader);

/* Copies in more of the stream; a size of 0 ends it. Returns false if memory ran out. */
CRYPTA_API bool crypta_reader_feed(crypta_reader *reader, const char *data, size_t size);

/* Says, after a feed, that more of the stream can be had without waiting, as in a file. The reader
 * then holds back a last line that the next could continue, such as the first row of a grid.
 * Otherwise it gives such a line out at once. */
CRYPTA_API void crypta_reader_expect_more(crypta_reader *reader);

/* Whether feeding is over: the stream has ended, or a NUL byte has shown that it is not text. */
CRYPTA_API bool crypta_reader_has_ended(const crypta_reader *reader);

/* Gives the next puzzle, or returns false when it needs feeding or the stream is used up. The
 * reader owns the text, until the next call. Text that is no puzzle comes too, for crypta_parse
 * to say why. */
CRYPTA_API bool crypta_reader_next(crypta_reader *reader, crypta_source *source);

#ifdef __cplusplus
}
#endif
#endif
