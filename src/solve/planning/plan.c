#include "solve/lowering/rewrite.h"
#include "solve/lowering/unlike.h"
#include "solve/planning/passes.h"

/* Below this many nodes, backtracking ends before the tables for merging would be cleared. */
static constexpr double WORTH_MERGING = 1e6;

/* Below this many, building the levels again costs more than it can save. */
static constexpr double WORTH_DROPPING = 1e4;

static bool keep_blanks_apart(Planner *planner) {
    if (!planner->system->kept_apart)
        return false;
    require_blanks_unlike(planner->system, planner->arena);
    planner->plan->impossible = planner->system->impossible;
    return true;
}

static bool rewrite_conditions(Planner *planner) {
    if (!planner->system->has_phrases)
        return false;
    rewrite_phrases(planner->system, planner->arena);
    planner->plan->impossible = planner->system->impossible;
    return true;
}

static bool lower_conditions(Planner *planner) {
    System *system = planner->system;
    Arena *arena = planner->arena;
    size_t count = system->unknown_count;
    system_lower(system, arena, planner->scratch);
    planner->plan->impossible = system->impossible || system->is_too_large;
    Symbol *by_level = ARENA_NEW(arena, Symbol, count + 1);
    planner->order.strides = ARENA_NEW(arena, uint32_t, count);
    planner->is_constrained = ARENA_NEW(arena, bool, count);
    if (arena->failed)
        return false;
    planner->order.unknowns = by_level + 1;
    memset(planner->is_constrained, !planner->is_counting, count);
    for (const Constraint *each = system->constraints; each; each = each->next)
        for (size_t i = 0; i < each->effect_count; i++)
            planner->is_constrained[each->effects[i].unknown] = true;
    return true;
}

static bool list_every_unknown(Planner *planner) {
    if (planner->has_order)
        return false;
    planner->order.count = planner->system->unknown_count;
    for (size_t i = 0; i < planner->order.count; i++)
        planner->order.unknowns[i] = (Symbol)i;
    return planner->has_order = true;
}

static bool build_levels(Planner *planner) {
    Plan *plan = planner->plan;
    const Order *order = &planner->order;
    planner->is_order_final = true;
    plan->count = order->count;
    plan->estimate = order->estimate;
    plan->unknowns = order->unknowns - 1;
    if (!(plan->levels.at = ARENA_NEW(planner->arena, Level, order->count + 2)))
        return false;
    plan->impossible = !levels_build(&plan->levels, planner->system, order);
    return true;
}

/* It costs each node a little, which repays only where it moves levels into vector lanes. */
static bool drop_columns(Planner *planner) {
    Levels *levels = &planner->plan->levels;
    if (!planner->is_worth_planning || !planner->order.uses_columns ||
        !expects_more_than(planner,
                           levels->first_narrow > 1 ? WORTH_DROPPING : WORTH_DROPPING * 1e6))
        return false;
    return levels_build_dropping(levels, planner->system, &planner->order);
}

/* Nodes merge only where unknowns take no digit from the others. */
static bool choose_merging(Planner *planner) {
    enum { FEWEST_UNKNOWNS = 4 };
    Plan *plan = planner->plan;
    if (!planner->is_counting || planner->system->constraints ||
        plan->estimate * planner->boldness <= WORTH_MERGING)
        return false;
    size_t count = 0;
    for (size_t level = 1; level <= plan->count; level++)
        count += !plan->levels.at[level].takes;
    plan->engine = count >= FEWEST_UNKNOWNS ? ENGINE_MERGING : plan->engine;
    return plan->engine == ENGINE_MERGING;
}

/* Without the sieve, each constraint waits for its last unknown and is checked in big numbers. */
static bool choose_sieve(Planner *planner) {
    return planner->uses_sieve = planner->system->constraints != nullptr;
}

static bool build_schedule(Planner *planner) {
    Plan *plan = planner->plan;
    planner->arena->failed |= !schedule_build(&plan->schedule, planner->system, plan->unknowns,
                                              plan->count, planner->uses_sieve, planner->arena);
    return true;
}

/* A pass with a name can be switched off. As a macro, the list makes calls that can be inlined. */
#define EACH_PASS(ROW)                                                                             \
    ROW(nullptr, keep_blanks_apart)                                                                \
    ROW("rewrite", rewrite_conditions)                                                             \
    ROW(nullptr, ask_early)                                                                        \
    ROW("lattice", offer_lattice)                                                                  \
    ROW("narrowing", offer_narrowing)                                                              \
    ROW(nullptr, take_offer)                                                                       \
    ROW(nullptr, lower_conditions)                                                                 \
    ROW("free-unknowns", set_aside_free_unknowns)                                                  \
    ROW(nullptr, list_every_unknown)                                                               \
    ROW("heaviest-first", sort_heaviest_first)                                                     \
    ROW(nullptr, estimate_nodes)                                                                   \
    ROW(nullptr, note_digit_sum)                                                                   \
    ROW("lighten", lighten_weights)                                                                \
    ROW(nullptr, choose_effort)                                                                    \
    ROW("low-columns", close_low_columns)                                                          \
    ROW("tighten", tighten_domains)                                                                \
    ROW("beam", search_orders)                                                                     \
    ROW("gather-twins", gather_twins)                                                              \
    ROW("digit-sum", close_by_digit_sum)                                                           \
    ROW(nullptr, build_levels)                                                                     \
    ROW("drop-columns", drop_columns)                                                              \
    ROW("order-twins", order_twins)                                                                \
    ROW("merge", choose_merging)                                                                   \
    ROW("backtracking", offer_backtracking)                                                        \
    ROW("lattice", offer_lattice)                                                                  \
    ROW("narrowing", offer_narrowing)                                                              \
    ROW(nullptr, take_offer)                                                                       \
    ROW("sieve", choose_sieve)                                                                     \
    ROW(nullptr, build_schedule)

#define NAME(name, pass) name,
static const char *const names[] = {EACH_PASS(NAME)};

size_t pass_count(void) {
    return COUNT_OF(names);
}

const char *pass_name(size_t pass) {
    return names[pass];
}

bool plan_build(Plan *plan, System *system, bool is_counting, uint64_t limit, Tuning tuning,
                Arena *arena, Arena *scratch) {
    plan->system = system;
    plan->engine = ENGINE_BACKTRACKING;
    plan->impossible = system->impossible;
    plan->leaf_worth[0] = plan->leaf_worth[1] = integer_of(1);
    plan->estimate = 0;
    plan->lattice = nullptr;
    plan->network = nullptr;
    Planner planner = {.plan = plan,
                       .system = system,
                       .arena = arena,
                       .scratch = scratch,
                       .is_counting = is_counting,
                       .limit = limit,
                       .boldness = tuning.boldness};
    PassSet bit = 1, used = 0;
    bool goes_on = !plan->impossible;
    /* Only a pass with no name can end the planning. */
#define RUN(name, pass)                                                                            \
    used |= goes_on && !(tuning.passes_off & bit) && pass(&planner) ? bit : 0;                     \
    goes_on =                                                                                      \
        goes_on && ((name) != nullptr || !(plan->impossible || planner.is_done || arena->failed)); \
    bit <<= 1;
    EACH_PASS(RUN)
    plan->passes_used = used;
    return !arena->failed;
}
