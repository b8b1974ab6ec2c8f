#include "explain/reading.h"

#include <assert.h>
#include <limits.h>

static size_t place_among(const Reading *reading, int unknown) {
    size_t at = 0;
    while (at < reading->count && reading->unknowns[at] != unknown)
        at++;
    return at;
}

bool add_weight(Reading *reading, int unknown, int weight) {
    size_t at = place_among(reading, unknown);
    if (at == MOST_OPEN)
        return false;
    if (at == reading->count) {
        reading->unknowns[reading->count++] = unknown;
        reading->weights[at] = 0;
    }
    if ((reading->weights[at] += weight) || reading->factors[0] != NOBODY)
        return true;
    for (reading->count--; at < reading->count; at++) {
        reading->unknowns[at] = reading->unknowns[at + 1];
        reading->weights[at] = reading->weights[at + 1];
    }
    return true;
}

static bool add_symbol(Reading *reading, const Notes *notes, Symbol symbol, int times) {
    if (!is_known(notes, symbol))
        return add_weight(reading, symbol, times);
    reading->constant += times * known_digit(notes, symbol);
    return true;
}

static void add_product(Reading *reading, const Notes *notes, Symbol a, Symbol b) {
    if (is_known(notes, a) || is_known(notes, b)) {
        add_symbol(reading, notes, is_known(notes, a) ? b : a,
                   known_digit(notes, is_known(notes, a) ? a : b));
        return;
    }
    reading->factors[0] = 0;
    reading->factors[1] = a != b;
    add_weight(reading, a, 0);
    add_weight(reading, b, 0);
}

/* A product carries less than the digit that multiplies. */
static Span any_carry_out(const Notes *notes, const PageColumn *column) {
    Span span = column->carries;
    Symbol factor = factor_of(column);
    if (factor != NO_SYMBOL && is_known(notes, factor) && known_digit(notes, factor) <= span.high)
        span.high = known_digit(notes, factor) ? known_digit(notes, factor) - 1 : 0;
    return span;
}

static Span span_of(Carry carry) {
    return (Span){carry.low, carry.high};
}

static Span any_carry_in(const Notes *notes, const PageColumn *column) {
    return column->place ? any_carry_out(notes, column - 1) : (Span){0, 0};
}

/* What a filled-in column's terms come to, less its result. Fails if one of them is open. */
static bool find_excess(const Notes *notes, const PageColumn *column, int *excess) {
    if (column->result != NO_SYMBOL && !is_known(notes, column->result))
        return false;
    *excess = 0;
    for (const PageTerm *term = column->terms; term < column->terms + column->term_count; term++) {
        if (!is_known(notes, term->symbol))
            return false;
        *excess += term->times * known_digit(notes, term->symbol);
    }
    if (column->factor != NO_SYMBOL && !is_known(notes, column->factor))
        return false;
    *excess *= column->factor == NO_SYMBOL ? 1 : known_digit(notes, column->factor);
    *excess -= column->result == NO_SYMBOL ? 0 : known_digit(notes, column->result);
    return true;
}

/* A filled-in column shows what it carries, and a leading digit shows what is carried to it. */
static void use_shown_carry(const Move *move, const PageColumn *column, Carry *carry) {
    int base = (int)move->board->base, excess, out;
    const PageColumn *source = column;
    if (find_excess(move->notes, column, &excess)) {
        Span in = any_carry_in(move->notes, column);
        out = floor_quotient(excess + in.high, base);
        if (in.high - in.low >= base || out * base - excess < in.low)
            return;
    } else if (column->place + 2 == column->clue->column_count &&
               column[1].term_count + (column[1].result != NO_SYMBOL) == 1 &&
               find_excess(move->notes, column + 1, &excess)) {
        source = column + 1;
        out = -excess;
    } else {
        return;
    }
    if (out >= carry->low && out <= carry->high)
        *carry = (Carry){(int16_t)out, (int16_t)out, citation_of(move->board, source)};
}

static Carry known_carry_out(const Move *move, const PageColumn *column) {
    Carry carry = move->notes->carries[index_of_column(move->board, column)];
    int most = any_carry_out(move->notes, column).high;
    if (carry.low <= most && most < carry.high)
        carry.high = (int16_t)most;
    if (!is_zero(column->carries))
        use_shown_carry(move, column, &carry);
    return carry;
}

static void use_carry(Reading *reading, Carry carry, Span *span) {
    if (carry.grounds.count && cite(&reading->cited, carry.grounds))
        *span = span_of(carry);
}

bool read_column(const Move *move, const PageColumn *column, bool uses_out, Reading *reading) {
    const Notes *notes = move->notes;
    reading->column = column;
    reading->count = 0;
    reading->factors[0] = NOBODY;
    reading->constant = 0;
    if (column->factor != NO_SYMBOL)
        add_product(reading, notes, column->terms->symbol, column->factor);
    for (size_t i = 0; column->factor == NO_SYMBOL && i < column->term_count; i++)
        if (!add_symbol(reading, notes, column->terms[i].symbol, column->terms[i].times))
            return false;
    size_t before = reading->count;
    if (column->result != NO_SYMBOL && !add_symbol(reading, notes, column->result, -1))
        return false;
    reading->cancels = reading->count < before;

    reading->cited = citation_of(move->board, column);
    reading->in = reading->any_in = any_carry_in(notes, column);
    reading->out = reading->any_out = any_carry_out(notes, column);
    if (column->place)
        use_carry(reading, known_carry_out(move, column - 1), &reading->in);
    if (uses_out)
        use_carry(reading, known_carry_out(move, column), &reading->out);
    if (!multiplies(column) && !is_zero(reading->any_in))
        reading->any_in.high = column->clue->most_carry;
    return true;
}

Span carries_in_reach(const Move *move, const Reading *reading) {
    int base = (int)move->board->base;
    Span sum = {reading->constant + reading->in.low, reading->constant + reading->in.high};
    for (size_t i = 0; i < reading->count; i++)
        *(reading->weights[i] < 0 ? &sum.low : &sum.high) += reading->weights[i] * (base - 1);
    Span out = {-floor_quotient(-sum.low, base), floor_quotient(sum.high, base)};
    out.low = out.low > reading->out.low ? out.low : reading->out.low;
    out.high = out.high < reading->out.high ? out.high : reading->out.high;
    return out.low <= out.high ? out : reading->out;
}

typedef struct {
    const Board *board;
    const Reading *reading;
    Finding *finding;
    DigitSet choices[MOST_TRIED];
    size_t computed; /* the unknown that the others give; the reading's count if there is none */
    uint8_t digits[MOST_TRIED];
} Trial;

static void widen(Span *span, int value) {
    span->low = value < span->low ? value : span->low;
    span->high = value > span->high ? value : span->high;
}

static void try_carries(Trial *trial, int sum) {
    const Reading *reading = trial->reading;
    Finding *finding = trial->finding;
    int base = (int)trial->board->base;
    if (reading->factors[0] != NOBODY)
        sum += trial->digits[reading->factors[0]] * trial->digits[reading->factors[1]];
    DigitSet added = 0;
    for (int in = reading->in.low; in <= reading->in.high; in++) {
        int out = floor_quotient(sum + in, base), digit = sum + in - out * base;
        if (trial->computed < reading->count) {
            if (reading->weights[trial->computed] > 0 && digit) {
                digit = base - digit;
                out++;
            }
            trial->digits[trial->computed] = (uint8_t)digit;
        }
        if (!has_digit(trial->computed < reading->count ? trial->choices[trial->computed] : 1,
                       (unsigned)digit) ||
            out < reading->out.low || out > reading->out.high ||
            (!has_digit(added, (unsigned)digit) &&
             !add_fit(trial->board, &finding->fits, trial->digits)))
            continue;
        added |= only_digit((unsigned)digit);
        widen(&finding->in, in);
        widen(&finding->out, out);
    }
}

static void try_from(Trial *trial, size_t index, int sum) {
    index += index == trial->computed;
    if (index >= trial->reading->count) {
        try_carries(trial, sum);
        return;
    }
    for (DigitSet left = trial->choices[index]; left; left &= left - 1) {
        trial->digits[index] = (uint8_t)lowest_bit(left);
        try_from(trial, index + 1, sum + trial->reading->weights[index] * trial->digits[index]);
    }
}

void find_fits(const Move *move, const Reading *reading, const DigitSet *choices,
               Finding *finding) {
    assert(reading->count <= MOST_TRIED);
    *finding = (Finding){{.count = reading->count}, {INT_MAX, INT_MIN}, {INT_MAX, INT_MIN}};
    Trial trial = {move->board, reading, finding, .computed = reading->count};
    for (size_t i = 0; i < reading->count; i++) {
        int unknown = finding->fits.unknowns[i] = reading->unknowns[i];
        trial.choices[i] = choices ? choices[i] : possible_for(move, unknown);
        if (magnitude_of(reading->weights[i]) == 1 &&
            (reading->factors[0] == NOBODY || (int)i > reading->factors[1]))
            trial.computed = i;
    }
    try_from(&trial, 0, reading->constant);
}

/* The unknown with the most digits follows from the rest, and two letters differ. */
uint64_t count_trials(const Move *move, const Reading *reading) {
    uint64_t trials = (uint64_t)(reading->in.high - reading->in.low) + 1, most = trials;
    for (size_t i = 0; i < reading->count; i++) {
        uint64_t size = bit_count(possible_for(move, reading->unknowns[i]));
        trials *= size;
        most = size > most ? size : most;
    }
    return trials / most;
}

static bool is_narrower(Span span, Span known, int widest) {
    return span.low >= known.low && span.high <= known.high && span.low <= span.high &&
           span.high - span.low <= widest && !is_same_span(span, known);
}

/* A product can carry so much that a loose bound on it is not worth a step. */
unsigned news_of_carries(const Move *move, const PageColumn *column, Span in, Span out) {
    int widest = multiplies(column) ? 1 : INT_MAX;
    unsigned news =
        (column->place && is_narrower(in, span_of(known_carry_out(move, column - 1)), widest)
             ? CARRY_IN
             : 0U) |
        (is_narrower(out, span_of(known_carry_out(move, column)), widest) ? CARRY_OUT : 0U);
    return news & ~move->skips;
}

/* A column that is filled in shows both its carries, unless two of them give the same digit. */
static bool shows_its_carries(const Move *move, const Reading *reading) {
    Span in = reading->any_in;
    for (size_t i = 0; i < reading->count; i++)
        if (!is_settled(move, reading->unknowns[i]))
            return false;
    return in.high - in.low < (int)move->board->base;
}

void conclude_carries(Move *move, const Reading *reading, Span in, Span out) {
    const PageColumn *column = reading->column;
    Carry *own = &move->notes->carries[index_of_column(move->board, column)];
    unsigned news = news_of_carries(move, column, in, out);
    bool is_shown = is_fixed(in) && is_fixed(out) && shows_its_carries(move, reading);
    Citation grounds = is_shown ? citation_of(move->board, column) : reading->cited;
    if (news & CARRY_IN || (is_shown && column->place && is_same_span(in, span_of(own[-1]))))
        own[-1] = (Carry){(int16_t)in.low, (int16_t)in.high, grounds};
    if (news & CARRY_OUT || (is_shown && own->grounds.count && is_same_span(out, span_of(*own))))
        *own = (Carry){(int16_t)out.low, (int16_t)out.high, grounds};
}
