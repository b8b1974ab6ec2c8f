/* The engines that use every column each offer a cost, in nanoseconds or so, and the least wins.
 * A large puzzle asks them first, since lowering it for backtracking would itself take long. */
#include "solve/narrowing/estimate.h"
#include "solve/planning/passes.h"

static constexpr int FEWEST_TO_ASK_FIRST = 20;
static constexpr int DEEPEST_CUT = 64;

/* Planning a search by backtracking costs up to this much for each pair of unknowns. */
static constexpr double COST_OF_A_PAIR = 2000.0;

/* Below these, a search ends about as soon as the engine could say what it would cost. */
static constexpr double WORTH_A_LATTICE = 2e5;
static constexpr double WORTH_NARROWING = 8e5;

/* Overruling a plan for backtracking takes many walks, since a few can be wrong a hundredfold. */
static constexpr double WORTH_CAREFUL_WALKS = 2e7;

/* Merging ends or gives up within about this. */
static constexpr double COST_OF_MERGING = 1e8;

/* Of searches that would all take longer, backtracking has the cheapest nodes, and so the best
 * chance of some solutions. */
static constexpr double ENDLESS = 1e14;

/* A unit of effort takes about 4. Walks do not learn which rules fail, so the estimate of a large
 * puzzle is mostly too high; and a plan for backtracking is to be overruled only by a clear gain.
 */
static constexpr double EARLY_EFFORT_COST = 1.0;
static constexpr double LATE_EFFORT_COST = 10.0;

/* Narrowing checks such a pair only once both are set, which its walks underrate by far. */
static constexpr double UNLIKE_PAIRS_FACTOR = 1e4;

/* An early offer must beat what planning for backtracking would cost. */
bool ask_early(Planner *planner) {
    double count = (double)planner->system->unknown_count;
    planner->cost = count >= FEWEST_TO_ASK_FIRST ? count * count * COST_OF_A_PAIR : 0;
    return true;
}

/* If no other engine has won, there is no cost to beat until backtracking makes its offer. */
bool take_offer(Planner *planner) {
    planner->cost = UNBOUNDED;
    return planner->is_done = planner->plan->engine != ENGINE_BACKTRACKING;
}

/* A node costs least in vector lanes, and most where constraints are sieved. */
bool offer_backtracking(Planner *planner) {
    const Plan *plan = planner->plan;
    double node_cost = planner->system->constraints                  ? 10
                       : 2 * plan->levels.first_narrow > plan->count ? 5
                                                                     : 0.5;
    planner->cost = smaller(plan->estimate * node_cost,
                            plan->engine == ENGINE_MERGING ? COST_OF_MERGING : ENDLESS);
    return true;
}

static bool has_columns(Planner *planner) {
    if (!planner->system->conditions || planner->system->digit_bound > planner->system->base)
        return false;
    if (!planner->by_columns)
        planner->by_columns = lower_by_columns(planner->system, planner->arena);
    return !planner->arena->failed;
}

static bool offer(Planner *planner, EngineId engine, double cost, size_t deepest_cut) {
    Plan *plan = planner->plan;
    if (cost >= planner->cost)
        return false;
    planner->cost = plan->estimate = cost;
    plan->engine = engine;
    plan->count = deepest_cut;
    plan->leaf_worth[0] = plan->leaf_worth[1] = integer_of(1);
    return true;
}

static bool price_lattice(Planner *planner) {
    Plan *plan = planner->plan;
    if (!has_columns(planner))
        return false;
    if (!plan->lattice)
        plan->lattice =
            lattice_build(planner->system, planner->by_columns, planner->cost, planner->arena);
    if (!plan->lattice)
        return false;
    /* A prefix has two bytes for each row, in the room of a filling. */
    size_t rows = plan->lattice->basis.size, room = planner->system->unknown_count / 2;
    plan->impossible = plan->lattice->is_empty;
    return offer(planner, ENGINE_LATTICE, plan->lattice->nodes * LATTICE_NODE_COST,
                 rows < room ? rows : room);
}

/* Several products, as in the rows of a root, fail so late that a few quick walks underrate them by
 * far. */
static bool needs_careful_walks(const Columnwise *conditions) {
    size_t products = 0;
    for (; conditions; conditions = conditions->next)
        products += conditions->has_products;
    return products > 1;
}

static bool price_narrowing(Planner *planner) {
    Plan *plan = planner->plan;
    if (!has_columns(planner) ||
        (!planner->is_order_final && needs_careful_walks(planner->by_columns)))
        return false;
    if (!plan->network &&
        !(plan->network = network_build(planner->system, planner->by_columns, planner->arena)))
        return false;
    arena_reset(planner->scratch);
    double effort_cost = planner->is_order_final ? LATE_EFFORT_COST : EARLY_EFFORT_COST;
    effort_cost *= planner->system->has_unlike_pairs ? UNLIKE_PAIRS_FACTOR : 1;
    Estimating how = {planner->is_counting, planner->limit, planner->is_order_final,
                      planner->cost / effort_cost};
    double effort = estimate_narrowing(plan->network, how, planner->scratch);
    planner->arena->failed |= planner->scratch->failed;
    size_t count = plan->network->searched_count;
    return offer(planner, ENGINE_NARROWING, effort * effort_cost,
                 count < DEEPEST_CUT ? count : DEEPEST_CUT);
}

bool offer_lattice(Planner *planner) {
    return planner->cost >= WORTH_A_LATTICE && price_lattice(planner);
}

bool offer_narrowing(Planner *planner) {
    return planner->cost >= (planner->is_order_final ? WORTH_CAREFUL_WALKS : WORTH_NARROWING) &&
           price_narrowing(planner);
}
