/* The public functions refuse arguments that they cannot use. */
#include "support.h"

#include <math.h>

typedef struct {
    crypta_solver *solver;
    crypta_puzzle *puzzle;
    crypta_result result;
    crypta_error error;
    crypta_output output;
} Fixture;

static int set_up(void **state) {
    static Fixture fixture;
    fixture = (Fixture){.solver = crypta_solver_new(nullptr, nullptr),
                        .puzzle = parsed("A+A=B", nullptr)};
    *state = &fixture;
    return 0;
}

static int tear_down(void **state) {
    Fixture *f = *state;
    crypta_solver_free(f->solver);
    crypta_puzzle_free(f->puzzle);
    crypta_buffer_free(&f->output.text);
    return 0;
}

#define assert_refused(call, cause)                                                                \
    do {                                                                                           \
        f->error = (crypta_error){};                                                               \
        assert_false(call);                                                                        \
        assert_int_equal(f->error.status, CRYPTA_BAD_INPUT);                                       \
        assert_contains(f->error.message, cause);                                                  \
    } while (0)

#define assert_fails_buffer(call)                                                                  \
    do {                                                                                           \
        buffer_clear(&f->output.text);                                                             \
        call;                                                                                      \
        assert_true(f->output.text.failed);                                                        \
    } while (0)

static bool solve(Fixture *f, crypta_search search) {
    return crypta_solve(f->solver, f->puzzle, &search, &f->result, &f->error);
}

static bool take_text(void *context, const char *text, size_t size) {
    buffer_add(context, text, size);
    return true;
}

static void searches_are_checked(void **state) {
    Fixture *f = *state;
    assert_refused(solve(f, (crypta_search){.runner.shard = 1}), "shard");
    assert_refused(solve(f, (crypta_search){.runner = {.shard = 2, .shard_count = 2}}), "shard");
    assert_refused(solve(f, (crypta_search){.timeout = -1}), "timeout");
    assert_refused(solve(f, (crypta_search){.timeout = (double)NAN}), "timeout");
    assert_refused(solve(f, (crypta_search){.on_text = take_text}), "render");
    assert_refused(crypta_solve(nullptr, f->puzzle, nullptr, &f->result, &f->error), "solver");
    assert_refused(crypta_solve(f->solver, nullptr, nullptr, &f->result, &f->error), "puzzle");
    assert_refused(crypta_solve(f->solver, f->puzzle, nullptr, nullptr, &f->error), "result");
    assert_true(crypta_solve(f->solver, f->puzzle, nullptr, &f->result, nullptr));
    assert_int_equal(f->result.count, 4);
    assert_null(crypta_solver_new("abacus", nullptr));
    assert_false(crypta_run_serially(&(crypta_job){.part_count = 1}));
}

static void assert_unusable(Fixture *f) {
    Buffer *out = &f->output.text;
    assert_refused(solve(f, (crypta_search){}), "not parsed");
    assert_refused(crypta_explain(f->solver, f->puzzle, 0, &f->error), "not parsed");
    assert_refused(crypta_explain_within(f->solver, f->puzzle, &(crypta_extent){}, &f->error),
                   "not parsed");
    assert_refused(crypta_export(out, f->puzzle, false, &f->error), "not parsed");
    assert_refused(
        crypta_worksheet_add(out, out, f->solver, f->puzzle, 1, false, nullptr, &f->error),
        "not parsed");
    assert_fails_buffer(crypta_print_puzzle(out, f->puzzle, nullptr, true));
    assert_int_equal(crypta_unknown_count(f->puzzle), 0);
    assert_null(crypta_unknown_name(f->puzzle, 0));
}

static void a_puzzle_must_be_parsed(void **state) {
    Fixture *f = *state;
    assert_false(crypta_parse(f->puzzle, "A=B", 3, &(crypta_rules){.show = "Q"}, nullptr));
    assert_unusable(f);
    assert_false(crypta_encode(f->puzzle, "1+1=3", 5, &(crypta_cipher){.key = "BLACKHORSE"},
                               nullptr, nullptr));
    assert_unusable(f);
    crypta_puzzle_free(f->puzzle);
    f->puzzle = crypta_puzzle_new();
    assert_unusable(f);
}

static bool parse(Fixture *f, crypta_rules rules) {
    return crypta_parse(f->puzzle, "A=B", 3, &rules, &f->error);
}

static bool parse_with_blank(Fixture *f, const char *symbol, uint64_t digits) {
    crypta_blank blanks[] = {{"x", 1}, {symbol, digits}};
    return parse(f, (crypta_rules){.blanks = blanks, .blank_count = 2});
}

static void rules_are_checked(void **state) {
    Fixture *f = *state;
    assert_refused(crypta_parse(nullptr, "A=B", 3, nullptr, &f->error), "puzzle");
    assert_refused(crypta_parse(f->puzzle, nullptr, 3, nullptr, &f->error), "text");
    assert_refused(parse(f, (crypta_rules){.given_count = 1}), "given");
    assert_refused(parse(f, (crypta_rules){.blank_count = 1}), "blanks");
    assert_refused(parse_with_blank(f, nullptr, 0), "one symbol");
    assert_refused(parse_with_blank(f, "yz", 0), "one symbol");
    assert_refused(parse_with_blank(f, "+", 0), "as a sign");
    assert_refused(parse_with_blank(f, "y", 1 << 10), "no digit 10");
    assert_refused(parse_with_blank(f, "x", 2), "two sets");
}

static void printing_is_checked(void **state) {
    Fixture *f = *state;
    Buffer *out = &f->output.text;
    crypta_source source = {"A=B", 3, 0};
    crypta_request request = {.question = (crypta_question)3};
    assert_fails_buffer(crypta_print_puzzle(out, f->puzzle, (uint8_t[]){1, 10}, false));
    assert_fails_buffer(crypta_print_explanation(out, f->puzzle, nullptr, false, 0));
    assert_fails_buffer(crypta_print_error(out, nullptr, &source, &request, &f->error));
    assert_fails_buffer(crypta_print_failure(out, nullptr, &request, &f->error));
    assert_fails_buffer(crypta_worksheet_open(out, nullptr, nullptr));
    const crypta_sheet sheet = {};
    assert_fails_buffer(crypta_sheet_print(out, nullptr, &sheet));
    assert_fails_buffer(crypta_sheet_print(out, &(Buffer){.data = "no entry", .size = 8}, &sheet));
    assert_refused(
        crypta_sheet_add(nullptr, f->solver, f->puzzle, &source, &sheet, nullptr, &f->error),
        "buffer");
    assert_refused(crypta_sheet_add(out, nullptr, f->puzzle, &source, &sheet, nullptr, &f->error),
                   "solver");
    assert_refused(crypta_sheet_add(out, f->solver, nullptr, &source, &sheet, nullptr, &f->error),
                   "puzzle");
    assert_refused(crypta_sheet_add(out, f->solver, f->puzzle, nullptr, &sheet, nullptr, &f->error),
                   "source");
    assert_refused(
        crypta_sheet_add(out, f->solver, f->puzzle, &source, nullptr, nullptr, &f->error), "sheet");
    assert_fails_buffer(crypta_buffer_append(out, nullptr, 1));
    assert_refused(crypta_export(nullptr, f->puzzle, false, &f->error), "buffer");
    assert_refused(
        crypta_answer(f->solver, f->puzzle, &source, &request, &f->output, &f->result, &f->error),
        "question");
    assert_refused(
        crypta_answer(f->solver, f->puzzle, &source, nullptr, &f->output, &f->result, &f->error),
        "request");
    assert_false(crypta_reader_feed(nullptr, "A", 1) || crypta_reader_next(nullptr, &source));
}

static crypta_explanation *explain(Fixture *f, crypta_extent extent) {
    return crypta_explain_within(f->solver, f->puzzle, &extent, &f->error);
}

static void explaining_is_checked(void **state) {
    Fixture *f = *state;
    const crypta_extent whole = {};
    assert_refused(crypta_explain_within(nullptr, f->puzzle, &whole, &f->error), "solver");
    assert_refused(crypta_explain_within(f->solver, nullptr, &whole, &f->error), "puzzle");
    assert_refused(crypta_explain_within(f->solver, f->puzzle, nullptr, &f->error), "extent");
    assert_null(crypta_explain_within(f->solver, f->puzzle, nullptr, nullptr));
    assert_refused(explain(f, (crypta_extent){.timeout = -1}), "timeout");
    assert_refused(explain(f, (crypta_extent){.timeout = (double)NAN}), "timeout");
    crypta_explanation *explanation = explain(f, (crypta_extent){SIZE_MAX, SIZE_MAX, 0});
    assert_non_null(explanation);
    crypta_explanation_free(explanation);
}

static void printing_explanations_is_checked(void **state) {
    Fixture *f = *state;
    Buffer *out = &f->output.text;
    const crypta_explanation_style style = {};
    crypta_explanation *explanation =
        crypta_explain_within(f->solver, f->puzzle, &(crypta_extent){}, nullptr);
    crypta_puzzle *unparsed = crypta_puzzle_new();
    crypta_print_explanation_as(nullptr, f->puzzle, explanation, &style);
    crypta_print_explanation_as(out, f->puzzle, explanation, &style);
    assert_true(out->size && !out->failed);
    assert_fails_buffer(crypta_print_explanation_as(out, nullptr, explanation, &style));
    assert_fails_buffer(crypta_print_explanation_as(out, unparsed, explanation, &style));
    assert_fails_buffer(crypta_print_explanation_as(out, f->puzzle, nullptr, &style));
    assert_fails_buffer(crypta_print_explanation_as(out, f->puzzle, explanation, nullptr));
    crypta_puzzle_free(unparsed);
    crypta_explanation_free(explanation);
}

static void marking_is_checked(void **state) {
    Fixture *f = *state;
    Buffer *out = &f->output.text;
    const crypta_request usual = {};
    crypta_source line = {"A+A=B\tA=1", 9, 0};
    crypta_mark mark;
    assert_refused(crypta_check(nullptr, f->puzzle, "A=1", 3, nullptr, &mark, &f->error), "solver");
    assert_refused(crypta_check(f->solver, nullptr, "A=1", 3, nullptr, &mark, &f->error), "puzzle");
    assert_refused(crypta_check(f->solver, f->puzzle, nullptr, 3, nullptr, &mark, &f->error),
                   "answer");
    assert_refused(crypta_check(f->solver, f->puzzle, nullptr, 0, nullptr, &mark, &f->error),
                   "empty");
    assert_refused(crypta_check(f->solver, f->puzzle, "A=1", 3, nullptr, nullptr, &f->error),
                   "mark");
    assert_refused(crypta_check(f->solver, f->puzzle, "A=1", 3, &(crypta_request){.timeout = -1},
                                &mark, &f->error),
                   "timeout");
    assert_refused(crypta_check_line(f->solver, f->puzzle, nullptr, &usual, out, &mark, &f->error),
                   "line");
    assert_refused(crypta_check_line(f->solver, f->puzzle, &line, nullptr, out, &mark, &f->error),
                   "request");
    assert_refused(
        crypta_check_line(f->solver, f->puzzle, &line, &usual, nullptr, &mark, &f->error),
        "buffer");
    assert_true(crypta_check_line(f->solver, f->puzzle, &line, &usual, out, &mark, nullptr));
    assert_int_equal(mark.verdict, CRYPTA_PARTIAL);
    assert_fails_buffer(crypta_print_mark(out, f->puzzle, nullptr, &usual, &mark));
    mark.verdict = (crypta_verdict)3;
    assert_fails_buffer(crypta_print_mark(out, f->puzzle, &line, &usual, &mark));
}

static bool take_record(void *context, int, const void *data, size_t size) {
    return take_text(context, data, size);
}

static bool generate(Fixture *f, crypta_recipe recipe, crypta_request request) {
    crypta_words *words = crypta_words_new("i bb ill", 8, nullptr, nullptr);
    crypta_harvest harvest;
    bool is_done =
        crypta_generate(words, &recipe, &request, &(crypta_sink){take_record, &f->output.text},
                        &harvest, &f->error);
    crypta_words_free(words);
    return is_done;
}

static void generating_is_checked(void **state) {
    Fixture *f = *state;
    const crypta_request usual = {};
    assert_true(generate(f, (crypta_recipe){}, usual));
    assert_refused(generate(f, (crypta_recipe){.kind = (crypta_kind)7}, usual), "kind");
    assert_false(generate(f, (crypta_recipe){.clues = 11}, usual));
    assert_int_equal(f->error.status, CRYPTA_PAST_LIMIT);
    assert_refused(generate(f, (crypta_recipe){.lengths = {3, 2}}, usual), "lengths");
    assert_refused(generate(f, (crypta_recipe){.skeleton = true}, usual), "skeleton");
    assert_refused(crypta_words_add(nullptr, "a", 1, &f->error), "word list");
    assert_refused(crypta_words_exclude(nullptr, "a", 1, &f->error), "word list");
    assert_null(crypta_theme_text(nullptr));
    assert_refused(generate(f, (crypta_recipe){.difficulty = {3, 2}}, usual), "difficulty");
    assert_refused(generate(f, (crypta_recipe){.with_count = 1}, usual), "include");
    assert_refused(generate(f, (crypta_recipe){}, (crypta_request){.runner.shard = 1}), "shard");
    assert_refused(generate(f, (crypta_recipe){}, (crypta_request){.rules.blank_count = 1}),
                   "blanks");
    assert_refused(crypta_generate(nullptr, nullptr, nullptr, nullptr, nullptr, &f->error),
                   "recipe");
    assert_refused(crypta_generate(nullptr, &(crypta_recipe){}, &usual,
                                   &(crypta_sink){take_record, nullptr}, &(crypta_harvest){},
                                   &f->error),
                   "word list");
    assert_refused(crypta_words_new(nullptr, 1, nullptr, &f->error), "text");
    assert_refused(crypta_encode(f->puzzle, "1+1", 3, &(crypta_cipher){}, nullptr, &f->error),
                   "key");
    crypta_cipher cipher = {"BLACKHORSE", (crypta_order)4, false};
    assert_refused(crypta_encode(f->puzzle, "1+1", 3, &cipher, nullptr, &f->error), "order");
}

static void decoding_is_checked(void **state) {
    Fixture *f = *state;
    assert_true(crypta_can_decode(&(crypta_request){.decode = "9"}, nullptr));
    assert_false(crypta_can_decode(nullptr, nullptr));
    assert_refused(crypta_can_decode(nullptr, &f->error), "request");
    assert_refused(crypta_can_decode(&(crypta_request){}, &f->error), "text to decode");
    assert_refused(
        crypta_can_decode(&(crypta_request){.question = CRYPTA_COUNT, .decode = "1"}, &f->error),
        "a count");
    assert_refused(crypta_answer(f->solver, f->puzzle, &(crypta_source){"A=B", 3, 0},
                                 &(crypta_request){.decode = "A"}, &f->output, &f->result,
                                 &f->error),
                   "base 10");
}

static void spelling_is_checked(void **state) {
    Fixture *f = *state;
    Buffer *out = &f->output.text;
    const crypta_request usual = {};
    crypta_words *words = crypta_words_new("a baa cab abba", 14, nullptr, nullptr);
    size_t count;
    assert_refused(crypta_spell(nullptr, f->puzzle, words, &usual, out, &count, &f->error),
                   "solver");
    assert_refused(crypta_spell(f->solver, nullptr, words, &usual, out, &count, &f->error),
                   "puzzle");
    assert_refused(crypta_spell(f->solver, f->puzzle, nullptr, &usual, out, &count, &f->error),
                   "word list");
    assert_refused(crypta_spell(f->solver, f->puzzle, words, nullptr, out, &count, &f->error),
                   "request");
    assert_refused(crypta_spell(f->solver, f->puzzle, words, &usual, nullptr, &count, &f->error),
                   "buffer");
    assert_refused(crypta_spell(f->solver, f->puzzle, words, &usual, out, nullptr, &f->error),
                   "count");
    assert_true(crypta_words_exclude(words, "abba", 4, nullptr));
    assert_true(crypta_spell(f->solver, f->puzzle, words, &usual, out, &count, nullptr));
    assert_int_equal(count, 2);
    assert_string_equal(buffer_string(out), "BAA\nA\n");
    crypta_words_free(words);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(searches_are_checked, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_puzzle_must_be_parsed, set_up, tear_down),
        cmocka_unit_test_setup_teardown(rules_are_checked, set_up, tear_down),
        cmocka_unit_test_setup_teardown(printing_is_checked, set_up, tear_down),
        cmocka_unit_test_setup_teardown(explaining_is_checked, set_up, tear_down),
        cmocka_unit_test_setup_teardown(printing_explanations_is_checked, set_up, tear_down),
        cmocka_unit_test_setup_teardown(decoding_is_checked, set_up, tear_down),
        cmocka_unit_test_setup_teardown(spelling_is_checked, set_up, tear_down),
        cmocka_unit_test_setup_teardown(marking_is_checked, set_up, tear_down),
        cmocka_unit_test_setup_teardown(generating_is_checked, set_up, tear_down)};
    return cmocka_run_group_tests(tests, use_utf8, nullptr);
}
