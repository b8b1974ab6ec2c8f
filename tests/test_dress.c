/* Random puzzles of every layout, dressed as people paste them. Each must give the clean puzzle's
 * count or one error, and leave the puzzles round it alone. */
#include "support.h"

#include <ctype.h>
#include <stdio.h>

typedef enum { SUM, DIFFERENCE, MULTIPLICATION, DIVISION, ROOT, GRID, KIND_COUNT } Kind;

typedef struct {
    Random random;
    Kind kind;
    bool is_drawn, has_blanks;
    bool may_be_refused; /* some of the dress is not promised to be read */
    bool is_double_spaced, lacks_rules;
    const char *stroke;
    Buffer text;
} Case;

static int terminal_width(uint32_t code) {
    return code >= 0x3000 || code == 0x2B1C ? 2 : 1;
}

static const crypta_rules usual = {.character_width = terminal_width};

#define ANY_OF(c, ...)                                                                             \
    any_of(c, (const char *const[]){__VA_ARGS__}, COUNT_OF(((const char *const[]){__VA_ARGS__})))

static const char *any_of(Case *c, const char *const *texts, size_t count) {
    return texts[choose(&c->random, (unsigned)count)];
}

static unsigned number(Case *c, unsigned shortest, unsigned longest) {
    unsigned value = pick(&c->random, 1, 9);
    for (unsigned length = pick(&c->random, shortest, longest); --length;)
        value = value * 10 + (one_in(&c->random, 8) ? 0 : pick(&c->random, 0, 9));
    return value;
}

static void write_calculation(Case *c, Buffer *out) {
    unsigned a = number(c, 2, 3), b = number(c, 2, 3), d = number(c, 1, 3), e = number(c, 1, 3);
    if (c->kind == SUM)
        buffer_format(out, one_in(&c->random, 2) ? "%u+%u" : "%u+%u+%u", a * 11, b * 7, d);
    else if (c->kind == DIFFERENCE)
        buffer_format(out, "%u-%u", a * 11 + b, b);
    else if (c->kind == MULTIPLICATION)
        buffer_format(out, "%u*%u", a, b);
    else if (c->kind == DIVISION)
        buffer_format(out, "%u/%u", a * b + (one_in(&c->random, 2) ? d % b : 0), b);
    else if (c->kind == ROOT)
        buffer_format(out, "sqrt(%u)", a * a + (one_in(&c->random, 2) ? d % a : 0));
    else
        buffer_format(out, "%u+%u=%u; - - -; %u+%u=%u; = = =; %u+%u=%u", a + d, b + e,
                      a + b + d + e, d, e, d + e, a, b, a + b);
}

static void make_clean(Case *c) {
    Buffer calculation = {};
    write_calculation(c, &calculation);
    crypta_cipher cipher = {ANY_OF(c, "BLACKHORSE", "CUMBERLAND", "PATHFINDER", "VOLKSWAGEN"),
                            (crypta_order)choose(&c->random, 4),
                            c->kind >= MULTIPLICATION && c->kind <= ROOT};
    crypta_puzzle *puzzle = crypta_puzzle_new();
    crypta_error error;
    if (!crypta_encode(puzzle, calculation.data, calculation.size, &cipher, &usual, &error))
        fail_msg("%s: %s", buffer_string(&calculation), error.message);
    if (c->is_drawn) {
        crypta_print_puzzle(&c->text, puzzle, nullptr, true);
    } else {
        /* A count's line has every puzzle on one line. */
        crypta_solver *solver = crypta_solver_new(nullptr, &error);
        crypta_output line = {};
        crypta_result result;
        buffer_clear(&calculation);
        crypta_print_puzzle(&calculation, puzzle, nullptr, false);
        assert_true(
            crypta_answer(solver, puzzle, &(crypta_source){calculation.data, calculation.size, 0},
                          &(crypta_request){.question = CRYPTA_UNIQUE}, &line, &result, &error));
        line.text.size--;
        buffer_text(&c->text, strchr(buffer_string(&line.text), '\t') + 1);
        crypta_buffer_free(&line.text);
        crypta_solver_free(solver);
    }
    for (size_t i = 0; c->has_blanks && i + 1 < c->text.size; i++)
        if (isupper((unsigned char)c->text.data[i]) && one_in(&c->random, 5))
            c->text.data[i] = '?';
    crypta_puzzle_free(puzzle);
    crypta_buffer_free(&calculation);
}

static void replace_text(Case *c, Buffer *text) {
    crypta_buffer_free(&c->text);
    c->text = *text;
}

static void replace_all(Case *c, const char *old, const char *replacement) {
    Buffer text = {};
    const char *at = buffer_string(&c->text);
    for (const char *found; (found = strstr(at, old)) != nullptr; at = found + strlen(old))
        buffer_format(&text, "%.*s%s", (int)(found - at), at, replacement);
    buffer_text(&text, at);
    replace_text(c, &text);
}

static void surround(Case *c, const char *before, const char *after) {
    Buffer text = {};
    buffer_format(&text, "%s%s%s", before, buffer_string(&c->text), after);
    replace_text(c, &text);
}

/* Calls `change` on each line, which appends what is to stand for it, with its line end. */
static void change_lines(Case *c, void (*change)(Case *, Buffer *, const char *, int)) {
    Buffer text = {};
    for (const char *at = buffer_string(&c->text), *stop; *at; at = stop + (*stop != '\0')) {
        stop = at + strcspn(at, "\n");
        change(c, &text, at, (int)(stop - at));
    }
    text.size--;
    replace_text(c, &text);
}

static bool is_rule(const char *line, int size) {
    size_t indent = strspn(line, " ");
    return indent + strspn(line + indent, "-") == (size_t)size;
}

static void drop_rule(Case *, Buffer *out, const char *line, int size) {
    if (!is_rule(line, size))
        buffer_format(out, "%.*s\n", size, line);
}

static void restyle_rule(Case *c, Buffer *out, const char *line, int size) {
    bool is_long = is_rule(line, size) && size > 1 && line[size - 2] == '-';
    for (int i = 0; i < size; i++)
        buffer_format(out, "%s", is_long && line[i] == '-' ? c->stroke : (char[]){line[i], '\0'});
    buffer_byte(out, '\n');
}

static void space_out(Case *, Buffer *out, const char *line, int size) {
    for (int i = 0; i < size; i++) {
        buffer_byte(out, line[i]);
        if ((line[i + 1] & 0xC0) != 0x80)
            buffer_byte(out, (char)(is_rule(line, size) ? line[i] : ' '));
    }
    buffer_byte(out, '\n');
}

static void lose_indentation(Case *, Buffer *out, const char *line, int size) {
    int indent = (int)strspn(line, " ");
    buffer_format(out, "%.*s\n", size - indent, line + indent);
}

static void change_signs(Case *c) {
    replace_all(c, " * ", ANY_OF(c, " \xC3\x97 ", " x ", " \xC2\xB7 ", " \xD1\x85 ", " \\times "));
    replace_all(c, "\xC3\x97 ", c->is_drawn ? ANY_OF(c, "x ", "\xD1\x85 ", "\xE2\x9C\x95 ") : "* ");
    replace_all(c, " / ", ANY_OF(c, " \xC3\xB7 ", " : ", " \\div "));
    replace_all(c, " ) ", ANY_OF(c, " | ", " \xE2\x9F\x8C ", " ) "));
    replace_all(c, "- ", ANY_OF(c, "\xE2\x88\x92 ", "\xE2\x80\x93 "));
    if (!c->is_drawn)
        replace_all(c, "+", ANY_OF(c, "\xEF\xBC\x8B", "\xE2\x9E\x95"));
}

/* Some blanks also draw rules or start comments, and only a drawing's own shape tells which. */
static void change_blanks(Case *c) {
    bool is_odd = one_in(&c->random, 2) && c->is_drawn && c->kind != GRID && !c->is_double_spaced &&
                  !c->lacks_rules;
    c->may_be_refused |= is_odd;
    replace_all(c, "?",
                is_odd ? ANY_OF(c, "#", "_", ".")
                       : ANY_OF(c, "\xE2\x96\xA1", "\xE2\x98\x90", "\xE2\x96\xA2"));
}

static void dress_line(Case *c) {
    const char *end = buffer_string(&c->text) + c->text.size;
    bool ends_in_word = isalpha(end[-1]) && isalpha(end[-2]) && isalpha(end[-3]);
    if (one_in(&c->random, 3))
        change_signs(c);
    else if (one_in(&c->random, 3) && c->kind != GRID)
        replace_all(c, " ", "");
    if (one_in(&c->random, 3))
        surround(c, "", ends_in_word && !c->has_blanks ? ANY_OF(c, "?", "!", " ?", ".") : ".");
    static const char *const pairs[][2] = {
        {"(", ")"},     {"$", "$"},   {"`", "`"},
        {"\"", "\""},   {"**", "**"}, {"\xE3\x80\x8C", "\xE3\x80\x8D"},
        {"\\(", "\\)"}, {"[", "]"},   {"$$ ", " $$"}};
    unsigned pair = choose(&c->random, 3 * COUNT_OF(pairs));
    if (pair < COUNT_OF(pairs))
        surround(c, pairs[pair][0], pairs[pair][1]);
    if (one_in(&c->random, 2))
        surround(c,
                 ANY_OF(c, "- ", "* ", "\xE2\x80\xA2 ", "a) ", "Q1. ", "12. ", "(3) ", "> ",
                        "Puzzle 4: ", "iv) ", "\t"),
                 "");
    if (one_in(&c->random, 6))
        surround(c, "", " # from a book");
}

static void dress_drawing(Case *c) {
    bool is_grid = c->kind == GRID;
    if ((c->lacks_rules = one_in(&c->random, 4))) {
        change_lines(c, drop_rule);
        c->may_be_refused |= c->kind == MULTIPLICATION;
    }
    if (one_in(&c->random, 8)) {
        change_lines(c, lose_indentation);
        c->may_be_refused = true;
    }
    if (one_in(&c->random, 4) && !is_grid)
        change_lines(c, space_out);
    c->stroke = ANY_OF(c, "\xE2\x94\x80", "=", "_", "\xE2\x80\x94", "~");
    if (one_in(&c->random, 3))
        change_lines(c, restyle_rule);
    if (one_in(&c->random, 3))
        change_signs(c);
    if (one_in(&c->random, 4)) {
        surround(c, "    ", "");
        replace_all(c, "\n", "  \n    ");
    }
    if ((c->is_double_spaced = one_in(&c->random, 5)))
        replace_all(c, "\n", "\n\n");
    if (one_in(&c->random, 4))
        surround(c, ANY_OF(c, "a)\n", "Q1.\n", "(2)\n", "12)\n", "Problem 3.\n", "# a sum\n"), "");
}

static void dress(Case *c) {
    (c->is_drawn ? dress_drawing : dress_line)(c);
    if (c->has_blanks && one_in(&c->random, 2))
        change_blanks(c);
    if (one_in(&c->random, 5))
        surround(c, ANY_OF(c, "```\n", "```text\n"), "\n```");
    if (one_in(&c->random, 5))
        surround(c,
                 ANY_OF(c, "Solve this:\n", "\xE9\xA2\x98\xEF\xBC\x9A\n", "Find the digits:\n\n"),
                 "");
    surround(c, ANY_OF(c, "I+BB=ILL\n\n", "\xEF\xBB\xBFI+BB=ILL\n\n", " I\n+BB\n---\nILL\n\n\n"),
             c->is_drawn ? "\n\nTWO+TWO=FOUR\n" : "\nTWO+TWO=FOUR");
    if (one_in(&c->random, 4))
        replace_all(c, "\n", ANY_OF(c, "\r\n", "\r"));
}

enum { REFUSED = -1, MOST_SOURCES = 8 };

/* The count of each puzzle in the text, which arrives in pieces as from a file. */
static size_t count_each(Case *c, int64_t *counts, crypta_error *error) {
    crypta_reader *reader = crypta_reader_new();
    crypta_puzzle *puzzle = crypta_puzzle_new();
    crypta_solver *solver = crypta_solver_new(nullptr, error);
    size_t found = 0;
    for (size_t at = 0, size = 1; size; at += size) {
        size = pick(&c->random, 1, 200);
        size = size < c->text.size - at ? size : c->text.size - at;
        assert_true(crypta_reader_feed(reader, c->text.data + at, size));
        crypta_reader_expect_more(reader);
        for (crypta_source source; found < MOST_SOURCES && crypta_reader_next(reader, &source);) {
            crypta_result result;
            bool is_read = crypta_parse(puzzle, source.text, source.size, &usual, error) &&
                           crypta_solve(solver, puzzle, nullptr, &result, error);
            counts[found++] = is_read ? (int64_t)result.count : REFUSED;
        }
    }
    crypta_solver_free(solver);
    crypta_puzzle_free(puzzle);
    crypta_reader_free(reader);
    return found;
}

static void dress_never_changes_the_count(void **) {
    uint64_t cases = case_count(6000), refused = 0, faults = 0;
    for (uint64_t seed = 0; seed < cases; seed++) {
        Case c = {.random = {seed}, .kind = (Kind)(seed % KIND_COUNT)};
        c.is_drawn = !one_in(&c.random, 3);
        c.has_blanks = one_in(&c.random, 3);
        make_clean(&c);
        int64_t expected = (int64_t)solved(buffer_string(&c.text), &usual).count;
        if (!expected)
            fail_msg("%s\nhas no solution", c.text.data);
        dress(&c);
        int64_t counts[MOST_SOURCES] = {};
        crypta_error error = {};
        size_t found = count_each(&c, counts, &error);
        bool is_right = counts[1] == expected || (counts[1] == REFUSED && c.may_be_refused);
        if (found != 3 || counts[0] != 1 || counts[2] != 7 || !is_right) {
            print_error("seed %d gives %zu results, and %lld for %lld: %s\n%s\n", (int)seed, found,
                        (long long)counts[1], (long long)expected, error.message,
                        buffer_string(&c.text));
            faults++;
        }
        refused += counts[1] == REFUSED;
        crypta_buffer_free(&c.text);
    }
    assert_int_equal(faults, 0);
    assert_in_range(refused, 1, cases / 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(dress_never_changes_the_count)};
    return cmocka_run_group_tests(tests, use_utf8, nullptr);
}
