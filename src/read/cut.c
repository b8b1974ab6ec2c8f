#include "read/cut.h"

#include "read/cut_grid.h"
#include "read/cut_rows.h"

static Cut cut_equation(Cutter *cutter, LineShape shape) {
    LineShape next = peek(cutter, 1);
    Cut cut = {CUT_GIVE, 1};
    if ((next.kind == LINE_WHOLE && !(shape.traits & ENDS_IN_LOGIC) &&
         !(next.traits & (STARTS_WITH_OR | STARTS_WITH_PLUS | STARTS_WITH_MINUS |
                          STARTS_WITH_RELATION | IS_SIGNS))) ||
        cut_grid(cutter, 0, &cut))
        return cut;
    bool is_head = (shape.traits & HAS_DIVISION) && heads_steps(cutter);
    if (cutter->must_wait)
        return cut;
    return is_head ? cut_steps(cutter) : wrap_next_line(cutter);
}

static bool has_sign_in_front(LineShape shape) {
    return starts_with_sign(shape) || ((shape.kind == LINE_ROW || shape.kind == LINE_OPEN) &&
                                       (shape.traits & STARTS_WITH_TIMES));
}

/* A rule or a row of signs with nothing above it. Returns false if it starts a drawing. */
static bool cut_lone_signs(Cutter *cutter, LineShape shape, Cut *cut) {
    bool lacks_row_above =
        is_signs_of_grid(&shape) || ((shape.traits & IS_SIGNS) && cutter->last_may_be_early);
    if (lacks_row_above && !((shape.traits & HAS_TIMES) && is_row_or_rule(peek(cutter, 1)))) {
        *cut = cut_rest_of_grid(cutter);
        return true;
    }
    LineShape next = await(cutter, 1);
    bool is_title = next.kind == LINE_STRAY && !(next.traits & HAS_REMARK);
    if ((is_row_or_rule(next) && !is_title) ||
        (next.kind == LINE_EMPTY && has_sign_in_front(peek(cutter, 2))))
        return false;
    bool is_above_grid = next.kind == LINE_WHOLE && shape.kind == LINE_RULE &&
                         !(shape.traits & IS_SIGNS) && (await(cutter, 2).traits & IS_SIGNS) &&
                         cut_grid(cutter, 1, cut);
    if (!is_above_grid)
        *cut = (Cut){shape.traits & HAS_REMARK ? CUT_GIVE : CUT_SKIP, 1};
    return true;
}

static Cut cut_foreign(Cutter *cutter, unsigned closing) {
    Block *block = &cutter->block;
    for (block->count += !block->count;; block->count++) {
        bool is_closed = await(cutter, block->count - 1).traits & closing;
        LineShape shape = (is_closed ? peek : await)(cutter, block->count);
        if (shape.kind == LINE_EMPTY || (is_closed && (shape.symbols || !(shape.traits & closing))))
            return (Cut){CUT_GIVE, block->count};
    }
}

static bool is_above_ruled_equation(Cutter *cutter) {
    size_t rule = await(cutter, 1).kind == LINE_EMPTY ? 2 : 1;
    if (peek(cutter, rule).kind != LINE_RULE)
        return false;
    return peek(cutter, rule + 1 + (await(cutter, rule + 1).kind == LINE_EMPTY)).kind == LINE_WHOLE;
}

/* Whether a line that can be no row is still the top of a drawing. If it were refused by itself,
 * the rest might be solved as another puzzle. */
static bool tops_drawing(Cutter *cutter, LineShape shape) {
    if (shape.traits & (HAS_REMARK | IS_OPTIONAL))
        return true;
    LineShape next = peek(cutter, 1);
    if (next.kind != LINE_RULE)
        return shape.traits & IS_PRODUCT
                   ? next.kind == LINE_ROW && !(next.traits & IS_PRODUCT)
                   : !(shape.traits & HAS_OPERATOR) && has_sign_in_front(next);
    LineShape third = peek(cutter, 2);
    return is_row_or_rule(third) &&
           ((shape.traits & (HAS_OPERATOR | IS_PRODUCT)) || (third.traits & HAS_BRACKET));
}

static Cut start_block(Cutter *cutter, LineShape shape) {
    Cut cut = {CUT_SKIP, 1};
    if (shape.kind == LINE_WHOLE)
        return cut_equation(cutter, shape);
    if (!is_row_or_rule(shape) || ((shape.traits & IS_OPTIONAL) && is_above_ruled_equation(cutter)))
        return cut;
    if ((shape.kind == LINE_RULE || shape.kind == LINE_DOTS || (shape.traits & IS_SIGNS)) &&
        cut_lone_signs(cutter, shape, &cut))
        return cut;
    bool is_alone =
        shape.kind == LINE_TOTAL || (shape.kind == LINE_STRAY && !tops_drawing(cutter, shape));
    if (cutter->must_wait)
        return cut;
    return is_alone ? wrap_next_line(cutter) : cut_rows(cutter);
}

static Cut choose_cut(Cutter *cutter) {
    const Block *block = &cutter->block;
    LineShape shape = await(cutter, 0);
    if (cutter->singles)
        return cut_single(cutter);
    if (shape.traits & (OPENS_LATEX | OPENS_JSON))
        return cut_foreign(cutter, shape.traits & OPENS_LATEX ? CLOSES_LATEX : CLOSES_JSON);
    if (!block->count)
        return start_block(cutter, shape);
    if (block->stage == TAKING_ROWS)
        return cut_rows(cutter);
    return block->stage == TAKING_CONDITIONS ? with_conditions(cutter, await)
                                             : with_wrapped_lines(cutter);
}

Cut cut_block(Cutter *cutter) {
    cutter->must_wait = cutter->may_be_early = false;
    if (!window_has(&cutter->window, 0))
        return (Cut){CUT_WAIT, 0};
    Cut cut = choose_cut(cutter);
    if (cutter->must_wait)
        return (Cut){CUT_WAIT, 0};
    cutter->last_may_be_early =
        cut.kind == CUT_GIVE && cutter->may_be_early &&
        window_entry(&cutter->window, cut.count - 1)->shape.kind == LINE_WHOLE;
    if (cutter->block.count)
        cutter->block = (Block){};
    return cut;
}
