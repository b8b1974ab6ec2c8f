#include "layout/zeros.h"

enum { MOST_PRODUCTS = 256, MOST_WORK = 1000000 };

typedef struct {
    const Evidence *evidence;
    size_t count;
    uint32_t places[MOST_PRODUCTS], found_places[MOST_PRODUCTS];
    size_t found;
    size_t work; /* in symbols that may have been compared */
} Search;

static bool starts_with(const Expr *word, Symbol symbol) {
    return word && word->length > 1 && word->symbols[0] == symbol;
}

static bool starts_a_word(const Working *working, Symbol symbol) {
    bool found = starts_with(working->operand, symbol) || starts_with(working->total, symbol);
    for (size_t i = 0; i < working->row_count; i++)
        found |= starts_with(working->rows[i].word, symbol);
    return found;
}

/* The digits with no row must all be able to be 0, and no other be the same letter. */
static bool has_possible_zeros(const Search *search) {
    const Evidence *evidence = search->evidence;
    const Puzzle *puzzle = evidence->puzzle;
    const Expr *multiplier = evidence->working->multiplier;
    Symbol zero = evidence->zero_letter ? evidence->zero_letter(evidence, search->places) : WRITTEN;
    size_t product = 0;
    for (uint32_t place = multiplier->length; place--;) {
        Symbol digit = symbol_in_column(multiplier, place);
        if (product < search->count && search->places[product] == place)
            product++;
        else if (!may_be_equal(puzzle, digit, WRITTEN) || !may_be_equal(puzzle, digit, zero))
            return false;
        else if (!is_written(digit) && is_distinct(puzzle, digit))
            zero = digit;
    }
    for (product = 0; product < search->count; product++) {
        Symbol digit = symbol_in_column(multiplier, search->places[product]);
        if (digit == zero || digit == WRITTEN)
            return false;
    }
    return zero == WRITTEN || !starts_a_word(evidence->working, zero);
}

static bool fits(Search *search, size_t product, uint32_t next_place) {
    const Evidence *evidence = search->evidence;
    search->work += evidence->working->multiplier->length + search->count;
    return evidence->fits(evidence, product, search->places[product], next_place);
}

static void place_after(Search *search, size_t product) {
    size_t later = search->count - product - 1;
    if (!later && fits(search, product, 0) && has_possible_zeros(search)) {
        memcpy(search->found_places, search->places, search->count * sizeof *search->places);
        search->found++;
    }
    for (uint32_t place = search->places[product];
         later && place-- >= later && search->found < 2 && search->work < MOST_WORK;) {
        search->places[product + 1] = place;
        if (fits(search, product, place))
            place_after(search, product + 1);
    }
}

bool place_by_evidence(const Evidence *evidence, Row *rows) {
    const Working *working = evidence->working;
    const Method *method = evidence->method;
    size_t count = working->row_count / method->step;
    if (!count || count > MOST_PRODUCTS || evidence->puzzle->rules.leading_zeros)
        return false;
    Search search = {.evidence = evidence, .count = count};
    search.places[0] = working->multiplier->length - 1;
    place_after(&search, 0);
    if (search.found != 1 || search.work >= MOST_WORK)
        return false;
    for (size_t i = 0; i < count; i++)
        rows[row_of_product(working, method, evidence->is_rising, i)].shift =
            search.found_places[i] * method->stride;
    return true;
}

/* Zeros at the start of what is left need not be written. */
static bool ends_in_digits_of_total(const Evidence *steps, size_t product, uint32_t place,
                                    uint32_t next_place) {
    const Expr *rest = steps->working->rows[2 * product + 1].word;
    uint32_t shift = next_place * steps->method->stride;
    for (uint32_t column = 0; shift + column < place * steps->method->stride; column++)
        if (!may_be_equal(steps->puzzle, symbol_in_column(steps->working->total, shift + column),
                          column < rest->length ? symbol_in_column(rest, column) : WRITTEN))
            return false;
    return true;
}

bool place_by_digits_brought_down(const Puzzle *puzzle, Working *working, const Method *method) {
    Evidence steps = {puzzle, working, method, .fits = ends_in_digits_of_total};
    return place_by_evidence(&steps, working->rows);
}
