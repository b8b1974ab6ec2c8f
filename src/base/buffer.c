#include "base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { FIRST_CAPACITY = 512, LONGEST_NUMBER = 20 };

bool buffer_grow(Buffer *buffer, size_t extra) {
    size_t capacity = buffer->capacity ? buffer->capacity * 2 : FIRST_CAPACITY;
    if (capacity <= buffer->size + extra)
        capacity = buffer->size + extra + 1;
    bool possible = !buffer->failed && extra < SIZE_MAX / 4 && buffer->capacity < SIZE_MAX / 4;
    char *data = possible ? realloc(buffer->data, capacity) : nullptr;
    if (!data) {
        buffer->failed = true;
        return false;
    }
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

void buffer_repeat(Buffer *buffer, char byte, size_t count) {
    char *end = buffer_reserve(buffer, count);
    if (end) {
        memset(end, byte, count);
        buffer->size += count;
    }
}

void buffer_number(Buffer *buffer, uint64_t number) {
    char *end = buffer_reserve(buffer, LONGEST_NUMBER);
    if (!end)
        return;
    size_t length = 1;
    for (uint64_t rest = number; rest >= 10; rest /= 10)
        length++;
    buffer->size += length;
    for (; length--; number /= 10)
        end[length] = (char)('0' + number % 10);
}

void buffer_format(Buffer *buffer, const char *format, ...) {
    size_t size = 64;
    for (char *end; (end = buffer_reserve(buffer, size + 1));) {
        size_t room = buffer->capacity - buffer->size;
        va_list arguments;
        va_start(arguments, format);
        int written = vsnprintf(end, room, format, arguments);
        va_end(arguments);
        size = written < 0 ? 0 : (size_t)written;
        if (size < room) {
            buffer->size += size;
            return;
        }
    }
}

void crypta_buffer_append(crypta_buffer *buffer, const void *data, size_t size) {
    if (buffer && (data || !size))
        buffer_add(buffer, data, size);
    else
        fail_buffer(buffer);
}

void crypta_buffer_free(crypta_buffer *buffer) {
    if (!buffer)
        return;
    free(buffer->data);
    *buffer = (Buffer){};
}
