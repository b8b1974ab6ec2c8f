#include "random_tree.h"

enum { FIRST_WHOLE_NUMBER = 'M', MOST_PLACES = 6, LARGEST_PLACE = 5000 };

typedef struct {
    char symbols[LONGEST_WORD + 1];
    size_t length;
} Symbols;

static unsigned base_of_puzzle(const Grower *grower) {
    return grower->board.rules.base;
}

static bool digits_pass_base(const Grower *grower) {
    return grower->board.rules.digits & ~digits_below(base_of_puzzle(grower));
}

/* It is never so for arithmetic alone. */
static bool sometimes(Grower *grower, unsigned chances) {
    return grower->has_phrases && below(grower, chances) == chances - 1;
}

static NodeKind node_among(Grower *grower, NodeKind first, NodeKind last) {
    return (NodeKind)(first + below(grower, last - first + 1));
}

static Tree *new_tree(Grower *grower, NodeKind node) {
    Tree *tree = ARENA_ZEROED(&grower->arena, Tree, 1);
    tree->node = node;
    grower->nodes[grower->place] |= (uint64_t)1 << node;
    return tree;
}

static void add_operand(Tree *tree, const Tree *operand) {
    tree->operands[tree->count++] = operand;
}

static void add_symbol(Symbols *to, unsigned symbol) {
    to->symbols[to->length++] = (char)symbol;
}

static void shuffle(Grower *grower, Symbols *all) {
    for (size_t i = all->length; i > 1; i--) {
        char *other = &all->symbols[below(grower, (unsigned)i)], kept = *other;
        *other = all->symbols[i - 1];
        all->symbols[i - 1] = kept;
    }
}

/* Those that a word may have. `own_base` is 0 for the puzzle's. An option adds no letter, and a
 * goal cannot keep one below a base. */
static Symbols letters_for(const Grower *grower, unsigned own_base, bool is_lone) {
    const Board *board = &grower->board;
    Symbols letters = {};
    uint64_t fitting = own_base  ? digits_below(own_base)
                       : is_lone ? UINT64_MAX
                                 : digits_below(base_of_puzzle(grower));
    if (!own_base && !is_lone && digits_pass_base(grower))
        return letters;
    for (unsigned letter = 'A'; letter < 'A' + grower->letters; letter++) {
        const char *known = memchr(board->names, (int)letter, board->count);
        if (grower->place == IN_PUZZLE ||
            (known && (grower->place == IN_GIVEN ||
                       !(board_digits(board, (size_t)(known - board->names)) & ~fitting))))
            add_symbol(&letters, letter);
    }
    return letters;
}

static void write_base(Grower *grower, unsigned base) {
    static const char *const subscripts[] = {"₀", "₁", "₂", "₃", "₄", "₅", "₆", "₇", "₈", "₉"};
    if (below(grower, 2))
        buffer_format(grower->out, "_{%u}", base);
    else
        buffer_format(grower->out, "%s%s", base < 10 ? "" : subscripts[base / 10],
                      subscripts[base % 10]);
}

static const Tree *word_of(Grower *grower, const char *spelling, unsigned own_base) {
    Tree *tree = new_tree(grower, own_base ? NODE_BASED_WORD : NODE_WORD);
    bool is_decimal = grower->place != IN_PUZZLE && !spelling[strspn(spelling, "0123456789")];
    Board copy = grower->board, *board = grower->place == IN_GOAL ? &copy : &grower->board;
    tree->word =
        own_base ? board_based_word(board, spelling, own_base) : board_word(board, spelling);
    tree->base = own_base ? own_base : is_decimal ? 10 : base_of_puzzle(grower);
    buffer_text(grower->out, spelling);
    if (own_base)
        write_base(grower, own_base);
    return tree;
}

static Symbols spell(Grower *grower, size_t length, unsigned own_base) {
    Symbols letters = letters_for(grower, own_base, length == 1), word = {};
    unsigned base = own_base ? own_base : base_of_puzzle(grower);
    while (word.length < length) {
        unsigned least =
            !word.length && !(grower->board.rules.leading_zeros && grower->has_phrases);
        if (!letters.length || !below(grower, 6)) {
            add_symbol(&word, '0' + least + below(grower, (base < 10 ? base : 10) - least));
        } else if (grower->place == IN_PUZZLE && grower->blanks_left &&
                   !below(grower, grower->board.rules.blanks_unlike_letters ? 3 : 30)) {
            grower->blanks_left--;
            add_symbol(&word, '?');
        } else {
            add_symbol(&word, (unsigned)letters.symbols[below(grower, (unsigned)letters.length)]);
        }
    }
    return word;
}

static size_t huge_length(Grower *grower, unsigned base) {
    return 130 / highest_bit(base) + below(grower, 8);
}

static size_t draw_length(Grower *grower, unsigned base) {
    if (sometimes(grower, 25))
        return huge_length(grower, base);
    if (digits_pass_base(grower) && below(grower, 4))
        return 1;
    return below(grower, 14) ? 1 + below(grower, 3 + sometimes(grower, 3)) : 8 + below(grower, 40);
}

static const Tree *whole_number(Grower *grower, unsigned index) {
    Tree *tree = new_tree(grower, NODE_WHOLE_NUMBER);
    const Range *range = &grower->ranges[index];
    char name = (char)(FIRST_WHOLE_NUMBER + index);
    tree->word = board_whole_number(&grower->board, name, range->least, range->most);
    tree->base = base_of_puzzle(grower);
    tree->origin = range_origin(range->least);
    buffer_byte(grower->out, name);
    return tree;
}

void write_range(Grower *grower, unsigned index) {
    whole_number(grower, index);
    buffer_format(grower->out, " in %lld..%lld", (long long)grower->ranges[index].least,
                  (long long)grower->ranges[index].most);
}

static const Tree *grow_leaf(Grower *grower, bool is_short) {
    if (grower->range_count && sometimes(grower, 2))
        return whole_number(grower, below(grower, grower->range_count));
    unsigned own_base = 0;
    if (sometimes(grower, 20))
        own_base = 2 + below(grower, sometimes(grower, 5) ? CRYPTA_MAX_BASE - 1 : 11);
    size_t length =
        is_short ? 1 : draw_length(grower, own_base ? own_base : base_of_puzzle(grower));
    Symbols word = spell(grower, length, own_base);
    return word_of(grower, word.symbols, own_base);
}

static Tree *open_call(Grower *grower, NodeKind node) {
    buffer_format(grower->out, "%s%s(", node >= NODE_PRIME && sometimes(grower, 4) ? "is_" : "",
                  node_text(node));
    return new_tree(grower, node);
}

static void separate(Grower *grower, const Tree *call) {
    buffer_text(grower->out, call->count ? ", " : "");
}

/* Words with about as many different symbols as the base has digits, or with fewer. */
static void deal_digits(Grower *grower, Tree *call) {
    unsigned base = base_of_puzzle(grower);
    Symbols all = letters_for(grower, 0, false), digits = {};
    for (unsigned digit = below(grower, 4) != 0; digit < base && digit < 10; digit++)
        add_symbol(&digits, '0' + digit);
    shuffle(grower, &all);
    shuffle(grower, &digits);
    all.length -= all.length && !below(grower, 3);
    size_t wanted =
        call->node == NODE_PANDIGITAL ? base - below(grower, 2) : all.length + !below(grower, 3);
    wanted += !wanted || sometimes(grower, 12);
    while (all.length < wanted && digits.length)
        add_symbol(&all, (unsigned)digits.symbols[--digits.length]);
    if (sometimes(grower, 12))
        add_symbol(&all, (unsigned)all.symbols[0]);
    shuffle(grower, &all);
    for (size_t at = 0; at < all.length;) {
        Symbols word = {};
        do
            add_symbol(&word, (unsigned)all.symbols[at++]);
        while (at < all.length && (call->count + 1 == MOST_OPERANDS || below(grower, 3)));
        separate(grower, call);
        add_operand(call, word_of(grower, word.symbols, 0));
    }
}

/* A word that reads nearly the same backwards, or two with nearly the same symbols. */
static void grow_alike(Grower *grower, Tree *call) {
    size_t length = draw_length(grower, base_of_puzzle(grower)) + 1;
    Symbols word = spell(grower, length, 0), other = word;
    if (call->node == NODE_ANAGRAM) {
        add_operand(call, word_of(grower, word.symbols, 0));
        separate(grower, call);
        shuffle(grower, &other);
    }
    Symbols letters = letters_for(grower, 0, false);
    for (size_t i = 0; i < length; i++) {
        if (call->node == NODE_PALINDROME && 2 * i >= length)
            other.symbols[i] = other.symbols[length - 1 - i];
        if (other.symbols[i] == '?' || (letters.length && !below(grower, (unsigned)length)))
            other.symbols[i] = letters.symbols[below(grower, (unsigned)letters.length)];
    }
    add_operand(call, word_of(grower, other.symbols, 0));
}

static size_t draw_operand_count(Grower *grower, NodeKind node) {
    if (node >= NODE_MIN && node <= NODE_LCM)
        return 2 + sometimes(grower, 4);
    if (node == NODE_CONCAT || node == NODE_COUNT || node >= NODE_DISTINCT)
        return 1 + below(grower, 3);
    return node == NODE_ANAGRAM ? 2 : 1;
}

static const Tree *grow(Grower *grower, unsigned depth, bool is_short);
static const Tree *grow_logic(Grower *grower, unsigned depth, unsigned value_depth,
                              NodeKind parent);

static const Tree *grow_operation(Grower *grower, NodeKind node, unsigned depth, bool is_short) {
    Tree *tree = new_tree(grower, node);
    bool is_factorial = node == NODE_FACTORIAL, is_power = node == NODE_POWER;
    buffer_text(grower->out, node == NODE_NEGATE ? "(-" : "(");
    add_operand(tree, grow(grower, is_factorial ? depth / 2 : depth - 1, is_short || is_factorial));
    buffer_text(grower->out, node == NODE_NEGATE ? "" : node_text(node));
    if (node < NODE_NEGATE)
        add_operand(tree, grow(grower, is_power ? depth / 2 : depth - 1, is_short || is_power));
    buffer_byte(grower->out, ')');
    return tree;
}

/* Left to chance, a call would seldom meet a fraction, a huge number or no value. */
static const Tree *grow_argument(Grower *grower, unsigned depth, bool is_short) {
    if (sometimes(grower, 6))
        return grow_operation(grower, NODE_DIVIDE, 1, is_short);
    if (!is_short && sometimes(grower, 16)) {
        Symbols word = spell(grower, huge_length(grower, base_of_puzzle(grower)), 0);
        return word_of(grower, word.symbols, 0);
    }
    return grow(grower, sometimes(grower, 3) ? 0 : depth, is_short);
}

/* `depth` is that of its operands. */
static const Tree *grow_call(Grower *grower, NodeKind node, unsigned depth, bool is_short) {
    Tree *call = open_call(grower, node);
    if (node >= NODE_DISTINCT && sometimes(grower, 2))
        deal_digits(grower, call);
    else if ((node == NODE_PALINDROME || node == NODE_ANAGRAM) && sometimes(grower, 3))
        grow_alike(grower, call);
    else
        for (size_t count = draw_operand_count(grower, node); call->count < count;) {
            separate(grower, call);
            add_operand(call,
                        node == NODE_COUNT
                            ? grow_logic(grower, grower->place == IN_GOAL || sometimes(grower, 4),
                                         depth, NODE_COUNT)
                            : grow_argument(grower, depth, is_short));
        }
    buffer_byte(grower->out, ')');
    return call;
}

static const Tree *grow(Grower *grower, unsigned depth, bool is_short) {
    static const NodeKind nodes[] = {
        NODE_ADD,      NODE_ADD,    NODE_SUBTRACT, NODE_SUBTRACT,     NODE_MULTIPLY, NODE_MULTIPLY,
        NODE_MULTIPLY, NODE_DIVIDE, NODE_DIVIDE,   NODE_FLOOR_DIVIDE, NODE_MODULO,   NODE_POWER,
        NODE_NEGATE,   NODE_SQRT,   NODE_ABS,      NODE_FACTORIAL};
    if (!depth || !below(grower, 5))
        return grow_leaf(grower, is_short);
    NodeKind node = sometimes(grower, 2) ? node_among(grower, NODE_MIN, NODE_COUNT)
                                         : nodes[below(grower, COUNT_OF(nodes))];
    if (node >= NODE_SQRT)
        return grow_call(grower, node, depth - 1, is_short);
    return grow_operation(grower, node, depth, is_short);
}

const Tree *grow_value(Grower *grower, unsigned depth) {
    /* Only a count can bring conditions into a goal. */
    if (grower->place == IN_GOAL && depth > 1 && sometimes(grower, 3))
        return grow_call(grower, NODE_COUNT, 1, false);
    return grow(grower, depth, false);
}

static const Tree *compare_with(Grower *grower, const Tree *left, unsigned depth) {
    Tree *tree = new_tree(grower, below(grower, 2) && !sometimes(grower, 3)
                                      ? NODE_EQUAL
                                      : node_among(grower, NODE_EQUAL, NODE_AT_LEAST));
    buffer_format(grower->out, " %s ", node_text(tree->node));
    add_operand(tree, left);
    add_operand(tree, grow_value(grower, below(grower, depth ? depth : 1)));
    return tree;
}

static const Tree *grow_test(Grower *grower, unsigned depth) {
    unsigned own_depth = below(grower, depth + 1);
    if (sometimes(grower, 3))
        return grow_call(grower, node_among(grower, NODE_TRIANGULAR, NODE_PANDIGITAL), own_depth,
                         false);
    if (!below(grower, grower->has_phrases ? 6 : 4))
        return grow_call(grower, node_among(grower, NODE_PRIME, NODE_EVEN), own_depth, false);
    const Tree *first = compare_with(grower, grow_value(grower, own_depth), depth);
    if (!sometimes(grower, 6))
        return first;
    Tree *chain = new_tree(grower, NODE_CHAIN);
    add_operand(chain, first);
    for (size_t count = 2 + sometimes(grower, 4); chain->count < count;)
        add_operand(chain,
                    compare_with(grower, chain->operands[chain->count - 1]->operands[1], depth));
    return chain;
}

/* Parentheses are often left out where the manual's order of binding allows it. */
static const Tree *grow_logic(Grower *grower, unsigned depth, unsigned value_depth,
                              NodeKind parent) {
    static const NodeKind nodes[] = {NODE_NOT, NODE_AND, NODE_OR, NODE_OR};
    if (!depth || !sometimes(grower, 2))
        return grow_test(grower, value_depth);
    NodeKind node = nodes[below(grower, COUNT_OF(nodes))];
    Tree *tree = new_tree(grower, node);
    bool is_grouped = (parent >= NODE_NOT && node > parent) || sometimes(grower, 3);
    buffer_text(grower->out, is_grouped ? "(" : "");
    for (size_t count = node == NODE_NOT ? 1 : 2 + sometimes(grower, 3); tree->count < count;) {
        if (node == NODE_NOT)
            buffer_text(grower->out, "not ");
        else if (tree->count)
            buffer_format(grower->out, " %s ",
                          !sometimes(grower, 4) ? node_text(node)
                          : node == NODE_AND    ? "&&"
                                                : "||");
        add_operand(tree, grow_logic(grower, depth - 1, value_depth > 2 ? 2 : value_depth, node));
    }
    buffer_text(grower->out, is_grouped ? ")" : "");
    return tree;
}

const Tree *grow_condition(Grower *grower, unsigned depth) {
    return grow_logic(grower, depth, 3, NODE_OR);
}

/* It is short, but may lie far from 0, and often passes a power of the base. */
static Range draw_range(Grower *grower) {
    int64_t place = 1, base = base_of_puzzle(grower);
    /* Without the sieve, a search goes through every filling of the places. */
    for (unsigned i = below(grower, MOST_PLACES); i && place * base <= LARGEST_PLACE; i--)
        place *= base;
    int64_t widest = place * base < 60 ? place * base : 60;
    int64_t width = below(grower, (unsigned)widest), start = below(grower, (unsigned)width + 1);
    const int64_t leasts[] = {
        0, 1, -start, -width - start, place - start, place * below(grower, (unsigned)base)};
    int64_t least = leasts[below(grower, COUNT_OF(leasts))];
    return (Range){.least = least, .most = least + width};
}

static crypta_rules draw_rules(Grower *grower) {
    static const unsigned bases[] = {2, 3, 4, 5, 6, 7, 8, 10, 10, 10, 16, 40};
    crypta_rules rules = {.base = bases[below(grower, COUNT_OF(bases))]};
    if (sometimes(grower, 3))
        rules.base = sometimes(grower, 12) ? CRYPTA_MAX_BASE : 3 + below(grower, 4);
    rules.repeats = !below(grower, 3);
    rules.leading_zeros = !below(grower, 3);
    rules.no_lone_zero = !below(grower, 4);
    rules.blanks_unlike_letters = sometimes(grower, 6);
    if (!below(grower, 4))
        rules.digits = digits_below(rules.base) & ~only_digit(below(grower, rules.base));
    /* One draw to a statement, since compilers order operands differently. */
    if (sometimes(grower, 10) && rules.base < CRYPTA_MAX_BASE) {
        rules.digits = digits_below(3 + below(grower, 10));
        rules.digits ^= below(grower, 4);
        rules.digits |= only_digit(rules.base + below(grower, CRYPTA_MAX_BASE - rules.base));
    }
    return rules;
}

void start_growing(Grower *grower, Choose *choose, void *context, bool has_phrases) {
    *grower = (Grower){
        .choose = choose, .context = context, .has_phrases = has_phrases, .blanks_left = 4};
    grower->board.rules = draw_rules(grower);
    unsigned base = base_of_puzzle(grower), most_letters = base > 10 ? 3 : 5;
    grower->range_count = sometimes(grower, 3) ? 1 + sometimes(grower, 4) : 0;
    for (unsigned i = 0; i < grower->range_count; i++)
        grower->ranges[i] = draw_range(grower);
    if (has_phrases)
        most_letters = grower->range_count || base > 10 ? 2 : base > 6 ? 3 : base;
    grower->letters = 1 + below(grower, most_letters);
    if (sometimes(grower, 3))
        grower->letters = most_letters;
}

void grow_into(Grower *grower, Place place, Buffer *out) {
    grower->place = place;
    grower->board.in_option = place != IN_PUZZLE;
    grower->out = out;
}
