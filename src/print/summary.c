#include "print/summary.h"

#include "draw/line.h"
#include "print/style.h"
#include "solve/values.h"

#include <float.h>

static void print_part(Buffer *out, const char *before, const crypta_runner *runner) {
    if (!runner->shard_count)
        return;
    buffer_text(out, before);
    buffer_number(out, runner->shard + 1);
    buffer_byte(out, '/');
    buffer_number(out, runner->shard_count);
}

static void print_values(Buffer *out, const Puzzle *puzzle, const crypta_value_count *entry,
                         const char *between) {
    const char *const *further = entry->further_values;
    buffer_text(out, entry->value);
    for (const Expr *shown = puzzle->shown->next; shown; shown = shown->next) {
        buffer_text(out, between);
        buffer_text(out, *further++);
    }
}

void print_json_summary(Buffer *out, const Puzzle *puzzle, const crypta_request *request,
                        const crypta_result *result) {
    buffer_text(out, ",\"count\":");
    buffer_text(out, result->exact_count);
    if (result->count > (uint64_t)1 << DBL_MANT_DIG)
        buffer_format(out, ",\"exact_count\":\"%s\"", result->exact_count);
    if (result->complete)
        buffer_text(out, ",\"complete\":true");
    else
        buffer_text(out, ",\"complete\":false");
    if (result->best)
        buffer_format(out, ",\"best\":\"%s\"", result->best);
    if (result->values) {
        buffer_text(out, ",\"values\":[");
        for (size_t i = 0; i < result->value_count; i++) {
            buffer_text(out, i ? ",{\"value\":" : "{\"value\":");
            buffer_text(out, puzzle->shown->next ? "[\"" : "\"");
            print_values(out, puzzle, &result->values[i], "\",\"");
            buffer_text(out, puzzle->shown->next ? "\"],\"count\":" : "\",\"count\":");
            buffer_number(out, result->values[i].count);
            buffer_byte(out, '}');
        }
        buffer_byte(out, ']');
    }
    print_part(out, ",\"part\":\"", &request->runner);
    if (request->runner.shard_count)
        buffer_byte(out, '"');
    buffer_text(out, "}\n");
}

static void print_count(Buffer *out, uint64_t count, const char *exact) {
    if (exact)
        buffer_text(out, exact);
    else
        buffer_number(out, count);
    buffer_add(out, " solutions", count == 1 ? 9 : 10);
}

static void print_equals(Buffer *out, const Puzzle *puzzle, const Expr *expr, const char *value) {
    draw_expr(&(Pen){.out = out, .puzzle = puzzle}, expr);
    buffer_text(out, " = ");
    buffer_text(out, value);
}

void print_shown_values(Buffer *out, const Puzzle *puzzle, const Deadline *deadline,
                        crypta_result *result) {
    enum { BYTES_BETWEEN_POLLS = 1 << 16 };
    for (size_t i = 0, polled = out->size; i < result->value_count; i++) {
        if (out->size > polled + BYTES_BETWEEN_POLLS) {
            polled = out->size;
            if (has_passed(deadline)) {
                result->value_count = i;
                mark_timed_out(result);
                return;
            }
        }
        print_equals(out, puzzle, puzzle->shown, result->values[i].value);
        const char *const *further = result->values[i].further_values;
        for (const Expr *shown = puzzle->shown->next; shown; shown = shown->next) {
            buffer_text(out, "; ");
            print_equals(out, puzzle, shown, *further++);
        }
        buffer_text(out, "   in ");
        print_count(out, result->values[i].count, nullptr);
        buffer_byte(out, '\n');
    }
}

void print_text_summary(Buffer *out, const Puzzle *puzzle, const crypta_request *request,
                        const crypta_result *result) {
    if (result->best) {
        buffer_text(out, result->timed_out    ? "best so far: "
                         : puzzle->maximizing ? "maximum: "
                                              : "minimum: ");
        print_equals(out, puzzle, puzzle->goal, result->best);
        buffer_byte(out, '\n');
    }
    set_style(out, request->colour, result->count ? STYLE_GREEN : STYLE_RED);
    print_count(out, result->count, result->exact_count);
    print_part(out, " in part ", &request->runner);
    if (!result->complete)
        buffer_text(out, result->timed_out ? " (incomplete: timeout)" : " (stopped at the limit)");
    set_style(out, request->colour, STYLE_PLAIN);
    buffer_byte(out, '\n');
}

void print_count_line(Buffer *out, const Puzzle *puzzle, const crypta_request *request,
                      const crypta_result *result) {
    static const char *const verdicts[] = {"none", "unique", "several"};
    if (result->timed_out)
        buffer_text(out, "timeout");
    else if (request->question == CRYPTA_UNIQUE)
        buffer_text(out, verdicts[result->count < 2 ? result->count : 2]);
    else if (result->count < UINT64_MAX)
        buffer_number(out, result->count);
    else
        buffer_text(out, result->exact_count);
    buffer_byte(out, '\t');
    draw_line(&(Pen){.out = out, .puzzle = puzzle});
    print_part(out, "\tpart ", &request->runner);
    for (size_t i = 0; i < result->value_count; i++) {
        buffer_byte(out, i ? ' ' : '\t');
        print_values(out, puzzle, &result->values[i], ",");
        buffer_byte(out, ':');
        buffer_number(out, result->values[i].count);
    }
    buffer_byte(out, '\n');
}
