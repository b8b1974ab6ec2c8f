/* Why a generation found too few puzzles, and what to relax. */
#ifndef CRYPTA_GENERATE_SHORTFALL_H
#define CRYPTA_GENERATE_SHORTFALL_H

#include "generate/checker.h"

/* Fills in a notice, whose status is CRYPTA_OK. */
void explain_shortfall(const Space *space, const Findings *findings, uint64_t wanted,
                       crypta_error *notice);

#endif
