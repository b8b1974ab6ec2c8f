/* Answering a puzzle that is already parsed or built. */
#ifndef CRYPTA_PRINT_ANSWER_H
#define CRYPTA_PRINT_ANSWER_H

#include "model/puzzle.h"

#include <crypta/print.h>

/* `line` is for JSON, and may be 0. */
bool print_answer(crypta_solver *solver, const Puzzle *puzzle, size_t line,
                  const crypta_request *request, crypta_output *output, crypta_result *result,
                  crypta_error *error);

#endif
