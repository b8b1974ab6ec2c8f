#include "explain/notes.h"

Notes *first_notes(const Board *board, Arena *arena) {
    size_t size = sizeof(Notes) + board->unknown_count * sizeof(Knowledge) +
                  board->column_count * sizeof(Carry);
    Notes *notes = arena_zeroed(arena, size);
    if (!notes)
        return nullptr;
    notes->size = size;
    notes->carries = (Carry *)(notes->of + board->unknown_count);
    for (size_t i = 0; i < board->unknown_count; i++)
        notes->of[i].possible = board->domains[i];
    for (size_t i = 0; i < board->column_count; i++)
        notes->carries[i] = (Carry){.low = (int16_t)board->columns[i].carries.low,
                                    .high = (int16_t)board->columns[i].carries.high};
    return notes;
}

void restore_notes(Notes *notes, const Notes *from) {
    memcpy(notes, from, from->size);
    notes->carries = (Carry *)(notes->of + ((const Knowledge *)(void *)from->carries - from->of));
}

Notes *copy_notes(const Notes *notes, Arena *arena) {
    Notes *copy = arena_alloc(arena, notes->size);
    if (copy)
        restore_notes(copy, notes);
    return copy;
}

void deny(Notes *notes, int unknown, DigitSet digits) {
    Knowledge *own = &notes->of[unknown];
    own->denied |= digits;
    own->possible &= ~digits;
    own->settled = false;
}

void narrow(const Board *board, Notes *notes, int unknown, DigitSet digits) {
    Knowledge *own = &notes->of[unknown];
    deny(notes, unknown, ~digits);
    digits = own->possible;
    own->settled = is_single(digits);
    if (!own->settled || !board->is_exclusive[unknown])
        return;
    notes->taken |= digits;
    for (size_t other = 0; other < board->unknown_count; other++)
        notes->of[other].possible &= board->is_exclusive[other] ? ~digits : ~(DigitSet)0;
    own->possible = digits;
}

size_t count_settled(const Board *board, const Notes *notes) {
    size_t count = 0;
    for (size_t i = 0; i < board->unknown_count; i++)
        count += notes->of[i].settled;
    return count;
}

bool cite(Citation *cited, Citation more) {
    size_t count = cited->count;
    for (size_t i = 0; i < more.count; i++) {
        size_t at = 0;
        while (at < count && cited->columns[at] != more.columns[i])
            at++;
        if (at == MOST_CITED)
            return false;
        cited->columns[at] = more.columns[i];
        count += at == count;
    }
    cited->count = (uint8_t)count;
    return true;
}

bool is_listed(const Listing *listing, int unknown) {
    for (size_t i = 0; i < listing->count; i++)
        if (listing->unknowns[i] == unknown)
            return true;
    return false;
}
