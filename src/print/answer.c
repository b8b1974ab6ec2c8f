#include "print/answer.h"

#include "base/error.h"
#include "base/job.h"
#include "layout/layout.h"
#include "print/decode.h"
#include "print/json.h"
#include "print/readings.h"
#include "print/remarks.h"
#include "print/solutions.h"
#include "print/style.h"
#include "print/summary.h"
#include "solve/solver.h"

#include <inttypes.h>
#include <stdio.h>

enum { SPILL_SIZE = 64 * 1024, MOST_DECODED_MIB = 64 };

typedef struct {
    crypta_output *output;
    SolutionFormat format;
    size_t largest_batch; /* of solutions whose text is made at once */
    bool started;         /* a solution has been printed */
    bool spilled;
    Deadline deadline;  /* for printing */
    uint64_t unprinted; /* solutions that came too late */
    Buffer decoded;     /* JSON's strings, which wait for the end of the solutions */
    Buffer message;     /* the latest of them, before it is escaped */
} Listing;

static bool spill(Listing *listing) {
    crypta_output *output = listing->output;
    if (output->text.failed || !output->sink.write || !output->text.size)
        return !output->text.failed;
    size_t size = output->text.size;
    output->text.size = 0;
    listing->spilled = true;
    return sink_write(&output->sink, 0, output->text.data, size);
}

static bool list_solutions(void *context, const uint8_t *rows, size_t count) {
    Listing *listing = context;
    Buffer *out = &listing->output->text;
    while (count) {
        if (listing->unprinted || (listing->started && has_passed(&listing->deadline))) {
            listing->unprinted += count;
            return true;
        }
        size_t batch = count < listing->largest_batch ? count : listing->largest_batch;
        size_t start = out->size;
        print_solutions(out, &listing->format, rows, batch);
        if (listing->format.json && !listing->started && !out->failed)
            out->data[start] = '[';
        listing->started = true;
        if ((out->size >= SPILL_SIZE || out->failed) && !spill(listing))
            return false;
        rows += batch * listing->format.puzzle->unknown_count;
        count -= batch;
    }
    return true;
}

static bool holds_too_much(const Listing *listing) {
    return listing->decoded.size > (size_t)MOST_DECODED_MIB << 20;
}

/* Solutions are listed singly, so that each one that is printed has its string. */
static bool list_and_decode(void *context, const uint8_t *rows, size_t count) {
    Listing *listing = context;
    Buffer *decoded = &listing->decoded, *message = &listing->message;
    Pen pen = {.out = message, .puzzle = listing->format.puzzle, .digits = rows};
    for (; count--; pen.digits += pen.puzzle->unknown_count) {
        if (!list_solutions(listing, pen.digits, 1))
            return false;
        if (listing->unprinted)
            continue;
        message->size = 0;
        print_decoded(&pen, listing->format.decode);
        buffer_repeat(decoded, ',', decoded->size > 0);
        decoded->failed |= message->failed;
        if (!decoded->failed)
            json_user_string(decoded, message->data, message->size);
        if (decoded->failed || holds_too_much(listing))
            return false;
    }
    return true;
}

static bool check_decoded(const Listing *listing, crypta_error *error) {
    if (listing->decoded.failed)
        return fail_no_memory(error);
    return !holds_too_much(listing) ||
           FAIL(error, CRYPTA_PAST_LIMIT,
                "the decoded messages pass JSON's limit of %d MiB; list fewer, or as text",
                MOST_DECODED_MIB);
}

static void render_solutions(void *context, const uint8_t *rows, size_t count, Buffer *text) {
    const Listing *listing = context;
    print_solutions(text, &listing->format, rows, count);
}

static bool list_text(void *context, const char *text, size_t size) {
    Listing *listing = context;
    crypta_output *output = listing->output;
    if (output->sink.write)
        return spill(listing) && sink_write(&output->sink, 0, text, size);
    buffer_add(&output->text, text, size);
    return !output->text.failed;
}

static void print_heading(Buffer *out, const Listing *listing, size_t line,
                          const crypta_request *request) {
    const Puzzle *puzzle = listing->format.puzzle;
    if (request->json) {
        json_open(out, request->file, line);
        json_puzzle(out, puzzle);
        if (request->question == CRYPTA_LIST)
            buffer_text(out, ",\"solutions\":");
    } else if (request->question == CRYPTA_LIST && !listing->format.figure) {
        set_style(out, request->colour, STYLE_BOLD);
        draw_line(&(Pen){.out = out, .puzzle = puzzle});
        set_style(out, request->colour, STYLE_PLAIN);
        buffer_byte(out, '\n');
    }
}

static void print_ending(Buffer *out, const Listing *listing, const crypta_request *request,
                         crypta_result *result) {
    const Puzzle *puzzle = listing->format.puzzle;
    if (listing->unprinted) {
        mark_timed_out(result);
        result->count -= listing->unprinted;
        snprintf(result->exact_count, sizeof result->exact_count, "%" PRIu64, result->count);
    }
    if (request->json) {
        if (request->question == CRYPTA_LIST)
            buffer_text(out, listing->started ? "]" : "[]");
        if (request->decode) {
            buffer_text(out, ",\"decoded\":[");
            buffer_add(out, listing->decoded.data, listing->decoded.size);
            buffer_byte(out, ']');
        }
        print_json_summary(out, puzzle, request, result);
    } else if (request->question == CRYPTA_LIST) {
        if (listing->format.figure && !listing->started) {
            draw_figure_or_line(&(Pen){.out = out, .puzzle = puzzle}, listing->format.figure);
            buffer_text(out, "\n\n");
        }
        print_shown_values(out, puzzle, &listing->deadline, result);
        print_text_summary(out, puzzle, request, result);
    } else {
        print_count_line(out, puzzle, request, result);
    }
}

static crypta_search search_for(Listing *listing, const crypta_request *request) {
    enum { MOST_ROWS_AT_ONCE = 8192 };
    const Puzzle *puzzle = listing->format.puzzle;
    crypta_search search = {.limit = request->question == CRYPTA_UNIQUE ? 2 : request->limit,
                            .runner = request->runner,
                            .context = listing};
    if (request->question != CRYPTA_LIST || (puzzle->shown && !request->json))
        return search;
    size_t size = puzzle->text_size + (request->decode ? strlen(request->decode) : 0);
    listing->largest_batch = 1 + SPILL_SIZE / (size + 1);
    if (request->decode && request->json) {
        search.on_solutions = list_and_decode;
        return search;
    }
    search.on_solutions = list_solutions;
    /* A search hands over its rows in batches of its own, too large for a huge puzzle. */
    if (listing->largest_batch * puzzle->unknown_count * 8 >= MOST_ROWS_AT_ONCE) {
        search.render = render_solutions;
        search.on_text = list_text;
    }
    return search;
}

bool print_answer(crypta_solver *solver, const Puzzle *puzzle, size_t line,
                  const crypta_request *request, crypta_output *output, crypta_result *result,
                  crypta_error *error) {
    Buffer *out = &output->text;
    size_t start = out->size;
    Arena arena = {};
    Figure figure = {};
    if (!request->json && request->question == CRYPTA_LIST && (request->columns || puzzle->drawn))
        figure = lay_out(puzzle, &arena);
    Listing listing = {
        .output = output,
        .format = {puzzle, figure.entries ? &figure : nullptr, request->json, request->decode},
        .deadline = with_grace(with_grace(solver->deadline))};
    crypta_search search = search_for(&listing, request);
    print_heading(out, &listing, line, request);
    bool solved = crypta_solve(solver, puzzle, &search, result, error) &&
                  (!request->decode || check_decoded(&listing, error));
    if (solved)
        print_ending(out, &listing, request, result);
    if (out->failed || arena.failed)
        solved = fail_no_memory(error);
    if (!solved && !listing.spilled) {
        out->size = start;
        out->failed = false;
    } else if (!solved && request->json) {
        buffer_text(out, "],\"complete\":false}\n");
    }
    if (arena.first)
        arena_free(&arena);
    if (request->decode) {
        crypta_buffer_free(&listing.decoded);
        crypta_buffer_free(&listing.message);
    }
    return solved;
}

static bool answer(Solver *solver, Puzzle *puzzle, const crypta_source *source,
                   const crypta_request *request, crypta_output *output, crypta_result *result,
                   crypta_error *error) {
    if (!crypta_parse(puzzle, source->text, source->size, &request->rules, error) ||
        !print_answer(solver, puzzle, source->line, request, output, result, error))
        return false;
    if (request->json || request->question != CRYPTA_LIST || !result->complete ||
        request->runner.shard_count)
        return true;
    if (!result->count) {
        print_plain_reason(&output->text, puzzle);
        print_other_readings(&output->text, solver, puzzle, source, request);
    } else if (request->remarks && result->count > 1 && !puzzle->goal && !puzzle->shown) {
        print_setter_hints(&output->text, solver, puzzle);
    }
    return !output->text.failed || fail_no_memory(error);
}

bool crypta_answer(crypta_solver *solver, crypta_puzzle *puzzle, const crypta_source *source,
                   const crypta_request *request, crypta_output *output, crypta_result *result,
                   crypta_error *error) {
    error = ERROR_OR_SPARE(error);
    if (!check_present(solver, "the solver", error) ||
        !check_present(source, "the source", error) ||
        !check_present(request, "the request", error) ||
        !check_present(output, "the output", error) ||
        !check_choice(request->question, CRYPTA_UNIQUE, "question", error) ||
        !check_timeout(request->timeout, error) ||
        (request->decode && !crypta_can_decode(request, error)))
        return false;
    Deadline outer = tighten_deadline(&solver->deadline, request->timeout);
    bool answered = answer(solver, puzzle, source, request, output, result, error);
    solver->deadline = outer;
    return answered;
}
