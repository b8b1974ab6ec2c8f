#include "read/cut_rows.h"

/* This many lines such as 12*34 are a list of calculations, and not rows with blanks. */
enum { MOST_PRODUCT_ROWS = 1024 };

static void take_line(Block *block, LineShape shape) {
    block->count++;
    if (shape.kind == LINE_COMMENT || shape.kind == LINE_EMPTY) {
        block->open_lines += block->open_lines > 0;
        return;
    }
    bool is_rule = shape.kind == LINE_RULE || (shape.kind == LINE_DOTS && block->rows);
    bool is_row = shape.kind != LINE_RULE && !(shape.traits & IS_OPTIONAL);
    block->has_total |= (is_row && block->rules) || shape.kind == LINE_TOTAL;
    block->rules += is_rule && block->count > 1;
    block->rows += is_row;
    block->optional_rows += (shape.traits & IS_OPTIONAL) != 0;
    block->products += is_row && !starts_with_sign(shape) &&
                       (shape.traits & (IS_PRODUCT | HAS_OPERATOR | HAS_DIVISION));
    if (shape.kind == LINE_OPEN || (shape.kind == LINE_TOTAL && (shape.traits & ENDS_OPEN)))
        block->open_lines++;
    else
        block->open_lines =
            block->open_lines && (shape.traits & IS_OPTIONAL) ? block->open_lines + 1 : 0;
    block->traits |= shape.traits;
    block->last = shape.traits & IS_OPTIONAL ? block->last : shape;
}

static bool is_column(const Block *block) {
    return !(block->traits & (HAS_BRACKET | HAS_TIMES));
}

/* Whether the rows so far are a column that needs no more, with or without a rule. */
static bool is_whole_column(const Block *block) {
    bool ends_unsigned = (block->traits & (STARTS_WITH_PLUS | STARTS_WITH_MINUS)) &&
                         block->rows > 2 && block->last.kind == LINE_ROW &&
                         !(block->last.traits & HAS_SIGN);
    return is_column(block) && (block->has_total || ends_unsigned);
}

/* Whether the drawing goes on after the empty line that is next. */
static bool spans_empty_line(Cutter *cutter) {
    const Block *block = &cutter->block;
    LineShape next = peek(cutter, block->count + 1);
    if (!is_row_or_rule(next) || (next.traits & (HAS_LABEL | IS_OPTIONAL)) == HAS_LABEL)
        return false;
    bool is_alone = !is_row_or_rule(peek(cutter, block->count + 2));
    if (!block->rows ||
        (block->products == block->rows && !(block->traits & HAS_BRACKET) && !block->rules))
        return is_alone && (!block->rows || next.kind == LINE_RULE);
    if (!block->is_tight && is_alone && next.kind != LINE_STRAY &&
        (!is_whole_column(block) || starts_with_sign(next) ||
         (next.kind == LINE_RULE && !block->rules)))
        return true;
    if (block->has_total || (block->traits & HAS_BRACKET))
        return false;
    if (block->rules)
        return block->rows > 1 && (next.kind == LINE_ROW || next.kind == LINE_TOTAL);
    bool lacks_total = block->rows > 1 && starts_with_sign(block->last);
    if (next.kind == LINE_RULE)
        return lacks_total || block->rows == 2;
    return starts_with_sign(next) ? lacks_total || block->rows < 3
                                  : lacks_total && is_alone && next.kind != LINE_STRAY;
}

/* As `2.` follows `1.`, or `Q4.` follows `Q3.` */
static bool is_next_label(Line first, Line label) {
    size_t changes = 0;
    skip_spaces(&first.at, first.end);
    skip_spaces(&label.at, label.end);
    for (; first.at < first.end && label.at < label.end && *first.at != '.'; first.at++, label.at++)
        changes += *label.at == *first.at ? 0 : *label.at == *first.at + 1 ? 1 : 2;
    return changes == 1;
}

static bool starts_next_drawing(const Cutter *cutter, LineShape shape) {
    const Block *block = &cutter->block;
    if (!(shape.traits & HAS_LABEL))
        return false;
    /* `2.` may be a row with a blank, and `64) 290` a step of a root. */
    if (shape.traits & IS_OPTIONAL)
        return (block->traits & HAS_LABEL) && !(block->traits & HAS_DOTS) && block->rows > 2 &&
               is_next_label(window_line(&cutter->window, 0),
                             window_line(&cutter->window, block->count));
    return block->has_total && !((shape.traits & HAS_BRACKET) && (block->traits & HAS_DIVISION));
}

static void take_rows(Cutter *cutter) {
    Block *block = &cutter->block;
    while (block->products < MOST_PRODUCT_ROWS || block->products < block->rows) {
        LineShape shape = await(cutter, block->count);
        bool goes_on = is_row_or_rule(shape)      ? !starts_next_drawing(cutter, shape)
                       : shape.kind == LINE_EMPTY ? spans_empty_line(cutter)
                                                  : shape.kind == LINE_COMMENT;
        if (!goes_on || cutter->must_wait)
            return;
        block->is_tight |= block->rows && shape.kind != LINE_EMPTY &&
                           await(cutter, block->count - 1).kind != LINE_EMPTY;
        take_line(block, shape);
    }
}

Cut cut_single(Cutter *cutter) {
    cutter->singles--;
    LineShape shape = await(cutter, 0);
    bool is_nothing =
        !is_row_or_rule(shape) || shape.kind == LINE_RULE || (shape.traits & IS_OPTIONAL);
    return (Cut){is_nothing ? CUT_SKIP : CUT_GIVE, 1};
}

static Cut cut_singles(Cutter *cutter, size_t count) {
    cutter->singles = count;
    return cut_single(cutter);
}

/* Whether the lines are a drawing, even if the last ends in a star that could run on. */
static bool is_drawing(const Block *block) {
    if (block->rules || (block->has_total && block->rows > 2))
        return block->rows || block->optional_rows > 2;
    /* Lines that each have a root sign are a list of calculations. */
    if (block->traits & HAS_BRACKET)
        return block->rows > 1 &&
               !((block->traits & HAS_DIVISION) && block->products == block->rows) &&
               !(block->last.traits & ENDS_OPEN);
    return block->rows > 2 && block->open_lines && block->open_lines < block->rows &&
           block->products < block->rows && !(block->last.traits & ENDS_OPEN) &&
           !(block->traits & HAS_OPERATOR);
}

Cut cut_rows(Cutter *cutter) {
    Block *block = &cutter->block;
    take_rows(cutter);
    LineShape next = await(cutter, block->count);
    if (cutter->must_wait)
        return (Cut){CUT_WAIT, 0};
    bool is_drawn = is_drawing(block);
    if (!is_drawn && block->rows && next.kind == LINE_WHOLE && continues(block, next)) {
        bool is_all = block->open_lines == block->count || !block->open_lines ||
                      (block->traits & STARTS_WITH_PLUS);
        return is_all ? wrap_next_line(cutter)
                      : cut_singles(cutter, block->count - block->open_lines);
    }
    if (!is_drawn && (!block->rows || (block->products == block->rows && !block->open_lines)))
        return cut_singles(cutter, block->count);
    if (!is_drawn && block->rows < 3 && !(block->traits & HAS_BRACKET))
        return block->traits & HAS_SIGN ? (Cut){CUT_GIVE, block->count}
                                        : cut_singles(cutter, block->count);
    block->stage = TAKING_CONDITIONS;
    return with_conditions(cutter, await);
}

/* The rows of steps are shorter than the first line, and a rule comes only after one of them. */
bool heads_steps(Cutter *cutter) {
    LineShape head = peek(cutter, 0);
    size_t step = peek(cutter, 1).kind == LINE_EMPTY ? 2 : 1, count = 0;
    bool is_ruled = false;
    for (LineShape shape;
         count < LONGEST_LOOK && is_row_or_rule(shape = peek(cutter, (count + 1) * step));
         count++) {
        is_ruled |= count == 1 && shape.kind == LINE_RULE;
        bool fits = shape.kind == LINE_RULE
                        ? is_ruled
                        : shape.kind != LINE_TOTAL && shape.symbols < head.symbols;
        if (count > 1 && is_ruled)
            break;
        if (!fits || shape.kind == LINE_STRAY ||
            (shape.traits & (STARTS_WITH_PLUS | HAS_BRACKET)) ||
            (count == 1 && (shape.traits & (STARTS_WITH_MINUS | STARTS_WITH_TIMES)) && !is_ruled) ||
            (step > 1 && is_row_or_rule(peek(cutter, count * step + 3))))
            return false;
    }
    return count > 1;
}

Cut cut_steps(Cutter *cutter) {
    take_line(&cutter->block, (LineShape){LINE_ROW, peek(cutter, 0).traits | HAS_BRACKET, 0});
    cutter->block.rules = 1;
    return cut_rows(cutter);
}
