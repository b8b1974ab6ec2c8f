/* A constraint prunes from two ends: its heaviest unknown narrows the range, and its lowest
 * column fixes a residue. So a step takes one of those two, from some constraint, and then every
 * unknown that the step has all but determined. Paths are compared step by step. */
#include "solve/beam.h"

enum { MOST_CONSTRAINTS = 64, WIDEST_BEAM = 48, SET_WORDS = MAX_UNKNOWNS / 64, NONE = -1 };

typedef struct {
    uint64_t taken[SET_WORDS];
    size_t length;
    double free_digits;
    double nodes; /* at the last level */
    double cost;  /* at all levels */
    uint8_t unknowns[MAX_UNKNOWNS];
} Path;

typedef struct {
    const System *system;
    const uint8_t *unknowns;
    size_t count;
    double digit_count;
    size_t constraint_count;
    const Constraint *constraints[MOST_CONSTRAINTS];
    double full_widths[MOST_CONSTRAINTS];
    uint64_t involved[MAX_UNKNOWNS]; /* by unknown: a bit for each of its constraints */
    double effort;                   /* roles looked at */
} Planner;

static bool is_taken(const Path *path, size_t unknown) {
    return path->taken[unknown / 64] >> unknown % 64 & 1;
}

/* What the unknowns that are still open leave of a constraint. */
typedef struct {
    double width;
    uint32_t stride; /* UINT32_MAX when none is open */
} Slack;

static double surviving_share(const Planner *planner, size_t index, Slack slack) {
    const Constraint *constraint = planner->constraints[index];
    if (slack.stride == UINT32_MAX)
        return constraint->share;
    double open = (slack.width + constraint->fixed_width + 1) / planner->full_widths[index];
    switch (constraint->want) {
    case WANT_ZERO:
        return larger(open / slack.stride, constraint->share);
    case WANT_AT_MOST_ZERO:
        return smaller(constraint->share + open, 1);
    case WANT_SQUARE:
    case WANT_CUBE:
        return smaller(constraint->share * (slack.width + 1), slack.stride > 1 ? 0.5 : 1);
    default:
        return constraint->want == WANT_PRIME && slack.stride > 1 ? 0.5 : 1;
    }
}

static Slack with_role(Slack slack, const Role *role) {
    return (Slack){slack.width + role->influence,
                   role->stride < slack.stride ? role->stride : slack.stride};
}

/* The factor by which taking `unknown` next multiplies the nodes. */
static double growth(Planner *planner, const Path *path, size_t unknown) {
    double factor = bit_count(planner->system->domains[unknown]);
    if (planner->system->distinct[unknown])
        factor *= path->free_digits / planner->digit_count;
    for (uint64_t left = planner->involved[unknown]; left; left &= left - 1) {
        size_t index = lowest_bit(left);
        const Constraint *constraint = planner->constraints[index];
        const Role *own = constraint->roles, *end = own + constraint->role_count;
        Slack after = {0, UINT32_MAX};
        for (const Role *role = constraint->roles; role < end; role++) {
            if (role->unknown == unknown)
                own = role;
            else if (!is_taken(path, role->unknown))
                after = with_role(after, role);
        }
        planner->effort += (double)constraint->role_count;
        factor *= surviving_share(planner, index, after) /
                  surviving_share(planner, index, with_role(after, own));
    }
    return factor;
}

/* Puzzles are set to have a solution, so at least one node is expected at every level. */
static void take(const Planner *planner, Path *path, size_t unknown, double factor) {
    path->taken[unknown / 64] |= (uint64_t)1 << unknown % 64;
    path->unknowns[path->length++] = (uint8_t)unknown;
    path->free_digits -= planner->system->distinct[unknown];
    path->nodes = smaller(larger(path->nodes * factor, 1), 1e200);
    path->cost += path->nodes;
}

/* The open unknowns at a constraint's two ends; NONE where there is none, or for a repeat. */
static void find_ends(Planner *planner, const Path *path, size_t index, int ends[2]) {
    const Constraint *constraint = planner->constraints[index];
    const Role *high = NULL, *low = NULL, *end = constraint->roles + constraint->role_count;
    for (const Role *role = constraint->roles; role < end; role++) {
        if (is_taken(path, role->unknown))
            continue;
        if (!high || role->influence > high->influence)
            high = role;
        /* In a column, one that can be computed from the others is best left for last. */
        if (!low || role->stride < low->stride ||
            (role->stride == low->stride &&
             ((role->weight == 0) != (low->weight == 0) ? role->weight == 0
                                                        : role->influence > low->influence)))
            low = role;
    }
    planner->effort += (double)constraint->role_count;
    ends[0] = high ? (int)high->unknown : NONE;
    ends[1] = low && low != high ? (int)low->unknown : NONE;
}

/* Takes the unknowns that add no nodes to speak of, looking at the constraints in `pending`. */
static void take_determined(Planner *planner, Path *path, uint64_t pending) {
    const double few = 1.3;
    while (pending) {
        int ends[2];
        find_ends(planner, path, lowest_bit(pending), ends);
        pending &= pending - 1;
        for (size_t i = 0; i < 2; i++) {
            double factor = ends[i] == NONE ? few : growth(planner, path, (size_t)ends[i]);
            if (factor < few && path->free_digits > factor * 3) {
                take(planner, path, (size_t)ends[i], factor);
                pending |= planner->involved[ends[i]];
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
    Path *paths;
    size_t size, width;
} Beam;

static void copy_path(Path *to, const Path *from) {
    memcpy(to, from, offsetof(Path, unknowns) + from->length);
}

static void offer(Beam *beam, const Path *path) {
    Path *rival = beam->paths;
    for (Path *other = beam->paths; other < beam->paths + beam->size; other++) {
        if (!memcmp(other->taken, path->taken, sizeof path->taken)) {
            if (path->cost < other->cost)
                copy_path(other, path);
            return;
        }
        if (rank_of(other) > rank_of(rival))
            rival = other;
    }
    if (beam->size < beam->width)
        copy_path(&beam->paths[beam->size++], path);
    else if (rank_of(path) < rank_of(rival))
        copy_path(rival, path);
}

/* Returns false if no constraint has an open unknown. */
static bool extend(Planner *planner, const Path *path, Beam *next, double cost_to_beat) {
    Path tried = {.length = 0};
    for (size_t index = 0; index < planner->constraint_count; index++) {
        int ends[2];
        find_ends(planner, path, index, ends);
        for (size_t i = 0; i < 2; i++) {
            if (ends[i] == NONE || is_taken(&tried, (size_t)ends[i]))
                continue;
            size_t unknown = (size_t)ends[i];
            take(planner, &tried, unknown, 1);
            Path longer;
            copy_path(&longer, path);
            take(planner, &longer, unknown, growth(planner, path, unknown));
            take_determined(planner, &longer, planner->involved[unknown]);
            if (longer.cost < cost_to_beat)
                offer(next, &longer);
        }
    }
    return tried.length > 0;
}

static void search(Planner *planner, const Path *start, Path *room, size_t width, Path *best) {
    Beam beam = {room, 1, width}, next = {room + width, 0, width};
    copy_path(room, start);
    while (beam.size) {
        for (Path *path = beam.paths; path < beam.paths + beam.size; path++) {
            if (extend(planner, path, &next, best->cost))
                continue;
            for (size_t i = 0; i < planner->count; i++)
                if (!is_taken(path, planner->unknowns[i]))
                    take(planner, path, planner->unknowns[i],
                         growth(planner, path, planner->unknowns[i]));
            if (path->cost < best->cost)
                copy_path(best, path);
        }
        Beam spent = {beam.paths, 0, width};
        beam = next;
        next = spent;
    }
}

/* Where there are too many constraints to plan with, equations come first. */
static void enlist(Planner *planner, const Constraint *constraint, bool equations) {
    for (; constraint && planner->constraint_count < MOST_CONSTRAINTS;
         constraint = constraint->next) {
        if ((constraint->want == WANT_ZERO) != equations)
            continue;
        size_t index = planner->constraint_count++;
        planner->constraints[index] = constraint;
        planner->full_widths[index] = constraint->fixed_width + 1;
        for (size_t i = 0; i < constraint->role_count; i++) {
            planner->full_widths[index] += constraint->roles[i].influence;
            planner->involved[constraint->roles[i].unknown] |= (uint64_t)1 << index;
        }
    }
}

bool beam_search(uint8_t *unknowns, size_t count, double *estimate, const System *system,
                 const Constraint *constraints, Arena *arena) {
    Planner planner;
    planner.system = system;
    planner.unknowns = unknowns;
    planner.count = count;
    planner.digit_count = bit_count(system->digits);
    planner.constraint_count = 0;
    planner.effort = 1;
    memset(planner.involved, 0, system->unknown_count * sizeof *planner.involved);
    enlist(&planner, constraints, true);
    enlist(&planner, constraints, false);

    Path start = {.free_digits = planner.digit_count, .nodes = 1}, best = {.cost = UNBOUNDED};
    for (size_t i = 0; i < count; i++)
        if (is_single(system->domains[unknowns[i]]))
            take(&planner, &start, unknowns[i], 1);
    take_determined(&planner, &start, digits_below((unsigned)planner.constraint_count));
    Path *room = ARENA_NEW(arena, Path, 2 * (size_t)WIDEST_BEAM);
    if (!room)
        return false;
    search(&planner, &start, room, 1, &best);
    /* Looking at a role costs about as much as a node. */
    double affordable = best.cost / planner.effort / 4;
    if (affordable >= 2)
        search(&planner, &start, room, (size_t)smaller(affordable, WIDEST_BEAM), &best);
    memcpy(unknowns, best.unknowns, count);
    *estimate = best.cost;
    return true;
}
