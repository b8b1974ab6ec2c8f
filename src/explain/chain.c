#include "explain/chain.h"

#include "explain/splits.h"
#include "explain/wording.h"

bool meets(const Board *board, const Notes *notes, Goal goal) {
    for (size_t i = 0; goal && i < board->unknown_count; i++)
        if (goal[i] && !(notes->of[i].settled && notes->of[i].possible == goal[i]))
            return false;
    return goal != nullptr;
}

Notes *suppose(Ladder *ladder, const Notes *notes, int unknown, DigitSet digit) {
    Notes *supposed = copy_notes(notes, &ladder->scratch);
    if (!supposed)
        return nullptr;
    narrow(ladder->board, supposed, unknown, digit);
    supposed->depth++;
    supposed->is_brief = supposed->abridges;
    supposed->listed =
        (Listing){.column = is_listed(&notes->listed, unknown) ? notes->listed.column : nullptr};
    return supposed;
}

void rule_out(const Board *board, Notes *notes, int unknown, DigitSet digits) {
    narrow(board, notes, unknown, ~digits);
    notes->is_brief = notes->abridges;
    notes->listed = (Listing){};
}

typedef struct {
    Ladder *ladder;
    const Listener *listener;
} Walk;

static Move start_step(const Walk *walk, Notes *notes) {
    Buffer *text = walk->listener ? walk->listener->text : nullptr;
    if (text)
        text->size = 0;
    return (Move){.board = walk->ladder->board, .notes = notes, .text = text};
}

static Outcome end_step(const Walk *walk, StepKind kind, const Link *link, const Move *move,
                        Outcome outcome) {
    if (walk->listener && outcome)
        walk->listener->hear(walk->listener->context, &(ChainStep){kind, link, move, outcome});
    return outcome;
}

static Outcome walk_chain(const Walk *walk, Notes *notes, Chain chain);

static bool refutes(const Walk *walk, const Notes *notes, const Link *link, DigitSet digit,
                    Chain chain) {
    ArenaMark mark = arena_mark(&walk->ladder->scratch);
    Move move = start_step(walk, suppose(walk->ladder, notes, link->unknown, digit));
    if (!move.notes)
        return false;
    say_supposition(&move, link->unknown, digit);
    end_step(walk, STEP_SUPPOSE, link, &move, OUTCOME_PROGRESS);
    Outcome outcome = walk_chain(walk, move.notes, chain);
    arena_release(&walk->ladder->scratch, mark);
    return outcome == OUTCOME_CONTRADICTION;
}

static Outcome walk_split(const Walk *walk, Notes *notes, const Link *link) {
    DigitSet possible = notes->of[link->unknown].possible;
    if (!(possible & link->refuted) || possible & ~(link->refuted | link->kept) ||
        notes->of[link->unknown].settled)
        return OUTCOME_NOTHING;
    Move move = start_step(walk, notes);
    say_split(&move, link->unknown);
    end_step(walk, STEP_SPLIT, link, &move, OUTCOME_PROGRESS);
    const Chain *each = link->cases;
    for (DigitSet left = link->refuted; left; left &= left - 1, each++)
        if (has_digit(possible, lowest_bit(left)) &&
            !refutes(walk, notes, link, left & (0 - left), *each))
            return OUTCOME_NOTHING;
    move = start_step(walk, notes);
    say_end_of_split(&move, link->unknown, possible & ~link->refuted);
    rule_out(move.board, notes, link->unknown, link->refuted);
    return end_step(walk, STEP_REFUTED, link, &move,
                    possible & ~link->refuted ? OUTCOME_PROGRESS : OUTCOME_CONTRADICTION);
}

static Outcome walk_chain(const Walk *walk, Notes *notes, Chain chain) {
    Outcome outcome = OUTCOME_PROGRESS;
    for (size_t i = 0; outcome == OUTCOME_PROGRESS && i < chain.count; i++) {
        const Link *link = &chain.links[i];
        Move move = start_step(walk, notes);
        outcome = link->cases ? walk_split(walk, notes, link)
                              : end_step(walk, STEP_RULE, link, &move,
                                         use_again(walk->ladder, link->use, &move));
    }
    return outcome;
}

Outcome follow(Ladder *ladder, Notes *notes, Chain chain, const Listener *listener) {
    return walk_chain(&(Walk){ladder, listener}, notes, chain);
}

static void add_length(void *context, const ChainStep *step) {
    const Buffer *text = step->move->text;
    *(size_t *)context += text ? count_words(text->data, text->size)
                               : step->kind == STEP_RULE || step->kind == STEP_SUPPOSE;
}

size_t length_of(Ladder *ladder, const Notes *start, Chain chain, Buffer *text) {
    ArenaMark mark = arena_mark(&ladder->scratch);
    Notes *notes = copy_notes(start, &ladder->scratch);
    size_t length = 0;
    if (!notes || !follow(ladder, notes, chain, &(Listener){text, add_length, &length}))
        length = NO_PROOF;
    arena_release(&ladder->scratch, mark);
    return length;
}

/* It gives up at a link that tells nothing, since each later link is known to be needed. */
static bool reaches(Ladder *ladder, const Notes *start, Chain chain, Goal goal) {
    ArenaMark mark = arena_mark(&ladder->scratch);
    Notes *notes = copy_notes(start, &ladder->scratch);
    Outcome outcome = notes ? follow(ladder, notes, chain, nullptr) : OUTCOME_NOTHING;
    bool is_reached = goal ? outcome == OUTCOME_PROGRESS && meets(ladder->board, notes, goal)
                           : outcome == OUTCOME_CONTRADICTION;
    arena_release(&ladder->scratch, mark);
    return is_reached;
}

/* The notes before each of the links, in the ladder's scratch; null if memory ran out. */
static const Notes **notes_before(Ladder *ladder, const Notes *start, const Link *links,
                                  size_t count) {
    const Notes **before = ARENA_NEW(&ladder->scratch, const Notes *, count + 1);
    if (before)
        before[0] = start;
    for (size_t i = 1; before && i < count; i++) {
        Notes *notes = copy_notes(before[i - 1], &ladder->scratch);
        if (!notes)
            return nullptr;
        follow(ladder, notes, (Chain){&links[i - 1], 1}, nullptr);
        before[i] = notes;
    }
    return before;
}

size_t trim(Ladder *ladder, const Notes *start, Goal goal, Link *links, size_t count,
            size_t total) {
    ArenaMark mark = arena_mark(&ladder->scratch);
    const Notes **before = notes_before(ladder, start, links, count);
    for (size_t i = count; before && i--;) {
        Chain later = {&links[i + 1], total - i - 1};
        if ((goal && restates_given(&links[i])) || !reaches(ladder, before[i], later, goal))
            continue;
        memmove(&links[i], later.links, later.count * sizeof *links);
        total--;
    }
    arena_release(&ladder->scratch, mark);
    return total;
}

static void skip_idle_carries(Ladder *ladder, const Notes *notes, Goal goal, Link *link,
                              size_t count) {
    Site site = rung_of(link->use)->site;
    for (uint8_t carry = CARRY_IN; (site == AT_COLUMN || site == AT_COLUMNS) && carry <= CARRY_OUT;
         carry++) {
        uint8_t before = link->use.skips;
        link->use.skips |= carry;
        if (link->use.skips != before && !reaches(ladder, notes, (Chain){link, count}, goal))
            link->use.skips = before;
    }
}

static const Chain *cases_without_idle_carries(Ladder *ladder, const Notes *notes, const Link *link,
                                               Arena *arena) {
    Chain *cases = ARENA_NEW(arena, Chain, bit_count(link->refuted)), *each = cases;
    for (DigitSet left = link->refuted; cases && left; left &= left - 1, each++) {
        const Notes *supposed = suppose(ladder, notes, link->unknown, left & (0 - left));
        *each = link->cases[each - cases];
        if (supposed && has_digit(notes->of[link->unknown].possible, lowest_bit(left)))
            *each = without_idle_carries(ladder, supposed, nullptr, *each, arena);
    }
    return cases ? cases : link->cases;
}

Chain without_idle_carries(Ladder *ladder, const Notes *start, Goal goal, Chain chain,
                           Arena *arena) {
    ArenaMark mark = arena_mark(&ladder->scratch);
    Link *links = arena_copy(arena, chain.links, chain.count * sizeof *links);
    Notes *notes = copy_notes(start, &ladder->scratch);
    if (!links || !notes)
        return chain;
    for (size_t i = 0; i < chain.count; i++) {
        if (links[i].cases)
            links[i].cases = cases_without_idle_carries(ladder, notes, &links[i], arena);
        else
            skip_idle_carries(ladder, notes, goal, &links[i], chain.count - i);
        follow(ladder, notes, (Chain){&links[i], 1}, nullptr);
    }
    arena_release(&ladder->scratch, mark);
    return (Chain){links, chain.count};
}
