#include "mark/marking.h"

#include "draw/line.h"

#include <assert.h>
#include <stdarg.h>

bool is_filled_in(const Marking *marking, const Expr *expr) {
    if (is_complete(marking))
        return true;
    for (size_t i = 0; i < expr->length; i++)
        if (!is_symbol_known(marking, expr->symbols[i]))
            return false;
    for (const Expr *operand = expr->first; operand; operand = operand->next)
        if (!is_filled_in(marking, operand))
            return false;
    return true;
}

static const Expr *find_word(const Puzzle *puzzle, const Expr *expr, size_t unknown,
                             bool at_front) {
    for (; expr; expr = expr->next) {
        bool is_bound = !expr->first && !expr->may_start_with_zero &&
                        zero_rule_binds(&puzzle->rules, expr->length);
        for (size_t i = 0; i < expr->length && (!at_front || (!i && is_bound)); i++)
            if (expr->symbols[i] == unknown)
                return expr;
        const Expr *inner = find_word(puzzle, expr->first, unknown, at_front);
        if (inner)
            return inner;
    }
    return nullptr;
}

const Expr *word_with(const Puzzle *puzzle, size_t unknown, bool at_front) {
    return find_word(puzzle, puzzle->statements, unknown, at_front);
}

static void tell_unknown(const Pen *pen, size_t unknown) {
    if (!is_blank(&pen->puzzle->unknowns[unknown])) {
        draw_name(pen->out, pen->puzzle, unknown);
        return;
    }
    const Expr *word = word_with(pen->puzzle, unknown, false);
    assert(word);
    buffer_text(pen->out, word->length > 1 ? "a blank in " : "the blank ");
    draw_expr(pen, word);
}

static void tell_digit(const Pen *pen, unsigned digit) {
    if (digits_pass_base(&pen->puzzle->rules))
        buffer_number(pen->out, digit);
    else
        draw_digit(pen->out, digit);
}

void tell(const Marking *marking, const char *text, ...) {
    Buffer *out = marking->reason;
    va_list arguments;
    va_start(arguments, text);
    for (const char *code; (code = strchr(text, '%')) != nullptr; text = code + 2) {
        Pen pen = {.out = out, .puzzle = marking->puzzle};
        buffer_add(out, text, (size_t)(code - text));
        if (code[1] == 's') {
            buffer_text(out, va_arg(arguments, const char *));
        } else if (code[1] == 'n') {
            integer_write(out, integer_of(va_arg(arguments, int64_t)));
        } else if (code[1] == 'd') {
            tell_digit(&pen, va_arg(arguments, unsigned));
        } else if (code[1] == 'u') {
            tell_unknown(&pen, va_arg(arguments, size_t));
        } else {
            assert(code[1] == 'p' || code[1] == 'a');
            pen.digits = code[1] == 'a' ? marking->digits : nullptr;
            draw_expr(&pen, va_arg(arguments, const Expr *));
        }
    }
    va_end(arguments);
    buffer_text(out, text);
}
