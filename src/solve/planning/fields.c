#include "solve/planning/fields.h"

/* Starts a word that is read up to the constraint's last level. */
static void add_word(Packer *packer) {
    Schedule *schedule = packer->schedule;
    for (size_t level = 1; level <= packer->count + 1; level++)
        schedule->levels[level].words[schedule->word_count] =
            (WordLevel){NO_COLUMN, NO_COLUMN, 0, 0};
    schedule->word_count++;
    packer->used_bits = 0;
}

static void give_columns(Packer *packer, size_t word) {
    SieveLevel *levels = packer->schedule->levels;
    int32_t column = NO_COLUMN;
    for (size_t level = 1; level <= packer->last_level; level++) {
        WordLevel *at = &levels[level].words[word];
        at->parent_column = column;
        if ((column != NO_COLUMN || at->weight) && level < packer->last_level)
            at->column = column = (int32_t)levels[level].column_count++;
    }
}

static int64_t weight_in(const Field *field, const Term *term) {
    return (int64_t)(integer_to_double(term->weight) / field->scale);
}

/* Finds the form a field. Returns what the field holds before any unknown is set. */
static double place_form(Packer *packer, const Form *form, double bound, Field *field) {
    Schedule *schedule = packer->schedule;
    uint64_t start = 0, size = 0;
    for (field->scale = 1; form->term_count && bound > EXACT_LIMIT * field->scale;)
        field->scale *= 2;
    for (size_t i = 0; i < form->term_count; i++) {
        int64_t weight = weight_in(field, &form->terms[i]);
        uint64_t reach =
            magnitude_of(weight) * highest_bit(packer->system->domains[form->terms[i].unknown]);
        size += reach;
        start += weight < 0 ? reach : 0;
    }
    if (packer->used_bits + bit_length(size) >= 64)
        add_word(packer);
    field->word = schedule->word_count - 1;
    field->shift = packer->used_bits;
    field->mask = digits_below(bit_length(size));
    packer->used_bits += bit_length(size);
    for (size_t level = 1; level <= packer->count + 1; level++)
        schedule->levels[level].words[field->word].start += start << field->shift;
    for (size_t i = 0; i < form->term_count; i++)
        schedule->levels[packer->level_of[form->terms[i].unknown] + 1].words[field->word].weight +=
            (uint64_t)weight_in(field, &form->terms[i]) << field->shift;
    return (double)start * field->scale;
}

static void pack_form(Packer *packer, const Instruction *instruction, size_t index) {
    Form form = instruction->form;
    Schedule *schedule = packer->schedule;
    /* A form past a double's range keeps the bounds that it has at the root. */
    bool finite = instruction->bound < 0x1p1000;
    form.term_count = finite ? form.term_count : 0;
    double start = place_form(packer, &form, instruction->bound, &schedule->fields[index]);
    const Term **term_at = packer->term_at;
    memset(term_at, 0, (packer->count + 2) * sizeof(const Term *));
    for (size_t i = 0; i < form.term_count; i++)
        term_at[packer->level_of[form.terms[i].unknown]] = &form.terms[i];

    /* Each digit may be off by a unit of the field, beside the rounding of doubles. */
    double lost_units = (double)(form.term_count * packer->system->digit_bound);
    double blur = instruction->exact
                      ? 0
                      : instruction->bound * 0x1p-43 + lost_units * schedule->fields[index].scale;
    double zero = integer_to_double(form.constant) - start;
    Interval rest = finite ? (Interval){zero - blur, zero + blur} : instruction->range;
    for (size_t level = packer->count + 1; level; level--) {
        const Term *term = term_at[level];
        Interval points = {zero, zero};
        if (term) {
            Interval part = term_range(term, packer->system->domains[term->unknown]);
            rest = (Interval){rest.low + part.low, rest.high + part.high};
            points.high += integer_to_double(term->weight);
        }
        schedule->levels[level].forms[index] = (FormLevel){rest, points};
    }
}

void pack_forms(Packer *packer, const Program *program, size_t *form) {
    Schedule *schedule = packer->schedule;
    size_t first_word = schedule->word_count;
    add_word(packer);
    for (size_t i = 0; i < program->size; i++)
        if (!program->instructions[i].op)
            pack_form(packer, &program->instructions[i], (*form)++);
    for (size_t word = first_word; word < schedule->word_count; word++)
        give_columns(packer, word);
    if (program->slot_count > schedule->slot_count)
        schedule->slot_count = program->slot_count;
}
