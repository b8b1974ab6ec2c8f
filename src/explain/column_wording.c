#include "explain/column_wording.h"

#include "draw/places.h"
#include "explain/wording.h"

enum { MOST_SHOWN_TERMS = 4 };

bool needs_naming(const Board *board, const Clue *own) {
    for (const Clue *clue = board->clues; clue < board->clues + board->clue_count; clue++)
        if (clue != own && (clue->column_count || (clue->kind != CLUE_GIVEN && clue < own)))
            return true;
    return false;
}

void say_heading(const Move *move, const PageColumn *column) {
    const Clue *clue = column->clue;
    if (clue->title) {
        say(move, clue->title);
        say(move, ", ");
    } else if (needs_naming(move->board, clue)) {
        say(move, "in ");
        say_expr(move, clue->cleared, nullptr);
        say(move, ", ");
    }
    const char *name = place_name(move->board->base, column->place);
    say(move, name ? name : "column ");
    if (!name)
        say_number(move, (int64_t)column->place + 1);
}

void say_column(const Move *move, const PageColumn *column) {
    const Clue *clue = column->clue;
    if (!move->text)
        return;
    draw_place(move->text, move->board->base, column->place, "column");
    if (clue->title) {
        say(move, clue->borrows ? " in " : " of ");
        say(move, clue->title);
    } else if (needs_naming(move->board, clue)) {
        say(move, " of ");
        say_expr(move, clue->cleared, nullptr);
    }
}

/* A difference speaks of its carries without their sign. */
static void say_span(const Move *move, const PageColumn *column, Span span) {
    if (column->clue->borrows)
        span = (Span){-span.high, -span.low};
    say_number(move, span.low);
    say(move, is_fixed(span) ? "" : span.high == span.low + 1 ? " or " : " to ");
    if (!is_fixed(span))
        say_number(move, span.high);
}

static void say_amount(const Move *move, const PageColumn *column, Span span) {
    if (is_zero(span))
        say(move, "nothing");
    else
        say_span(move, column, span);
}

static void say_term(const Move *move, PageTerm term, bool is_first) {
    say(move, term.times < 0 ? (is_first ? "0 - " : " - ") : is_first ? "" : " + ");
    if (magnitude_of(term.times) != 1) {
        say_number(move, (int64_t)magnitude_of(term.times));
        say(move, TIMES_SIGN);
    }
    say_symbol(move, term.symbol);
}

/* In a tall column, each open unknown stands once, and the digits are added up. */
static void say_gathered_terms(const Move *move, const PageColumn *column) {
    Reading terms = {.factors = {NOBODY}};
    for (const PageTerm *term = column->terms; term < column->terms + column->term_count; term++)
        if (is_known(move->notes, term->symbol))
            terms.constant += term->times * known_digit(move->notes, term->symbol);
        else
            add_weight(&terms, term->symbol, term->times);
    for (size_t i = 0; i < terms.count; i++)
        say_term(move, (PageTerm){terms.weights[i], (Symbol)terms.unknowns[i]}, !i);
    say(move, !terms.count || !terms.constant ? "" : terms.constant < 0 ? " - " : " + ");
    if (terms.constant || !terms.count)
        say_number(move, terms.count ? (int64_t)magnitude_of(terms.constant) : terms.constant);
}

static void say_carry_term(const Move *move, const Reading *reading) {
    const PageColumn *column = reading->column;
    bool borrows = column->clue->borrows;
    if (is_zero(reading->in))
        return;
    say(move, !column->term_count && !borrows ? "" : borrows ? " - " : " + ");
    if (is_same_span(reading->in, reading->any_in)) {
        say(move, borrows ? "loan" : column->term_count ? "carry" : "the carry");
        return;
    }
    say(move, !is_fixed(reading->in) ? (borrows ? "a loan of " : "a carry of ")
              : borrows              ? ""
                                     : "carried ");
    say_span(move, column, reading->in);
}

/* `borrowed` is added to a difference's first term, which is then known. */
static void say_terms(const Move *move, const Reading *reading, int borrowed) {
    const PageColumn *column = reading->column;
    say_heading(move, column);
    if (column->clue->borrows && is_fixed(reading->in) && reading->in.low)
        SAY_FORMAT(move, ", having lent %d", -reading->in.low);
    else if (is_zero(reading->in) && !is_zero(reading->any_in))
        say(move, column->clue->borrows ? ", nothing lent" : ", nothing carried");
    say(move, ": ");
    if (column->term_count > MOST_SHOWN_TERMS)
        say_gathered_terms(move, column);
    for (size_t i = 0; column->term_count <= MOST_SHOWN_TERMS && i < column->term_count; i++)
        if (!i && borrowed)
            say_number(move, borrowed + known_digit(move->notes, column->terms->symbol));
        else
            say_term(move, column->terms[i], !i);
    if (column->factor != NO_SYMBOL) {
        say(move, " " TIMES_SIGN " ");
        say_symbol(move, column->factor);
    }
    if (!column->term_count && (column->clue->borrows || is_zero(reading->in)))
        say(move, "0");
    say_carry_term(move, reading);
}

static void say_must(const Move *move, const Reading *reading) {
    const PageColumn *column = reading->column;
    say(move, is_zero(reading->out) ? "cannot " : "must ");
    say(move, column->clue->borrows ? "borrow" : "carry");
    if (is_zero(reading->out) || reading->any_out.high - reading->any_out.low == 1)
        return;
    say(move, " ");
    say_span(move, column, reading->out);
}

/* The terms but for one that is also the result, without their signs. */
static void say_other_terms(const Move *move, const Reading *reading) {
    const PageColumn *column = reading->column;
    bool borrows = column->clue->borrows, has_passed = false, is_first = true;
    for (const PageTerm *term = column->terms; term < column->terms + column->term_count; term++) {
        if (!has_passed && term->symbol == column->result && term->times == 1) {
            has_passed = true;
            continue;
        }
        say_term(move, (PageTerm){borrows ? -term->times : term->times, term->symbol}, is_first);
        is_first = false;
    }
    if (is_fixed(reading->in) && reading->in.low)
        SAY_FORMAT(move, " + %d", borrows ? -reading->in.low : reading->in.low);
    else if (!is_fixed(reading->in))
        say(move, borrows ? " + loan" : " + carry");
}

static bool has_plain_terms(const Reading *reading) {
    const PageColumn *column = reading->column;
    bool is_plain = column->term_count <= MOST_SHOWN_TERMS;
    for (size_t i = 0; i < column->term_count; i++)
        is_plain &= column->terms[i].times == (column->clue->borrows && i ? -1 : 1);
    return is_plain;
}

/* What the other terms come to where one is also the result. */
static void say_rest(const Move *move, const Reading *reading) {
    bool borrows = reading->column->clue->borrows;
    Span out = carries_in_reach(move, reading);
    int count = out.high - out.low + 1, base = (int)move->board->base;
    say(move, ", so ");
    if (has_plain_terms(reading))
        say_other_terms(move, reading);
    say(move, has_plain_terms(reading) ? " is "
              : borrows                ? "the rest takes away "
                                       : "the rest adds ");
    if (count > 3) {
        SAY_FORMAT(move, "a multiple of %d", base);
        return;
    }
    for (int i = 0; i < count; i++) {
        say_joint(move, (size_t)i, (size_t)count, " or ");
        say_number(move, (int64_t)base * (borrows ? i - out.high : out.low + i));
    }
}

bool speaks_of_rest(const Reading *reading) {
    bool is_one_letter = reading->column->term_count == 2 && is_zero(reading->in);
    return reading->cancels && reading->count && !is_one_letter && !multiplies(reading->column) &&
           !is_zero(reading->any_out) && !(reading->count == 1 && is_zero(reading->out));
}

void say_reading(const Move *move, const Reading *reading) {
    const PageColumn *column = reading->column;
    if (!move->text)
        return;
    if (!column->term_count && column->result != NO_SYMBOL && !column->clue->borrows &&
        is_zero(column->carries) && is_same_span(reading->in, reading->any_in)) {
        say_heading(move, column);
        say(move, ": ");
        say_symbol(move, column->result);
        say(move, " is just a carry");
        return;
    }
    say_terms(move, reading, 0);
    bool is_open = is_same_span(reading->out, reading->any_out), borrows = column->clue->borrows;
    Symbol result = column->result == NO_SYMBOL ? WRITTEN : column->result;
    if (!borrows && !is_open && is_fixed(reading->out) && reading->out.low > 0) {
        bool is_number = is_known(move->notes, result) && move->board->base == 10;
        SAY_FORMAT(move, is_number ? " must be %d" : " must be %d + ",
                   reading->out.low * (is_number ? 1 : (int)move->board->base));
        say_symbol(move, result);
    } else {
        say(move, borrows ? " leaves " : is_zero(reading->out) ? " makes " : " ends in ");
        say_symbol(move, result);
        if (!is_open && is_zero(reading->out)) {
            say(move, borrows ? " without borrowing" : " without carrying");
        } else if (!is_open && borrows && column->carries.low == -1) {
            say(move, " by borrowing");
        } else if (!is_open) {
            say(move, " and ");
            say_must(move, reading);
        }
    }
    if (speaks_of_rest(reading))
        say_rest(move, reading);
}

Premises say_opening(const Move *move, const Reading *reading, bool is_brief) {
    const PageColumn *column = reading->column;
    Premises premises = {is_brief, 0};
    if (!is_brief) {
        say_reading(move, reading);
        return premises;
    }
    say_heading(move, column);
    if (!is_same_span(reading->in, reading->any_in)) {
        start_premise(move, &premises);
        say_amount(move, column, reading->in);
        say(move, column->clue->borrows ? " lent" : " carried");
    }
    if (!is_same_span(reading->out, reading->any_out)) {
        start_premise(move, &premises);
        say_must(move, reading);
    }
    return premises;
}

void say_calculation(const Move *move, const Reading *reading, int total) {
    const PageColumn *column = reading->column;
    int base = (int)move->board->base, out = floor_quotient(total, base);
    bool has_top = column->term_count && column->term_count <= MOST_SHOWN_TERMS &&
                   column->terms->times == 1,
         borrows =
             column->clue->borrows && out && out >= reading->out.low && out <= reading->out.high;
    say_terms(move, reading, borrows && has_top ? -out * base : 0);
    if (borrows && !has_top)
        SAY_FORMAT(move, " + %d", -out * base);
    if (!borrows && column->clue->borrows && out) {
        say(move, " is below 0");
    } else if (column->term_count + !is_zero(reading->in) + (column->factor != NO_SYMBOL) > 1 ||
               (column->term_count && column->terms->times != 1)) {
        SAY_FORMAT(move, " = %d", borrows ? total - out * base : total);
    } else {
        say(move, column->term_count ? " stands alone" : " is all there is");
    }
    if (borrows)
        say(move, " by borrowing");
    else if (out && (base != 10 || out < 0) && !column->clue->borrows)
        SAY_FORMAT(move, " = %d" TIMES_SIGN "%d + %d", out, base, total - out * base);
}

void say_wrong_carry(const Move *move, const Reading *reading) {
    const PageColumn *column = reading->column;
    if (is_zero(column->carries)) {
        say(move, column->clue->borrows ? "but there is nothing to borrow from"
                                        : "but there is no column to carry into");
        return;
    }
    say(move, "but it ");
    say_must(move, reading);
}

static void say_carry_in(const Move *move, const PageColumn *column, Span in, bool follows_digits) {
    bool borrows = column->clue->borrows;
    say(move, follows_digits ? ", with " : borrows ? "it lent " : "");
    say_amount(move, column, in);
    say(move, !follows_digits ? (borrows ? "" : " is carried in")
              : borrows       ? " lent"
                              : " carried in");
}

static void say_carry_out(const Move *move, const PageColumn *column, Span out,
                          bool follows_digits) {
    static const char *const phrases[2][2][2] = {
        {{"it carries", "it does not carry"}, {", carrying", ", without carrying"}},
        {{"it borrows", "it does not borrow"}, {", borrowing", ", without borrowing"}}};
    bool borrows = column->clue->borrows;
    say(move, phrases[borrows][follows_digits][is_zero(out)]);
    if (is_zero(out) || (borrows && column->carries.low == -1))
        return;
    say(move, " ");
    say_span(move, column, out);
}

void say_carries(const Move *move, const PageColumn *column, unsigned news, Span in, Span out,
                 bool follows_digits) {
    if (news & CARRY_IN)
        say_carry_in(move, column, in, follows_digits);
    bool has_both = news == (CARRY_IN | CARRY_OUT);
    say(move, has_both ? " and " : "");
    if (has_both && follows_digits && !column->clue->borrows) {
        say_amount(move, column, out);
        say(move, " out");
    } else if (news & CARRY_OUT) {
        say_carry_out(move, column, out, follows_digits && !has_both);
    }
}
