#include "read/cutter.h"

#include "parse/signs.h"

LineShape await(Cutter *cutter, size_t index) {
    if (window_has(&cutter->window, index))
        return window_entry(&cutter->window, index)->shape;
    cutter->must_wait |= !cutter->window.has_ended || window_is_full(&cutter->window);
    return (LineShape){.kind = LINE_EMPTY};
}

LineShape peek(Cutter *cutter, size_t index) {
    Window *window = &cutter->window;
    if (window_has(window, index))
        return window_entry(window, index)->shape;
    Line rest = window_rest(window);
    bool is_begun = index == window->count && rest.end - rest.at < LONGEST_LOOK &&
                    column_sign(skip_spaces(&rest.at, rest.end)) &&
                    !is_symbol(glyph_at(rest.at, rest.end));
    if ((window->expects_more || is_begun) && !window_is_full(window))
        return await(cutter, index);
    cutter->may_be_early |= !window->has_ended;
    return (LineShape){.kind = LINE_EMPTY};
}

static bool is_condition_line(Cutter *cutter, size_t index, bool is_apart) {
    Block *block = &cutter->block;
    Line line = window_line(&cutter->window, index);
    LineShape next = peek(cutter, index + 1);
    if (is_signs_of_grid(&next) || cutter->must_wait)
        return false;
    for (size_t i = 0; !block->has_letters && i < block->count; i++) {
        Line drawn = window_line(&cutter->window, i);
        add_letters(&block->letters, &drawn);
    }
    block->has_letters = true;
    return is_condition_on(&block->letters, &line, is_apart || (line.shape.traits & IS_NUMBERED));
}

Cut with_conditions(Cutter *cutter, LineShape (*look)(Cutter *, size_t)) {
    Block *block = &cutter->block;
    bool is_apart = peek(cutter, block->count - 1).kind == LINE_COMMENT;
    for (size_t index = block->count; index - block->count < LONGEST_LOOK; index++) {
        LineKind kind = (is_apart ? peek : look)(cutter, index).kind;
        bool is_spacing =
            kind == LINE_EMPTY && index == block->count && index > 1 && !block->is_tight;
        if (kind == LINE_WHOLE && is_condition_line(cutter, index, is_apart)) {
            Line line = window_line(&cutter->window, index);
            add_whole_numbers(&block->letters, &line);
            block->count = index + 1;
            is_apart = false;
        } else if (is_spacing || kind == LINE_HEADING || kind == LINE_COMMENT) {
            is_apart = true;
        } else {
            break;
        }
    }
    return (Cut){CUT_GIVE, block->count};
}

bool continues(const Block *block, LineShape next) {
    LineShape before = block->last;
    if (holds_no_puzzle(next) || next.kind == LINE_RULE || (next.traits & (IS_SIGNS | HAS_LABEL)))
        return false;
    if (before.kind == LINE_OPEN || (before.traits & ENDS_IN_LOGIC) ||
        (next.traits & STARTS_WITH_OR))
        return true;
    if (before.traits & ENDS_OPEN)
        return next.kind != LINE_WHOLE;
    if (next.traits & STARTS_WITH_RELATION)
        return true;
    if (before.kind != LINE_WHOLE && !(before.traits & ENDS_WITH_SEMICOLON))
        return next.traits & STARTS_WITH_PLUS;
    /* Before an equation, a sign is otherwise a bullet. */
    bool is_step = (next.traits & IS_STEPS) &&
                   (next.kind == LINE_WHOLE || (before.traits & ENDS_WITH_SEMICOLON));
    if (next.traits & STARTS_WITH_MINUS)
        return is_step && (block->traits & HAS_DIVISION);
    return (next.traits & STARTS_WITH_PLUS) &&
           (is_step || next.kind == LINE_STRAY || next.kind == LINE_OPEN);
}

Cut with_wrapped_lines(Cutter *cutter) {
    Block *block = &cutter->block;
    for (LineShape next; continues(block, next = peek(cutter, block->count)); block->count++)
        block->last = next;
    return (Cut){CUT_GIVE, block->count};
}

Cut wrap_next_line(Cutter *cutter) {
    Block *block = &cutter->block;
    block->last = window_entry(&cutter->window, block->count++)->shape;
    block->traits |= block->last.traits;
    block->stage = TAKING_WRAPPED_LINES;
    return with_wrapped_lines(cutter);
}
