/* A sum or a difference, checked a column at a time as on paper. */
#include "model/columns.h"

#include "draw/line.h"
#include "draw/places.h"
#include "mark/marking.h"

/* The words above the rule, and the one under it. */
typedef struct {
    const Marking *marking;
    const Expr *name;
    const Addend *terms, *end;
    const Expr *total;
    int64_t base;
    int sign; /* of the terms' side of the equation */
    size_t width;
} Sum;

typedef struct {
    size_t index;
    bool is_known;
    size_t term_count;
    int64_t value;  /* of the terms, with no carry */
    unsigned digit; /* of the total; 0 past its front */
} Column;

/* What comes into a column. A borrow is a carry below 0. */
typedef struct {
    int64_t least, most;
} Carry;

static Column column_at(const Sum *sum, size_t index) {
    const Marking *marking = sum->marking;
    Symbol below = index < sum->total->length ? symbol_in_column(sum->total, index) : WRITTEN;
    Column column = {index, is_symbol_known(marking, below), 0, 0,
                     symbol_digit(below, marking->digits)};
    for (const Addend *term = sum->terms; column.is_known && term < sum->end; term++) {
        if (index >= term->word->length)
            continue;
        Symbol symbol = symbol_in_column(term->word, index);
        column.is_known = is_symbol_known(marking, symbol);
        column.value += (int64_t)term->times * sum->sign * symbol_digit(symbol, marking->digits);
        column.term_count++;
    }
    return column;
}

static int64_t carry_of(const Sum *sum, int64_t value) {
    return value >= 0 ? value / sum->base : -((sum->base - 1 - value) / sum->base);
}

static void tell_in_base(const Sum *sum, int64_t value) {
    if (value >= sum->base)
        tell_in_base(sum, value / sum->base);
    draw_digit(sum->marking->reason, (unsigned)(value % sum->base));
}

/* What is borrowed joins the top digit, so that 2 - 7 becomes 12 - 7. */
static void tell_terms(const Sum *sum, size_t index, int64_t borrowed) {
    const Marking *marking = sum->marking;
    bool is_first = true;
    for (const Addend *term = sum->terms; term < sum->end; term++) {
        if (index >= term->word->length)
            continue;
        int64_t times = (int64_t)term->times * sum->sign;
        int64_t digit = symbol_digit(symbol_in_column(term->word, index), marking->digits);
        if (is_first && times == 1)
            digit += borrowed;
        else if (is_first && (borrowed || times < 0))
            tell_in_base(sum, borrowed);
        if (!is_first || times < 0 || (times > 1 && borrowed))
            tell(marking, times < 0 ? " - " : " + ");
        if (magnitude_of(times) > 1) {
            tell_in_base(sum, (int64_t)magnitude_of(times));
            tell(marking, " * ");
        }
        tell_in_base(sum, digit);
        is_first = false;
    }
    if (is_first)
        tell_in_base(sum, borrowed);
}

static void tell_calculation(const Sum *sum, const Column *column, int64_t carry,
                             int64_t borrowed) {
    tell_terms(sum, column->index, borrowed);
    if (carry) {
        tell(sum->marking, carry > 0 ? " + " : " - ");
        tell_in_base(sum, (int64_t)magnitude_of(carry));
        tell(sum->marking, carry > 0 ? " carried" : " borrowed");
    }
}

static void tell_outcome(const Sum *sum, const Column *column, int64_t carry) {
    const Marking *marking = sum->marking;
    int64_t value = column->value + carry;
    int64_t borrowed = value < 0 ? -carry_of(sum, value) * sum->base : 0;
    if (borrowed && column->index + 1 == sum->width) {
        tell_calculation(sum, column, carry, 0);
        tell(marking, " is less than 0, and there is nothing left to borrow from");
        return;
    }
    if (!column->term_count && !carry) {
        tell(marking, "nothing is added or carried, so there cannot be a %d", column->digit);
        return;
    }
    tell(marking, borrowed ? "after borrowing, " : "");
    if (!column->term_count && carry > 0)
        tell(marking, "there is only a carry, and it");
    else
        tell_calculation(sum, column, carry, borrowed);
    tell(marking, " is ");
    tell_in_base(sum, value += borrowed);
    if (value % sum->base == column->digit || column->index >= sum->total->length)
        tell(marking, ", but the result has no room for that");
    else
        tell(marking, value < sum->base ? ", not %d" : ", which does not end in %d", column->digit);
}

static ColumnVerdict blame_column(const Sum *sum, const Column *column, Carry carry) {
    const Marking *marking = sum->marking;
    tell(marking, "in ");
    draw_place(marking->reason, (unsigned)sum->base, column->index, "column");
    tell(marking, sum->name ? " of %p, " : ", ", sum->name);
    if (carry.least == carry.most) {
        tell_outcome(sum, column, carry.least);
    } else if (!column->term_count) {
        tell(marking, "there is only a carry, and it cannot give %d", column->digit);
    } else {
        tell_terms(sum, column->index, 0);
        tell(marking, " cannot give %d, with or without %s", column->digit,
             carry.least < 0 ? "borrowing" : "a carry");
    }
    marking->mark->column = column->index + 1;
    mark_wrong(marking, "column");
    return COLUMNS_WRONG;
}

/* What may come out of a column whose digits are not all known. */
static Carry any_carry(const Sum *sum) {
    int64_t added = 0, taken = 0;
    for (const Addend *term = sum->terms; term < sum->end; term++)
        *(term->times * sum->sign > 0 ? &added : &taken) += (int64_t)magnitude_of(term->times);
    return (Carry){-taken, added ? added - 1 : 0};
}

static ColumnVerdict go_through_columns(const Sum *sum) {
    Carry carry = {0, 0}, unknown = any_carry(sum);
    bool is_decided = true;
    for (size_t index = 0; index < sum->width; index++) {
        Column column = column_at(sum, index);
        if (!column.is_known) {
            carry = unknown;
            is_decided = false;
            continue;
        }
        /* These are the carries out that leave the total's digit. None may leave the last column.
         */
        int64_t excess = column.value - column.digit;
        Carry out = {-carry_of(sum, -excess - carry.least), carry_of(sum, excess + carry.most)};
        if (out.least > out.most || (index + 1 == sum->width && (out.least > 0 || out.most < 0)))
            return blame_column(sum, &column, carry);
        carry = is_decided ? out : unknown;
    }
    return is_decided ? COLUMNS_RIGHT : COLUMNS_UNDECIDED;
}

ColumnVerdict check_columns(const Marking *marking, const Expr *equation, const Expr *name) {
    const Puzzle *puzzle = marking->puzzle;
    if (!is_comparison(equation) || puzzle->place_count)
        return COLUMNS_UNDECIDED;
    bool total_is_right = !side_of(equation, 1)->first, total_is_left = !equation->first->first;
    if (total_is_right == total_is_left)
        return COLUMNS_UNDECIDED;
    ColumnSum words = column_sum_of(puzzle, equation, marking->arena);
    if (!words.addends)
        return COLUMNS_UNDECIDED;
    return go_through_columns(&(Sum){.marking = marking,
                                     .name = name,
                                     .terms = words.addends + total_is_left,
                                     .end = words.addends + words.count - total_is_right,
                                     .total = side_of(equation, total_is_right),
                                     .base = puzzle->rules.base,
                                     .sign = total_is_right ? 1 : -1,
                                     .width = words.width});
}
