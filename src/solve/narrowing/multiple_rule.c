/* A column of a word times one digit. The carry into it is that digit times the word's lower
 * digits, read as a fraction, so each candidate for the digit has a carry of its own and none is
 * stored. */
#include "solve/narrowing/rules.h"

/* The least and the most that the lower digits can be, and one unit in their last place. */
typedef struct {
    uint64_t least, most, unit;
} Tail;

static Tail tail_of(const State *state, const LocalRule *rule) {
    uint64_t base = state->network->system->base, least = 0, most = 0;
    for (size_t i = 0; i < TAIL_LENGTH; i++) {
        least = least * base + lowest_bit(state->sets[rule->tail[i]]);
        most = most * base + highest_bit(state->sets[rule->tail[i]]);
    }
    uint64_t unit = state->network->tail_unit;
    return (Tail){least * unit, (most + rule->is_tail_cut) * unit, rule->is_tail_cut ? unit : 0};
}

/* The `count` digits from `first` on, going round from the highest to 0. */
static DigitSet run_of_digits(unsigned first, unsigned count, unsigned base) {
    DigitSet run = digits_below(count);
    return run << first | run >> 1 >> (base - 1 - first);
}

bool narrow_by_multiple(State *state, const LocalRule *rule) {
    const Network *network = state->network;
    unsigned base = network->system->base;
    DigitSet own = state->sets[rule->own], results = state->sets[rule->result];
    DigitSet digits = 0, fitting = 0, given = 0;
    if (!is_single(own) && !is_single(results))
        return true;
    Tail tail = tail_of(state, rule);
    for (DigitSet left = state->sets[rule->digit]; left; left &= left - 1) {
        unsigned digit = lowest_bit(left);
        unsigned least = (unsigned)(digit * tail.least >> FRACTION_BITS);
        unsigned most = digit ? (unsigned)((digit * tail.most - tail.unit) >> FRACTION_BITS) : 0;
        DigitSet found = 0;
        if (is_single(own)) {
            found = results & run_of_digits(network->residues[digit * lowest_bit(own) + least],
                                            most - least + 1, base);
            given |= found;
        } else {
            for (unsigned carry = least; carry <= most; carry++)
                found |=
                    own &
                    network->multipliers[digit * base +
                                         network->residues[lowest_bit(results) + base - carry]];
            fitting |= found;
        }
        digits |= found ? only_digit(digit) : 0;
        state->effort++;
    }
    if (!narrow_set(state, rule->digit, digits))
        return false;
    if (!is_single(own))
        return narrow_set(state, rule->own, fitting);
    return is_single(results) || network->watchers[rule->result].is_computed ||
           narrow_set(state, rule->result, given);
}

bool complete_multiple(State *state, const Columnwise *multiple) {
    const Network *network = state->network;
    const Expr *word = multiple->word, *product = multiple->product;
    unsigned base = network->system->base, digit = symbol_digit(multiple->digit, state->digits),
             carry = 0;
    state->effort += product->length;
    for (size_t column = 0; column < word->length || column < product->length; column++) {
        if (column < word->length)
            carry += digit * symbol_digit(symbol_in_column(word, column), state->digits);
        Symbol result = set_in_column(network->system, product, column);
        if (!has_digit(state->sets[result], network->residues[carry]))
            return false;
        if (result < network->system->unknown_count)
            state->digits[result] = network->residues[carry];
        carry /= base;
    }
    return !carry;
}
