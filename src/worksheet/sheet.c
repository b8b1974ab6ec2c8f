/* The public functions: each puzzle becomes an entry, and the entries a page. */
#include "base/error.h"
#include "explain/grade.h"
#include "worksheet/key.h"
#include "worksheet/page.h"
#include "worksheet/question.h"
#include "worksheet/tags.h"

/* Its question follows it, and then its answer. */
typedef struct {
    size_t question_size, answer_size;
    unsigned features, grade;
    uint32_t points;
} SheetEntry;

static const char *key_attributes(bool is_explained) {
    return is_explained ? " class=\"explained\"" : "";
}

static bool add_entry(Buffer *entries, const Problem *problem, crypta_error *error) {
    SheetEntry entry = {0, 0, problem->features, problem->grade, problem->points};
    size_t start = entries->size;
    buffer_repeat(entries, 0, sizeof entry);
    print_question(entries, problem);
    entry.question_size = entries->size - start - sizeof entry;
    if (!problem->sheet->interactive)
        print_key(entries, problem);
    entry.answer_size = entries->size - start - sizeof entry - entry.question_size;
    if (entries->failed) {
        entries->size = start;
        return fail_no_memory(error);
    }
    memcpy(entries->data + start, &entry, sizeof entry);
    return true;
}

bool crypta_sheet_add(crypta_buffer *entries, crypta_solver *solver, crypta_puzzle *puzzle,
                      const crypta_source *source, const crypta_sheet *sheet, unsigned *solutions,
                      crypta_error *error) {
    error = ERROR_OR_SPARE(error);
    if (!check_present(entries, "the buffer", error) ||
        !check_present(solver, "the solver", error) ||
        !check_present(source, "the source", error) || !check_present(sheet, "the sheet", error) ||
        !check_timeout(sheet->timeout, error))
        return false;
    if (!crypta_parse(puzzle, source->text, source->size, &sheet->rules, error)) {
        blame_stray_tags(source, error);
        return false;
    }
    Deadline outer = tighten_deadline(&solver->deadline, sheet->timeout);
    Problem problem = {.puzzle = puzzle, .sheet = sheet};
    bool is_added =
        problem_prepare(&problem, solver, source, error) && add_entry(entries, &problem, error);
    if (solutions)
        *solutions = problem.count < 2 ? (unsigned)problem.count : 2;
    problem_free(&problem);
    solver->deadline = outer;
    return is_added;
}

/* Reads the entry at `*at` and moves past it. Returns its question, or null if no whole entry is
 * there. */
static const char *next_entry(const Buffer *entries, size_t *at, SheetEntry *entry) {
    if (entries->size - *at < sizeof *entry)
        return nullptr;
    memcpy(entry, entries->data + *at, sizeof *entry);
    size_t start = *at + sizeof *entry, room = entries->size - start;
    if (entry->question_size > room || entry->answer_size > room - entry->question_size)
        return nullptr;
    *at = start + entry->question_size + entry->answer_size;
    return entries->data + start;
}

/* A puzzle with no grade comes after the hardest. */
static void print_sections(Buffer *out, const Buffer *entries, const crypta_sheet *sheet,
                           bool is_key) {
    size_t number = 0;
    for (unsigned turn = 1; turn <= HARDEST + 1; turn++) {
        SheetEntry entry;
        size_t at = 0;
        for (const char *text; (text = next_entry(entries, &at, &entry));) {
            if (turn != (!sheet->easiest_first ? 1 : entry.grade ? entry.grade : HARDEST + 1))
                continue;
            open_section(out, ++number, key_attributes(is_key && sheet->explained));
            buffer_add(out, text + (is_key ? entry.question_size : 0),
                       is_key ? entry.answer_size : entry.question_size);
        }
    }
}

void crypta_sheet_print(crypta_buffer *out, const crypta_buffer *entries,
                        const crypta_sheet *sheet) {
    SheetEntry entry;
    size_t at = 0;
    unsigned features = 0;
    uint64_t points = 0;
    while (entries && next_entry(entries, &at, &entry)) {
        features |= entry.features;
        points += entry.points;
    }
    if (!out || !entries || !sheet || entries->failed || at < entries->size) {
        fail_buffer(out);
        return;
    }
    open_page(out, sheet, features, points);
    print_sections(out, entries, sheet, false);
    if (!sheet->interactive) {
        open_key(out);
        print_sections(out, entries, sheet, true);
    }
    close_page(out, sheet->interactive);
}

void crypta_worksheet_open(crypta_buffer *out, const char *title, const crypta_rules *rules) {
    if (!out || !title)
        fail_buffer(out);
    else
        open_page(out, &(crypta_sheet){title, .rules = rules ? *rules : (crypta_rules){}},
                  HAS_LETTERS | HAS_BLANKS, 0);
}

void crypta_worksheet_open_key(crypta_buffer *out) {
    if (out)
        open_key(out);
}

void crypta_worksheet_close(crypta_buffer *out) {
    if (out)
        close_page(out, false);
}

bool crypta_worksheet_add(crypta_buffer *puzzles, crypta_buffer *key, crypta_solver *solver,
                          const crypta_puzzle *puzzle, size_t number, bool explained,
                          bool *solvable, crypta_error *error) {
    error = ERROR_OR_SPARE(error);
    if (!check_present(puzzles && key, "a buffer", error) || !check_puzzle(puzzle, error) ||
        !check_present(solver, "the solver", error))
        return false;
    Problem problem = {.puzzle = puzzle, .sheet = &(crypta_sheet){.explained = explained}};
    size_t starts[] = {puzzles->size, key->size};
    bool is_added = problem_prepare(&problem, solver, nullptr, error);
    if (is_added) {
        open_section(puzzles, number, "");
        print_question(puzzles, &problem);
        open_section(key, number, key_attributes(explained));
        print_key(key, &problem);
        is_added = !(puzzles->failed || key->failed) || fail_no_memory(error);
    }
    if (!is_added) {
        puzzles->size = starts[0];
        key->size = starts[1];
    }
    if (solvable)
        *solvable = problem.count > 0;
    problem_free(&problem);
    return is_added;
}
