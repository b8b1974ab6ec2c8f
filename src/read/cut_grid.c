#include "read/cut_grid.h"

#include <crypta/common.h>

enum { LONGEST_GRID = 2 * CRYPTA_MAX_UNKNOWNS }; /* in lines */

/* The index after the grid whose first row of signs is line `signs`; 0 if there is none. Signs
 * that might only separate puzzles make a grid if its row of = follows. */
static size_t end_of_grid(Cutter *cutter, size_t signs, size_t step) {
    LineShape shape = peek(cutter, signs);
    bool is_certain = false;
    for (size_t index = signs; index < signs + step * LONGEST_GRID; index += 2 * step) {
        bool is_rule = shape.kind == LINE_RULE && !(shape.traits & IS_SIGNS) && index > signs;
        if (!is_rule && !(shape.traits & IS_SIGNS))
            return !is_certain ? 0 : shape.kind == LINE_WHOLE ? index + 1 : index - step + 1;
        is_certain |= is_signs_of_grid(&shape);
        if (!is_certain &&
            (index - signs > LONGEST_LOOK || (index == signs && (shape.traits & IS_EQUALS))))
            return 0;
        LineShape row = (is_certain ? await : peek)(cutter, index + step);
        if (row.kind != LINE_WHOLE)
            return is_certain ? index + 1 + (row.kind == LINE_EMPTY ? 0 : step) : 0;
        if (is_rule || (shape.traits & IS_EQUALS))
            return is_certain || !is_rule ? index + step + 1 : 0;
        shape = (is_certain ? await : peek)(cutter, index + 2 * step);
    }
    return signs + step * LONGEST_GRID - step + 1;
}

bool cut_grid(Cutter *cutter, size_t row, Cut *cut) {
    size_t step = peek(cutter, row + 1).kind == LINE_EMPTY ? 2 : 1;
    size_t end =
        peek(cutter, row + step).traits & IS_SIGNS ? end_of_grid(cutter, row + step, step) : 0;
    if (!end || cutter->must_wait)
        return false;
    cutter->block = (Block){.count = end, .is_tight = step == 1};
    *cut = with_conditions(cutter, peek);
    cutter->block = (Block){};
    return true;
}

Cut cut_rest_of_grid(Cutter *cutter) {
    size_t signs = 0;
    while (signs < LONGEST_GRID && peek(cutter, signs + 1).kind == LINE_WHOLE) {
        if ((peek(cutter, signs).traits & IS_EQUALS) ||
            !(peek(cutter, signs + 2).traits & IS_SIGNS))
            return (Cut){CUT_GIVE, signs + 2};
        signs += 2;
    }
    return (Cut){CUT_GIVE, signs + 1};
}
