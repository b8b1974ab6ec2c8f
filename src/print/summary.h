/* What follows the solutions: the count, the best value and the shown values. */
#ifndef CRYPTA_PRINT_SUMMARY_H
#define CRYPTA_PRINT_SUMMARY_H

#include "base/buffer.h"
#include "model/puzzle.h"

#include <crypta/print.h>

/* From `,"count"` to the end of the line. */
void print_json_summary(Buffer *out, const Puzzle *puzzle, const crypta_request *request,
                        const crypta_result *result);

/* Those that the deadline leaves no time for are dropped from the result, which has then timed out.
 */
void print_shown_values(Buffer *out, const Puzzle *puzzle, const Deadline *deadline,
                        crypta_result *result);
void print_text_summary(Buffer *out, const Puzzle *puzzle, const crypta_request *request,
                        const crypta_result *result);

/* The one line that --count and --unique print. */
void print_count_line(Buffer *out, const Puzzle *puzzle, const crypta_request *request,
                      const crypta_result *result);

#endif
