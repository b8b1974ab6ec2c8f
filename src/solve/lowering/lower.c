#include "solve/lowering/lower.h"

#include "model/evaluate.h"

/* Larger constants stay unfolded, so that a long chain of them takes linear memory. */
enum { MAX_FOLDED_BITS = 4096, MAX_UNROLLED_POWER = 16 };

static Piece constant_piece(Integer constant) {
    return (Piece){NO_INSTRUCTION, {.constant = constant}};
}

static Piece instruction_piece(uint32_t instruction) {
    return (Piece){instruction, {.constant = integer_of(0)}};
}

static bool is_constant_piece(const Piece *piece) {
    return piece->instruction == NO_INSTRUCTION && !piece->form.term_count;
}

static bool piece_is(const Piece *piece, int64_t value) {
    return is_constant_piece(piece) && integer_is(piece->form.constant, value);
}

uint32_t emit_piece(Lowering *lowering, Piece piece) {
    if (piece.instruction == NO_INSTRUCTION)
        return emit_form(&lowering->builder, piece.form);
    if (!piece.form.term_count && !piece.form.constant.value)
        return piece.instruction;
    return emit(&lowering->builder, OP_ADD, piece.instruction,
                emit_form(&lowering->builder, piece.form));
}

static Piece calculate(Lowering *lowering, Operator op, Piece a, Piece b) {
    uint32_t left = emit_piece(lowering, a);
    uint32_t index = emit(&lowering->builder, op, left, emit_piece(lowering, b));
    const Instruction *result = emitted(&lowering->builder, index);
    if (is_constant_piece(&a) && is_constant_piece(&b) && result->exact &&
        result->range.low == result->range.high)
        return constant_piece(integer_of((int64_t)result->range.low));
    return instruction_piece(index);
}

static Piece scale(Lowering *lowering, Piece piece, Integer factor) {
    if (integer_is(factor, 1))
        return piece;
    Piece result = {NO_INSTRUCTION, form_scale(lowering->builder.arena, &piece.form, factor)};
    if (piece.instruction != NO_INSTRUCTION && factor.value)
        result.instruction = emit(&lowering->builder, OP_MULTIPLY, piece.instruction,
                                  emit_constant(&lowering->builder, factor));
    return result;
}

/* Whether multiplying `other` by `piece` may be folded into its weights. */
static bool is_factor(const Piece *piece, const Piece *other) {
    if (!is_constant_piece(piece))
        return false;
    size_t bits =
        integer_bits(other->form.term_count ? other->form.terms[0].weight : other->form.constant);
    size_t most_bits = piece->form.constant.limbs ? SMALL_BITS : MAX_FOLDED_BITS;
    return bits <= most_bits || piece_is(piece, 1);
}

static Piece multiply(Lowering *lowering, Piece a, Piece b) {
    if (is_factor(&b, &a))
        return scale(lowering, a, b.form.constant);
    if (is_factor(&a, &b))
        return scale(lowering, b, a.form.constant);
    return calculate(lowering, OP_MULTIPLY, a, b);
}

/* A sum in the making: its linear part, and one instruction for the rest. */
typedef struct {
    FormSum forms;
    uint32_t instruction;
} Total;

static void start_total(const Lowering *lowering, Total *total) {
    form_sum_start(&total->forms, lowering->builder.arena, lowering->scratch, lowering->base,
                   lowering->unknown_count);
    total->instruction = NO_INSTRUCTION;
}

static void add_piece(Lowering *lowering, Total *total, const Piece *piece, int sign) {
    if (piece->form.term_count || piece->form.constant.value)
        form_sum_add_form(&total->forms, &piece->form, sign);
    if (piece->instruction == NO_INSTRUCTION)
        return;
    if (total->instruction == NO_INSTRUCTION && sign < 0)
        total->instruction = emit_constant(&lowering->builder, integer_of(0));
    total->instruction = total->instruction == NO_INSTRUCTION
                             ? piece->instruction
                             : emit(&lowering->builder, sign < 0 ? OP_SUBTRACT : OP_ADD,
                                    total->instruction, piece->instruction);
}

static void finish_total(const Total *total, Piece *piece) {
    piece->instruction = total->instruction;
    form_sum_finish(&total->forms, &piece->form);
}

typedef Piece Whole;
typedef Lowering WholeContext;
static const Piece whole_one = {NO_INSTRUCTION, {.constant = {nullptr, 1}}};

static Piece whole_apply(Lowering *lowering, Piece a, Operator op, Piece b) {
    if (op == OP_MULTIPLY)
        return multiply(lowering, a, b);
    if (operators[op].kind == EXPR_SUM) {
        Total total;
        start_total(lowering, &total);
        add_piece(lowering, &total, &a, 1);
        add_piece(lowering, &total, &b, op == OP_ADD ? 1 : -1);
        finish_total(&total, &a);
        return a;
    }
    /* Unknowns whose weights are multiples of a constant modulus drop out. */
    Integer modulus = b.form.constant;
    if (op == OP_MODULO && is_constant_piece(&b) && modulus.value > 0 &&
        integer_bits(modulus) <= 32)
        a.form = form_modulo(lowering->builder.arena, &a.form, (uint32_t)modulus.value);
    return calculate(lowering, op, a, b);
}

#include "model/fractions.h"

static Fraction constant_fraction(int64_t value) {
    return over_one(constant_piece(integer_of(value)));
}

static Piece quotient_of(Lowering *lowering, Fraction a) {
    return piece_is(&a.bottom, 1) ? a.top : calculate(lowering, OP_DIVIDE, a.top, a.bottom);
}

static Interval piece_range(Lowering *lowering, Piece piece) {
    return emitted(&lowering->builder, emit_piece(lowering, piece))->range;
}

/* Past a double's range a common denominator bounds nothing, and the quotient still may. */
static Fraction bounded(Lowering *lowering, Fraction a) {
    if (piece_is(&a.bottom, 1) || interval_size(piece_range(lowering, a.bottom)) < 0x1p400)
        return a;
    return over_one(quotient_of(lowering, a));
}

static Fraction inverted(Lowering *lowering, Fraction a) {
    lowering->builder.partial |= interval_has_zero(piece_range(lowering, a.top));
    return upside_down(a);
}

static bool constant_value(Lowering *lowering, const Fraction *a, Value *value) {
    if (!is_constant_piece(&a->top) || !is_constant_piece(&a->bottom))
        return false;
    *value = value_divide(lowering->builder.arena, value_of(a->top.form.constant),
                          value_of(a->bottom.form.constant));
    return value->kind == VALUE_EXACT;
}

/* The result of an operator on constants, if it is exact and cheap to find. */
static bool fold(Lowering *lowering, Fraction *a, Operator op, const Fraction *b) {
    Value left, right;
    if (!constant_value(lowering, a, &left) || !constant_value(lowering, b, &right))
        return false;
    if (op == OP_POWER && (right.top.limbs || magnitude_of(right.top.value) > MAX_VALUE_BITS))
        return false;
    Value result = apply_operator(lowering->builder.arena, left, op, right);
    if (result.kind == VALUE_EXACT)
        *a = (Fraction){constant_piece(result.top), constant_piece(result.bottom)};
    return result.kind == VALUE_EXACT;
}

/* The functions that operators.def names. One that tests gives what `lower_condition` returns. */
typedef Fraction Lower(Lowering *lowering, Fraction a, Operator op, Fraction b);

/* This serves any function: the search then prunes by its bounds and its traits. */
static Fraction lower_by_bounds(Lowering *lowering, Fraction a, Operator op, Fraction b) {
    Piece left = quotient_of(lowering, a);
    return over_one(calculate(lowering, op, left, quotient_of(lowering, b)));
}

static Fraction lower_arithmetic(Lowering *lowering, Fraction a, Operator op, Fraction b) {
    return bounded(lowering, fraction_apply(lowering, a, op, b));
}

static Fraction lower_quotient(Lowering *lowering, Fraction a, Operator, Fraction b) {
    return lower_arithmetic(lowering, a, OP_MULTIPLY, inverted(lowering, b));
}

static Fraction lower_negation(Lowering *lowering, Fraction a, Operator, Fraction b) {
    return lower_arithmetic(lowering, a, OP_MULTIPLY, b);
}

static Fraction lower_rounding(Lowering *lowering, Fraction a, Operator op, Fraction b) {
    return fold(lowering, &a, op, &b) ? a : lower_arithmetic(lowering, a, op, b);
}

/* A small power is multiplied out, which keeps its equation a polynomial. */
static Piece unrolled_power(Lowering *lowering, Piece base, uint64_t exponent) {
    Piece result = whole_one;
    if (exponent > 1 && !is_constant_piece(&base))
        base = instruction_piece(emit_piece(lowering, base));
    for (unsigned bit = bit_length(exponent); bit--;) {
        result = multiply(lowering, result, result);
        if (exponent >> bit & 1)
            result = multiply(lowering, result, base);
    }
    return result;
}

static Fraction lower_power(Lowering *lowering, Fraction a, Operator op, Fraction b) {
    Value known;
    if (fold(lowering, &a, op, &b))
        return a;
    if (!constant_value(lowering, &b, &known) || known.top.limbs || known.bottom.limbs ||
        magnitude_of(known.top.value) > MAX_UNROLLED_POWER || known.bottom.value > MAX_ROOT_DEGREE)
        return lower_by_bounds(lowering, a, op, b);
    if (known.bottom.value > 1)
        a = lower_by_bounds(lowering, a, OP_ROOT, constant_fraction(known.bottom.value));
    if (known.top.value < 0)
        a = inverted(lowering, a);
    Piece top = unrolled_power(lowering, a.top, magnitude_of(known.top.value));
    return bounded(lowering, (Fraction){top, unrolled_power(lowering, a.bottom,
                                                            magnitude_of(known.top.value))});
}

static Fraction tested_by(Lowering *lowering, Piece piece, Operator test) {
    lowering->test = test;
    return over_one(piece);
}

/* For a comparison, `a` is the difference of its sides. */
static Fraction lower_equality(Lowering *lowering, Fraction a, Operator op, Fraction) {
    return tested_by(lowering, a.top, op);
}

static Fraction lower_order(Lowering *lowering, Fraction a, Operator op, Fraction) {
    Interval bottom = piece_range(lowering, a.bottom);
    Piece gap = bottom.low < 0 && bottom.high > 0
                    ? quotient_of(lowering, a)
                    : scale(lowering, a.top, integer_of(bottom.low < 0 ? -1 : 1));
    /* Between whole numbers, less means at least 1 less. Others are confirmed exactly. */
    if (!has_trait(op, IF_EQUAL) &&
        (gap.instruction == NO_INSTRUCTION || emitted(&lowering->builder, gap.instruction)->whole))
        gap.form.constant = integer_add(lowering->builder.arena, gap.form.constant, integer_of(1));
    return tested_by(lowering, gap, OP_AT_MOST);
}

/* This serves any predicate: the search prunes by its bounds, and confirms it exactly. */
static Fraction lower_predicate(Lowering *lowering, Fraction a, Operator op, Fraction) {
    return tested_by(lowering, quotient_of(lowering, a), op);
}

static Fraction lower_parity(Lowering *lowering, Fraction a, Operator, Fraction b) {
    Piece rest =
        whole_apply(lowering, quotient_of(lowering, a), OP_MODULO, constant_piece(integer_of(2)));
    rest.form.constant =
        integer_subtract(lowering->builder.arena, rest.form.constant, b.top.form.constant);
    return tested_by(lowering, rest, OP_EQUAL);
}

static Fraction lower_triangular(Lowering *lowering, Fraction a, Operator op, Fraction b) {
    (void)op, (void)b;
    Piece eightfold = scale(lowering, quotient_of(lowering, a), integer_of(8));
    return tested_by(lowering, whole_apply(lowering, eightfold, OP_ADD, whole_one), OP_SQUARE);
}

static Fraction lower_count(Lowering *lowering, Fraction a, Operator, Fraction b) {
    return lower_arithmetic(lowering, a, OP_ADD, b);
}

static Fraction lower_not(Lowering *lowering, Fraction a, Operator op, Fraction b) {
    (void)op, (void)b;
    return lower_arithmetic(lowering, constant_fraction(1), OP_SUBTRACT, a);
}

/* Quotients and remainders by constants run in vectors, which a call does not. */
static Fraction lower_digit_sum(Lowering *lowering, Fraction a, Operator op, Fraction b) {
    Piece number = instruction_piece(emit_piece(lowering, quotient_of(lowering, a)));
    const Instruction *value = emitted(&lowering->builder, number.instruction);
    if (!value->exact || !(value->range.low >= 0))
        return lower_by_bounds(lowering, over_one(number), op, b);
    int64_t most = (int64_t)value->range.high;
    Piece sum = calculate(lowering, OP_MODULO, number, b.top);
    while ((most /= lowering->base) > 0) {
        number = calculate(lowering, OP_FLOOR_DIVIDE, number, b.top);
        sum = calculate(lowering, OP_ADD, sum, calculate(lowering, OP_MODULO, number, b.top));
    }
    return over_one(sum);
}

/* These two take the operands of a digit call in turn, and start from 0. */
static Fraction lower_concat(Lowering *lowering, Fraction a, Operator, Fraction b) {
    Fraction base = constant_fraction(lowering->base),
             length = lower_by_bounds(lowering, b, OP_LENGTH, base);
    Interval range = piece_range(lowering, length.top);
    if (range.low == range.high)
        length = constant_fraction((int64_t)range.low);
    a = lower_arithmetic(lowering, a, OP_MULTIPLY, lower_power(lowering, base, OP_POWER, length));
    return lower_arithmetic(lowering, a, OP_ADD, b);
}

/* The program only shows the planner how much each unknown matters. */
static Fraction lower_digit_test(Lowering *lowering, Fraction a, Operator, Fraction b) {
    return lower_arithmetic(lowering, a, OP_ADD, b);
}

static Fraction apply(Lowering *lowering, Fraction a, Operator op, Fraction b) {
    static Lower *const functions[] = {
#define ROW(name, text, kind, second, traits, value, bounds, lower, minizinc) [OP_##name] = (lower),
#include "model/operators.def"
    };
    return functions[op](lowering, a, op, b);
}

static Fraction lower(Lowering *lowering, const Expr *expr);

typedef struct {
    Lowering *lowering;
    Total wholes;
    Fraction fractions;
    bool has_fractions;
} Gathering;

static void gather_other(Gathering *sum, Fraction part, int sign) {
    if (piece_is(&part.bottom, 1)) {
        add_piece(sum->lowering, &sum->wholes, &part.top, sign);
        return;
    }
    sum->fractions =
        apply(sum->lowering, sum->has_fractions ? sum->fractions : constant_fraction(0),
              sign > 0 ? OP_ADD : OP_SUBTRACT, part);
    sum->has_fractions = true;
}

static bool gather(void *context, const Expr *addend, int sign) {
    Gathering *sum = context;
    if (addend->kind == EXPR_WORD)
        form_sum_add_word(&sum->wholes.forms, addend, sign);
    else
        gather_other(sum, lower(sum->lowering, addend), sign);
    return true;
}

/* `right` may be null. */
static Fraction lower_difference(Lowering *lowering, const Expr *left, const Expr *right) {
    Gathering sum;
    sum.lowering = lowering;
    sum.has_fractions = false;
    start_total(lowering, &sum.wholes);
    each_addend(left, 1, gather, &sum);
    if (right)
        each_addend(right, -1, gather, &sum);
    Fraction wholes = {.bottom = whole_one};
    finish_total(&sum.wholes, &wholes.top);
    return sum.has_fractions ? apply(lowering, sum.fractions, OP_ADD, wholes) : wholes;
}

static Piece lower_based_word(Lowering *lowering, const Expr *word) {
    Total total = {.instruction = NO_INSTRUCTION};
    Piece piece;
    form_sum_start(&total.forms, lowering->builder.arena, lowering->scratch, word->base,
                   lowering->unknown_count);
    form_sum_add_word(&total.forms, word, 1);
    finish_total(&total, &piece);
    return piece;
}

static Fraction lower_digit_call(Lowering *lowering, const Expr *call) {
    lowering->reads_digits = true;
    if (!has_trait(call->op, NEEDS_TWO | TAKES_MORE))
        return apply(lowering, lower(lowering, call->first), call->op,
                     constant_fraction(lowering->base));
    Fraction result = constant_fraction(0);
    for (const Expr *operand = call->first; operand && !lowering->builder.arena->failed;
         operand = operand->next)
        result = apply(lowering, result, call->op, lower(lowering, operand));
    return result;
}

/* A test within logic is 1 or 0, and always has a value. Where its piece may pass more than it
 * does, it is only known to be 0 if that fails. */
static Piece lower_truth(Lowering *lowering, const Expr *test) {
    ProgramBuilder *builder = &lowering->builder;
    bool was_partial = builder->partial;
    Piece subject = whole_one, truth = whole_one;
    builder->partial = false;
    if (is_simple_test(test)) {
        uint32_t tested = emit_piece(lowering, lower_condition(lowering, test));
        builder->partial |= !emitted(builder, tested)->whole;
        truth = calculate(lowering, lowering->test, instruction_piece(tested),
                          constant_piece(integer_of(operators[lowering->test].second)));
    } else if (has_trait(test->op, IS_EXACT)) {
        truth = lower_digit_call(lowering, test).top;
    } else {
        subject = quotient_of(lowering, lower_digit_call(lowering, test));
        builder->partial = true;
    }
    if (builder->partial)
        truth = calculate(lowering, OP_PERHAPS, subject, truth);
    builder->partial = was_partial;
    return truth;
}

static Fraction lower(Lowering *lowering, const Expr *expr) {
    enum { EFFORT_OF_AN_OPERATION = 512 };
    if (!arena_spend(lowering->builder.arena, EFFORT_OF_AN_OPERATION))
        return over_one(whole_one);
    if (expr->kind == EXPR_NUMBER)
        return over_one(
            constant_piece(evaluate_word(&(Filling){.arena = lowering->builder.arena}, expr)));
    if (expr->kind == EXPR_WORD || expr->kind == EXPR_SUM)
        return lower_difference(lowering, expr, nullptr);
    if (expr->kind == EXPR_BASED)
        return over_one(lower_based_word(lowering, expr));
    if (is_comparison(expr) || is_predicate(expr->op))
        return over_one(lower_truth(lowering, expr));
    if (has_trait(expr->op, READS_DIGITS))
        return lower_digit_call(lowering, expr);
    Fraction result = lower(lowering, expr->first);
    if (expr->op)
        return apply(lowering, result, expr->op, constant_fraction(operators[expr->op].second));
    for (const Expr *operand = expr->first->next; operand && !lowering->builder.arena->failed;
         operand = operand->next)
        result = apply(lowering, result, operand->join, lower(lowering, operand));
    return result;
}

Piece lower_condition(Lowering *lowering, const Expr *condition) {
    Operator test = test_of(condition);
    if (!is_simple_test(condition)) {
        /* Nothing short of its last unknown refutes the denial of an equation. */
        bool is_denial = test == OP_NOT && test_of(ungrouped(condition->first)) == OP_EQUAL;
        Fraction truth = lower(lowering, condition);
        return tested_by(lowering, (is_denial ? truth : apply(lowering, truth, OP_NOT, truth)).top,
                         is_denial ? OP_UNEQUAL : OP_AT_MOST)
            .top;
    }
    bool flipped = has_trait(test, IF_GREATER) && !has_trait(test, IF_LESS);
    Fraction gap =
        lower_difference(lowering, side_of(condition, flipped), side_of(condition, !flipped));
    return apply(lowering, gap, test, constant_fraction(operators[test].second)).top;
}
