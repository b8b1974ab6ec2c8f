/* Hiding the digits of a drawn calculation, for as long as it keeps one solution. */
#ifndef CRYPTA_GENERATE_SKELETON_H
#define CRYPTA_GENERATE_SKELETON_H

#include "generate/checker.h"

/* A skeleton starts as the puzzle in this key. */
#define SKELETON_KEY "ABCDEFGHIJ"

/* Replaces the checker's puzzle. It fails if a search is too long to tell that no more can go. */
bool make_skeleton(Checker *checker, Random *random);

#endif
