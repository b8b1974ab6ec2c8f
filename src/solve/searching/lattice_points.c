/* The engine that goes through a lattice's points within a sphere, depth first from the last row,
 * as Schnorr and Euchner do. Each point is then checked exactly. */
#include "solve/searching/task.h"

/* The search's place along one row. */
typedef struct {
    double multiple;
    double step;     /* to the next multiple; they go out from the best to each side in turn */
    double square;   /* of the length so far, with this row's part */
    DigitSet taken;  /* by the letters that are settled so far */
    size_t stale;    /* the last row whose multiple has changed since `offsets` was summed */
    double *offsets; /* by later row: how far it and those after it have moved along this one */
    double *shares;  /* by later row: its share of this one's orthogonal part */
} Place;

typedef struct {
    Progress progress;
    const Lattice *lattice;
    Arena *arena;
    Place *places; /* by row */
    uint8_t *digits;
} Search;

/* Works out the digits that the row settles, and says whether they are allowed. */
static bool settle_digits(Search *search, size_t row) {
    const Lattice *lattice = search->lattice;
    const Basis *basis = &lattice->basis;
    Place *places = search->places;
    for (size_t at = row ? lattice->settled_ends[row - 1] : 0; at < lattice->settled_ends[row];
         at++) {
        size_t coordinate = lattice->settled[at], unknown = lattice->unknowns[coordinate];
        double digit = lattice->middles[coordinate];
        for (size_t i = row; i <= basis->size; i++)
            digit += places[i].multiple * basis->rows[i].entries[coordinate];
        DigitSet own =
            digit >= 0 && digit < (double)CRYPTA_MAX_BASE ? only_digit((unsigned)digit) : 0;
        DigitSet takes = lattice->system->distinct[unknown] ? own : 0;
        if (!(own & lattice->system->domains[unknown]) || places[row].taken & takes)
            return false;
        places[row].taken |= takes;
        search->digits[unknown] = (uint8_t)digit;
    }
    return true;
}

static void check_point(Search *search) {
    const System *system = search->lattice->system;
    Filling filling = {search->arena, system->base, search->digits};
    Truth worst = TRUTH_TRUE;
    for (const Expr *each = next_condition(system, nullptr); each && worst;
         each = next_condition(system, each))
        worst = truth_of_both(worst, condition_truth(&filling, each));
    if (search->arena->failed)
        end_search(&search->progress, SEARCH_NO_MEMORY);
    else if (search_goes_on(&search->progress, NODES_BETWEEN_POLLS / 256))
        pass_filling(&search->progress, search->digits, worst);
}

/* A prefix has the multiples of the last rows, in two bytes each. */
static void pass_prefix(Search *search, size_t depth) {
    uint8_t *prefix = search->digits + search->lattice->system->unknown_count;
    for (size_t i = 0; i < depth; i++) {
        int16_t multiple = (int16_t)search->places[search->lattice->basis.size - 1 - i].multiple;
        memcpy(prefix + i * sizeof multiple, &multiple, sizeof multiple);
    }
    pass_rows(&search->progress, prefix, 1);
}

/* Starts the row at the multiple that leaves the point nearest to the middle. */
static inline void enter(Place *places, size_t row) {
    Place *place = &places[row];
    size_t stale = place->stale;
    for (size_t i = stale; i > row; i--)
        place->offsets[i] = place->offsets[i + 1] + places[i].multiple * place->shares[i];
    if (row && places[row - 1].stale < stale)
        places[row - 1].stale = stale;
    place->stale = row + 1;
    double best = -place->offsets[row + 1];
    place->multiple = round_small(best);
    place->step = best < place->multiple ? -1 : 1;
}

static inline void go_to_next(Place *place) {
    place->multiple += place->step;
    place->step = (place->step < 0 ? 1 : -1) - place->step;
}

/* Returns whether the point can still be a solution. `is_within` says whether a later multiple of
 * the row can. */
static inline bool try_multiple(Search *search, size_t row, bool *is_within) {
    const Lattice *lattice = search->lattice;
    Place *place = &search->places[row];
    double distance = place->multiple + place->offsets[row + 1];
    place->square = place[1].square + distance * distance * lattice->basis.rows[row].square;
    if (!(*is_within = place->square <= lattice->squares.high))
        return false;
    place->taken = place[1].taken;
    if (!row)
        return place->square >= lattice->squares.low && settle_digits(search, row);
    return lattice->settled_ends[row - 1] == lattice->settled_ends[row] ||
           settle_digits(search, row);
}

/* Goes through the multiples of the rows from `end` - 1 down to `last`. */
static void search_rows(Search *search, size_t end, size_t last) {
    enum { NODES_AT_ONCE = 1024 };
    size_t row = end - 1, depth = search->progress.task->depth;
    enter(search->places, row);
    for (unsigned nodes = 1;; nodes++) {
        bool is_within, may_hold = try_multiple(search, row, &is_within);
        if (may_hold && row > last) {
            enter(search->places, --row);
            continue;
        }
        if (may_hold)
            depth ? pass_prefix(search, depth) : check_point(search);
        row += !is_within;
        if (may_hold || row == end || nodes >= NODES_AT_ONCE) {
            search->progress.tally->nodes += nodes;
            if (row == end ||
                !search_goes_on(&search->progress, nodes * (uint64_t)LATTICE_NODE_COST))
                return;
            nodes = 0;
        }
        go_to_next(&search->places[row]);
    }
}

static void search_from_prefix(Search *search) {
    const Task *task = search->progress.task;
    size_t size = search->lattice->basis.size, end = size - task->prefix_length;
    bool is_within, may_hold = settle_digits(search, size);
    for (size_t row = size; may_hold && row-- > end;) {
        int16_t multiple;
        memcpy(&multiple, task->prefix + (size - 1 - row) * sizeof multiple, sizeof multiple);
        enter(search->places, row);
        search->places[row].multiple = multiple;
        may_hold = try_multiple(search, row, &is_within);
    }
    if (may_hold && end)
        search_rows(search, end, task->depth ? size - task->depth : 0);
    else if (may_hold)
        check_point(search);
}

static bool start_places(Search *search) {
    const Basis *basis = &search->lattice->basis;
    size_t size = basis->size;
    Place *places = search->places = ARENA_NEW(search->arena, Place, size + 1);
    for (size_t row = 0; places && row < size; row++) {
        double *memory = ARENA_ZEROED(search->arena, double, 2 * (size + 2));
        if (!memory)
            return false;
        places[row] = (Place){.stale = size, .offsets = memory, .shares = memory + size + 2};
        for (size_t i = row + 1; i <= size; i++)
            places[row].shares[i] = basis->rows[i].along[row];
    }
    if (places)
        places[size] = (Place){
            .multiple = 1, .square = basis->rows[size].square, .taken = search->lattice->taken};
    return places != nullptr;
}

static void run(Searcher *searcher, const Task *task, Tally *tally) {
    const Lattice *lattice = task->plan->lattice;
    Search search = {progress_start(task, tally), lattice, &searcher->scratch, nullptr, nullptr};
    search.digits = ARENA_ZEROED(search.arena, uint8_t, 2 * lattice->system->unknown_count);
    if (!search.digits || !start_places(&search)) {
        tally->ending = SEARCH_NO_MEMORY;
        return;
    }
    fill_with_least(lattice->system, search.digits);
    search_from_prefix(&search);
}

const Engine lattice_engine = {.run = run, .can_list = true};
