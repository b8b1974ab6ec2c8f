#include "generate/sample.h"

#include "base/job.h"

#include <stdlib.h>

/* In effort, of which a million take about a second. */
enum { WAIT_FOR_VARIETY = 200000, WAIT_FOR_ANY_CALCULATION = 2000000 };

/* How far a word or a grade may pass its share. */
typedef struct {
    uint64_t words, grades;
} Slack;

bool sample_start(Sample *sample, const Space *space, uint64_t wanted, const crypta_sink *sink) {
    *sample = (Sample){.space = space, .sink = sink, .wanted = wanted};
    sample->uses = calloc(1 + (space->list ? word_count(space->list) : 0), sizeof *sample->uses);
    return sample->uses != nullptr;
}

void sample_free(Sample *sample) {
    free(sample->uses);
    free(sample->likenesses);
    crypta_buffer_free(&sample->reserve);
}

static uint64_t *slot_for(uint64_t *slots, size_t count, uint64_t likeness) {
    size_t at = (size_t)likeness & (count - 1);
    while (slots[at] && slots[at] != likeness)
        at = (at + 1) & (count - 1);
    return &slots[at];
}

static bool make_room(Sample *sample) {
    if (2 * sample->filled_count < sample->slot_count)
        return true;
    size_t count = sample->slot_count ? 4 * sample->slot_count : 64;
    uint64_t *slots = calloc(count, sizeof *slots);
    if (!slots)
        return false;
    for (size_t i = 0; i < sample->slot_count; i++)
        *slot_for(slots, count, sample->likenesses[i]) = sample->likenesses[i];
    free(sample->likenesses);
    sample->likenesses = slots;
    sample->slot_count = count;
    return true;
}

static bool is_new(Sample *sample, uint64_t likeness) {
    if ((sample->failed |= !make_room(sample)))
        return false;
    likeness += !likeness;
    uint64_t *slot = slot_for(sample->likenesses, sample->slot_count, likeness);
    if (*slot)
        return false;
    *slot = likeness;
    sample->filled_count++;
    return true;
}

/* Where the grades do not divide the number, the first to reach their share get one more. */
static bool has_room_in_grade(const Sample *sample, unsigned grade, uint64_t slack) {
    const unsigned *range = sample->space->recipe.difficulty;
    uint64_t grade_count = range[1] - range[0] + 1, share = sample->wanted / grade_count, above = 0;
    if (sample->by_grade[grade] < slack)
        return true;
    for (unsigned each = range[0]; each <= range[1]; each++)
        above += sample->by_grade[each] > share;
    return sample->by_grade[grade] - slack < share + (above < sample->wanted % grade_count);
}

static bool fits(const Sample *sample, const SampleEntry *entry, Slack slack) {
    for (size_t i = 0; i < entry->word_count; i++)
        if (sample->uses[entry->words[i]] > sample->wanted / 10 + slack.words)
            return false;
    return (!entry->is_rearranged || slack.words > 1) &&
           has_room_in_grade(sample, entry->grade, slack.grades);
}

static bool is_over(const Sample *sample) {
    return sample->taken == sample->wanted || sample->is_refused || sample->failed;
}

static void take(Sample *sample, const SampleEntry *entry, const char *text) {
    for (size_t i = 0; i < entry->word_count; i++)
        sample->uses[entry->words[i]]++;
    sample->by_grade[entry->grade]++;
    sample->taken++;
    sample->is_refused = !sink_write(sample->sink, 0, text, (size_t)entry->text_size);
}

void sample_offer(Sample *sample, const char *record, uint64_t effort) {
    SampleEntry entry;
    memcpy(&entry, record, sizeof entry);
    if (is_over(sample) || !is_new(sample, entry.likeness))
        return;
    uint64_t word_set = 0;
    for (size_t i = 0; i < entry.word_count; i++)
        word_set += scramble(entry.words[i] + 1);
    entry.is_rearranged = entry.word_count > 1 && !is_new(sample, word_set);
    sample->seen_count++;
    sample->effort_when_new = effort;
    if (sample->seen_count == sample->wanted)
        sample->effort_when_enough = effort;
    if (fits(sample, &entry, (Slack){0, 0})) {
        take(sample, &entry, record + sizeof entry);
    } else {
        buffer_add(&sample->reserve, &entry, sizeof entry);
        buffer_add(&sample->reserve, record + sizeof entry, (size_t)entry.text_size);
    }
    sample->failed |= sample->reserve.failed;
}

/* Words run out, but calculations have to be given up on. */
bool sample_wants_more(const Sample *sample, uint64_t effort) {
    if (sample->seen_count >= sample->wanted)
        return !is_over(sample) && effort < 3 * sample->effort_when_enough + WAIT_FOR_VARIETY;
    return !is_over(sample) &&
           (sample->space->list || effort < sample->effort_when_new + WAIT_FOR_ANY_CALCULATION);
}

static void take_from_reserve(Sample *sample, Slack slack) {
    Buffer *reserve = &sample->reserve;
    size_t kept = 0;
    for (size_t at = 0, size; at < reserve->size && !is_over(sample); at += size) {
        SampleEntry entry;
        memcpy(&entry, reserve->data + at, sizeof entry);
        size = sizeof entry + (size_t)entry.text_size;
        if (fits(sample, &entry, slack)) {
            take(sample, &entry, reserve->data + at + sizeof entry);
        } else {
            memmove(reserve->data + kept, reserve->data + at, size);
            kept += size;
        }
    }
    reserve->size = kept;
}

static uint64_t wider(uint64_t slack) {
    return slack + 1 + slack / 4;
}

/* A word may stand once more to keep the grades even, but after that the grades give way first. */
void sample_finish(Sample *sample) {
    for (uint64_t words = 0; sample->reserve.size && !is_over(sample); words = wider(words)) {
        take_from_reserve(sample, (Slack){words + 1, 0});
        for (uint64_t grades = 1; grades <= 2 * sample->seen_count; grades = wider(grades))
            take_from_reserve(sample, (Slack){words, grades});
    }
}
