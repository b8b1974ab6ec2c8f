#include "solve/planning/schedule.h"

#include "base/number_theory.h"
#include "solve/lowering/collect.h"
#include "solve/planning/fields.h"

/* The columns of all levels take memory in proportion to forms times unknowns. Constraints past
 * this budget are checked in big numbers instead. */
enum { COLUMN_BUDGET = 16384 };

enum { INSTRUCTIONS_IN_A_NODE = 8 };

/* A larger table of the residues that a prime or a power can have takes too long to fill. */
enum { LARGEST_TABLE = 1024 };

/* An unknown that moves a value by less than this share of the later ones' reach prunes too little
 * to repay a check. */
static constexpr double LEAST_SHARE_TO_CHECK = 0.125;

/* A double's 53 bits show a digit's effect on a value this many times as large, with some to spare
 * for rounding. Values past the second limit may overflow on the way to a result. */
static constexpr double LARGEST_VISIBLE_RATIO = 0x1p32;
static constexpr double LARGEST_SAFE_VALUE = 0x1p200;

/* A little below the largest double. */
static constexpr double LARGEST_BOUND = 0x1p1000;

typedef struct {
    Schedule *schedule;
    const System *system;
    Arena *arena;
    size_t count;
    size_t *level_of; /* by unknown */
    /* These have room for one at each level. */
    const Effect **effects;
    const Term **terms;
    uint32_t *moduli;

    Check pattern;      /* that the checks of the constraint in hand start from */
    bool is_last_check; /* of its bounds, which decides it unless it needs confirming */
    size_t last_level;  /* at which its forms are read */
    const DigitSet *solutions[CRYPTA_MAX_BASE + 1]; /* by period */
} Scheduler;

static size_t count_forms(const Program *program) {
    size_t count = 0;
    for (size_t i = 0; i < program->size; i++)
        count += !program->instructions[i].op;
    return count;
}

static Check *add_check(Scheduler *scheduler, size_t level, CheckKind kind) {
    Check *check = arena_copy(scheduler->arena, &scheduler->pattern, sizeof *check);
    if (!check)
        return &scheduler->pattern;
    Check **end = &scheduler->schedule->levels[level].checks[kind];
    /* Residues keep their order, since one that computes digits relies on the one before. */
    while (kind == CHECK_RESIDUE && *end)
        end = &(*end)->next;
    check->next = *end;
    *end = check;

    if (kind != CHECK_RESIDUE && kind != CHECK_CONFIRM && !check->constraint->program.polynomial &&
        (check->constraint->needs_confirming || !scheduler->is_last_check))
        check->optional = ++scheduler->schedule->optional_count;
    scheduler->schedule->checks_leaves |= level > scheduler->count;
    if (kind != CHECK_RESIDUE && kind != CHECK_BOUNDS)
        return check;
    scheduler->schedule->levels[level].effort +=
        check->constraint->program.size / INSTRUCTIONS_IN_A_NODE;
    if (level > scheduler->last_level)
        scheduler->last_level = level;
    return check;
}

static void add_residue_check(Scheduler *scheduler, size_t level, uint32_t modulus, uint32_t unit,
                              const DigitSet *table, size_t table_size) {
    Check *check = add_check(scheduler, level, CHECK_RESIDUE);
    check->modulus = modulus;
    check->unit = unit;
    check->table = table;
    check->table_size = table_size;
}

/* At slope * period + value: the digits d with value + slope * d a multiple of the period. */
static const DigitSet *solutions_table(Scheduler *scheduler, size_t period) {
    if (scheduler->solutions[period])
        return scheduler->solutions[period];
    DigitSet *table = ARENA_ZEROED(scheduler->arena, DigitSet, period * period);
    for (size_t slope = 0; table && slope < period; slope++)
        for (size_t digit = 0, value = 0; digit < scheduler->system->digit_bound; digit++) {
            table[slope * period + value] |= only_digit((unsigned)digit);
            value += (value < slope ? period : 0) - slope;
        }
    return scheduler->solutions[period] = table;
}

/* Whether the value, modulo unit * period, is linear in the effect's digit. In a polynomial it is
 * from the second column on, where the square of a digit's place value drops out. */
static bool is_linear_in(const Constraint *constraint, const Effect *effect, uint32_t unit,
                         uint32_t period) {
    return constraint->test == OP_EQUAL && period > 1 && period <= CRYPTA_MAX_BASE &&
           (effect->weight != 0 || (constraint->program.polynomial && unit % period == 0));
}

/* A prime shares a factor with the modulus only if it is one of the base's. */
static bool may_be_prime(uint32_t residue, uint32_t modulus, double least) {
    uint32_t itself = residue ? residue : modulus;
    return gcd_of(modulus, residue) == 1 || (itself >= least && modulus % itself == 0 &&
                                             integer_is_prime(&(Arena){}, integer_of(itself)));
}

static void filter_by_residue(Scheduler *scheduler, size_t level, uint32_t modulus) {
    const Constraint *constraint = scheduler->pattern.constraint;
    bool is_equation = constraint->test == OP_EQUAL;
    int degree = power_wanted(constraint);
    if (!is_equation && ((!degree && constraint->test != OP_PRIME) || modulus > LARGEST_TABLE))
        return;
    size_t size = is_equation ? 2 : modulus;
    DigitSet *table = ARENA_ZEROED(scheduler->arena, DigitSet, size);
    add_residue_check(scheduler, level, modulus, 0, table, size);
    double least = program_result(&constraint->program)->range.low;
    for (uint32_t i = 0; table && i < (is_equation ? 1 : modulus); i++) {
        if (degree)
            table[i * i * (degree == 3 ? i : 1) % modulus] = ~(DigitSet)0;
        else if (is_equation || may_be_prime(i, modulus, least))
            table[i] = ~(DigitSet)0;
    }
}

static void schedule_residues(Scheduler *scheduler, const Effect *const *effects, size_t count) {
    uint32_t *moduli = scheduler->moduli, checked = 1;
    moduli[count] = 0;
    for (size_t i = count; i--;)
        moduli[i] = (uint32_t)gcd_of(effects[i]->stride, moduli[i + 1]);
    for (size_t i = 0; i < count; i++) {
        if (moduli[i] > checked)
            filter_by_residue(scheduler, i ? scheduler->level_of[effects[i - 1]->unknown] + 1 : 1,
                              moduli[i]);
        checked = moduli[i];
        uint32_t period = moduli[i + 1] / checked;
        if (is_linear_in(scheduler->pattern.constraint, effects[i], checked, period)) {
            add_residue_check(scheduler, scheduler->level_of[effects[i]->unknown], moduli[i + 1],
                              checked, solutions_table(scheduler, period), (size_t)period * period);
            checked = moduli[i + 1];
        }
    }
}

static bool is_past_doubles(const Program *program) {
    for (const Instruction *at = program->instructions; at < program->instructions + program->size;
         at++)
        if (at->bound > LARGEST_BOUND)
            return true;
    return false;
}

/* Powers and factorials are slow in big numbers, which repay that only for the middle columns of
 * long words. In a tower of powers, they would overflow too. */
static bool repays_exact_bounds(const Program *program) {
    const double largest_exponent = 1e4;
    for (const Instruction *at = program->instructions; at < program->instructions + program->size;
         at++) {
        if ((at->op == OP_POWER && program->instructions[at->right].bound > largest_exponent) ||
            (at->op && !is_polynomial(at->op) && !has_trait(at->op, RISES)))
            return false;
    }
    return program->has_long_word && program_result(program)->bound > LARGEST_BOUND;
}

static void schedule_bounds(Scheduler *scheduler, const Effect *const *effects, size_t count,
                            bool has_columns) {
    const Constraint *constraint = scheduler->pattern.constraint;
    const Instruction *result = program_result(&constraint->program);
    bool plain = constraint->program.polynomial && result->exact;
    bool one_sided = constraint->test == OP_EQUAL || constraint->test == OP_AT_MOST;
    bool needs_sizes = scheduler->schedule->uses_rough_values && constraint->condition &&
                       !constraint->program.polynomial &&
                       (!has_columns || is_past_doubles(&constraint->program));
    double width = 0;
    for (size_t i = count; i--;) {
        const Effect *effect = effects[i];
        double later_width = width;
        width += effect->influence;
        size_t level = scheduler->level_of[effect->unknown];
        bool last = scheduler->is_last_check = i + 1 == count;
        if (constraint->test == OP_PRIME || (!last && constraint->test == OP_UNEQUAL) ||
            (!last && plain && effect->influence < later_width * LEAST_SHARE_TO_CHECK) ||
            (!last && effect->influence == 0 && result->exact))
            continue;
        if (has_columns && one_sided && effect->weight != 0) {
            DigitSet domain = scheduler->system->domains[effect->unknown];
            double first = effect->weight * lowest_bit(domain),
                   final = effect->weight * highest_bit(domain);
            Check *check = add_check(scheduler, level, CHECK_BOUNDS);
            check->weight = effect->weight;
            check->own = (Interval){smaller(first, final), larger(first, final)};
        } else if (has_columns) {
            add_check(scheduler, level + 1, CHECK_BOUNDS);
        }
        if (!last && needs_sizes)
            add_check(scheduler, level + 1, CHECK_SIZES);
        bool blurred =
            !has_columns ||
            result->bound > smaller(effect->influence * LARGEST_VISIBLE_RATIO, LARGEST_SAFE_VALUE);

        if (!last && one_sided &&
            (constraint->program.polynomial ? blurred && !(has_columns && plain)
                                            : repays_exact_bounds(&constraint->program)))
            add_check(scheduler, level + 1, CHECK_EXACT_BOUNDS);
    }
}

static void schedule_constraint(Scheduler *scheduler, const Constraint *constraint, size_t *form,
                                bool has_columns) {
    const Effect **effects = scheduler->effects;
    size_t count = constraint->effect_count;
    for (size_t i = 0; i < count; i++) {
        size_t at = i, level = scheduler->level_of[constraint->effects[i].unknown];
        for (; at && scheduler->level_of[effects[at - 1]->unknown] > level; at--)
            effects[at] = effects[at - 1];
        effects[at] = &constraint->effects[i];
    }
    scheduler->pattern = (Check){.constraint = constraint, .first_form = *form};
    scheduler->last_level = 0;
    if (has_columns)
        schedule_residues(scheduler, effects, count);
    if (!is_digit_test(constraint))
        schedule_bounds(scheduler, effects, count, has_columns);
    scheduler->is_last_check = false;
    for (size_t i = 0;
         constraint->reads_digits && scheduler->schedule->uses_rough_values && i + 1 < count; i++)
        add_check(scheduler, scheduler->level_of[effects[i]->unknown] + 1, CHECK_DIGITS);
    if (count && constraint->condition && (constraint->needs_confirming || !has_columns))
        add_check(scheduler, scheduler->level_of[effects[count - 1]->unknown] + 1, CHECK_CONFIRM);
    Packer packer = {scheduler->schedule,
                     scheduler->system,
                     scheduler->level_of,
                     scheduler->terms,
                     scheduler->count,
                     scheduler->last_level,
                     0};
    if (has_columns)
        pack_forms(&packer, &constraint->program, form);
}

static bool fits_budget(size_t used, const Constraint *constraint, size_t level_count) {
    return !is_digit_test(constraint) &&
           (used + count_forms(&constraint->program)) * level_count <= COLUMN_BUDGET;
}

bool schedule_build(Schedule *schedule, const System *system, const Symbol *unknowns, size_t count,
                    bool uses_sieve, Arena *arena) {
    *schedule = (Schedule){.uses_rough_values = uses_sieve};
    if (!system->constraints)
        return true;
    size_t constraint_count = 0, form_count = 0;
    for (const Constraint *each = system->constraints; each; each = each->next)
        constraint_count++;
    const Constraint **constraints = ARENA_NEW(arena, const Constraint *, constraint_count);
    if (!constraints)
        return false;
    const Constraint **end = constraints;
    for (const Constraint *each = system->constraints; each && !arena->failed;
         each = each->next, end++) {
        *end = uses_sieve ? collect_terms(each, system, arena) : each;
        if (uses_sieve && fits_budget(form_count, *end, count + 2))
            form_count += count_forms(&(*end)->program);
    }
    schedule->levels = ARENA_ZEROED(arena, SieveLevel, count + 2);
    schedule->fields = ARENA_NEW(arena, Field, form_count);
    FormLevel *forms = ARENA_NEW(arena, FormLevel, (count + 2) * form_count);
    WordLevel *words = ARENA_NEW(arena, WordLevel, (count + 2) * form_count);
    Scheduler scheduler = {.schedule = schedule, .system = system, .arena = arena, .count = count};
    scheduler.level_of = ARENA_NEW(arena, size_t, system->unknown_count);
    scheduler.effects = ARENA_NEW(arena, const Effect *, count + 2);
    scheduler.terms = ARENA_NEW(arena, const Term *, count + 2);
    scheduler.moduli = ARENA_NEW(arena, uint32_t, count + 2);
    if (arena->failed)
        return false;
    for (size_t level = 1; level <= count + 1; level++)
        schedule->levels[level] =
            (SieveLevel){.forms = forms + level * form_count, .words = words + level * form_count};
    for (size_t level = 1; level <= count; level++)
        scheduler.level_of[unknowns[level]] = level;
    size_t form = 0;
    for (const Constraint **each = constraints;
         each < end && arena_spend(arena, (*each)->effect_count * (count + (*each)->program.size));
         each++)
        schedule_constraint(&scheduler, *each, &form,
                            uses_sieve && fits_budget(form, *each, count + 2));
    return !arena->failed;
}
