/* The rules that need no arithmetic. */
#include "mark/marking.h"

#include <assert.h>

static bool is_all_written(const Expr *word) {
    for (size_t i = 0; i < word->length; i++)
        if (!is_written(word->symbols[i]))
            return false;
    return true;
}

static bool fits_words(const Marking *marking, const Misfit *misfit) {
    const Expr *word = misfit->word;
    if (!word)
        return true;
    if (misfit->length == 1 && word->length == 1)
        return BREAKS(marking, "written-digit", "the %d is given, so it cannot become %d",
                      misfit->written, misfit->digit);
    if (misfit->length == word->length)
        return BREAKS(marking, "written-digit", "the %d in %p is given, so it cannot become %d",
                      misfit->written, word, misfit->digit);
    if (is_all_written(word))
        tell(marking, "the puzzle gives the number %p", word);
    else
        tell(marking, "%p stands for %n digit%s", word, (int64_t)word->length,
             word->length == 1 ? "" : "s");
    return BREAKS(marking, "length", ", but the answer has %n digit%s in its place",
                  (int64_t)misfit->length, misfit->length == 1 ? "" : "s");
}

static bool take_whole_number(Marking *marking, size_t first, int64_t value) {
    const Puzzle *puzzle = marking->puzzle;
    const WholeNumber *number = whole_number_named(puzzle, &puzzle->unknowns[first]);
    if (value < number->least || value > number->most)
        return BREAKS(marking, "range", "%u must be from %n to %n", first, number->least,
                      number->most);
    int64_t before = whole_number_value(puzzle, number, marking->digits);
    if (marking->is_known[first] && before != value)
        return BREAKS(marking, "two-digits",
                      "%u is %n in one place and %n in another, but it must be the same everywhere",
                      first, before, value);
    value -= origin_of(number);
    for (size_t i = number->length; i--; value /= puzzle->rules.base)
        settle(marking, number->first + i, (unsigned)(value % puzzle->rules.base));
    return true;
}

static bool take_digit(Marking *marking, size_t unknown, int64_t value) {
    unsigned bound = marking->puzzle->digit_bound, digit = (unsigned)value;
    if (value >= bound)
        return BREAKS(marking, "digit", "%u is too large: the digits here stop at %d", unknown,
                      bound - 1);
    if (marking->is_known[unknown] && marking->digits[unknown] != digit)
        return BREAKS(marking, "two-digits",
                      "%u is %d in one place and %d in another, but it must be the same everywhere",
                      unknown, (unsigned)marking->digits[unknown], digit);
    settle(marking, unknown, digit);
    return true;
}

bool take_claims(Marking *marking, const Claims *claims) {
    bool is_kept = fits_words(marking, &claims->misfit);
    for (const Claim *claim = claims->list; is_kept && claim < claims->list + claims->count;
         claim++)
        is_kept = marking->puzzle->unknowns[claim->unknown].is_place
                      ? take_whole_number(marking, claim->unknown, claim->value)
                      : take_digit(marking, claim->unknown, claim->value);
    return is_kept;
}

static size_t first_letter_with(const Marking *marking, unsigned digit) {
    size_t letter = 0;
    while (!marking->is_known[letter] || marking->digits[letter] != digit ||
           !is_digit_letter(&marking->puzzle->unknowns[letter]))
        letter++;
    return letter;
}

static bool keeps_digits_apart(const Marking *marking) {
    const Puzzle *puzzle = marking->puzzle;
    DigitSet taken = 0;
    for (size_t i = 0; i < puzzle->unknown_count; i++) {
        unsigned digit = marking->digits[i];
        if (!marking->is_known[i] || !is_digit_letter(&puzzle->unknowns[i]))
            continue;
        if (has_digit(taken, digit) && is_distinct(puzzle, i))
            return BREAKS(marking, "shared-digit",
                          "%u and %u are both %d, but different letters must be different digits",
                          first_letter_with(marking, digit), i, digit);
        taken |= only_digit(digit);
    }
    for (size_t i = 0; keeps_blanks_apart(puzzle) && i < puzzle->unknown_count; i++) {
        unsigned digit = marking->digits[i];
        if (marking->is_known[i] && is_blank(&puzzle->unknowns[i]) && has_digit(taken, digit))
            return BREAKS(marking, "shared-digit",
                          "%u and %u are both %d, but no blank may have a letter's digit",
                          first_letter_with(marking, digit), i, digit);
    }
    return true;
}

static bool breaks_zero_rule(const Marking *marking, size_t unknown) {
    const Expr *word = word_with(marking->puzzle, unknown, true);
    assert(word);
    if (word->length == 1)
        return BREAKS(marking, "leading-zero", "%u stands alone, so it cannot be 0", unknown);
    return BREAKS(marking, "leading-zero", "%p starts with 0, but no number may start with 0",
                  word);
}

bool keeps_digit_rules(const Marking *marking) {
    const Puzzle *puzzle = marking->puzzle;
    if (!keeps_digits_apart(marking))
        return false;
    if (puzzle->breaks_zero_rule)
        return BREAKS(marking, "leading-zero",
                      "the puzzle itself has a number that starts with 0, so nothing solves it");
    for (size_t i = 0; i < puzzle->unknown_count; i++) {
        unsigned digit = marking->digits[i];
        if (!marking->is_known[i] || has_digit(allowed_digits(puzzle, i), digit))
            continue;
        if (!digit && puzzle->unknowns[i].nonzero)
            return breaks_zero_rule(marking, i);
        return BREAKS(marking, "digit", "%u is %d, but that digit is not allowed there", i, digit);
    }
    return true;
}
