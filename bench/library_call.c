/* Does a command's work on standard input through the library's API, and prints a checksum.
 * usage: library_call count|explain|check|worksheet|generate|spell */
#include <crypta/crypta.h>

#include <stdio.h>
#include <string.h>

typedef struct {
    crypta_solver *solver;
    crypta_puzzle *puzzle;
    crypta_buffer out;
    size_t total;
} Host;

typedef bool Task(Host *host, const crypta_source *source);

static bool count(Host *host, const crypta_source *line) {
    crypta_result result = {};
    bool is_done = crypta_parse(host->puzzle, line->text, line->size, nullptr, nullptr) &&
                   crypta_solve(host->solver, host->puzzle, &(crypta_search){}, &result, nullptr);
    host->total += (size_t)result.count;
    return is_done;
}

static bool explain(Host *host, const crypta_source *line) {
    crypta_explanation *explanation =
        crypta_parse(host->puzzle, line->text, line->size, nullptr, nullptr)
            ? crypta_explain(host->solver, host->puzzle, 0, nullptr)
            : nullptr;
    if (!explanation)
        return false;
    host->total += explanation->step_count;
    crypta_explanation_free(explanation);
    return true;
}

static bool check(Host *host, const crypta_source *line) {
    crypta_mark mark = {};
    bool is_done = crypta_check_line(host->solver, host->puzzle, line, &(crypta_request){},
                                     &host->out, &mark, nullptr);
    host->total += mark.verdict;
    host->out.size = 0;
    return is_done;
}

static bool add_entry(Host *host, const crypta_source *line) {
    return crypta_sheet_add(&host->out, host->solver, host->puzzle, line, &(crypta_sheet){},
                            nullptr, nullptr);
}

static bool each_line(Host *host, Task *task) {
    for (char line[4096]; fgets(line, sizeof line, stdin);)
        if (!task(host, &(crypta_source){line, strcspn(line, "\n"), 1}))
            return false;
    return true;
}

static bool make_sheet(Host *host) {
    crypta_buffer page = {};
    bool is_done = each_line(host, add_entry);
    crypta_sheet_print(&page, &host->out, &(crypta_sheet){});
    host->total = page.size;
    crypta_buffer_free(&page);
    return is_done;
}

static bool add_size(void *context, int, const void *, size_t size) {
    ((Host *)context)->total += size;
    return true;
}

static bool use_words(Host *host, bool spells) {
    static const char sum[] = "SEND+MORE=MONEY";
    char bytes[32 * 1024];
    for (size_t size; !feof(stdin) && !ferror(stdin); crypta_buffer_append(&host->out, bytes, size))
        size = fread(bytes, 1, sizeof bytes, stdin);
    crypta_words *words = crypta_words_new(host->out.data, host->out.size, nullptr, nullptr);
    bool is_done =
        words &&
        (spells ? crypta_parse(host->puzzle, sum, strlen(sum), nullptr, nullptr) &&
                      crypta_spell(host->solver, host->puzzle, words, &(crypta_request){},
                                   &host->out, &host->total, nullptr)
                : crypta_generate(words, &(crypta_recipe){.total = "MONEY"}, &(crypta_request){},
                                  &(crypta_sink){add_size, host}, &(crypta_harvest){}, nullptr));
    crypta_words_free(words);
    return is_done;
}

static bool run(Host *host, const char *command) {
    if (!strcmp(command, "worksheet"))
        return make_sheet(host);
    if (!strcmp(command, "generate") || !strcmp(command, "spell"))
        return use_words(host, *command == 's');
    return each_line(host, !strcmp(command, "explain") ? explain
                           : !strcmp(command, "check") ? check
                                                       : count);
}

int main(int argc, char **argv) {
    Host host = {.solver = crypta_solver_new(nullptr, nullptr), .puzzle = crypta_puzzle_new()};
    bool is_done = argc == 2 && host.solver && host.puzzle && run(&host, argv[1]);
    printf("%zu\n", host.total);
    crypta_buffer_free(&host.out);
    crypta_solver_free(host.solver);
    crypta_puzzle_free(host.puzzle);
    return is_done ? 0 : 2;
}
