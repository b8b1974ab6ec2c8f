#include "worksheet/page_data.h"

#include "draw/line.h"
#include "explain/column_wording.h"
#include "print/explanation.h"
#include "print/json.h"
#include "worksheet/boxes.h"
#include "worksheet/html.h"
#include "worksheet/tags.h"

static const char *json_truth(bool truth) {
    return truth ? "true" : "false";
}

static void print_english(Buffer *json, const char *before, const char *english, const char *mark) {
    Buffer text = {};
    keep_in_order(&text, english);
    buffer_text(&text, mark);
    buffer_text(json, before);
    json_string(json, buffer_string(&text), text.failed ? 0 : text.size);
    json->failed |= text.failed;
    crypta_buffer_free(&text);
}

static void print_unknowns(Buffer *json, const Problem *problem) {
    const Puzzle *puzzle = problem->puzzle;
    buffer_text(json, ",\"unknowns\":[");
    for (size_t i = 0; i < puzzle->unknown_count; i++) {
        const Unknown *unknown = &puzzle->unknowns[i];
        print_english(json,
                      i ? ",{\"name\":" : "{\"name\":", is_blank(unknown) ? "" : unknown->name, "");
        buffer_format(json, ",\"distinct\":%s,\"nonzero\":%s,\"whole\":%s",
                      json_truth(is_distinct(puzzle, i)), json_truth(unknown->nonzero),
                      json_truth(unknown->is_place));
        if (problem->clues[i] != NO_CLUE)
            buffer_format(json, ",\"clue\":%u", problem->clues[i]);
        buffer_byte(json, '}');
    }
    buffer_byte(json, ']');
}

static void print_solutions(Buffer *json, const Problem *problem) {
    const Puzzle *puzzle = problem->puzzle;
    Pen pen = {.out = json, .puzzle = puzzle, .digits = first_solution(problem)};
    buffer_format(json, ",\"complete\":%s,\"solutions\":[", json_truth(problem->is_complete));
    for (size_t solution = 0; solution < problem->count;
         solution++, pen.digits += puzzle->unknown_count) {
        buffer_text(json, solution ? ",[" : "[");
        for (size_t i = 0; i < puzzle->unknown_count; i++) {
            buffer_repeat(json, ',', i > 0);
            draw_value(&pen, i, true);
        }
        buffer_byte(json, ']');
    }
    buffer_byte(json, ']');
}

/* A written digit d is -1 - d. */
static int number_of(Symbol symbol) {
    return is_written(symbol) ? -1 - (symbol - WRITTEN) : symbol;
}

static void print_column(Buffer *json, const Board *board, const PageColumn *column) {
    Buffer name = {};
    say_column(&(Move){.board = board, .text = &name}, column);
    print_english(
        json, column == board->columns ? "{\"name\":" : ",{\"name\":", buffer_string(&name), "");
    buffer_format(json,
                  ",\"place\":%lu,\"least\":%d,\"most\":%d,\"factor\":%d,\"result\":%d,\"terms\":[",
                  (unsigned long)column->place, column->carries.low, column->carries.high,
                  number_of(column->factor == NO_SYMBOL ? WRITTEN + 1 : column->factor),
                  number_of(column->result == NO_SYMBOL ? WRITTEN : column->result));
    for (size_t i = 0; i < column->term_count; i++)
        buffer_format(json, "%s[%d,%d]", i ? "," : "", column->terms[i].times,
                      number_of(column->terms[i].symbol));
    buffer_text(json, "]}");
    json->failed |= name.failed;
    crypta_buffer_free(&name);
}

/* They are the columns that an explanation reads. A whole number's places have no boxes. */
static void print_columns(Buffer *json, const Problem *problem) {
    const Puzzle *puzzle = problem->puzzle;
    Arena arena = {};
    const Board *board = puzzle->unknown_count <= MAX_EXPLAINED && !puzzle->place_count
                             ? board_new(puzzle, &arena)
                             : nullptr;
    buffer_text(json, ",\"columns\":[");
    for (size_t i = 0; board && i < board->column_count; i++)
        print_column(json, board, &board->columns[i]);
    bool is_figure = board && board->column_count && board->columns->clue == board->clues &&
                     problem->features & HAS_CARRIES &&
                     board->clues->column_count == board->column_count &&
                     !puzzle->working.row_count;
    buffer_format(json, "],\"columnsAreFigure\":%s", json_truth(is_figure));
    json->failed |= arena.failed;
    arena_free(&arena);
}

/* Outside a case, each step is a hint. So is each outermost case. */
static bool starts_hint(const crypta_step *step) {
    return !step->depth || (step->depth == 1 && !strcmp(step->rule, "suppose"));
}

static void print_found(Buffer *json, const Puzzle *puzzle, const crypta_step *step,
                        const crypta_step *before) {
    buffer_text(json, "],\"finds\":[");
    for (size_t i = 0, count = 0;
         !step->depth && strcmp(step->rule, "case") != 0 && i < puzzle->unknown_count; i++)
        if (is_single(step->candidates[i]) && !(before && is_single(before->candidates[i])) &&
            (is_named(puzzle, i) || is_blank(&puzzle->unknowns[i])))
            buffer_format(json, "%s%lu", count++ ? "," : "", (unsigned long)i);
    buffer_text(json, "]}");
}

/* What restates a clue is no hint, and a list of solutions would give them away. */
static void print_hints(Buffer *json, const Problem *problem) {
    const crypta_explanation *explanation = problem->explanation;
    const crypta_step *before = nullptr;
    print_english(json, ",\"notation\":", explanation ? explanation->notation : "", "");
    print_english(json, ",\"rows\":",
                  explanation && problem->puzzle->working.row_count ? explanation->figure : "", "");
    buffer_text(json, ",\"hints\":[");
    for (size_t i = 0, end, count = 0; explanation && i < explanation->step_count; i = end) {
        const crypta_step *first = &explanation->steps[i];
        for (end = i + 1; end < explanation->step_count && !starts_hint(&explanation->steps[end]);)
            end++;
        if (strcmp(first->rule, "given") != 0 && strcmp(first->rule, "cases") != 0) {
            print_english(json, count++ ? ",{\"nudge\":" : "{\"nudge\":", first->nudge, "");
            for (const crypta_step *step = first; step < explanation->steps + end; step++) {
                buffer_format(json, "%s[%u", step == first ? ",\"steps\":[" : ",",
                              shown_depth(step));
                print_english(json, ",", step->text, closing_mark(step));
                buffer_byte(json, ']');
            }
            print_found(json, problem->puzzle, first, before);
        }
        before = shown_depth(first) ? before : first;
    }
    buffer_byte(json, ']');
}

static void print_message(Buffer *json, const Problem *problem) {
    buffer_text(json, ",\"message\":");
    json_user_string(json, problem->message ? problem->message : "", problem->message_size);
    buffer_text(json, ",\"spelling\":[");
    for (size_t done = 0, count = 0; done < problem->message_size;) {
        const char *at = problem->message + done;
        int unknown = scan_message(problem->puzzle, &at, problem->message + problem->message_size);
        if (unknown >= 0)
            buffer_format(json, "%s%d", count++ ? "," : "", unknown);
        done = (size_t)(at - problem->message);
    }
    buffer_byte(json, ']');
}

void print_page_data(Buffer *out, const Problem *problem) {
    const Puzzle *puzzle = problem->puzzle;
    Buffer json = {};
    buffer_format(&json, "{\"base\":%u,\"bound\":%u,\"decimal\":%s", puzzle->rules.base,
                  puzzle->digit_bound, json_truth(writes_decimals(puzzle)));
    print_unknowns(&json, problem);
    print_solutions(&json, problem);
    print_columns(&json, problem);
    print_hints(&json, problem);
    print_message(&json, problem);
    buffer_text(out, "<script type=\"application/json\">");
    html_take_json(out, &json);
    buffer_text(out, "}</script>\n");
}
