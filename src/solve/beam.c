/* A constraint prunes from two ends: its heaviest unknown narrows the range, and its lowest
 * column fixes a residue. So a step takes one of those two, from some constraint, and then every
 * unknown that the step has all but determined. Paths are compared step by step. */
#include "solve/beam.h"

enum { MOST_CONSTRAINTS = 64, WIDEST_BEAM = 48, SET_WORDS = MAX_UNKNOWNS / 64, NONE = -1 };
enum { CLOSED = INT32_MAX, NODES_FOR_A_ROLE = 16 /* that planning must be able to save */ };

/* What the unknowns that are still open leave of a constraint. */
typedef struct {
    double width;
    double share;        /* of the nodes that survive it so far */
    int16_t ends[2];     /* its heaviest unknown and its lowest; NONE when none is open */
    uint32_t strides[2]; /* the least two; CLOSED where there are fewer */
} Slack;

typedef struct {
    uint64_t taken[SET_WORDS];
    size_t length;
    double free_digits;
    double nodes; /* at the last level */
    double cost;  /* at all levels */
    uint8_t unknowns[MAX_UNKNOWNS];
    Slack slacks[]; /* by constraint */
} Path;

typedef struct {
    const Constraint *constraint;
    double narrowing;     /* 1 over its whole width */
    const Role **role_of; /* by unknown */
    const Role **heaviest_first, **lowest_first;
} View;

typedef struct {
    const System *system;
    const uint8_t *unknowns;
    size_t count;
    double digit_share; /* 1 over the number of digits */
    size_t path_size;
    Path *spare;
    size_t view_count;
    View views[MOST_CONSTRAINTS];
    uint64_t involved[MAX_UNKNOWNS]; /* by unknown: a bit for each of its constraints */
    double choices[MAX_UNKNOWNS];
    double effort; /* roles looked at */
} Planner;

static bool is_taken(const uint64_t *taken, size_t unknown) {
    return taken[unknown / 64] >> unknown % 64 & 1;
}

static inline double surviving_share(const View *view, double width, uint32_t stride) {
    const Constraint *constraint = view->constraint;
    if (stride == CLOSED)
        return constraint->share;
    double open = (width + constraint->fixed_width + 1) * view->narrowing;
    if (constraint->want == WANT_ZERO)
        return larger(open / stride, constraint->share);
    if (constraint->want == WANT_AT_MOST_ZERO)
        return smaller(constraint->share + open, 1);
    double by_residue = constraint->want >= WANT_PRIME && stride > 1 ? 0.5 : 1;
    return constraint->want > WANT_PRIME ? smaller(constraint->share * (width + 1), by_residue)
                                         : by_residue;
}

/* It lists the open roles without a branch, since which are open cannot be predicted. */
static void measure_slack(Planner *planner, Path *path, size_t index) {
    static const Role none = {.unknown = (size_t)NONE, .stride = CLOSED};
    const View *view = &planner->views[index];
    const Role *heavy[MAX_UNKNOWNS + 1], *low[MAX_UNKNOWNS + 2];
    size_t count = view->constraint->role_count, heavy_count = 0, low_count = 0;
    double width = 0;
    for (size_t i = 0; i < count; i++) {
        const Role *role = heavy[heavy_count] = view->heaviest_first[i];
        int open = !is_taken(path->taken, role->unknown);
        width += role->influence * open;
        heavy_count += (size_t)open;
        low[low_count] = view->lowest_first[i];
        low_count += !is_taken(path->taken, view->lowest_first[i]->unknown);
    }
    heavy[heavy_count] = low[low_count] = low[low_count + 1] = &none;
    path->slacks[index] = (Slack){width,
                                  surviving_share(view, width, low[0]->stride),
                                  {(int16_t)heavy[0]->unknown, (int16_t)low[0]->unknown},
                                  {low[0]->stride, low[1]->stride}};
    planner->effort += (double)count;
}

/* The factor by which taking `unknown` next multiplies the nodes. */
static inline double growth(const Planner *planner, const Path *path, size_t unknown) {
    double factor = planner->choices[unknown];
    if (planner->system->distinct[unknown])
        factor *= path->free_digits * planner->digit_share;
    for (uint64_t left = planner->involved[unknown]; left; left &= left - 1) {
        const View *view = &planner->views[lowest_bit(left)];
        const Slack *slack = &path->slacks[lowest_bit(left)];
        double width = larger(slack->width - view->role_of[unknown]->influence, 0);
        factor *= surviving_share(view, width, slack->strides[slack->ends[1] == (int)unknown]) /
                  slack->share;
    }
    return factor;
}

/* Puzzles are set to have a solution, so at least one node is expected at every level. */
static void take(Planner *planner, Path *path, size_t unknown, double factor) {
    path->taken[unknown / 64] |= (uint64_t)1 << unknown % 64;
    path->unknowns[path->length++] = (uint8_t)unknown;
    path->free_digits -= planner->system->distinct[unknown];
    path->nodes = smaller(larger(path->nodes * factor, 1), 1e200);
    path->cost += path->nodes;
    for (uint64_t left = planner->involved[unknown]; left; left &= left - 1)
        measure_slack(planner, path, lowest_bit(left));
}

/* Takes the unknowns that add no nodes to speak of, looking at the constraints in `pending`. */
static void take_determined(Planner *planner, Path *path, uint64_t pending) {
    const double few = 1.3;
    while (pending) {
        Slack slack = path->slacks[lowest_bit(pending)];
        pending &= pending - 1;
        for (size_t i = 0; i < 2 && slack.ends[i] != NONE; i++) {
            size_t unknown = (size_t)slack.ends[i];
            double factor = growth(planner, path, unknown);
            if (factor < few && path->free_digits > factor * 3) {
                take(planner, path, unknown, factor);
                pending |= planner->involved[unknown];
                break;
            }
        }
    }
}

static double rank_of(const Path *path) {
    const double levels_ahead = 4;
    return path->cost + levels_ahead * path->nodes;
}

typedef struct {
    Path **paths;
    size_t size, width;
} Beam;

/* Puts the planner's spare path in the beam, if it deserves a place. */
static void offer(Planner *planner, Beam *beam) {
    Path *path = planner->spare, **rival = beam->paths;
    bool is_twin = false;
    for (Path **other = beam->paths; !is_twin && other < beam->paths + beam->size; other++) {
        is_twin = !memcmp((*other)->taken, path->taken, sizeof path->taken);
        if (is_twin || rank_of(*other) > rank_of(*rival))
            rival = other;
    }
    if (!is_twin && beam->size < beam->width)
        rival = &beam->paths[beam->size++];
    else if (rank_of(path) >= rank_of(*rival))
        return;
    planner->spare = *rival;
    *rival = path;
}

/* Returns false if no constraint has an open unknown. */
static bool extend(Planner *planner, const Path *path, Beam *next, double cost_to_beat) {
    uint64_t tried[SET_WORDS] = {0};
    bool any = false;
    for (size_t i = 0; i < 2 * planner->view_count; i++) {
        int end = path->slacks[i / 2].ends[i % 2];
        size_t unknown = (size_t)end;
        if (end == NONE || is_taken(tried, unknown))
            continue;
        tried[unknown / 64] |= (uint64_t)1 << unknown % 64;
        any = true;
        Path *longer = memcpy(planner->spare, path, planner->path_size);
        take(planner, longer, unknown, growth(planner, path, unknown));
        take_determined(planner, longer, planner->involved[unknown]);
        if (longer->cost < cost_to_beat)
            offer(planner, next);
    }
    return any;
}

static Path *new_path(const Planner *planner, Arena *arena) {
    return arena_alloc(arena, planner->path_size);
}

static void search(Planner *planner, const Path *start, size_t width, Path *best, Arena *arena) {
    Path **room = ARENA_NEW(arena, Path *, 2 * width);
    char *memory = arena_alloc(arena, 2 * width * planner->path_size);
    if (!room || !memory)
        return;
    for (size_t i = 0; i < 2 * width; i++)
        room[i] = (Path *)(void *)(memory + i * planner->path_size);
    Beam beam = {room, 1, width}, next = {room + width, 0, width};
    memcpy(memory, start, planner->path_size);
    while (beam.size) {
        for (size_t at = 0; at < beam.size; at++) {
            Path *path = beam.paths[at];
            if (extend(planner, path, &next, best->cost))
                continue;
            for (const uint8_t *rest = planner->unknowns; path->length < planner->count; rest++)
                if (!is_taken(path->taken, *rest))
                    take(planner, path, *rest, growth(planner, path, *rest));
            if (path->cost < best->cost)
                memcpy(best, path, sizeof *best);
        }
        Beam spent = {beam.paths, 0, width};
        beam = next;
        next = spent;
    }
}

/* In a column, an unknown that can be computed from the others is best left for last. */
static bool is_lower(const Role *a, const Role *b) {
    return a->stride < b->stride || (a->stride == b->stride && a->weight == 0 && b->weight != 0);
}

static void add_view(Planner *planner, const Constraint *constraint, Arena *arena) {
    size_t count = constraint->role_count;
    const Role **heavy = ARENA_NEW(arena, const Role *, 2 * count + planner->system->unknown_count);
    if (!heavy)
        return;
    const Role **low = heavy + count, **role_of = low + count;
    double width = constraint->fixed_width + 1;
    for (size_t i = 0; i < count; i++) {
        const Role *role = role_of[constraint->roles[i].unknown] = &constraint->roles[i];
        size_t at = i;
        for (; at && role->influence > heavy[at - 1]->influence; at--)
            heavy[at] = heavy[at - 1];
        heavy[at] = role;
        width += role->influence;
        planner->involved[role->unknown] |= (uint64_t)1 << planner->view_count;
    }
    for (size_t i = 0; i < count; i++) {
        size_t at = i;
        for (; at && is_lower(heavy[i], low[at - 1]); at--)
            low[at] = low[at - 1];
        low[at] = heavy[i];
    }
    planner->views[planner->view_count++] = (View){constraint, 1 / width, role_of, heavy, low};
}

/* Where there are too many constraints to plan with, equations come first. */
static void add_views(Planner *planner, const Constraint *constraints, Arena *arena) {
    planner->view_count = 0;
    for (int equations = 1; equations >= 0; equations--)
        for (const Constraint *each = constraints; each && planner->view_count < MOST_CONSTRAINTS;
             each = each->next)
            if ((each->want == WANT_ZERO) == equations)
                add_view(planner, each, arena);
    planner->path_size = sizeof(Path) + planner->view_count * sizeof(Slack);
}

static void begin(Planner *planner, Path *start) {
    *start = (Path){.free_digits = bit_count(planner->system->digits), .nodes = 1};
    for (size_t i = 0; i < planner->view_count; i++)
        measure_slack(planner, start, i);
    for (size_t i = 0; i < planner->count; i++)
        if (planner->choices[planner->unknowns[i]] == 1)
            take(planner, start, planner->unknowns[i], 1);
    take_determined(planner, start, digits_below((unsigned)planner->view_count));
}

bool beam_search(uint8_t *unknowns, size_t count, double *estimate, const System *system,
                 const Constraint *constraints, Arena *arena) {
    Planner planner;
    planner.system = system;
    planner.unknowns = unknowns;
    planner.count = count;
    planner.digit_share = 1.0 / bit_count(system->digits);
    planner.effort = 1;
    for (size_t i = 0; i < system->unknown_count; i++) {
        planner.involved[i] = 0;
        planner.choices[i] = bit_count(system->domains[i]);
    }
    add_views(&planner, constraints, arena);
    Path *start = new_path(&planner, arena), *best = new_path(&planner, arena);
    planner.spare = new_path(&planner, arena);
    if (arena->failed)
        return false;
    begin(&planner, start);
    best->cost = *estimate;
    memcpy(best->unknowns, unknowns, count);
    search(&planner, start, 1, best, arena);
    double affordable = best->cost / planner.effort / NODES_FOR_A_ROLE;
    if (affordable >= 2)
        search(&planner, start, (size_t)smaller(affordable, WIDEST_BEAM), best, arena);
    memcpy(unknowns, best->unknowns, count);
    *estimate = best->cost;
    return !arena->failed;
}
