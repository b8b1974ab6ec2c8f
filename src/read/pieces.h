/* What the command line asks about its arguments, to tell puzzles from options and files. */
#ifndef CRYPTA_READ_PIECES_H
#define CRYPTA_READ_PIECES_H

/* Whether the text has a relation sign or a predicate, as every one-line puzzle has. */
bool piece_has_relation(const char *text);

/* Whether two pieces of text must belong to one puzzle: an operator between them has no operand
 * on its own side. */
bool pieces_join(const char *first, const char *second);

#endif
