/* A constraint prunes from two ends: its heaviest unknown narrows the range, and its lowest
 * column fixes a residue. So a step takes one of those two, from some constraint, and then every
 * unknown that the step has all but determined. Paths are compared step by step. */
#include "solve/planning/beam.h"

#include "base/logarithm.h"
#include "base/random.h"

enum { MOST_CONSTRAINTS = 64, WIDEST_BEAM = 48, NONE = -1 };
enum { CLOSED = INT32_MAX };

/* The beam is widened only while the expected search has this many nodes for each effect that
 * planning would look at. */
static constexpr int NODES_FOR_AN_EFFECT = 16;

/* So that a puzzle with thousands of unknowns is still planned in a moment. */
static constexpr double MOST_EFFORT = 1e7;

/* What the unknowns that are still open leave of a constraint. */
typedef struct {
    double width;
    double share;        /* of the nodes that survive it so far */
    int16_t ends[2];     /* its heaviest unknown and its lowest; NONE when none is open */
    uint32_t strides[2]; /* the least two; CLOSED where there are fewer */
} OpenPart;

typedef struct {
    uint64_t taken_hash; /* of the set of unknowns that it has */
    size_t length;
    double free_digits;
    double nodes;          /* at the last level */
    double cost;           /* at all levels */
    OpenPart open_parts[]; /* by constraint; the unknowns' places follow */
} Path;

typedef struct {
    const Constraint *constraint;
    double narrowing;         /* 1 over its whole width */
    const Effect **effect_of; /* by unknown */
    const Effect **heaviest_first, **lowest_first;
} View;

typedef struct {
    const System *system;
    const Symbol *unknowns;
    size_t count;
    double digit_share; /* 1 over the number of digits */
    size_t path_size;
    Path *spare;
    size_t view_count;
    View views[MOST_CONSTRAINTS];
    uint64_t *involved;          /* by unknown: a bit for each of its constraints */
    double *choices;             /* by unknown */
    const Effect **open_effects; /* room for two lists */
    double effort;               /* effects looked at */
} Ordering;

/* By unknown: its place in the path, from 1; or 0 while it is open. */
static Symbol *places_in(const Ordering *ordering, const Path *path) {
    return (Symbol *)(path->open_parts + ordering->view_count);
}

/* The chance that two digits clash grows as the square of how many are known. */
static double share_by_known_digits(const Constraint *constraint, double open, double narrowing) {
    double known =
        smaller(larger((double)binary_exponent(open) / binary_exponent(narrowing / 2), 0), 1);
    return two_to((int)(known * known * binary_exponent(constraint->share)));
}

static inline double surviving_share(const View *view, double width, uint32_t stride) {
    const Constraint *constraint = view->constraint;
    if (stride == CLOSED)
        return constraint->share;
    double open = (width + constraint->fixed_width + 1) * view->narrowing;
    if (is_digit_test(constraint))
        return share_by_known_digits(constraint, open / stride, view->narrowing);
    if (constraint->test == OP_EQUAL)
        return larger(open / stride, constraint->share);
    if (constraint->test == OP_AT_MOST)
        return smaller(constraint->share + open, 1);
    double by_residue = is_predicate(constraint->test) && stride > 1 ? 0.5 : 1;
    return power_wanted(constraint) ? smaller(constraint->share * (width + 1), by_residue)
                                    : by_residue;
}

/* It lists the open effects without a branch, since which are open cannot be predicted. */
static void measure_open_part(Ordering *ordering, Path *path, size_t index) {
    static const Effect none = {.unknown = (size_t)NONE, .stride = CLOSED};
    const View *view = &ordering->views[index];
    const Effect **heavy = ordering->open_effects, **low = heavy + ordering->count + 1;
    const Symbol *places = places_in(ordering, path);
    size_t count = view->constraint->effect_count, heavy_count = 0, low_count = 0;
    double width = 0;
    for (size_t i = 0; i < count; i++) {
        const Effect *effect = heavy[heavy_count] = view->heaviest_first[i];
        int open = !places[effect->unknown];
        width += effect->influence * open;
        heavy_count += (size_t)open;
        low[low_count] = view->lowest_first[i];
        low_count += !places[view->lowest_first[i]->unknown];
    }
    heavy[heavy_count] = low[low_count] = low[low_count + 1] = &none;
    path->open_parts[index] = (OpenPart){width,
                                         surviving_share(view, width, low[0]->stride),
                                         {(int16_t)heavy[0]->unknown, (int16_t)low[0]->unknown},
                                         {low[0]->stride, low[1]->stride}};
    ordering->effort += (double)count;
}

/* The factor by which taking `unknown` next multiplies the nodes. */
static inline double growth(const Ordering *ordering, const Path *path, size_t unknown) {
    double factor = ordering->choices[unknown];
    if (ordering->system->distinct[unknown])
        factor *= path->free_digits * ordering->digit_share;
    for (uint64_t left = ordering->involved[unknown]; left; left &= left - 1) {
        const View *view = &ordering->views[lowest_bit(left)];
        const OpenPart *open_part = &path->open_parts[lowest_bit(left)];
        double width = larger(open_part->width - view->effect_of[unknown]->influence, 0);
        factor *=
            surviving_share(view, width, open_part->strides[open_part->ends[1] == (int)unknown]) /
            open_part->share;
    }
    return factor;
}

/* Puzzles are set to have a solution, so at least one node is expected at every level. */
static void take(Ordering *ordering, Path *path, size_t unknown, double factor) {
    path->taken_hash ^= scramble(unknown + 1);
    places_in(ordering, path)[unknown] = (Symbol)++path->length;
    path->free_digits -= ordering->system->distinct[unknown];
    path->nodes = smaller(larger(path->nodes * factor, 1), 1e200);
    path->cost += path->nodes;
    for (uint64_t left = ordering->involved[unknown]; left; left &= left - 1)
        measure_open_part(ordering, path, lowest_bit(left));
}

/* Takes the unknowns that add no nodes to speak of, looking at the constraints in `pending`. */
static void take_determined(Ordering *ordering, Path *path, uint64_t pending) {
    const double few = 1.3;
    while (pending) {
        OpenPart open_part = path->open_parts[lowest_bit(pending)];
        pending &= pending - 1;
        for (size_t i = 0; i < 2 && open_part.ends[i] != NONE; i++) {
            size_t unknown = (size_t)open_part.ends[i];
            double factor = growth(ordering, path, unknown);
            if (factor < few && path->free_digits > factor * 3) {
                take(ordering, path, unknown, factor);
                pending |= ordering->involved[unknown];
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

/* Puts the ordering's spare path in the beam, if it deserves a place. */
static void offer(Ordering *ordering, Beam *beam) {
    Path *path = ordering->spare, **rival = beam->paths;
    bool is_twin = false;
    for (Path **other = beam->paths; !is_twin && other < beam->paths + beam->size; other++) {
        is_twin = (*other)->taken_hash == path->taken_hash;
        if (is_twin || rank_of(*other) > rank_of(*rival))
            rival = other;
    }
    if (!is_twin && beam->size < beam->width)
        rival = &beam->paths[beam->size++];
    else if (rank_of(path) >= rank_of(*rival))
        return;
    ordering->spare = *rival;
    *rival = path;
}

/* Returns false if no constraint has an open unknown. */
static bool extend(Ordering *ordering, const Path *path, Beam *next, double cost_to_beat) {
    int tried[2 * MOST_CONSTRAINTS];
    size_t tried_count = 0;
    for (size_t i = 0; i < 2 * ordering->view_count; i++) {
        int end = path->open_parts[i / 2].ends[i % 2];
        size_t unknown = (size_t)end;
        bool is_new = end != NONE;
        for (size_t j = 0; j < tried_count; j++)
            is_new &= tried[j] != end;
        if (!is_new)
            continue;
        tried[tried_count++] = end;
        Path *longer = memcpy(ordering->spare, path, ordering->path_size);
        take(ordering, longer, unknown, growth(ordering, path, unknown));
        take_determined(ordering, longer, ordering->involved[unknown]);
        if (longer->cost < cost_to_beat)
            offer(ordering, next);
    }
    return tried_count > 0;
}

static Path *new_path(const Ordering *ordering, Arena *arena) {
    return arena_alloc(arena, ordering->path_size);
}

static void search(Ordering *ordering, const Path *start, size_t width, Path *best, Arena *arena) {
    Path **room = ARENA_NEW(arena, Path *, 2 * width);
    char *memory = arena_alloc(arena, 2 * width * ordering->path_size);
    if (!room || !memory)
        return;
    for (size_t i = 0; i < 2 * width; i++)
        room[i] = (Path *)(void *)(memory + i * ordering->path_size);
    Beam beam = {room, 1, width}, next = {room + width, 0, width};
    memcpy(memory, start, ordering->path_size);
    while (beam.size &&
           arena_spend(arena, beam.size * ordering->view_count * ordering->count * 16)) {
        for (size_t at = 0; at < beam.size; at++) {
            Path *path = beam.paths[at];
            if (extend(ordering, path, &next, best->cost))
                continue;
            for (const Symbol *rest = ordering->unknowns; path->length < ordering->count; rest++)
                if (!places_in(ordering, path)[*rest])
                    take(ordering, path, *rest, growth(ordering, path, *rest));
            if (path->cost < best->cost)
                memcpy(best, path, ordering->path_size);
        }
        Beam spent = {beam.paths, 0, width};
        beam = next;
        next = spent;
    }
}

/* In a column, an unknown that can be computed from the others is best left for last. */
static bool is_lower(const Effect *a, const Effect *b) {
    return a->stride < b->stride || (a->stride == b->stride && a->weight == 0 && b->weight != 0);
}

static void add_view(Ordering *ordering, const Constraint *constraint, Arena *arena) {
    size_t count = constraint->effect_count;
    const Effect **heavy =
        ARENA_NEW(arena, const Effect *, 2 * count + ordering->system->unknown_count);
    if (!heavy)
        return;
    const Effect **low = heavy + count, **effect_of = low + count;
    double width = constraint->fixed_width + 1;
    for (size_t i = 0; i < count; i++) {
        const Effect *effect = effect_of[constraint->effects[i].unknown] = &constraint->effects[i];
        size_t at = i;
        for (; at && effect->influence > heavy[at - 1]->influence; at--)
            heavy[at] = heavy[at - 1];
        heavy[at] = effect;
        width += effect->influence;
        ordering->involved[effect->unknown] |= (uint64_t)1 << ordering->view_count;
    }
    for (size_t i = 0; i < count; i++) {
        size_t at = i;
        for (; at && is_lower(heavy[i], low[at - 1]); at--)
            low[at] = low[at - 1];
        low[at] = heavy[i];
    }
    ordering->views[ordering->view_count++] = (View){constraint, 1 / width, effect_of, heavy, low};
}

/* Where there are too many constraints to plan with, equations come first. */
static void add_views(Ordering *ordering, const Constraint *constraints, Arena *arena) {
    ordering->view_count = 0;
    for (int equations = 1; equations >= 0; equations--)
        for (const Constraint *each = constraints; each && ordering->view_count < MOST_CONSTRAINTS;
             each = each->next)
            if ((each->test == OP_EQUAL) == equations)
                add_view(ordering, each, arena);
    ordering->path_size = sizeof(Path) + ordering->view_count * sizeof(OpenPart) +
                          (ordering->system->unknown_count / 4 + 1) * 4 * sizeof(Symbol);
}

static void begin(Ordering *ordering, Path *start) {
    *start = (Path){.free_digits = bit_count(ordering->system->digits), .nodes = 1};
    memset(places_in(ordering, start), 0, ordering->system->unknown_count * sizeof(Symbol));
    for (size_t i = 0; i < ordering->view_count; i++)
        measure_open_part(ordering, start, i);
    for (size_t i = 0; i < ordering->count; i++)
        if (ordering->choices[ordering->unknowns[i]] == 1)
            take(ordering, start, ordering->unknowns[i], 1);
    take_determined(ordering, start, digits_below((unsigned)ordering->view_count));
}

bool beam_search(Symbol *unknowns, size_t count, double *estimate, const System *system,
                 const Constraint *constraints, Arena *arena) {
    Ordering ordering;
    ordering.system = system;
    ordering.unknowns = unknowns;
    ordering.count = count;
    ordering.digit_share = 1.0 / bit_count(system->digits);
    ordering.effort = 1;
    ordering.involved = ARENA_ZEROED(arena, uint64_t, system->unknown_count);
    ordering.choices = ARENA_NEW(arena, double, system->unknown_count);
    ordering.open_effects = ARENA_NEW(arena, const Effect *, 2 * count + 3);
    if (arena->failed)
        return false;
    for (size_t i = 0; i < system->unknown_count; i++)
        ordering.choices[i] = bit_count(system->domains[i]);
    add_views(&ordering, constraints, arena);
    Path *start = new_path(&ordering, arena), *best = new_path(&ordering, arena);
    ordering.spare = new_path(&ordering, arena);
    if (arena->failed)
        return false;
    begin(&ordering, start);
    best->cost = *estimate;
    best->length = 0;
    search(&ordering, start, 1, best, arena);
    double affordable = best->cost / ordering.effort / NODES_FOR_AN_EFFECT;
    affordable = smaller(affordable, MOST_EFFORT / ordering.effort);
    if (affordable >= 2)
        search(&ordering, start, (size_t)smaller(affordable, WIDEST_BEAM), best, arena);
    for (size_t i = 0; best->length && i < system->unknown_count; i++)
        if (places_in(&ordering, best)[i])
            unknowns[places_in(&ordering, best)[i] - 1] = (Symbol)i;
    *estimate = best->cost;
    return !arena->failed;
}
