#include "print/solutions.h"

#include "print/decode.h"

static void print_json_solution(const Pen *pen) {
    const Puzzle *puzzle = pen->puzzle;
    Buffer *out = pen->out;
    buffer_text(out, ",{");
    for (size_t i = 0; i < puzzle->unknown_count; i++) {
        if (!is_named(puzzle, i))
            continue;
        buffer_byte(out, '"');
        draw_name(out, puzzle, i);
        buffer_text(out, "\":");
        draw_value(pen, i, true);
        buffer_byte(out, ',');
    }
    if (puzzle->blank_count) {
        char before = '[';
        buffer_text(out, "\"?\":");
        for (size_t i = 0; i < puzzle->unknown_count; i++) {
            if (!is_blank(&puzzle->unknowns[i]))
                continue;
            buffer_byte(out, before);
            draw_value(pen, i, true);
            before = ',';
        }
        buffer_text(out, "],");
    }
    out->size -= puzzle->unknown_count && !out->failed; /* the last comma */
    buffer_byte(out, '}');
}

void print_assignment(const Pen *pen, size_t unknown) {
    draw_name(pen->out, pen->puzzle, unknown);
    buffer_byte(pen->out, '=');
    draw_value(pen, unknown, false);
}

static void print_solution(const Pen *pen, const SolutionFormat *format) {
    const Puzzle *puzzle = pen->puzzle;
    if (format->json) {
        print_json_solution(pen);
        return;
    }
    if (format->figure)
        draw_columns_side_by_side(pen, format->figure);
    else
        draw_line(pen);
    if (puzzle->blank_count < puzzle->unknown_count)
        buffer_text(pen->out, "  ");
    for (size_t i = 0; i < puzzle->unknown_count; i++) {
        if (!is_named(puzzle, i))
            continue;
        buffer_byte(pen->out, ' ');
        print_assignment(pen, i);
    }
    if (format->figure)
        draw_conditions_under(pen, format->figure);
    if (format->decode) {
        buffer_text(pen->out, format->figure ? "\ndecoded: " : "   decoded: ");
        print_decoded(pen, format->decode);
    }
    buffer_byte(pen->out, '\n');
    if (format->figure)
        buffer_byte(pen->out, '\n');
}

/* Copies the text of the first solution, which starts at `start`, and changes its digits. */
static void stamp_copies(Buffer *out, size_t start, const Buffer *slots, const uint8_t *rows,
                         size_t count, size_t width) {
    size_t size = out->size - start, slot_count = slots->size / sizeof(Slot);
    char *copy = buffer_reserve(out, size * count);
    if (!copy || out->failed)
        return;
    const char *first = out->data + start;
    const Slot *places = (const Slot *)(const void *)slots->data;
    for (size_t i = 0; i < count; i++, copy += size, rows += width) {
        memcpy(copy, first, size);
        char *shifted = copy - start;
        for (size_t slot = 0; slot < slot_count; slot++)
            shifted[places[slot].offset] = digit_character(rows[places[slot].unknown]);
    }
    out->size += size * count;
}

/* Copies in whole words, so it may read and write up to 7 bytes further. */
static inline char *copy_gap(char *to, const char *from, size_t size) {
    for (size_t i = 0; i < size; i += sizeof(uint64_t)) {
        uint64_t word;
        memcpy(&word, from + i, sizeof word);
        memcpy(to + i, &word, sizeof word);
    }
    return to + size;
}

/* The same for JSON past base 10, where a digit takes one byte or two. */
static void stamp_wide_copies(Buffer *out, size_t start, const Buffer *slots,
                              const uint8_t *first_row, size_t count, size_t width) {
    size_t end = out->size, slot_count = slots->size / sizeof(Slot);
    if (!buffer_reserve(out, (end - start + slot_count) * count + sizeof(uint64_t)) || out->failed)
        return;
    const Slot *places = (const Slot *)(const void *)slots->data;
    char *text = out->data, *copy = text + end;
    for (const uint8_t *row = first_row + width; count--; row += width) {
        size_t from = start;
        for (const Slot *place = places; place < places + slot_count; place++) {
            unsigned digit = row[place->unknown];
            copy = copy_gap(copy, text + from, place->offset - from);
            *copy = (char)('0' + digit / 10);
            copy += digit > 9;
            *copy++ = (char)('0' + digit % 10);
            from = place->offset + 1 + (first_row[place->unknown] > 9);
        }
        copy = copy_gap(copy, text + from, end - from);
    }
    out->size = (size_t)(copy - text);
}

void print_solutions(Buffer *out, const SolutionFormat *format, const uint8_t *rows, size_t count) {
    const Puzzle *puzzle = format->puzzle;
    size_t width = puzzle->unknown_count, start = out->size;
    Pen pen = {.out = out, .puzzle = puzzle, .digits = rows};
    bool has_decimals =
        puzzle->digit_bound > puzzle->rules.base || puzzle->rules.base > NAMED_DIGITS;
    if (count < 2 || puzzle->place_count || (!format->json && (has_decimals || format->decode))) {
        for (; count--; pen.digits += width)
            print_solution(&pen, format);
        return;
    }
    /* Solutions differ only in their digits. */
    Buffer slots = {};
    pen.slots = &slots;
    print_solution(&pen, format);
    out->failed |= slots.failed;
    if (format->json && puzzle->digit_bound > 10)
        stamp_wide_copies(out, start, &slots, rows, count - 1, width);
    else
        stamp_copies(out, start, &slots, rows + width, count - 1, width);
    crypta_buffer_free(&slots);
}
