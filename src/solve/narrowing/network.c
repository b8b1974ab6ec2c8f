#include "solve/narrowing/network.h"

/* The rules are gone through twice: to count what each unknown needs room for, and to fill it. */
typedef struct {
    Network *network;
    uint32_t *uses; /* by unknown: how often it is written */
    uint32_t *uses_in_multiples;
    uint32_t *minor_end; /* by unknown: where its next minor watcher ends */
    uint32_t *last_rule; /* by unknown: 1 more than the last rule that it was given */
} Builder;

static void count_uses(const Expr *expr, uint32_t *uses) {
    for (size_t i = 0; i < expr->length; i++)
        if (!is_written(expr->symbols[i]))
            uses[expr->symbols[i]]++;
    for (const Expr *operand = expr->first; operand; operand = operand->next)
        count_uses(operand, uses);
}

static bool is_single_blank(const Builder *builder, Symbol symbol) {
    const System *system = builder->network->system;
    return symbol < system->unknown_count && builder->uses[symbol] == 1 &&
           !system->distinct[symbol];
}

static size_t width_of_multiple(const Columnwise *multiple) {
    size_t longest = multiple->word->length + 1;
    return multiple->product->length > longest ? multiple->product->length : longest;
}

static void add_multiple(Builder *builder, const Columnwise *multiple) {
    Network *network = builder->network;
    const System *system = network->system;
    for (size_t column = 0, width = width_of_multiple(multiple); column < width; column++) {
        Symbol result = set_in_column(system, multiple->product, column);
        if (is_single_blank(builder, result)) {
            network->watchers[result].is_computed = true;
            if (system->domains[result] == digits_below(system->base))
                continue;
        }
        LocalRule *rule = &network->rules[network->rule_count++];
        *rule = (LocalRule){.kind = RULE_MULTIPLE,
                            .digit = set_index(system, multiple->digit),
                            .own = set_in_column(system, multiple->word, column),
                            .result = result,
                            .is_tail_cut = column > TAIL_LENGTH};
        for (size_t i = 0; i < TAIL_LENGTH; i++)
            rule->tail[i] =
                set_in_column(system, multiple->word, i < column ? column - 1 - i : SIZE_MAX);
    }
}

static void add_columns(Builder *builder, const Columnwise *sum) {
    Network *network = builder->network;
    for (size_t i = 0; i < sum->width; i++)
        network->rules[network->rule_count++] = (LocalRule){
            .kind = RULE_COLUMN,
            .column = &sum->columns[i],
            .carry = (uint32_t)network->carry_count++,
            .slack = sum->kind == BY_COLUMNS_ORDER ? (uint8_t)(network->system->base - 1) : 0,
            .has_products = sum->has_products,
            .is_first = i == 0,
            .is_last = i + 1 == sum->width};
    network->carry_count++;
}

static bool add_rules(Builder *builder, Arena *arena) {
    Network *network = builder->network;
    size_t room = 0;
    for (const Columnwise *each = network->conditions; each; each = each->next) {
        count_uses(each->condition, builder->uses);
        room += each->kind == BY_COLUMNS_MULTIPLE ? width_of_multiple(each) : each->width + 1;
    }
    if (!(network->rules = ARENA_NEW(arena, LocalRule, room)))
        return false;
    for (const Columnwise *each = network->conditions; each; each = each->next) {
        if (each->kind == BY_COLUMNS_MULTIPLE)
            add_multiple(builder, each);
        else if (each->kind == BY_COLUMNS_OTHER)
            network->rules[network->rule_count++] =
                (LocalRule){.kind = RULE_CONDITION, .condition = each->condition};
        else
            add_columns(builder, each);
    }
    return true;
}

static inline void watch(Builder *builder, LocalRule *rule, Symbol unknown, bool is_minor) {
    Network *network = builder->network;
    uint32_t number = (uint32_t)(rule - network->rules);
    if (unknown >= network->system->unknown_count || builder->last_rule[unknown] == number + 1 ||
        network->watchers[unknown].is_computed)
        return;
    Watchers *watchers = &network->watchers[unknown];
    builder->last_rule[unknown] = number + 1;
    if (!watchers->rules) {
        watchers->count++;
    } else if (is_minor) {
        watchers->rules[--builder->minor_end[unknown]] = number;
    } else {
        watchers->rules[watchers->first_minor++] = number;
        rule->unknown_count++;
    }
}

static void watch_all_in(Builder *builder, LocalRule *rule, const Expr *expr) {
    for (size_t i = 0; i < expr->length; i++)
        watch(builder, rule, expr->symbols[i], false);
    for (const Expr *operand = expr->first; operand; operand = operand->next)
        watch_all_in(builder, rule, operand);
}

static void watch_unknowns_of(Builder *builder, LocalRule *rule) {
    switch (rule->kind) {
    case RULE_COLUMN:
        for (size_t i = 0; i < rule->column->term_count; i++) {
            watch(builder, rule, rule->column->terms[i].x, false);
            watch(builder, rule, rule->column->terms[i].y, false);
        }
        break;
    case RULE_MULTIPLE:
        watch(builder, rule, rule->digit, false);
        watch(builder, rule, rule->own, false);
        watch(builder, rule, rule->result, false);
        for (size_t i = 0; i < TAIL_LENGTH; i++)
            watch(builder, rule, rule->tail[i], i > 0);
        break;
    case RULE_CONDITION:
        watch_all_in(builder, rule, rule->condition);
        break;
    }
}

static void watch_all(Builder *builder) {
    Network *network = builder->network;
    memset(builder->last_rule, 0, network->system->unknown_count * sizeof *builder->last_rule);
    for (int slow = 0; slow < 2; slow++) {
        for (size_t i = 0; i < network->system->unknown_count; i++)
            network->watchers[i].first_slow = network->watchers[i].first_minor;
        for (size_t i = 0; i < network->rule_count; i++)
            if (is_slow(&network->rules[i]) == slow)
                watch_unknowns_of(builder, &network->rules[i]);
    }
}

static bool add_watchers(Builder *builder, Arena *arena) {
    Network *network = builder->network;
    watch_all(builder);
    for (size_t i = 0; i < network->system->unknown_count; i++) {
        Watchers *watchers = &network->watchers[i];
        builder->minor_end[i] = watchers->count;
        if (watchers->count)
            watchers->rules = ARENA_NEW(arena, uint32_t, watchers->count);
    }
    if (!arena->failed)
        watch_all(builder);
    return !arena->failed;
}

/* A blank in no rule is lone, unless a multiple has it where no clue is near. */
static void find_unused_blanks(Builder *builder) {
    Network *network = builder->network;
    size_t count = network->system->unknown_count;
    for (const Columnwise *each = network->conditions; each; each = each->next)
        if (each->kind == BY_COLUMNS_MULTIPLE)
            count_uses(each->condition, builder->uses_in_multiples);
    for (size_t i = 0; i < count; i++)
        network->watchers[i].is_lone = !network->system->distinct[i] &&
                                       !network->watchers[i].count &&
                                       !builder->uses_in_multiples[i];
}

static bool may_be_lone(const Builder *builder, const Column *column, const ColumnTerm *term) {
    const Network *network = builder->network;
    bool is_lone = !network->system->distinct[term->x] && network->watchers[term->x].count == 1 &&
                   !builder->uses_in_multiples[term->x];
    for (const ColumnTerm *other = column->terms;
         is_lone && other < column->terms + column->term_count; other++)
        is_lone = is_written(other->y) || (other->x != term->x && other->y != term->x);
    return is_lone;
}

/* Blanks that would give their column too many totals are searched like any others. */
static void find_lone_blanks(Builder *builder, LocalRule *first) {
    enum { MOST_TOTALS = 2048 };
    Network *network = builder->network;
    size_t totals = 1, base = network->system->base;
    bool has_any = false;
    LocalRule *rule = first;
    do {
        for (size_t i = 0; i < rule->column->term_count; i++) {
            const ColumnTerm *term = &rule->column->terms[i];
            uint64_t more = magnitude_of(term->times) * (base - 1);
            if (totals + more > MOST_TOTALS || !may_be_lone(builder, rule->column, term))
                continue;
            totals += (size_t)more;
            has_any = network->watchers[term->x].is_lone = true;
        }
        size_t carries = totals / base + 2, most = totals > carries ? totals : carries;
        network->most_totals = most > network->most_totals ? most : network->most_totals;
        totals = carries;
    } while (!rule++->is_last);
    while (rule > first)
        (--rule)->has_lone_blanks = has_any;
}

static void list_unknowns(Network *network) {
    const System *system = network->system;
    for (size_t i = 0; i < system->unknown_count; i++) {
        if (system->distinct[i])
            network->letters[network->letter_count++] = (Symbol)i;
        if (!network->watchers[i].is_lone && !network->watchers[i].is_computed)
            network->searched[network->searched_count++] = (Symbol)i;
    }
    network->first_lone = network->searched_count;
    for (size_t i = 0; i < system->unknown_count; i++)
        if (network->watchers[i].is_lone)
            network->searched[network->searched_count++] = (Symbol)i;
}

static void fill_tables(Network *network, size_t base) {
    uint64_t place = 1;
    for (size_t i = 0; i < TAIL_LENGTH; i++)
        place *= base;
    network->tail_unit = ((uint64_t)1 << FRACTION_BITS) / place + 1;
    for (size_t i = 0; i < base * base; i++)
        network->residues[i] = i < base ? (uint8_t)i : network->residues[i - base];
    for (size_t digit = 0; digit < base; digit++)
        for (unsigned other = 0; other < base; other++)
            network->multipliers[digit * base + network->residues[digit * other]] |=
                only_digit(other);
}

const Network *network_build(const System *system, const Columnwise *conditions, Arena *arena) {
    size_t count = system->unknown_count, square = (size_t)system->base * system->base;
    Network network = {.system = system, .conditions = conditions, .most_totals = 1};
    network.watchers = ARENA_ZEROED(arena, Watchers, count);
    network.letters = ARENA_NEW(arena, Symbol, count);
    network.searched = ARENA_NEW(arena, Symbol, count);
    network.residues = ARENA_NEW(arena, uint8_t, square);
    network.multipliers = ARENA_ZEROED(arena, DigitSet, square);
    Builder builder = {.network = &network, .uses = ARENA_ZEROED(arena, uint32_t, count)};
    builder.uses_in_multiples = ARENA_ZEROED(arena, uint32_t, count);
    builder.minor_end = ARENA_NEW(arena, uint32_t, count);
    builder.last_rule = ARENA_NEW(arena, uint32_t, count);
    if (arena->failed || !add_rules(&builder, arena) || !add_watchers(&builder, arena))
        return nullptr;
    find_unused_blanks(&builder);
    for (LocalRule *rule = network.rules; rule < network.rules + network.rule_count; rule++)
        if (rule->kind == RULE_COLUMN && rule->is_first)
            find_lone_blanks(&builder, rule);
    list_unknowns(&network);
    fill_tables(&network, system->base);
    return arena_copy(arena, &network, sizeof network);
}
