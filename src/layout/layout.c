#include "layout/layout.h"

#include <assert.h>

/* The column comes last, since it takes any rows. */
static const Layout *const layouts[] = {&root_layout, &division_layout, &multiplication_layout,
                                        &grid_layout, &column_layout};

bool read_drawn_working(Sheet *sheet, Working *working) {
    *working = (Working){};
    if (!sheet->row_count)
        return FAIL_AT(sheet->scanner, sheet->scanner->text, "a rule line needs rows around it");
    for (size_t i = 0; i < COUNT_OF(layouts) && !working->layout; i++)
        if (layouts[i]->read_rows && !layouts[i]->read_rows(sheet, working))
            return false;
    assert(working->layout);
    return true;
}

bool read_working_on_line(Scanner *scanner, Expr *first, Working *working) {
    *working = (Working){};
    for (size_t i = 0; i < COUNT_OF(layouts) && !working->layout; i++)
        if (layouts[i]->read_line && !layouts[i]->read_line(scanner, first, working))
            return false;
    return true;
}

void work_out_calculation(const Filling *filling, const Expr *calculation, Working *working) {
    *working = (Working){};
    for (size_t i = 0; i < COUNT_OF(layouts) && !working->layout; i++)
        if (layouts[i]->work_out)
            layouts[i]->work_out(filling, calculation, working);
}

/* Under a drawing, a condition can only have the drawing's letters, and whole numbers. */
static bool has_all_unknowns(const Puzzle *puzzle, const Working *working, Arena *arena) {
    bool *is_drawn = ARENA_ZEROED(arena, bool, puzzle->unknown_count);
    if (!is_drawn)
        return false;
    for (size_t i = 0; i < puzzle->unknown_count; i++)
        is_drawn[i] = puzzle->unknowns[i].is_place;
    for (const Expr *row = working->statements; row != working->last_statement->next;
         row = row->next)
        mark_unknowns(row, is_drawn);
    return !memchr(is_drawn, false, puzzle->unknown_count);
}

Figure lay_out(const Puzzle *puzzle, Arena *arena) {
    Working working = puzzle->working;
    if (!working.layout)
        working = (Working){.layout = &column_layout,
                            .statements = puzzle->statements,
                            .last_statement = puzzle->statements};
    const Expr *conditions = working.last_statement ? working.last_statement->next : nullptr;
    Figure figure = {};
    if (digits_pass_base(&puzzle->rules))
        return figure;
    if (!conditions || (puzzle->working.layout && has_all_unknowns(puzzle, &working, arena)))
        working.layout->draw(&figure, arena, puzzle, &working);
    figure.conditions = conditions;
    return figure;
}
