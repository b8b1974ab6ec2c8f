#include "explain/board.h"

#include "layout/multiplication.h"
#include "model/columns.h"
#include "model/divisors.h"
#include "solve/lowering/plain_calls.h"

static bool is_name_taken(const Puzzle *puzzle, const Unknown *name) {
    for (size_t i = 0; i < puzzle->unknown_count; i++)
        if (!strcmp(puzzle->unknowns[i].name, name->name))
            return true;
    return false;
}

static void add_lowered_number(Unknown *name, size_t number) {
    for (size_t place = number >= 10 ? 10 : 1; place; place /= 10) {
        memcpy(name->name + name->name_size,
               (char[]){'\xE2', '\x82', (char)(0x80 + number / place % 10)}, 3);
        name->name_size += 3;
    }
}

/* Small letters that look like no digit or sign; after them, the same with lowered numbers. */
static void name_blanks(Puzzle *puzzle) {
    static const char letters[] = "abcdefghijkmnpqrstuvwyz";
    size_t next = 0;
    for (Unknown *blank = puzzle->unknowns; blank < puzzle->unknowns + puzzle->unknown_count;
         blank++)
        for (; is_blank(blank); next++) {
            Unknown name = {.name = {letters[next % (sizeof letters - 1)]},
                            .name_size = 1,
                            .nonzero = blank->nonzero};
            if (next >= sizeof letters - 1)
                add_lowered_number(&name, next / (sizeof letters - 1));
            if (!is_name_taken(puzzle, &name))
                *blank = name;
        }
}

/* A place has its number's letter and its column. A letter too long for that is named as a blank.
 */
static void name_places(Puzzle *puzzle) {
    enum { LONGEST_LETTER = NAME_SIZE - 7 };
    for (size_t i = 0; i < puzzle->whole_number_count; i++) {
        const WholeNumber *number = &puzzle->whole_numbers[i];
        for (size_t column = 1; column <= number->length; column++) {
            Unknown *place = &puzzle->unknowns[number->first + number->length - column];
            if (place->name_size > LONGEST_LETTER)
                *place = (Unknown){.name = "?", .name_size = 1};
            else
                add_lowered_number(place, column);
        }
    }
}

static Part symbol_part(Symbol symbol, int64_t times) {
    return is_written(symbol) ? (Part){times * (symbol - WRITTEN), NOBODY, NOBODY}
                              : (Part){times, symbol, NOBODY};
}

/* Like parts on one side are merged. A letter that is on both sides stays on both. */
static void add_part(Part *parts, size_t *count, Part part) {
    Part *same = parts;
    while (same < parts + *count &&
           (same->variable != part.variable || same->factor != part.factor ||
            (same->times < 0) != (part.times < 0)))
        same++;
    if (same < parts + *count)
        same->times += part.times;
    else if (part.times)
        parts[(*count)++] = part;
}

/* The addends, perhaps with one of them multiplied by an unknown digit. */
typedef struct {
    ColumnSum sum;
    const Expr *multiplied;
    int factor;
} Calculation;

static void add_column(Board *board, const Calculation *calculation, size_t column, int reach[2]) {
    const ColumnSum *sum = &calculation->sum;
    Part parts[2 * MAX_EXPLAINED + 4];
    size_t count = 0;
    for (const Addend *addend = sum->addends; addend < sum->addends + sum->count; addend++) {
        if (column >= addend->word->length)
            continue;
        Part part = symbol_part(symbol_in_column(addend->word, column), addend->times);
        if (addend->word == calculation->multiplied)
            *(part.variable == NOBODY ? &part.variable : &part.factor) = calculation->factor;
        add_part(parts, &count, part);
    }
    if (column)
        add_part(parts, &count, (Part){1, (int)board->variable_count - 1, NOBODY});
    if (column + 1 < sum->width) {
        add_part(parts, &count,
                 (Part){-(int64_t)board->puzzle.rules.base, (int)board->variable_count, NOBODY});
        board->variables[board->variable_count] = (Variable){reach[0], board->clue_count, column};
        DigitSet carries = digits_below((unsigned)(reach[1] - reach[0] + 1));
        board->start[board->variable_count++] = (Knowledge){carries, carries, is_single(carries)};
    }
    board->columns[board->column_count++] = (Equation){
        arena_copy(board->arena, parts, count * sizeof *parts), count, board->clue_count, column};
}

/* Adding n numbers carries at most n - 1. */
static void add_columns(Board *board, Clue *clue, const Calculation *calculation) {
    const ColumnSum *sum = &calculation->sum;
    int reach[2] = {1, -1};
    for (const Addend *addend = sum->addends; addend < sum->addends + sum->count; addend++)
        reach[addend->times > 0] +=
            addend->times *
            (addend->word == calculation->multiplied ? (int)board->puzzle.rules.base - 1 : 1);
    reach[0] = reach[0] < 0 ? reach[0] : 0;
    reach[1] = reach[1] > 0 ? reach[1] : 0;
    if (reach[1] - reach[0] >= 64 || board->column_count + sum->width > MAX_COLUMNS)
        return;
    clue->first_column = board->column_count;
    clue->column_count = sum->width;
    for (size_t column = 0; column < sum->width; column++)
        add_column(board, calculation, column, reach);
}

static void add_whole(Board *board, Clue *clue, const ColumnSum *sum) {
    enum { MOST_BITS = 44 };
    size_t unknown_count = board->puzzle.unknown_count, count = 0;
    if (sum->width * highest_bit(2 * board->puzzle.rules.base - 1) + bit_length(sum->count) >
        MOST_BITS)
        return;
    int64_t totals[MAX_EXPLAINED + 1] = {0}, weights[MAX_EXPLAINED + 1];
    for (size_t column = sum->width; column--;) {
        weights[unknown_count] = column_weights(sum, column, unknown_count, weights);
        for (size_t i = 0; i <= unknown_count; i++)
            totals[i] = totals[i] * board->puzzle.rules.base + weights[i];
    }
    Part *parts = ARENA_NEW(board->arena, Part, unknown_count + 1);
    for (size_t i = 0; parts && i <= unknown_count; i++)
        add_part(parts, &count, (Part){totals[i], i < unknown_count ? (int)i : NOBODY, NOBODY});
    clue->whole = (Equation){parts, count, board->clue_count, SIZE_MAX};
}

/* The side with more words becomes the left, so that a difference is read as a sum. */
static void orient(ColumnSum *sum) {
    int balance = 0;
    for (size_t i = 0; i < sum->count; i++)
        balance += sum->addends[i].times;
    for (size_t i = 0; balance < 0 && i < sum->count; i++)
        sum->addends[i].times *= -1;
}

/* A word times one unknown digit, equal to a word. */
static void add_short_product(Board *board, Clue *clue) {
    const Expr *condition = clue->cleared;
    if (test_of(condition) != OP_EQUAL)
        return;
    bool reversed = side_of(condition, 0)->kind == EXPR_WORD;
    const Expr *product = side_of(condition, reversed), *total = side_of(condition, !reversed);
    const Expr *word = product->first, *digit = word ? word->next : NULL;
    if (total->kind != EXPR_WORD || !digit || digit->next || digit->join != OP_MULTIPLY ||
        word->kind != EXPR_WORD || digit->kind != EXPR_WORD)
        return;
    if (digit->length > 1) {
        digit = word;
        word = word->next;
    }
    Addend addends[] = {{word, 1}, {total, -1}};
    if (digit->length == 1 && !is_written(digit->symbols[0]))
        add_columns(board, clue,
                    &(Calculation){
                        {addends, 2, word->length > total->length ? word->length : total->length},
                        word,
                        digit->symbols[0]});
}

static void list_unknowns(Board *board, Clue *clue) {
    bool used[MAX_EXPLAINED] = {false};
    mark_unknowns(clue->condition, used);
    int unknowns[MAX_EXPLAINED];
    for (size_t i = 0; i < board->puzzle.unknown_count; i++)
        if (used[i])
            unknowns[clue->unknown_count++] = (int)i;
    clue->unknowns = arena_copy(board->arena, unknowns, clue->unknown_count * sizeof *unknowns);
}

static void add_clue(Board *board, const Expr *condition, bool is_given) {
    if (board->clue_count == MAX_CLUES || board->arena->failed)
        return;
    Clue *clue = &board->clues[board->clue_count];
    *clue = (Clue){.condition = condition,
                   .cleared = clear_divisors(board->arena, condition),
                   .is_given = is_given};
    list_unknowns(board, clue);
    Calculation calculation = {.sum = column_sum_of(&board->puzzle, clue->cleared, board->arena)};
    /* An equation of two words is simpler as it stands. */
    clue->is_sum =
        calculation.sum.addends && (calculation.sum.count > 2 || side_of(clue->cleared, 0)->first ||
                                    side_of(clue->cleared, 1)->first || !is_given);
    if (clue->is_sum) {
        for (size_t i = 0; i < calculation.sum.count; i++)
            clue->subtracts |= calculation.sum.addends[i].word->join == OP_SUBTRACT;
        orient(&calculation.sum);
        add_columns(board, clue, &calculation);
        add_whole(board, clue, &calculation.sum);
    } else {
        add_short_product(board, clue);
    }
    board->clue_count++;
}

static void add_each_part(Board *board, const Expr *condition, bool is_given) {
    condition = ungrouped(condition);
    if (condition->kind != EXPR_ALL)
        add_clue(board, condition, is_given);
    for (const Expr *part = condition->first; condition->kind == EXPR_ALL && part;
         part = part->next)
        add_each_part(board, part, is_given);
}

/* A person writes the reverse of a word as a word, and its digit sum as a sum. */
static void add_condition(Board *board, const Expr *condition, bool is_given,
                          const DigitSet *domains) {
    const Expr *plain =
        board->puzzle.has_phrases
            ? without_plain_calls(&(Speller){board->arena, domains, board->puzzle.rules.base},
                                  condition)
            : condition;
    if (plain && plain != condition && board->clue_count < MAX_CLUES)
        board->restated[board->restated_count++] = (Restatement){condition, plain};
    if (plain)
        add_each_part(board, plain, is_given);
}

/* Which digits of a multiplier are 0 can be seen in the drawing, and needs no step. */
static bool absorb_rule_of_rows(Board *board, const Expr *condition) {
    const Expr *digit = side_of(condition, 0);
    if (!condition->is_seen_in_rows)
        return false;
    if (is_written(digit->symbols[0]))
        return (digit->symbols[0] == WRITTEN) == (test_of(condition) == OP_EQUAL);
    Knowledge *known = &board->start[digit->symbols[0]];
    known->told = known->possible &= test_of(condition) == OP_EQUAL ? 1 : ~(DigitSet)1;
    return true;
}

Board *board_new(const Puzzle *puzzle, Arena *arena) {
    Board *board = ARENA_NEW(arena, Board, 1);
    if (!board)
        return NULL;
    board->puzzle = *puzzle;
    board->puzzle.unknowns =
        memcpy(board->unknowns, puzzle->unknowns, puzzle->unknown_count * sizeof(Unknown));
    board->original = puzzle;
    board->arena = arena;
    board->variable_count = puzzle->unknown_count;
    board->clue_count = board->column_count = board->restated_count = 0;
    board->uses_every_digit =
        !puzzle->rules.repeats && count_letters(puzzle) == bit_count(puzzle->letter_digits);
    name_places(&board->puzzle);
    name_blanks(&board->puzzle);
    DigitSet domains[MAX_EXPLAINED];
    for (size_t i = 0; i < puzzle->unknown_count; i++) {
        board->variables[i] = (Variable){0};
        domains[i] = allowed_digits(puzzle, i);
        board->start[i] = (Knowledge){domains[i], domains[i], false};
    }
    for (const Expr *given = *puzzle->givens; given; given = given->next)
        add_condition(board, given, true, domains);
    for (const Expr *each = puzzle->conditions; each != *puzzle->givens; each = each->next)
        if (!absorb_rule_of_rows(board, each))
            add_condition(board, each, false, domains);
    if (puzzle->working.layout == &multiplication_layout)
        add_clue(board, sum_of_rows(arena, &puzzle->working), false);
    return arena->failed ? NULL : board;
}

void mark_carries(const Board *board, const uint8_t *digits, DigitSet *sets) {
    int64_t carry = 0;
    for (size_t i = board->puzzle.unknown_count; i < board->variable_count; i++) {
        const Variable *variable = &board->variables[i];
        const Equation *column =
            &board->columns[board->clues[variable->clue].first_column + variable->column];
        carry = variable->column ? carry : 0;
        for (const Part *part = column->parts; part < column->parts + column->part_count; part++)
            if (part->variable == NOBODY)
                carry += part->times;
            else if (!is_carry(board, part->variable))
                carry += part->times * digits[part->variable] *
                         (part->factor == NOBODY ? 1 : digits[part->factor]);
        carry /= (int64_t)board->puzzle.rules.base;
        sets[i] |= only_digit((unsigned)(carry - variable->least));
    }
}
