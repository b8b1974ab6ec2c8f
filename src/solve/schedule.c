#include "solve/schedule.h"

/* The columns of all levels take memory in proportion to forms times unknowns. Constraints past
 * this budget are checked in big numbers instead. */
enum { COLUMN_BUDGET = 16384, LARGEST_TABLE = 1024 };

typedef struct {
    Schedule *schedule;
    const System *system;
    Arena *arena;
    size_t count;
    size_t level_of[MAX_UNKNOWNS];
    Check blank;       /* for the constraint in hand */
    size_t last_level; /* at which its forms are read */
} Scheduler;

static size_t count_forms(const Program *program) {
    size_t count = 0;
    for (size_t i = 0; i < program->size; i++)
        count += program->instructions[i].calculation == CALC_FORM;
    return count;
}

static Check *add_check(Scheduler *scheduler, size_t level, CheckKind kind) {
    Check *check = arena_copy(scheduler->arena, &scheduler->blank, sizeof *check);
    if (!check)
        return &scheduler->blank;
    Check **end = &scheduler->schedule->levels[level].checks[kind];
    /* Residues keep their order, since one that computes digits relies on the one before. */
    while (kind == CHECK_RESIDUE && *end)
        end = &(*end)->next;
    check->next = *end;
    *end = check;
    scheduler->schedule->levels[level].has_checks = true;
    scheduler->schedule->checks_leaves |= level > scheduler->count;
    if (kind <= CHECK_BOUNDS && level > scheduler->last_level)
        scheduler->last_level = level;
    return check;
}

static DigitSet *add_residue_check(Scheduler *scheduler, size_t level, uint32_t modulus,
                                   uint32_t unit, size_t table_size) {
    Check *check = add_check(scheduler, level, CHECK_RESIDUE);
    DigitSet *table = ARENA_ZEROED(scheduler->arena, DigitSet, table_size);
    check->modulus = modulus;
    check->unit = unit;
    check->table = table;
    check->table_size = table_size;
    return table;
}

/* The value is a multiple of `unit`, and the role's digit must make it one of `modulus`. */
static void compute_by_residue(Scheduler *scheduler, const Role *role, uint32_t modulus,
                               uint32_t unit) {
    int64_t period = modulus / unit;
    DigitSet *table = add_residue_check(scheduler, scheduler->level_of[role->unknown], modulus,
                                        unit, (size_t)period);
    int64_t taken = period - (int64_t)role->weight / unit % period;
    for (unsigned digit = 0; table && digit < scheduler->system->base; digit++)
        table[taken * digit % period] |= only_digit(digit);
}

static bool may_be_prime(uint32_t residue, uint32_t modulus, double least) {
    return gcd_of(modulus, residue) == 1 ||
           (least <= CRYPTA_MAX_BASE && residue <= CRYPTA_MAX_BASE);
}

static void filter_by_residue(Scheduler *scheduler, size_t level, uint32_t modulus) {
    const Constraint *constraint = scheduler->blank.constraint;
    Want want = constraint->want;
    if (want != WANT_ZERO && (want < WANT_PRIME || modulus > LARGEST_TABLE))
        return;
    DigitSet *table =
        add_residue_check(scheduler, level, modulus, 1, want == WANT_ZERO ? 2 : modulus);
    double least = program_result(&constraint->program)->range.low;
    for (uint32_t i = 0; table && i < (want == WANT_ZERO ? 1 : modulus); i++) {
        if (want == WANT_SQUARE || want == WANT_CUBE)
            table[i * i * (want == WANT_CUBE ? i : 1) % modulus] = ~(DigitSet)0;
        else if (want == WANT_ZERO || may_be_prime(i, modulus, least))
            table[i] = ~(DigitSet)0;
    }
}

static void schedule_residues(Scheduler *scheduler, const Role *const *roles, size_t count) {
    uint32_t moduli[MAX_UNKNOWNS + 1], checked = 1;
    moduli[count] = 0;
    for (size_t i = count; i--;)
        moduli[i] = (uint32_t)gcd_of(roles[i]->stride, moduli[i + 1]);
    for (size_t i = 0; i < count; i++) {
        if (moduli[i] > checked)
            filter_by_residue(scheduler, i ? scheduler->level_of[roles[i - 1]->unknown] + 1 : 1,
                              moduli[i]);
        checked = moduli[i];
        if (scheduler->blank.constraint->want == WANT_ZERO && roles[i]->weight != 0 &&
            moduli[i + 1] > checked && moduli[i + 1] / checked <= LARGEST_TABLE) {
            compute_by_residue(scheduler, roles[i], moduli[i + 1], checked);
            checked = moduli[i + 1];
        }
    }
}

static void schedule_bounds(Scheduler *scheduler, const Role *const *roles, size_t count,
                            bool has_columns) {
    const Constraint *constraint = scheduler->blank.constraint;
    const Instruction *result = program_result(&constraint->program);
    bool plain = constraint->program.polynomial && result->exact;
    bool one_sided = constraint->want == WANT_ZERO || constraint->want == WANT_AT_MOST_ZERO;
    double later_width = 0;
    for (size_t i = count; i--; later_width += roles[i]->influence) {
        const Role *role = roles[i];
        size_t level = scheduler->level_of[role->unknown];
        bool last = i + 1 == count;
        if (constraint->want == WANT_PRIME || (!last && constraint->want == WANT_NONZERO) ||
            (!last && plain && role->influence * 8 < later_width) ||
            (!last && role->influence == 0 && result->exact))
            continue;
        if (has_columns && one_sided && role->weight != 0) {
            DigitSet domain = scheduler->system->domains[role->unknown];
            double first = role->weight * lowest_bit(domain),
                   final = role->weight * highest_bit(domain);
            Check *check = add_check(scheduler, level, CHECK_BOUNDS);
            check->weight = role->weight;
            check->own = (Interval){smaller(first, final), larger(first, final)};
        } else if (has_columns) {
            add_check(scheduler, level + 1, CHECK_BOUNDS);
        }
        bool blurred = !has_columns || result->bound > smaller(role->influence * 0x1p40, 0x1p200);
        if (!last && one_sided && constraint->program.polynomial && blurred &&
            !(has_columns && plain))
            add_check(scheduler, level + 1, CHECK_EXACT_BOUNDS);
    }
}

static void schedule_form(Scheduler *scheduler, const Instruction *instruction, size_t index) {
    const Form *form = &instruction->form;
    SieveLevel *levels = scheduler->schedule->levels;
    const Term *term_at[MAX_UNKNOWNS + 2];
    memset(term_at, 0, (scheduler->count + 2) * sizeof(const Term *));
    /* A form past a double's range keeps the bounds that it has at the root. */
    bool finite = instruction->bound < 0x1p1000;
    for (size_t i = 0; finite && i < form->term_count; i++)
        term_at[scheduler->level_of[form->terms[i].unknown]] = &form->terms[i];

    double blur = instruction->exact ? 0 : instruction->bound * 0x1p-43;
    Interval rest = interval_of(form->constant);
    rest = finite ? (Interval){rest.low - blur, rest.high + blur} : instruction->range;
    for (size_t level = scheduler->count + 1; level; level--) {
        const Term *term = term_at[level];
        if (term) {
            Interval part = term_range(term, scheduler->system->domains[term->unknown]);
            rest = (Interval){rest.low + part.low, rest.high + part.high};
        }
        levels[level].forms[index] = (FormLevel){NO_COLUMN, NO_COLUMN, 0, 0, rest};
    }
    int32_t column = NO_COLUMN;
    for (size_t level = 1; level <= scheduler->last_level; level++) {
        FormLevel *at = &levels[level].forms[index];
        at->parent_column = column;
        at->constant = integer_to_double(form->constant);
        at->weight = term_at[level - 1] ? integer_to_double(term_at[level - 1]->weight) : 0;
        if ((column != NO_COLUMN || at->weight != 0) && level < scheduler->last_level)
            at->column = column = (int32_t)levels[level].column_count++;
    }
}

static void schedule_constraint(Scheduler *scheduler, const Constraint *constraint, size_t *form,
                                bool has_columns) {
    const Role *roles[MAX_UNKNOWNS];
    size_t count = constraint->role_count;
    for (size_t i = 0; i < count; i++) {
        size_t at = i, level = scheduler->level_of[constraint->roles[i].unknown];
        for (; at && scheduler->level_of[roles[at - 1]->unknown] > level; at--)
            roles[at] = roles[at - 1];
        roles[at] = &constraint->roles[i];
    }
    scheduler->blank = (Check){.constraint = constraint, .first_form = *form};
    scheduler->last_level = 0;
    if (has_columns)
        schedule_residues(scheduler, roles, count);
    schedule_bounds(scheduler, roles, count, has_columns);
    if (count && constraint->condition && (constraint->needs_confirming || !has_columns))
        add_check(scheduler, scheduler->level_of[roles[count - 1]->unknown] + 1, CHECK_CONFIRM);
    const Program *program = &constraint->program;
    for (size_t i = 0; has_columns && i < program->size; i++)
        if (program->instructions[i].calculation == CALC_FORM)
            schedule_form(scheduler, &program->instructions[i], (*form)++);
    if (has_columns && program->slot_count > scheduler->schedule->slot_count)
        scheduler->schedule->slot_count = program->slot_count;
}

static bool fits_budget(size_t used, const Constraint *constraint, size_t level_count) {
    return (used + count_forms(&constraint->program)) * level_count <= COLUMN_BUDGET;
}

bool schedule_build(Schedule *schedule, const System *system, const uint8_t *unknowns, size_t count,
                    Arena *arena) {
    *schedule = (Schedule){0};
    if (!system->constraints)
        return true;
    for (const Constraint *each = system->constraints; each; each = each->next)
        if (fits_budget(schedule->form_count, each, count + 2))
            schedule->form_count += count_forms(&each->program);
    schedule->levels = ARENA_ZEROED(arena, SieveLevel, count + 2);
    FormLevel *forms = ARENA_NEW(arena, FormLevel, schedule->form_count * (count + 2));
    if (arena->failed)
        return false;
    Scheduler scheduler = {.schedule = schedule, .system = system, .arena = arena, .count = count};
    for (size_t level = 1; level <= count + 1; level++)
        schedule->levels[level].forms = forms + level * schedule->form_count;
    for (size_t level = 1; level <= count; level++)
        scheduler.level_of[unknowns[level]] = level;
    size_t form = 0;
    for (const Constraint *each = system->constraints; each; each = each->next)
        schedule_constraint(&scheduler, each, &form, fits_budget(form, each, count + 2));
    return !arena->failed;
}
