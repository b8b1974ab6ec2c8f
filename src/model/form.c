#include "model/form.h"

#include "base/number_theory.h"

/* 2^17 words, each adding under 2^44 to a band, stay within SMALL_BITS. */
enum { BAND_BITS = 44, EFFORT_OF_A_TERM = 16 };

void form_sum_start(FormSum *sum, Arena *arena, Arena *scratch, unsigned base,
                    size_t unknown_count) {
    sum->arena = arena;
    sum->scratch = scratch;
    sum->start = arena_mark(scratch);
    sum->base = base;
    sum->unknown_count = unknown_count;
    sum->band_width = BAND_BITS / bit_length(base - 1);
    sum->high_bands = nullptr;
    sum->high_band_count = 0;
    sum->extras = nullptr;
    sum->low_band = ARENA_ZEROED(scratch, int64_t, unknown_count + 1);
}

static void add_to_band(const FormSum *sum, int64_t *band, const Symbol *symbols, size_t length,
                        int64_t place) {
    int64_t base = sum->base;
    for (size_t i = length; i--; place *= base) {
        if (is_written(symbols[i]))
            band[sum->unknown_count] += place * (symbols[i] - WRITTEN);
        else
            band[symbols[i]] += place;
    }
}

static bool reserve_high_bands(FormSum *sum, size_t count) {
    if (count <= sum->high_band_count)
        return true;
    size_t size = sum->unknown_count + 1;
    count = count < 2 * sum->high_band_count ? 2 * sum->high_band_count : count;
    int64_t *bands = ARENA_ZEROED(sum->scratch, int64_t, count *size);
    if (!bands)
        return false;
    if (sum->high_bands)
        memcpy(bands, sum->high_bands, sum->high_band_count * size * sizeof *bands);
    sum->high_bands = bands;
    sum->high_band_count = count;
    return true;
}

void form_sum_add_word(FormSum *sum, const Expr *word, int sign) {
    size_t width = sum->band_width, left = word->length;
    if (!sum->low_band || (left > width && !reserve_high_bands(sum, (left - 1) / width)))
        return;
    int64_t *band = sum->low_band;
    for (size_t high = 0; left > width; high++) {
        left -= width;
        add_to_band(sum, band, word->symbols + left, width, sign);
        band = sum->high_bands + high * (sum->unknown_count + 1);
    }
    add_to_band(sum, band, word->symbols, left, sign);
}

static void add_extra(FormSum *sum, size_t index, Integer amount, int sign) {
    sum->extras[index] =
        integer_add(sum->arena, sum->extras[index], sign < 0 ? integer_negate(amount) : amount);
}

void form_sum_add_form(FormSum *sum, const Form *form, int sign) {
    if (!sum->extras)
        sum->extras = ARENA_ZEROED(sum->scratch, Integer, sum->unknown_count + 1);
    if (!sum->extras)
        return;
    for (size_t i = 0; i < form->term_count; i++)
        add_extra(sum, form->terms[i].unknown, form->terms[i].weight, sign);
    add_extra(sum, sum->unknown_count, form->constant, sign);
}

static Integer large_total(const FormSum *sum, size_t index) {
    Arena *arena = sum->arena;
    Integer band_size = integer_power(arena, integer_of(sum->base), sum->band_width);
    Integer total = integer_of(0);
    ArenaMark mark = arena_mark(arena);
    for (size_t band = sum->high_bands ? sum->high_band_count : 0;
         band-- && arena_spend(arena, EFFORT_OF_A_TERM);) {
        Integer part = integer_of(sum->high_bands[band * (sum->unknown_count + 1) + index]);
        total = integer_multiply(arena, integer_add(arena, total, part), band_size);
        integers_keep(arena, mark, &total, 1);
    }
    total = integer_add(arena, total, integer_of(sum->low_band[index]));
    return sum->extras ? integer_add(arena, total, sum->extras[index]) : total;
}

static inline Integer total_of(const FormSum *sum, size_t index) {
    if (sum->high_bands || sum->extras)
        return large_total(sum, index);
    return integer_of(sum->low_band[index]);
}

void form_sum_finish(const FormSum *sum, Form *form) {
    enum { ROOM_WITHOUT_COUNTING = 16 };
    size_t room = sum->unknown_count, count = 0;
    sum->arena->failed |= sum->scratch->failed;
    if (!arena_spend(sum->arena, 4 * room * (sum->high_band_count + 1))) {
        *form = (Form){};
        return;
    }
    if (room > ROOM_WITHOUT_COUNTING && !sum->high_bands) {
        room = 1;
        for (size_t i = 0; i < sum->unknown_count; i++)
            room += sum->low_band[i] || (sum->extras && sum->extras[i].value);
    }
    Term *terms = ARENA_NEW(sum->arena, Term, room);
    for (size_t i = 0; terms && i < sum->unknown_count; i++) {
        terms[count] = (Term){total_of(sum, i), i};
        count += terms[count].weight.value != 0;
    }
    form->constant = total_of(sum, sum->unknown_count);
    form->terms = terms;
    form->term_count = count;
    arena_release(sum->scratch, sum->start);
}

Form form_scale(Arena *arena, const Form *form, Integer factor) {
    Term *terms = ARENA_NEW(arena, Term, form->term_count);
    bool goes_on = arena_spend(arena, EFFORT_OF_A_TERM * form->term_count);
    size_t count = terms && goes_on && factor.value ? form->term_count : 0;
    for (size_t i = 0; i < count; i++)
        terms[i] =
            (Term){integer_multiply(arena, form->terms[i].weight, factor), form->terms[i].unknown};
    return (Form){integer_multiply(arena, form->constant, factor), terms, count};
}

Form form_modulo(Arena *arena, const Form *form, uint32_t modulus) {
    Term *terms = ARENA_NEW(arena, Term, form->term_count);
    size_t count = 0;
    for (size_t i = 0; terms && i < form->term_count; i++) {
        uint32_t weight = integer_residue(form->terms[i].weight, modulus);
        if (weight)
            terms[count++] = (Term){integer_of(weight), form->terms[i].unknown};
    }
    return (Form){integer_of(integer_residue(form->constant, modulus)), terms, count};
}
