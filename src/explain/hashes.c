#include "explain/hashes.h"

static uint64_t mix(uint64_t hash, uint64_t more) {
    hash = (hash + more) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 29;
}

static uint64_t mix_symbol(uint64_t hash, const Notes *notes, Symbol symbol) {
    return is_written(symbol) ? hash
                              : mix(hash, notes->of[symbol].possible) + notes->of[symbol].settled;
}

static uint64_t mix_carry(uint64_t hash, const Carry *carry) {
    uint64_t bytes;
    memcpy(&bytes, carry, sizeof bytes);
    return mix(hash, bytes);
}

static uint64_t hash_of_column(const Board *board, const Notes *notes, size_t index) {
    const PageColumn *column = &board->columns[index];
    uint64_t hash = mix_symbol(mix_symbol(1, notes, column->result), notes, factor_of(column));
    for (size_t i = 0; i < column->term_count; i++)
        hash = mix_symbol(hash, notes, column->terms[i].symbol);
    return mix_carry(hash, &notes->carries[index]);
}

static uint64_t hash_of_clue(const Notes *notes, const Clue *clue) {
    uint64_t hash = 1;
    for (size_t i = 0; i < clue->unknown_count; i++)
        hash = mix_symbol(hash, notes, (Symbol)clue->unknowns[i]);
    return hash;
}

void hash_sites(const Board *board, const Notes *notes, Hashes *hashes) {
    hashes->all = 1;
    for (size_t i = 0; i < board->column_count; i++)
        hashes->all = mix(hashes->all, hashes->columns[i] = hash_of_column(board, notes, i));
    /* A column's neighbours may show its carries. */
    uint64_t before = 0;
    for (size_t i = 0; i < board->column_count; i++) {
        const PageColumn *column = &board->columns[i];
        uint64_t own = hashes->columns[i];
        hashes->columns[i] =
            mix(own, column->place ? before : 0) +
            (column->place + 2 == column->clue->column_count ? hashes->columns[i + 1] : 0);
        before = own;
    }
    for (size_t i = 0; i < board->clue_count; i++)
        hashes->all = mix(hashes->all, hashes->clues[i] = hash_of_clue(notes, &board->clues[i]));
}

uint64_t hash_of_notes(const Board *board, const Notes *notes) {
    uint64_t hash = mix(notes->depth + 1U, notes->is_brief);
    for (size_t i = 0; i < board->unknown_count; i++)
        hash = mix_symbol(hash, notes, (Symbol)i);
    for (size_t i = 0; i < board->column_count; i++)
        hash = mix_carry(hash, &notes->carries[i]);
    for (size_t i = 0; i < notes->listed.count; i++)
        hash = mix(hash, (uint64_t)notes->listed.unknowns[i]);
    return mix(hash, notes->listed.column ? index_of_column(board, notes->listed.column) + 1 : 0);
}
