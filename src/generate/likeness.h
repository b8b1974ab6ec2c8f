/* Telling that two puzzles are the same but for their letters. */
#ifndef CRYPTA_GENERATE_LIKENESS_H
#define CRYPTA_GENERATE_LIKENESS_H

#include "model/puzzle.h"

/* A hash that does not depend on the letters' names, nor on the order of terms or factors. */
uint64_t likeness_of(const Puzzle *puzzle, Arena *arena);

#endif
