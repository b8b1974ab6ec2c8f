#include "worksheet/html.h"

#include "base/unicode.h"

void html_text(Buffer *out, const char *text, size_t size) {
    for (const char *end = text + size; text < end; text++) {
        if (*text == '&' || *text == '<' || *text == '>')
            buffer_text(out, *text == '&' ? "&amp;" : *text == '<' ? "&lt;" : "&gt;");
        else if (*text == '"')
            buffer_text(out, "&quot;");
        else
            buffer_byte(out, *text);
    }
}

void html_arithmetic(Buffer *out, const char *text) {
    for (; *text; text++) {
        if (*text == '*' || *text == '-')
            buffer_text(out, *text == '*' ? "&times;" : "&minus;");
        else
            html_text(out, text, 1);
    }
}

void html_user_text(Buffer *out, const char *text, size_t size) {
    for (const char *end = text + size; text < end;) {
        uint32_t code;
        size_t length = decode_character(text, end, &code);
        if (code == NOT_A_CHARACTER || code < ' ')
            buffer_text(out, code < ' ' ? " " : "&#xFFFD;");
        else
            html_text(out, text, length);
        text += length;
    }
}

/* These are the blocks to which Unicode gives that direction. */
static bool is_right_to_left(uint32_t code) {
    return (code >= 0x590 && code <= 0x8FF) || (code >= 0xFB1D && code <= 0xFDFF) ||
           (code >= 0xFE70 && code <= 0xFEFF) || (code >= 0x10800 && code <= 0x10FFF) ||
           (code >= 0x1E800 && code <= 0x1EFFF);
}

bool starts_right_to_left(const char *text) {
    uint32_t code = 0;
    if (*text)
        decode_character(text, text + strlen(text), &code);
    return is_right_to_left(code);
}

void keep_in_order(Buffer *out, const char *text) {
    static const char left_to_right_mark[] = "\xE2\x80\x8E";
    bool was_turned = false;
    for (const char *end = text + strlen(text); text < end;) {
        uint32_t code;
        size_t length = decode_character(text, end, &code);
        buffer_text(out, was_turned && !is_right_to_left(code) ? left_to_right_mark : "");
        buffer_add(out, text, length);
        was_turned = is_right_to_left(code);
        text += length;
    }
}

void html_take(Buffer *out, Buffer *text) {
    html_string(out, buffer_string(text));
    out->failed |= text->failed;
    crypta_buffer_free(text);
}

/* Only a string can have a `<`, and without one nothing can end the element. */
void html_take_json(Buffer *out, Buffer *json) {
    for (size_t i = 0; i < json->size; i++) {
        if (json->data[i] == '<')
            buffer_text(out, "\\u003c");
        else
            buffer_byte(out, json->data[i]);
    }
    out->failed |= json->failed;
    crypta_buffer_free(json);
}
