/* Fails each allocation in turn. The library must say so or give the right answer, and leak
 * nothing. */
#include "solve/solver.h"
#include "support.h"

#include <stdlib.h>

static long allocations_left = -1; /* until the one that fails */
static bool keeps_failing;
static bool has_failed;
static long live_blocks;

static bool fails_now(void) {
    bool fails = allocations_left == 0;
    if (allocations_left > 0 || (fails && !keeps_failing))
        allocations_left--;
    has_failed |= fails;
    return fails;
}

/* The linker sends the library's calls here. */
/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
void *__real_malloc(size_t size);
void *__real_realloc(void *block, size_t size);
void __real_free(void *block);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *block, size_t size);
void __wrap_free(void *block);

void *__wrap_realloc(void *block, size_t size) {
    if (fails_now())
        return nullptr;
    live_blocks += !block;
    return block ? __real_realloc(block, size) : __real_malloc(size);
}

void *__wrap_malloc(size_t size) {
    return __wrap_realloc(nullptr, size);
}

void *__wrap_calloc(size_t count, size_t size) {
    void *block = __wrap_malloc(count * size);
    return block ? memset(block, 0, count * size) : nullptr;
}

void __wrap_free(void *block) {
    live_blocks -= block != nullptr;
    __real_free(block);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

typedef struct {
    const char *text;
    const char *switches; /* for the solver */
    EngineId engine;      /* that `answer_by_engine` expects */
    crypta_request request;
    crypta_recipe recipe;
    crypta_extent extent;
    crypta_explanation_style style;
    crypta_reader *(*new_reader)(void);
    crypta_solver *solver;
    crypta_puzzle *puzzle;
    crypta_output output;
    crypta_error error;
} Job;

typedef bool Work(Job *job);

/* For the calls that have no error to fill in. */
static bool had_memory(Job *job, bool has_worked) {
    if (!has_worked)
        job->error.status = CRYPTA_NO_MEMORY;
    return has_worked;
}

static bool attempt(Work *work, Job *job) {
    job->output = (crypta_output){};
    job->error = (crypta_error){};
    job->solver = crypta_solver_new(job->switches, &job->error);
    job->puzzle = crypta_puzzle_new();
    bool done = job->solver && had_memory(job, job->puzzle) && work(job) &&
                had_memory(job, !job->output.text.failed);
    crypta_solver_free(job->solver);
    crypta_puzzle_free(job->puzzle);
    return done;
}

static void fail_each_allocation(Work *work, Job job) {
    if (!attempt(work, &job))
        fail_msg("%s: %s", job.text, job.error.message);
    Buffer expected = job.output.text;
    long live_before = live_blocks, turn = 0;
    for (has_failed = true; has_failed; turn++) {
        has_failed = false;
        keeps_failing = turn % 2;
        allocations_left = turn / 2;
        bool done = attempt(work, &job);
        allocations_left = -1;
        const Buffer *text = &job.output.text;
        bool same = text->size == expected.size &&
                    (!text->size || memcmp(text->data, expected.data, text->size) == 0);
        if (done ? !same : job.error.status != CRYPTA_NO_MEMORY)
            fail_msg("%s goes wrong when allocation %ld fails: %s", job.text, turn / 2,
                     job.error.message);
        crypta_buffer_free(&job.output.text);
        assert_int_equal(live_blocks, live_before);
    }
    assert_true(turn > 6);
    crypta_buffer_free(&expected);
}

static bool answer(Job *job) {
    crypta_result result;
    return crypta_answer(job->solver, job->puzzle,
                         &(crypta_source){job->text, strlen(job->text), 1}, &job->request,
                         &job->output, &result, &job->error);
}

static bool parse(Job *job) {
    return crypta_parse(job->puzzle, job->text, strlen(job->text), &job->request.rules,
                        &job->error);
}

static const char division[] =
    "    CD\n  ----\nAB)EFG\n   HI\n   --\n   AAG\n   AAG\n   ---\n     0";
static const char *const givens[] = {"A>0"};
static const crypta_blank blanks[] = {{"D", 0x50}};

static void solving_survives(void **) {
    static const Job jobs[] = {
        {.text = "TWO+TWO=FOUR", .request = {.remarks = true, .columns = true}},
        {.text = "AB^CD % 43 = AB! // CD!", .request = {.rules.base = 5}},
        {.text = "A*B+B*C+C*A+A*A+B*B+C*C+AB*C+BC*A+CA*B+AB*AB+BC*BC+CA*CA+A*B+B*C+C*A+AB*BC+BC*CA="
                 "CABA",
         .request = {.question = CRYPTA_COUNT, .rules.base = 4}},
        {.text = "AB+AB=A", .request = {.remarks = true}},
        {.text = "ABC+DE=FGH", .request = {.json = true, .rules.base = 12}},
        {.text = "A+B=C", .request.runner.shard_count = 2},
        {.text = "A/B+C^2=sqrt(D)!-(A//B)%2; odd(C); A != 1",
         .request.rules = {.base = 5, .givens = givens, .given_count = 1}},
        {.text = "ABABABABABABABABABABABABABAB*C=DBDBDBDBDBDBDBDBDBDBDBDBDBDB",
         .request.rules.base = 5},
        {.text = "A+B=C; prime(2^(A+'60')-1); square(10^'40'*B); 3^3^3^3>C",
         .request.rules.base = 4},
        {.text = "A+B>C", .request.rules = {.maximize = "A*B/(C+1)", .show = "10^30/A"}},
        {.text = "A+0*???????????????????????? = A", .request.question = CRYPTA_COUNT},
        {.text = "AB*CD=EF+GH=JKL"},
        {.text = "AB\n+A\n--\nBC"},
        {.text = " AB\nx C\n---\nDE\n---\nDE", .request.rules.base = 6},
        {.text = division, .request.json = true},
        {.text = "- $10A+B=C$?", .request.remarks = true},
        {.text = "AB*CD=(EF+GH)=J; AB*CD=EF+GH=J", .request.remarks = true},
        {.text = "ABCD/E=FGH; -IJ=KCD; -LM=N", .request.columns = true},
        {.text = "AB)EFG(CD\n   HI0\n    JG\n    KL\nA>B"},
        {.text = "7)3?5\n-----\n ?5"},
        {.text = "  AB\n√CDEF", .request.question = CRYPTA_COUNT},
        {.text = " ED\n√DIER\n NF\n AAER\n AANR\n TP"},
        {.text = "A+B=C\n+   +  +\nB+A=C\n-----\nC+C=D",
         .request.rules = {.blanks = blanks, .blank_count = 1}},
    };
    for (size_t i = 0; i < COUNT_OF(jobs); i++)
        fail_each_allocation(answer, jobs[i]);
}

static void phrases_survive(void **) {
    static const char *const range[] = {"N in -3..12, not odd(N)"};
    static const char *const shows[] = {"reverse(AB)/7", "concat(A, 10^30)"};
    static const Job jobs[] = {
        {.text = "palindrome(ABC) and digitsum(AB) = length(CAB); reverse(AB) < concat(C, AB)",
         .request.rules = {.base = 4, .repeats = true}},
        {.text = "pandigital(AB, C); distinct(A*B, C); anagram(AB*5, BA*5) or triangular(AB)",
         .request = {.json = true, .rules.base = 6}},
        {.text = "count(A < B < 2, not A = 1) = gcd(A, 2^'70'); lcm(A, B) >= min(A/2, max(B, 1))",
         .request.rules.base = 3},
        {.text = "N in -2..5; AB_{3} = N + A; digitsum(reverse(N + 2^'70')) > 1",
         .request.rules = {.base = 4, .maximize = "digitsum(N*N)"}},
        {.text = "A + B = N",
         .request.rules = {.digits = 0x1806, .givens = range, .given_count = 1}},
        {.text = "A? + B = ??", .request.rules = {.base = 4, .blanks_unlike_letters = true}},
        {.text = "AB < BA",
         .request
             .rules = {.base = 4, .show = "A", .further_shows = shows, .further_show_count = 2}},
    };
    for (size_t i = 0; i < COUNT_OF(jobs); i++)
        fail_each_allocation(answer, jobs[i]);
}

/* Puzzles this small are divided only by a bold solver. */
static bool answer_by_cases(Job *job) {
    job->solver->tuning.boldness = 1e9;
    return answer(job);
}

static void cases_survive(void **) {
    static const Job jobs[] = {
        {.text = "A + B = C or (A * B = C and A < B) or square(ABC)", .request.rules.base = 5},
        {.text = "reverse(AB) > concat(C, A)",
         .request = {.question = CRYPTA_COUNT, .rules = {.base = 3, .leading_zeros = true}}},
        {.text = "A? + B = ??",
         .request = {.limit = 2, .rules = {.base = 4, .blanks_unlike_letters = true}}},
    };
    for (size_t i = 0; i < COUNT_OF(jobs); i++)
        fail_each_allocation(answer_by_cases, jobs[i]);
}

/* The message is the answer. */
static bool refuse(Job *job) {
    assert_false(parse(job));
    if (job->error.status == CRYPTA_NO_MEMORY)
        return false;
    crypta_source source = {job->text, strlen(job->text), 1};
    crypta_print_failure(&job->output.text, &source, &(crypta_request){.json = true}, &job->error);
    crypta_print_error(&job->output.text, "input", &source, &job->request, &job->error);
    return true;
}

static void refusing_survives(void **) {
    static const char *const shows[] = {"digitsum(A)", "max(A, Z)"};
    static const Job jobs[] = {
        {.text = "N in -5..99; not (A < B < N or count(odd(A)) = 1); AN = 3"},
        {.text = "A < B < C or N in 1..9"},
        {.text = "AB + C = 12 or A = 1", .request.rules.digits = 0x1806},
        {.text = "AB_{7} = C",
         .request.rules = {.show = "A", .further_shows = shows, .further_show_count = 2}},
    };
    for (size_t i = 0; i < COUNT_OF(jobs); i++)
        fail_each_allocation(refuse, jobs[i]);
}

static bool answer_by_engine(Job *job) {
    bool done = answer(job);
    assert_true(!done || job->solver->plan.engine == job->engine);
    return done;
}

static void merging_survives(void **) {
    fail_each_allocation(answer_by_engine,
                         (Job){.engine = ENGINE_MERGING,
                               .text = "??????????????? + ??????????????? = ???????????????",
                               .switches = ONLY_BACKTRACKING,
                               .request.question = CRYPTA_COUNT});
}

static void the_other_engines_survive(void **) {
    fail_each_allocation(
        answer_by_engine,
        (Job){.engine = ENGINE_NARROWING,
              .text = "A + 0*?????????????????????????????????????????? < 1A",
              .request = {.rules.base = 3, .question = CRYPTA_COUNT, .runner.shard_count = 2}});
    fail_each_allocation(
        answer_by_engine,
        (Job){.engine = ENGINE_LATTICE, .text = "SEND+MORE=MONEY; Y<D", .switches = ONLY_LATTICE});
    fail_each_allocation(answer_by_engine,
                         (Job){.engine = ENGINE_NARROWING,
                               .text = "?? * A = B?; (A+B)^2 < '300'*B; ?7 / A = B; odd(A)",
                               .request.rules.base = 9,
                               .switches = ONLY_NARROWING});
}

static bool explain(Job *job) {
    crypta_explanation *explanation =
        parse(job)
            ? crypta_explain(job->solver, job->puzzle, (size_t)job->request.limit, &job->error)
            : nullptr;
    if (explanation)
        crypta_print_explanation(&job->output.text, job->puzzle, explanation, job->request.json, 0);
    crypta_explanation_free(explanation);
    return explanation != nullptr;
}

static bool make_worksheet(Job *job) {
    bool solvable;
    crypta_worksheet_open(&job->output.text, "Title", nullptr);
    return parse(job) && crypta_worksheet_add(&job->output.text, &job->output.text, job->solver,
                                              job->puzzle, 1, true, &solvable, &job->error);
}

static bool make_sheet(Job *job) {
    crypta_sheet sheet = {.rules = job->request.rules,
                          .explained = job->request.columns,
                          .interactive = job->request.json};
    crypta_source source = {job->text, strlen(job->text), 1};
    Buffer entries = {};
    bool is_added =
        crypta_sheet_add(&entries, job->solver, job->puzzle, &source, &sheet, nullptr, &job->error);
    if (is_added)
        crypta_sheet_print(&job->output.text, &entries, &sheet);
    crypta_buffer_free(&entries);
    return is_added;
}

static void explaining_survives(void **) {
    fail_each_allocation(explain, (Job){.text = "DOG+SHEEP=GOOSE", .request.json = true});
    fail_each_allocation(explain, (Job){.text = "SEND+MORE=MONEY", .request.limit = 1});
    fail_each_allocation(
        explain, (Job){.text = "B+A=B", .request.rules = {.givens = givens, .given_count = 1}});
    fail_each_allocation(explain, (Job){.text = "SHE/HE=HE"});
    fail_each_allocation(explain, (Job){.text = "palindrome(ABCD*N); reverse(AB)=21; N in 3..3"});
    fail_each_allocation(explain, (Job){.text = "1?\nx 2\n--\n2?\n--\n?4"});
    fail_each_allocation(make_worksheet, (Job){.text = "I+BB=ILL"});
    fail_each_allocation(make_worksheet, (Job){.text = "A<B; B<2"});
    fail_each_allocation(make_sheet, (Job){.text = "I+BB=ILL; L=0 # message: Bill! # points: 2"});
    fail_each_allocation(make_sheet,
                         (Job){.text = "I+BB=ILL # message: ill", .request.json = true});
    fail_each_allocation(make_sheet,
                         (Job){.text = "1?\nx 2\n--\n2?\n--\n24", .request.columns = true});
    fail_each_allocation(
        make_sheet, (Job){.text = "A*A=B", .request.rules = {.givens = givens, .given_count = 1}});
}

static bool explain_within(Job *job) {
    crypta_explanation *explanation =
        parse(job) ? crypta_explain_within(job->solver, job->puzzle, &job->extent, &job->error)
                   : nullptr;
    if (explanation)
        crypta_print_explanation_as(&job->output.text, job->puzzle, explanation, &job->style);
    crypta_explanation_free(explanation);
    return explanation != nullptr;
}

static void explaining_in_part_survives(void **) {
    static const char *const wrong[] = {"B=8"};
    static const Job jobs[] = {
        {.text = "SEND+MORE=MONEY", .style.figures = true},
        {.text = "TO+GO=OUT", .extent.letters = 2, .style = {.json = true, .file = "f", .line = 3}},
        {.text = "TO+GO=OUT", .extent.steps = 1, .style.only_nudge = true},
        {.text = "AB+BA=CBC", .request.rules.base = 5, .style = {.json = true, .only_nudge = true}},
        {.text = "I+BB=ILL",
         .request.rules = {.givens = wrong, .given_count = 1},
         .extent.steps = 1},
        {.text = "1?\nx 2\n--\n2?\n--\n?4", .extent.steps = 1, .style = {.json = true}},
    };
    for (size_t i = 0; i < COUNT_OF(jobs); i++)
        fail_each_allocation(explain_within, jobs[i]);
}

static bool check_line(Job *job) {
    crypta_mark mark;
    return crypta_check_line(job->solver, job->puzzle,
                             &(crypta_source){job->text, strlen(job->text), 1}, &job->request,
                             &job->output.text, &mark, &job->error);
}

static void marking_survives(void **) {
    static const Job jobs[] = {
        {.text = "SEND+MORE=MONEY\t9567+1085=10652"},
        {.text = "SEND+MORE=MONEY\t(D=7, E=5, Y=3)", .request.json = true},
        {.text = "SEND+MORE=MONEY\tS=8"},
        {.text = "A+B=C\tA=1", .request.rules.maximize = "B"},
        {.text = "A^99/B=C; N in 1..9\tN=2, A=2, B=3, C=4"},
        {.text = "?? * ?? = ?? + ?? = ???\t12*34=408"},
        {.text = "?? * ?? = ?? + ?? = ???\t63*12=756"},
        {.text = "?? * ?? = ?? + ?? = ???\t 12\nx34\n---\n 48\n36\n---\n418"},
    };
    for (size_t i = 0; i < COUNT_OF(jobs); i++)
        fail_each_allocation(check_line, jobs[i]);
}

static bool keep_text(void *context, int, const void *data, size_t size) {
    crypta_buffer_append(context, data, size);
    return true;
}

static bool generate(Job *job) {
    crypta_words *words =
        job->text ? crypta_words_new(job->text, strlen(job->text), nullptr, &job->error) : nullptr;
    crypta_harvest harvest;
    bool has_words = words && crypta_words_add(words, "zq qz", 5, &job->error) &&
                     crypta_words_exclude(words, "zq, qz", 6, &job->error);
    bool done =
        (has_words || !job->text) &&
        crypta_generate(words, &job->recipe, &job->request,
                        &(crypta_sink){keep_text, &job->output.text}, &harvest, &job->error);
    crypta_words_free(words);
    return done;
}

static bool encode(Job *job) {
    crypta_cipher cipher = {.key = "BLACKHORSE", .worked = job->request.columns};
    bool done =
        crypta_encode(job->puzzle, job->text, strlen(job->text), &cipher, nullptr, &job->error);
    if (done)
        crypta_print_puzzle(&job->output.text, job->puzzle, nullptr, false);
    return done;
}

static void generating_survives(void **) {
    fail_each_allocation(generate, (Job){.text = "i\nbb\nill\né\n",
                                         .recipe = {.terms = {2, 3}, .difficulty = {1, 5}},
                                         .request.json = true});
    fail_each_allocation(generate,
                         (Job){.text = "a\nb\nab\nca\n",
                               .recipe = {.kind = CRYPTA_PRODUCT, .total = "cab"},
                               .request.rules = {.base = 6, .givens = givens, .given_count = 1}});
    fail_each_allocation(generate,
                         (Job){.text = "a bb ab ca cab",
                               .request.limit = 3,
                               .recipe = {.clues = 2, .message = "Baa", .shuffled = true}});
    fail_each_allocation(generate, (Job){.text = "ab cd efg",
                                         .recipe.kind = CRYPTA_LONG_MULTIPLICATION,
                                         .request.rules.base = 7});
    fail_each_allocation(
        generate, (Job){.recipe = {.kind = CRYPTA_GRID, .key = "BLACKHORSE"}, .request.limit = 1});
    fail_each_allocation(
        generate, (Job){.recipe = {.kind = CRYPTA_SQUARE_ROOT, .size = {2}, .skeleton = true},
                        .request.limit = 1});
    fail_each_allocation(encode, (Job){.text = "2^70-3^50"});
    fail_each_allocation(encode, (Job){.text = "7654/32", .request.columns = true});
    fail_each_allocation(encode, (Job){.text = "sqrt(119025)", .request.columns = true});
    fail_each_allocation(encode, (Job){.text = "76*304=23104", .request.columns = true});
}

static bool spell(Job *job) {
    static const char list[] = "so money cat memory";
    crypta_words *words = crypta_words_new(list, strlen(list), nullptr, &job->error);
    size_t count;
    bool done = words && parse(job) &&
                crypta_spell(job->solver, job->puzzle, words, &job->request, &job->output.text,
                             &count, &job->error);
    crypta_words_free(words);
    return done;
}

static bool export_model(Job *job) {
    return parse(job) &&
           crypta_export(&job->output.text, job->puzzle, job->request.json, &job->error);
}

static bool read_stream(Job *job) {
    crypta_reader *reader = job->new_reader();
    bool fed = reader && crypta_reader_feed(reader, job->text, strlen(job->text)) &&
               crypta_reader_feed(reader, nullptr, 0);
    for (crypta_source source; fed && crypta_reader_next(reader, &source);)
        crypta_buffer_append(&job->output.text, source.text, source.size);
    crypta_reader_free(reader);
    return had_memory(job, fed);
}

static void the_rest_survives(void **) {
    fail_each_allocation(export_model, (Job){.text = "AAAAAAAAAAAA+B=C; A/B<C; prime(A)",
                                             .request.rules.maximize = "A*B"});
    fail_each_allocation(
        export_model,
        (Job){.text = "A+B=C",
              .request = {.json = true, .rules = {.givens = givens, .given_count = 1}}});
    fail_each_allocation(export_model,
                         (Job){.text = "N in -5..300; not (A//B = 2) or palindrome(N*A) and "
                                       "square(AB); anagram(AB_{7}, N)"});
    fail_each_allocation(answer, (Job){.text = "TWO+TWO=FOUR", .request.decode = "01 23"});
    fail_each_allocation(
        answer, (Job){.text = "A+B=C",
                      .request = {.json = true, .decode = "“0123456789”", .rules.repeats = true}});
    fail_each_allocation(spell, (Job){.text = "SEND+MORE=MONEY"});
    fail_each_allocation(spell, (Job){.text = "SEND+MORE=MONEY", .request.json = true});
    fail_each_allocation(read_stream,
                         (Job){.text = "A+B=C\nAB\n+C\n--\nDE", .new_reader = crypta_reader_new});
    fail_each_allocation(read_stream, (Job){.text = "# points: 2\nA+B=C\n# message: cab\nA+A=B",
                                            .new_reader = crypta_sheet_reader_new});
    fail_each_allocation(read_stream, (Job){.text = "A+B=C\tA=1\n\nA+A=B\t1+1=2",
                                            .new_reader = crypta_line_reader_new});
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(solving_survives),
                                       cmocka_unit_test(phrases_survive),
                                       cmocka_unit_test(cases_survive),
                                       cmocka_unit_test(refusing_survives),
                                       cmocka_unit_test(merging_survives),
                                       cmocka_unit_test(the_other_engines_survive),
                                       cmocka_unit_test(explaining_survives),
                                       cmocka_unit_test(generating_survives),
                                       cmocka_unit_test(the_rest_survives),
                                       cmocka_unit_test(marking_survives),
                                       cmocka_unit_test(explaining_in_part_survives)};
    return cmocka_run_group_tests(tests, use_utf8, nullptr);
}
