#include "generate/offer.h"

#include "base/error.h"
#include "generate/clues.h"
#include "generate/likeness.h"
#include "generate/sample.h"
#include "print/answer.h"
#include "print/json.h"

static bool print_json(Checker *checker) {
    const crypta_recipe *recipe = &checker->space->recipe;
    Buffer *out = &checker->output.text;
    crypta_result result;
    if (!print_answer(checker->solver, checker->puzzle, 0, &(crypta_request){.json = true},
                      &checker->output, &result, &checker->error))
        return false;
    out->size -= strlen("}\n");
    if (recipe->difficulty[1])
        buffer_format(out, ",\"difficulty\":%u", checker->grade);
    if (recipe->message) {
        buffer_text(out, ",\"message\":");
        json_user_string(out, recipe->message, strlen(recipe->message));
    }
    buffer_text(out, "}\n");
    return true;
}

static void print_text(Checker *checker) {
    const Space *space = checker->space;
    Buffer *out = &checker->output.text;
    bool is_drawn = checker->request->columns || space->is_drawn;
    crypta_print_puzzle(out, checker->puzzle, nullptr, is_drawn);
    if (space->recipe.message)
        buffer_format(out, "%c# message: %s", is_drawn ? '\n' : ' ', space->recipe.message);
    buffer_repeat(out, '\n', is_drawn ? 2 : 1);
}

static bool print_record(Checker *checker, const Origin *origin, uint64_t likeness) {
    Buffer *out = &checker->output.text;
    size_t start = out->size;
    buffer_repeat(out, 0, checker->space->is_sample ? sizeof(SampleEntry) : 0);
    if (!checker->request->json)
        print_text(checker);
    if ((checker->request->json && !print_json(checker)) || out->failed) {
        out->size = start;
        return checker->error.status ? false : fail_no_memory(&checker->error);
    }
    if (checker->space->is_sample) {
        SampleEntry entry = {likeness,
                             out->size - start - sizeof entry,
                             checker->grade,
                             (uint32_t)origin->word_count,
                             {},
                             false};
        for (size_t i = 0; i < origin->word_count; i++)
            entry.words[i] = origin->words[i];
        memcpy(out->data + start, &entry, sizeof entry);
    }
    return true;
}

/* Words that are each fine can make a puzzle that the reader refuses, as with a Latin and a Greek
 * A. */
static bool reads_back(Checker *checker) {
    checker->text.size = 0;
    crypta_print_puzzle(&checker->text, checker->puzzle, nullptr, false);
    return parse_trial(checker);
}

bool offer_puzzle(Checker *checker, const Origin *origin) {
    const Space *space = checker->space;
    if (!spells_message(checker->puzzle, &space->message))
        return false;
    uint64_t likeness = space->is_sample || space->recipe.clues
                            ? likeness_of(checker->puzzle, &checker->scratch)
                            : 0;
    if (checker->scratch.failed)
        return fail_no_memory(&checker->error);
    bool is_wanted = space->recipe.clues
                         ? add_fewest_clues(checker, scramble(likeness + space->recipe.seed))
                         : (origin->is_known_unique || is_unique(checker, checker->puzzle)) &&
                               has_wanted_grade(checker, checker->puzzle);
    return is_wanted && reads_back(checker) && print_record(checker, origin, likeness);
}
