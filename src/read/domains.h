/* The digits that each unknown may have, where bases and ranges have a say. */
#ifndef CRYPTA_READ_DOMAINS_H
#define CRYPTA_READ_DOMAINS_H

#include "model/puzzle.h"

/* For a puzzle that has all its conditions and options. Fails if a word can have a digit that its
 * base lacks. */
bool settle_domains(Puzzle *puzzle, crypta_error *error);

#endif
