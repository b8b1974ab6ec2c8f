#include "cli/settings.h"

#include "cli/console.h"
#include "cli/platform.h"

#include <stdckdint.h>
#include <stdlib.h>
#include <string.h>

/* Reads a decimal number and moves past it. */
static bool scan_number(const char **text, uint64_t least, uint64_t most, uint64_t *number) {
    const char *start = *text;
    for (*number = 0; **text >= '0' && **text <= '9'; ++*text) {
        if (ckd_mul(number, *number, 10) || ckd_add(number, *number, **text - '0'))
            return false;
    }
    return *text > start && *number >= least && *number <= most;
}

static bool scan_sign(const char **text, char sign) {
    bool found = **text == sign;
    *text += found;
    return found;
}

/* N, or A-B. */
static bool scan_range(const char **text, uint64_t least, uint64_t most, uint64_t range[2]) {
    if (!scan_number(text, least, most, &range[0]))
        return false;
    range[1] = range[0];
    return !scan_sign(text, '-') || scan_number(text, range[0], most, &range[1]);
}

bool read_number(const CommandLine *line, OptionId id, uint64_t least, uint64_t most,
                 uint64_t *number) {
    const char *text = line->values[id];
    if (!text || (scan_number(&text, least, most, number) && !*text))
        return true;
    if (most == UINT64_MAX)
        return !complain("--%s takes a whole number from %u up, not \"%s\"", options[id].name,
                         (unsigned)least, line->values[id]);
    return !complain("--%s takes a whole number from %u to %u, not \"%s\"", options[id].name,
                     (unsigned)least, (unsigned)most, line->values[id]);
}

bool read_range(const CommandLine *line, OptionId id, unsigned least, unsigned most,
                unsigned range[2]) {
    const char *text = line->values[id];
    uint64_t ends[2] = {range[0], range[1]};
    if (text && (!scan_range(&text, least, most, ends) || *text))
        return !complain("--%s takes N or A-B, from %u to %u, not \"%s\"", options[id].name, least,
                         most, line->values[id]);
    range[0] = (unsigned)ends[0];
    range[1] = (unsigned)ends[1];
    return true;
}

bool read_size(const CommandLine *line, OptionId id, unsigned size[2]) {
    const char *text = line->values[id];
    uint64_t sides[2] = {size[0], size[1]};
    if (text && (!scan_number(&text, 1, UINT16_MAX, &sides[0]) ||
                 ((scan_sign(&text, 'x') || scan_sign(&text, 'X')) &&
                  !scan_number(&text, 1, UINT16_MAX, &sides[1])) ||
                 *text))
        return !complain("--%s takes AxB, as in 3x2, or one number, not \"%s\"", options[id].name,
                         line->values[id]);
    size[0] = (unsigned)sides[0];
    size[1] = (unsigned)sides[1];
    return true;
}

bool read_choice(const CommandLine *line, OptionId id, unsigned *choice) {
    const char *text = line->values[id];
    if (!text)
        return true;
    *choice = 0;
    for (const char *word = options[id].value; *word; ++*choice) {
        size_t size = strcspn(word, "|");
        if (size == strlen(text) && !memcmp(word, text, size))
            return true;
        word += size + (word[size] == '|');
    }
    return !complain("--%s takes %s, not \"%s\"", options[id].name, options[id].value, text);
}

const char **all_values(const CommandLine *line, OptionId id, size_t *count) {
    const char **values = malloc((line->count + 1) * sizeof *values);
    *count = 0;
    for (size_t i = 0; values && i < line->count; i++)
        if (line->arguments[i].id == id)
            values[(*count)++] = line->arguments[i].text;
    if (!values)
        complain("out of memory");
    return values;
}

static bool read_digits(OptionId id, const char *list, unsigned base, uint64_t *digits) {
    const char *text = list;
    for (uint64_t range[2]; text && scan_range(&text, 0, base - 1, range);) {
        for (; range[0] <= range[1]; range[0]++)
            *digits |= (uint64_t)1 << range[0];
        if (!*text)
            return true;
        if (!scan_sign(&text, ','))
            break;
        text += strspn(text, " ");
    }
    return !list || !complain("--%s takes digits from 0 to %u, as in 1-9 or 2,3,5,7, not \"%s\"",
                              options[id].name, base - 1, list);
}

/* A fault in the blanks is reported once, and not for every puzzle. */
static bool check_blanks(const crypta_rules *rules) {
    crypta_rules alone = {
        .base = rules->base, .blanks = rules->blanks, .blank_count = rules->blank_count};
    crypta_error error = {.message = "out of memory"};
    crypta_puzzle *puzzle = crypta_puzzle_new();
    bool is_valid = puzzle && crypta_parse(puzzle, "?=?", 3, &alone, &error);
    crypta_puzzle_free(puzzle);
    return is_valid || !complain("--blank: %s", error.message);
}

static bool read_blanks(Settings *settings, crypta_rules *rules) {
    const CommandLine *line = settings->line;
    rules->blanks = settings->blanks;
    for (const Argument *at = line->arguments; at < line->arguments + line->count; at++) {
        if (at->id != OPTION_BLANK)
            continue;
        if (rules->blank_count == CRYPTA_MAX_BLANK_SYMBOLS)
            return !complain("--blank may stand %d times at the most", CRYPTA_MAX_BLANK_SYMBOLS);
        const char *equals = *at->text ? strchr(at->text + 1, '=') : nullptr;
        size_t size = equals ? (size_t)(equals - at->text) : strlen(at->text);
        if (size >= LONGEST_SYMBOL)
            return !complain("--blank takes one symbol, not \"%s\"", at->text);
        char *symbol = memcpy(settings->symbols[rules->blank_count], at->text, size);
        symbol[size] = '\0';
        crypta_blank *blank = &settings->blanks[rules->blank_count++];
        *blank = (crypta_blank){symbol, 0};
        if (!read_digits(OPTION_BLANK, equals ? equals + 1 : nullptr, rules->base, &blank->digits))
            return false;
    }
    return !rules->blank_count || check_blanks(rules);
}

static bool read_shard(const char *value, crypta_runner *runner) {
    const char *text = value;
    if (!value)
        return true;
    if (!scan_number(&text, 1, UINT32_MAX, &runner->shard) || !scan_sign(&text, '/') ||
        !scan_number(&text, runner->shard, UINT32_MAX, &runner->shard_count) || *text)
        return !complain("--shard takes I/N, with I from 1 to N, not \"%s\"", value);
    runner->shard--;
    return true;
}

static bool read_timeout(const char *value, double *seconds) {
    char *end;
    return !value || ((*seconds = strtod(value, &end)) > 0 && !*end) ||
           !complain("--timeout takes a number of seconds above 0, not \"%s\"", value);
}

static bool check_apart(const CommandLine *line, OptionId first, OptionId second) {
    return !line->values[first] || !line->values[second] ||
           !complain("--%s and --%s cannot be used together", options[first].name,
                     options[second].name);
}

/* A fault in the digits is reported once, and not for every puzzle. */
static bool check_decode(const crypta_request *request) {
    crypta_error error;
    return !request->decode || crypta_can_decode(request, &error) || !complain("%s", error.message);
}

static const char *flag_for(const char *words) {
    static const char *const flags[][2] = {
        {"base", "--base"},
        {"leading zeros", "--leading-zeros"},
        {"repeats", "--repeats"},
        {"case-sensitive letters", "--case-sensitive"},
        {"digits as letters", "--digits-are-letters"},
        {"the blank", "--blank"},
        {"the given", "--given"},
        {"an explanation with them as givens", "explain --given"},
        {"a working", "--long"},
        {"repeated words", "--repeat-words"},
        {"a skeleton", "--skeleton"},
        {"a key", "--key"},
        {"a size", "--size"},
        {"a message", "--message"},
        {"decoding", "--decode"},
        {"a count or a shown value", "--count, --unique or --show"},
        {"a limit", "--limit (-n)"},
        {"clues", "--clues 2"},
        {"more clues", "more --clues"},
        {"more terms", "--terms 2-3"},
        {"more words", "more words (see --themes)"},
        {"a drawn kind", "--kind long-division with no words"},
        {"another size", "another --size"},
        {"a wider length", "a wider --length"},
        {"a wider difficulty", "a wider --difficulty"},
        {"a larger base", "a larger --base"},
        {"the request for data", "--data"},
        {"a limit, a goal or a shown value",
         "--unique, --limit, --show, --maximize or --minimize"}};
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++)
        if (!strcmp(words, flags[i][0]))
            return flags[i][1];
    return words;
}

static bool read_rules(Settings *settings, crypta_rules *rules) {
    const char *const *values = settings->line->values;
    uint64_t base = 10;
    if (!read_number(settings->line, OPTION_BASE, 2, CRYPTA_MAX_BASE, &base))
        return false;
    *rules = (crypta_rules){.base = (unsigned)base,
                            .repeats = values[OPTION_REPEATS],
                            .leading_zeros = values[OPTION_LEADING_ZEROS],
                            .no_lone_zero = values[OPTION_NO_LONE_ZERO],
                            .case_sensitive = values[OPTION_CASE_SENSITIVE],
                            .digits_are_letters = values[OPTION_DIGITS_ARE_LETTERS],
                            .maximize = values[OPTION_MAXIMIZE],
                            .minimize = values[OPTION_MINIMIZE],
                            .blanks_unlike_letters = values[OPTION_BLANKS_UNLIKE_LETTERS],
                            .character_width = character_width,
                            .option_name = flag_for};
    rules->givens = settings->givens =
        all_values(settings->line, OPTION_GIVEN, &rules->given_count);
    size_t show_count;
    settings->shows = all_values(settings->line, OPTION_SHOW, &show_count);
    if (show_count) {
        rules->show = settings->shows[0];
        rules->further_shows = settings->shows + 1;
        rules->further_show_count = show_count - 1;
    }
    return rules->givens && settings->shows &&
           read_digits(OPTION_DIGITS, values[OPTION_DIGITS], CRYPTA_MAX_BASE, &rules->digits) &&
           read_blanks(settings, rules);
}

/* The library takes the passes that are to be left out after the name of the kernel. */
static bool read_kernel(Settings *settings) {
    const char *name = getenv("CRYPTA_KERNEL"), *off = getenv("CRYPTA_PASSES_OFF");
    crypta_error error;
    settings->kernel_name = crypta_kernel_name(name && *name ? name : nullptr, &error);
    if (!settings->kernel_name)
        return !complain("CRYPTA_KERNEL: %s", error.message);
    (void)snprintf(settings->kernel, sizeof settings->kernel, "%s%s%s", settings->kernel_name,
                   off && *off ? "," : "", off ? off : "");
    return crypta_kernel_name(settings->kernel, &error) ||
           !complain("CRYPTA_PASSES_OFF: %s", error.message);
}

bool read_settings(Settings *settings, const CommandLine *line) {
    const char *const *values = line->values;
    *settings = (Settings){.line = line};
    if (!read_kernel(settings))
        return false;
    crypta_request *request = &settings->request;
    uint64_t jobs = 0;
    if (!read_number(line, OPTION_JOBS, 1, MAX_JOBS, &jobs))
        return false;
    request->runner = pool_runner(&settings->pool, (unsigned)jobs);
    request->question = values[OPTION_UNIQUE]  ? CRYPTA_UNIQUE
                        : values[OPTION_COUNT] ? CRYPTA_COUNT
                                               : CRYPTA_LIST;
    request->json = values[OPTION_JSON];
    request->columns = values[OPTION_COLUMNS];
    request->decode = values[OPTION_DECODE];
    request->colour = !request->json && wants_colour(stdout);
    return read_rules(settings, &request->rules) && check_decode(request) &&
           read_number(line, OPTION_LIMIT, 1, UINT64_MAX, &request->limit) &&
           read_timeout(values[OPTION_TIMEOUT], &request->timeout) &&
           read_shard(values[OPTION_SHARD], &request->runner) &&
           check_apart(line, OPTION_COUNT, OPTION_UNIQUE) &&
           check_apart(line, OPTION_LIMIT, OPTION_UNIQUE) &&
           check_apart(line, OPTION_INTERACTIVE, OPTION_EXPLANATIONS) &&
           check_apart(line, OPTION_NUDGE, OPTION_STEPS) &&
           check_apart(line, OPTION_NUDGE, OPTION_HINT) &&
           check_apart(line, OPTION_MAXIMIZE, OPTION_MINIMIZE);
}

void free_settings(Settings *settings) {
    free(settings->givens);
    free(settings->shows);
}
