#include "explain/clues.h"

#include "model/columns.h"
#include "model/divisors.h"

enum { MOST_CARRIES = 64 };

/* The addends, times the factor unless that is NO_SYMBOL, come to the total, which may be null.
 */
typedef struct {
    ColumnSum sum;
    Symbol factor;
    const Expr *total;
    const Row *rows; /* that shift the addends; otherwise null */
} Calculation;

static Symbol symbol_or_none(const Expr *word, size_t place) {
    return word && place < word->length ? symbol_in_column(word, place) : NO_SYMBOL;
}

/* Adding n numbers carries at most n - 1, and taking n away borrows at most n. */
static Span carries_of(const Board *board, const Calculation *calculation) {
    const ColumnSum *sum = &calculation->sum;
    Span carries = {0, -1};
    for (const Addend *addend = sum->addends; addend < sum->addends + sum->count; addend++)
        *(addend->times < 0 ? &carries.low : &carries.high) +=
            addend->times * (calculation->factor == NO_SYMBOL ? 1 : (int)board->base - 1);
    if (is_written(calculation->factor) && calculation->factor != NO_SYMBOL)
        carries.high = calculation->factor - WRITTEN - 1;
    carries.high = carries.high < 0 ? 0 : carries.high;
    return carries;
}

static void add_columns(Board *board, Clue *clue, const Calculation *calculation) {
    const ColumnSum *sum = &calculation->sum;
    Span carries = carries_of(board, calculation);
    if (carries.high - carries.low >= MOST_CARRIES ||
        board->column_count + sum->width > MAX_COLUMNS)
        return;
    clue->first_column = board->column_count;
    clue->column_count = sum->width;
    clue->borrows = carries.low < 0 && sum->addends->times == 1 && !carries.high;
    /* Shifted rows leave few terms in the outer columns, which then carry less. */
    int most = calculation->rows ? 0 : carries.high;
    for (size_t place = 0; place < sum->width; place++) {
        PageTerm *terms = ARENA_NEW(board->arena, PageTerm, sum->count);
        size_t count = 0;
        for (size_t i = 0; terms && i < sum->count; i++) {
            size_t shift = calculation->rows ? calculation->rows[i].shift : 0;
            Symbol symbol =
                place < shift ? NO_SYMBOL : symbol_or_none(sum->addends[i].word, place - shift);
            if (symbol != NO_SYMBOL)
                terms[count++] = (PageTerm){sum->addends[i].times, symbol};
        }
        if (calculation->rows)
            most = ((int)count * ((int)board->base - 1) + most) / (int)board->base;
        if (place + 1 < sum->width && most > clue->most_carry)
            clue->most_carry = most;
        board->columns[board->column_count++] =
            (PageColumn){clue,
                         place,
                         terms,
                         count,
                         count ? calculation->factor : NO_SYMBOL,
                         symbol_or_none(calculation->total, place),
                         place + 1 < sum->width ? (Span){carries.low, most} : (Span){0, 0}};
    }
}

/* The total is a word that is a whole side, or failing that the last that counts once. */
static Addend *find_total(const ColumnSum *sum, const Expr *condition) {
    Addend *total = sum->addends + sum->count - 1;
    if (total->word != ungrouped(side_of(condition, 1)) &&
        sum->addends->word == ungrouped(side_of(condition, 0)))
        return sum->addends;
    while (total > sum->addends && magnitude_of(total->times) != 1)
        total--;
    return magnitude_of(total->times) == 1 ? total : nullptr;
}

static void add_sum(Board *board, Clue *clue, ColumnSum sum) {
    Addend *total = find_total(&sum, clue->cleared), *end = sum.addends + sum.count;
    Calculation calculation = {sum, NO_SYMBOL, total ? total->word : nullptr, nullptr};
    if (total) {
        int32_t sign = -total->times;
        for (Addend *addend = sum.addends; addend < end; addend++)
            addend->times *= sign;
        memmove(total, total + 1, (size_t)(end - total - 1) * sizeof *total);
        calculation.sum.count--;
    }
    add_columns(board, clue, &calculation);
    clue->is_sum = clue->column_count > 0;
}

/* A word times one digit, equal to a word. */
static bool add_short_product(Board *board, Clue *clue) {
    const Expr *condition = clue->cleared;
    bool is_reversed = side_of(condition, 0)->kind == EXPR_WORD;
    const Expr *product = side_of(condition, is_reversed),
               *total = side_of(condition, !is_reversed);
    if (total->kind != EXPR_WORD || !is_pair(product, OP_MULTIPLY))
        return false;
    bool is_digit_first = product->first->next->length > 1;
    const Expr *word = side_of(product, is_digit_first), *digit = side_of(product, !is_digit_first);
    if (word->kind != EXPR_WORD || digit->kind != EXPR_WORD || digit->length > 1)
        return false;
    size_t width = word->length > total->length ? word->length : total->length;
    add_columns(board, clue,
                &(Calculation){{&(Addend){word, 1}, 1, width}, digit->symbols[0], total, nullptr});
    return true;
}

static void set_in_columns(Board *board, Clue *clue) {
    if (!is_equation(clue) || board->puzzle->digit_bound != board->base ||
        add_short_product(board, clue))
        return;
    ColumnSum sum = column_sum_of(board->puzzle, clue->cleared, board->arena);
    if (sum.addends)
        add_sum(board, clue, sum);
}

static void list_unknowns(Board *board, Clue *clue) {
    bool used[MAX_EXPLAINED] = {false};
    mark_unknowns(clue->condition, used);
    int unknowns[MAX_EXPLAINED];
    for (size_t i = 0; i < board->unknown_count; i++)
        if (used[i])
            unknowns[clue->unknown_count++] = (int)i;
    clue->unknowns = arena_copy(board->arena, unknowns, clue->unknown_count * sizeof *unknowns);
}

static Clue *new_clue(Board *board, ClueKind kind, const Expr *condition, const char *title) {
    if (board->clue_count == MAX_CLUES || board->arena->failed)
        return nullptr;
    Clue *clue = &board->clues[board->clue_count++];
    *clue = (Clue){kind, condition, clear_divisors(board->arena, condition), .title = title};
    list_unknowns(board, clue);
    return clue;
}

Clue *add_clue(Board *board, ClueKind kind, const Expr *condition, const char *title) {
    Clue *clue = new_clue(board, kind, condition, title);
    if (clue && (kind == CLUE_STATED || kind == CLUE_PRODUCT_ROW || kind == CLUE_OF_ROWS))
        set_in_columns(board, clue);
    return clue;
}

void add_total_of_rows(Board *board, const Working *working) {
    ColumnSum sum = {ARENA_NEW(board->arena, Addend, working->row_count), working->row_count,
                     working->total->length};
    Clue *clue = new_clue(board, CLUE_OF_ROWS, working->summary, "the total");
    for (size_t i = 0; clue && i < sum.count; i++) {
        const Row *row = &working->rows[i];
        size_t width = (size_t)row->word->length + row->shift;
        sum.addends[i] = (Addend){row->word, 1};
        sum.width = width > sum.width ? width : sum.width;
    }
    if (clue)
        add_columns(board, clue, &(Calculation){sum, NO_SYMBOL, working->total, working->rows});
}

void add_column_of_square(Board *board, Clue *clue, Symbol digit, Symbol result) {
    const PageTerm *term = arena_copy(board->arena, &(PageTerm){1, digit}, sizeof *term);
    if (!clue || clue->column_count || board->column_count == MAX_COLUMNS)
        return;
    clue->first_column = board->column_count;
    clue->column_count = 1;
    board->columns[board->column_count++] =
        (PageColumn){clue, 0, term, 1, digit, result, {0, (int)board->base - 2}};
}
