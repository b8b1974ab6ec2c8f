/* A lone blank matters only through its column's carry. So a sum is counted from the units up, with
 * the number of ways to reach each total. */
#include "solve/narrowing/lone_blanks.h"

/* ways[i] is for the total least + i. */
typedef struct {
    Integer *ways;
    int64_t least;
    size_t count;
} Totals;

/* Two lists take turns, since each is made from the one before. */
typedef struct {
    State *state;
    Totals now, next;
    ArenaMark mark;
} Counter;

static void begin_next(Counter *counter, int64_t least, size_t count) {
    assert(count <= counter->state->network->most_totals);
    counter->next.least = least;
    counter->next.count = count;
    memset(counter->next.ways, 0, count * sizeof(Integer));
}

static inline void add_ways(Counter *counter, int64_t total, Integer ways) {
    Integer *sum = &counter->next.ways[total - counter->next.least];
    *sum = integer_add(counter->state->arena, *sum, ways);
}

static void finish_next(Counter *counter) {
    Totals spent = counter->now;
    counter->now = counter->next;
    counter->next = spent;
    integers_keep(counter->state->arena, counter->mark, counter->now.ways, counter->now.count);
}

static void add_blank(Counter *counter, int64_t times, DigitSet digits) {
    const Totals *now = &counter->now;
    unsigned least = lowest_bit(digits), most = highest_bit(digits);
    begin_next(counter, now->least + times * (times < 0 ? most : least),
               now->count + (size_t)magnitude_of(times) * (most - least));
    for (; digits && arena_spend(counter->state->arena, now->count); digits &= digits - 1)
        for (size_t i = 0; i < now->count; i++)
            add_ways(counter, now->least + (int64_t)i + times * lowest_bit(digits), now->ways[i]);
    counter->state->effort += now->count * (most - least);
    finish_next(counter);
}

static void add_column(Counter *counter, const LocalRule *rule) {
    const State *state = counter->state;
    const Column *column = rule->column;
    const Totals *now = &counter->now;
    int64_t base = state->network->system->base;
    counter->now.least += column->constant;
    for (const ColumnTerm *term = column->terms; term < column->terms + column->term_count;
         term++) {
        DigitSet x = state->sets[term->x];
        if (is_single(x))
            counter->now.least +=
                term->times * lowest_bit(x) * symbol_digit(term->y, state->digits);
        else
            add_blank(counter, term->times, x);
    }
    Range out =
        quotients_in((Range){now->least - rule->slack, now->least + (int64_t)now->count - 1}, base);
    Range allowed = state->carries[rule->carry + 1];
    out.least = out.least > allowed.least ? out.least : allowed.least;
    out.most = out.most < allowed.most ? out.most : allowed.most;
    begin_next(counter, out.least, out.most < out.least ? 1 : (size_t)(out.most - out.least + 1));
    for (int64_t carry = out.least; carry <= out.most; carry++)
        for (int64_t at = base * carry - now->least, last = at + rule->slack; at <= last; at++)
            if (at >= 0 && (size_t)at < now->count)
                add_ways(counter, carry, now->ways[at]);
    finish_next(counter);
}

/* The next equation starts with no carry, in as many ways as this one has. */
static void end_equation(Counter *counter) {
    begin_next(counter, 0, 1);
    for (size_t i = 0; i < counter->now.count; i++)
        add_ways(counter, 0, counter->now.ways[i]);
    finish_next(counter);
}

size_t count_open_lone_blanks(const State *state) {
    const Network *network = state->network;
    size_t count = 0;
    for (size_t i = network->first_lone; i < network->searched_count; i++)
        count += !is_single(state->sets[network->searched[i]]);
    return count;
}

Integer count_lone_fillings(State *state) {
    const Network *network = state->network;
    Integer *room = ARENA_NEW(state->arena, Integer, 2 * network->most_totals);
    if (!room)
        return integer_of(0);
    Counter counter = {
        state, {room, 0, 1}, {room + network->most_totals, 0, 0}, arena_mark(state->arena)};
    *room = integer_of(1);
    for (size_t i = network->first_lone; i < network->searched_count; i++)
        if (!network->watchers[network->searched[i]].count)
            *room = integer_multiply(state->arena, *room,
                                     integer_of(bit_count(state->sets[network->searched[i]])));
    for (const LocalRule *rule = network->rules; rule < network->rules + network->rule_count;
         rule++) {
        if (rule->kind != RULE_COLUMN || !rule->has_lone_blanks)
            continue;
        add_column(&counter, rule);
        if (rule->is_last)
            end_equation(&counter);
    }
    return *counter.now.ways;
}
