#include "random_system.h"

#include "base/number_theory.h"
#include "base/value.h"

enum {
    MOST_TREES = 128,
    MOST_CONDITIONS = 3,
    MOST_FILLINGS = 6000,
    HUGE_BITS = 128,
    SLOW_BITS = 4000
};

typedef struct Tree Tree;
struct Tree {
    char op; /* 'w' for a word, 'n' negates, 's' is sqrt, 'a' is abs, 'f' floor-divides */
    Word word;
    const Tree *left, *right;
};

typedef struct {
    unsigned test;
    const Tree *left, *right;
} Test;

static const char *const tests[] = {
    "=", "!=", "<", "<=", ">", ">=", "prime", "square", "cube", "odd", "even"};
enum { FIRST_PREDICATE = 6 };

typedef struct {
    RandomSystem *system;
    unsigned (*choose)(void *context, unsigned bound);
    void *context;
    Board board;
    Buffer *out;
    unsigned letters;
    size_t tree_count, test_count;
    Tree trees[MOST_TREES];
    Test tests[MOST_CONDITIONS];
    const Tree *goal;
    Arena arena, best_arena;
    Value best;
    bool unfit;
} Draw;

static unsigned below(Draw *draw, unsigned bound) {
    return draw->choose(draw->context, bound);
}

/* A goal's words are letters that the puzzle has, and no zero rule binds them. */
static void grow_word(Draw *draw, Tree *tree, bool is_short) {
    bool in_goal = draw->out == &draw->system->goal;
    unsigned base = draw->board.rules.base;
    char spelling[64] = "";
    size_t length = is_short ? 1 : below(draw, 14) ? 1 + below(draw, 3) : 8 + below(draw, 40);
    for (size_t i = 0; i < length; i++) {
        if (in_goal)
            spelling[i] = draw->board.names[below(draw, (unsigned)draw->board.count)];
        else if (below(draw, 6))
            spelling[i] =
                (char)(below(draw, 30) || draw->board.count > 8 ? 'A' + below(draw, draw->letters)
                                                                : '?');
        else
            spelling[i] = (char)('0' + (i ? 0U : 1U) + below(draw, (base < 10 ? base : 10) - !i));
    }
    Board copy = draw->board;
    draw->unfit |= in_goal && strchr(spelling, '?');
    if (!draw->unfit)
        tree->word = board_word(in_goal ? &copy : &draw->board, spelling);
    buffer_text(draw->out, spelling);
}

static const Tree *grow(Draw *draw, unsigned depth, bool is_short) {
    static const char ops[] = "++--***//f%^nsa!";
    Tree *tree = &draw->trees[draw->tree_count++];
    *tree = (Tree){.op = (char)(depth && below(draw, 5) ? ops[below(draw, sizeof ops - 1)] : 'w')};
    if (tree->op == 'w') {
        grow_word(draw, tree, is_short);
        return tree;
    }
    buffer_text(draw->out, tree->op == 'n'   ? "(-"
                           : tree->op == 's' ? "sqrt("
                           : tree->op == 'a' ? "abs("
                                             : "(");
    tree->left = grow(draw, tree->op == '!' ? depth / 2 : depth - 1, is_short || tree->op == '!');
    if (!strchr("nsa", tree->op))
        buffer_text(draw->out, tree->op == 'f' ? "//" : (char[]){tree->op, '\0'});
    if (!strchr("nsa!", tree->op))
        tree->right =
            grow(draw, tree->op == '^' ? depth / 2 : depth - 1, is_short || tree->op == '^');
    buffer_byte(draw->out, ')');
    return tree;
}

static Value word_value(Draw *draw, const Word *word) {
    Integer value = integer_of(0);
    for (size_t column = word->length; column--;)
        value = integer_add(
            &draw->arena, integer_multiply(&draw->arena, value, integer_of(draw->board.rules.base)),
            integer_of(word_digit(&draw->board, word, column)));
    return value_of(value);
}

static Value calculate(Arena *arena, char op, Value a, Value b) {
    switch (op) {
    case '+':
        return value_add(arena, a, b);
    case '-':
        return value_add(arena, a, value_negate(b));
    case '*':
        return value_multiply(arena, a, b);
    case '/':
        return value_divide(arena, a, b);
    case 'f':
        return value_floor_divide(arena, a, b);
    case '%':
        return value_modulo(arena, a, b);
    case '^':
        return value_power(arena, a, b);
    case 'n':
        return value_negate(a);
    case 'a':
        return a.top.value < 0 ? value_negate(a) : a;
    case 's':
        return value_root(arena, a, value_of(integer_of(2)));
    default:
        return value_factorial(arena, a, a);
    }
}

static Value value_of_tree(Draw *draw, const Tree *tree) {
    if (tree->op == 'w')
        return word_value(draw, &tree->word);
    Value a = value_of_tree(draw, tree->left),
          b = tree->right ? value_of_tree(draw, tree->right) : a;
    Value result = draw->unfit ? a : calculate(&draw->arena, tree->op, a, b);
    size_t bits = integer_bits(result.top) + integer_bits(result.bottom);
    draw->unfit |= result.kind == VALUE_VAST || result.kind == VALUE_UNKNOWN || bits > SLOW_BITS;
    draw->system->met_undefined |= result.kind == VALUE_UNDEFINED;
    draw->system->met_negative |= result.top.value < 0;
    draw->system->met_huge |= bits > HUGE_BITS;
    return result;
}

static bool test_holds(Draw *draw, const Test *test) {
    Value a = value_of_tree(draw, test->left),
          b = test->right ? value_of_tree(draw, test->right) : a;
    if (draw->unfit || a.kind != VALUE_EXACT || b.kind != VALUE_EXACT)
        return false;
    int order = value_compare(&draw->arena, a, b);
    if (test->test < FIRST_PREDICATE)
        return (bool[]){order == 0, order != 0, order<0, order <= 0, order> 0,
                        order >= 0}[test->test];
    unsigned predicate = test->test - FIRST_PREDICATE;
    if (!value_is_integer(a))
        return false;
    if (predicate == 0)
        return integer_is_prime(&draw->arena, a.top);
    if (predicate <= 2)
        return value_root(&draw->arena, a, value_of(integer_of(predicate + 1))).kind == VALUE_EXACT;
    return integer_residue(a.top, 2) == (predicate == 3);
}

/* A better value throws away the solutions so far. */
static bool is_best_so_far(Draw *draw) {
    Value score = value_of_tree(draw, draw->goal);
    if (score.kind != VALUE_EXACT)
        return false;
    score = draw->system->rules.maximize ? score : value_negate(score);
    int order = draw->system->solutions.size ? value_compare(&draw->arena, score, draw->best) : 1;
    if (order > 0) {
        draw->best = value_copy(&draw->best_arena, score);
        draw->system->solutions.size = 0;
    }
    return order >= 0;
}

static bool system_holds(const Board *board, void *context) {
    (void)board;
    Draw *draw = context;
    bool holds = !draw->unfit;
    arena_reset(&draw->arena);
    for (size_t i = 0; !draw->unfit && i < draw->test_count; i++)
        holds &= test_holds(draw, &draw->tests[i]);
    return holds && (!draw->goal || is_best_so_far(draw));
}

static void grow_test(Draw *draw, Test *test) {
    test->test = below(draw, 2) ? 0 : below(draw, COUNT_OF(tests));
    if (test->test >= FIRST_PREDICATE)
        buffer_format(draw->out, "%s(", tests[test->test]);
    test->left = grow(draw, below(draw, 4), false);
    if (test->test >= FIRST_PREDICATE) {
        buffer_byte(draw->out, ')');
        return;
    }
    buffer_format(draw->out, " %s ", tests[test->test]);
    test->right = grow(draw, below(draw, 3), false);
}

static crypta_rules draw_rules(Draw *draw) {
    static const unsigned bases[] = {2, 3, 4, 5, 6, 7, 8, 10, 10, 10, 16, 40};
    crypta_rules rules = {.base = bases[below(draw, COUNT_OF(bases))]};
    rules.repeats = !below(draw, 3);
    rules.leading_zeros = !below(draw, 3);
    rules.no_lone_zero = !below(draw, 4);
    rules.digits =
        digits_below(rules.base) & ~only_digit(below(draw, 4) ? 63 : below(draw, rules.base));
    return rules;
}

bool draw_system(RandomSystem *system, unsigned (*choose)(void *context, unsigned bound),
                 void *context) {
    static Draw draw;
    *system = (RandomSystem){0};
    draw = (Draw){.system = system, .choose = choose, .context = context, .out = &system->text};
    system->rules = draw.board.rules = draw_rules(&draw);
    draw.letters = 1 + below(&draw, system->rules.base > 10 ? 3 : 5);
    draw.test_count = below(&draw, 2) ? 1 : 1 + below(&draw, MOST_CONDITIONS);
    for (size_t i = 0; i < draw.test_count; i++) {
        buffer_text(draw.out, i ? "; " : "");
        grow_test(&draw, &draw.tests[i]);
    }
    if (!draw.board.count || board_size(&draw.board) > MOST_FILLINGS)
        return false;
    if (!below(&draw, 5)) {
        draw.out = &system->goal;
        draw.goal = grow(&draw, below(&draw, 3), false);
        *(below(&draw, 2) ? &system->rules.maximize : &system->rules.minimize) =
            buffer_string(draw.out);
    }
    brute_force(&draw.board, system_holds, &draw, &system->solutions);
    arena_free(&draw.arena);
    arena_free(&draw.best_arena);
    buffer_string(&system->text);
    return !draw.unfit;
}

void free_system(RandomSystem *system) {
    crypta_buffer_free(&system->text);
    crypta_buffer_free(&system->goal);
    crypta_buffer_free(&system->solutions);
}
