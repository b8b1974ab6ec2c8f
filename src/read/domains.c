#include "read/domains.h"

#include "base/error.h"
#include "base/unicode.h"
#include "draw/line.h"

typedef struct {
    const Puzzle *puzzle;
    DigitSet *domains;
    bool *has_own_base;
    const Expr *misfit; /* a word in which a digit can pass the base */
} Survey;

typedef void Visit(Survey *survey, const Expr *word, Symbol unknown);

/* A letter that stands alone is a number, and belongs to no base. */
static void each_digit(Survey *survey, const Expr *expr, Visit *visit) {
    for (size_t i = 0; (expr->length > 1 || expr->kind == EXPR_BASED) && i < expr->length; i++)
        if (!is_written(expr->symbols[i]) && !survey->puzzle->unknowns[expr->symbols[i]].is_place)
            visit(survey, expr, expr->symbols[i]);
    for (const Expr *operand = expr->first; operand; operand = operand->next)
        each_digit(survey, operand, visit);
}

static void each_digit_of_all(Survey *survey, const Expr *first, Visit *visit) {
    for (; first; first = first->next)
        each_digit(survey, first, visit);
}

static DigitSet digits_of_base(const Survey *survey, const Expr *word) {
    return digits_below(base_of(word, survey->puzzle->rules.base));
}

/* Digits that were chosen past the puzzle's base are not dropped in silence. */
static void limit_digit(Survey *survey, const Expr *word, Symbol unknown) {
    survey->has_own_base[unknown] |= word->kind == EXPR_BASED;
    if (word->kind == EXPR_BASED || !digits_pass_base(&survey->puzzle->rules))
        survey->domains[unknown] &= digits_of_base(survey, word);
}

static void check_digit(Survey *survey, const Expr *word, Symbol unknown) {
    if (!survey->misfit && allowed_digits(survey->puzzle, unknown) & ~digits_of_base(survey, word))
        survey->misfit = word;
}

static bool fail_misfit(const Survey *survey, crypta_error *error) {
    enum { LONGEST_QUOTE = 40 };
    const Puzzle *puzzle = survey->puzzle;
    Buffer text = {};
    draw_expr(&(Pen){.out = &text, .puzzle = puzzle}, survey->misfit);
    if (text.failed)
        fail_no_memory(error);
    else
        error_set(error, CRYPTA_BAD_INPUT, "%.*s can have a digit that base %u lacks: %s",
                  (int)(text.size <= LONGEST_QUOTE ? text.size
                                                   : whole_characters(text.data, LONGEST_QUOTE)),
                  text.data, base_of(survey->misfit, puzzle->rules.base),
                  digits_pass_base(&puzzle->rules)
                      ? "digits may pass the base only where every letter stands alone"
                      : "put the word in a condition too, which keeps its digits below that");
    crypta_buffer_free(&text);
    return false;
}

/* The places that the range's two ends share are fixed, and the next lies between theirs. */
static void limit_places(const Puzzle *puzzle, const WholeNumber *number, DigitSet *domains) {
    int64_t least = number->least - origin_of(number), most = number->most - origin_of(number);
    unsigned base = puzzle->rules.base;
    for (size_t i = number->length; i--; least /= base, most /= base)
        domains[number->first + i] = least / base == most / base
                                         ? digits_below((unsigned)(most % base) + 1) &
                                               ~digits_below((unsigned)(least % base))
                                         : digits_below(base);
}

bool settle_domains(Puzzle *puzzle, crypta_error *error) {
    size_t count = puzzle->unknown_count;
    if (!puzzle->has_phrases && !digits_pass_base(&puzzle->rules))
        return true;
    Survey survey = {puzzle, ARENA_NEW(&puzzle->arena, DigitSet, count),
                     ARENA_ZEROED(&puzzle->arena, bool, count), nullptr};
    if (puzzle->arena.failed)
        return fail_no_memory(error);
    memset(survey.domains, 0xFF, count * sizeof *survey.domains);
    each_digit_of_all(&survey, puzzle->conditions, limit_digit);
    for (size_t i = 0; i < count; i++) {
        if (puzzle->has_chosen_digits || !survey.has_own_base[i])
            survey.domains[i] &= puzzle->rules.digits;
        puzzle->letter_digits |= survey.domains[i];
    }
    for (size_t i = 0; i < puzzle->whole_number_count; i++) {
        const WholeNumber *number = &puzzle->whole_numbers[i];
        if (!number->is_stated)
            return FAIL(
                error, CRYPTA_BAD_INPUT,
                "the range of %s stands in a label: write it as a condition, with ; after it",
                number->letter.name);
        limit_places(puzzle, number, survey.domains);
    }
    puzzle->domains = survey.domains;
    if (highest_bit(puzzle->letter_digits) >= puzzle->digit_bound)
        puzzle->digit_bound = highest_bit(puzzle->letter_digits) + 1;
    each_digit_of_all(&survey, puzzle->conditions, check_digit);
    each_digit_of_all(&survey, puzzle->goal, check_digit);
    each_digit_of_all(&survey, puzzle->shown, check_digit);
    return !survey.misfit || fail_misfit(&survey, error);
}
