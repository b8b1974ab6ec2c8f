#include "base/unicode.h"

#include <string.h>

static bool continues_character(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

size_t decode_character(const char *at, const char *end, uint32_t *code) {
    *code = (unsigned char)*at;
    if (*code < 0x80)
        return 1;
    size_t size = system_decode(at, (size_t)(end - at), code);
    if (!size)
        *code = NOT_A_CHARACTER;
    return size ? size : 1;
}

size_t encode_character(uint32_t code, char *out) {
    *out = (char)code;
    return code < 0x80 ? 1 : system_encode(code, out);
}

bool locale_is_utf8(void) {
    static const char euro[] = "\xE2\x82\xAC";
    uint32_t code;
    decode_character(euro, euro + sizeof euro - 1, &code);
    return code == 0x20AC;
}

bool is_ascii(const char *text, size_t size) {
    uint64_t seen = 0, eight;
    if (size < sizeof eight) {
        while (size--)
            seen |= (unsigned char)text[size];
        return seen < 0x80;
    }
    for (size_t i = 0; i < size; i += sizeof eight) {
        memcpy(&eight, text + (i + sizeof eight < size ? i : size - sizeof eight), sizeof eight);
        seen |= eight;
    }
    return !(seen & 0x8080808080808080U);
}

size_t character_count(const char *at, const char *end) {
    size_t count = 0;
    for (uint32_t code; at < end; count++)
        at += decode_character(at, end, &code);
    return count;
}

size_t whole_characters(const char *text, size_t size) {
    while (size && continues_character(text[size]))
        size--;
    return size;
}

size_t display_width(const char *at, const char *end, int (*width)(uint32_t)) {
    size_t total = 0;
    while (at < end) {
        uint32_t code;
        at += decode_character(at, end, &code);
        int columns = width && code >= 0x80 && code != NOT_A_CHARACTER ? width(code) : 1;
        total += columns < 0 ? 1 : (size_t)columns;
    }
    return total;
}

const char *line_end(const char *at, const char *end) {
    /* Short stretches keep the two searches linear in a text that has only one kind of line end. */
    enum { STRETCH = 256 };
    while (at < end) {
        size_t size = end - at < STRETCH ? (size_t)(end - at) : STRETCH;
        const char *feed = memchr(at, '\n', size);
        const char *carriage = memchr(at, '\r', feed ? (size_t)(feed - at) : size);
        if (carriage || feed)
            return carriage ? carriage : feed;
        at += size;
    }
    return end;
}

const char *next_line(const char *stop, const char *end) {
    if (stop == end)
        return end;
    return stop + (stop[0] == '\r' && stop + 1 < end && stop[1] == '\n' ? 2 : 1);
}
