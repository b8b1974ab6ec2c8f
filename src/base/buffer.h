/* Writing to a growing buffer. Callers check `failed` once, at the end. */
#ifndef CRYPTA_BASE_BUFFER_H
#define CRYPTA_BASE_BUFFER_H

#include <crypta/common.h>

#include <string.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define PRINTF_LIKE(position) [[gnu::format(printf, position, (position) + 1)]]
#else
#define PRINTF_LIKE(position)
#endif

typedef crypta_buffer Buffer;

bool buffer_grow(Buffer *buffer, size_t extra);
void buffer_repeat(Buffer *buffer, char byte, size_t count);
void buffer_number(Buffer *buffer, uint64_t number);
PRINTF_LIKE(2) void buffer_format(Buffer *buffer, const char *format, ...);

/* Room for `extra` bytes after the content, or null. The caller adds to `size` what it uses. */
static inline char *buffer_reserve(Buffer *buffer, size_t extra) {
    if (extra >= buffer->capacity - buffer->size && !buffer_grow(buffer, extra))
        return nullptr;
    return buffer->data + buffer->size;
}

static inline void buffer_add(Buffer *buffer, const void *data, size_t size) {
    char *end = buffer_reserve(buffer, size);
    if (end && size) {
        memcpy(end, data, size);
        buffer->size += size;
    }
}

static inline void buffer_text(Buffer *buffer, const char *text) {
    buffer_add(buffer, text, strlen(text));
}

static inline void buffer_byte(Buffer *buffer, char byte) {
    buffer_add(buffer, &byte, 1);
}

/* The content with a NUL after it; "" if memory ran out. */
static inline const char *buffer_string(Buffer *buffer) {
    char *end = buffer_reserve(buffer, 1);
    if (!end)
        return "";
    *end = '\0';
    return buffer->data;
}

/* How a function that can only write reports a bad argument. The buffer may be null. */
static inline void fail_buffer(Buffer *buffer) {
    if (buffer)
        buffer->failed = true;
}

static inline void buffer_clear(Buffer *buffer) {
    buffer->size = 0;
    buffer->failed = false;
}

#endif
