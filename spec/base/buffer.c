#include "spec/base/buffer.h"

#include <stdio.h>
#include <stdlib.h>

bool buffer_grow(struct buffer *buffer, size_t more) {
    if (more > SIZE_MAX / 4 || buffer->size > SIZE_MAX / 4)
        return fail_memory(buffer->error);
    size_t capacity = (size_t)max_u64(buffer->size + more, max_u64(buffer->size, 64) * 2);
    uint8_t *data = realloc(buffer->data, capacity);
    if (!data)
        return fail_memory(buffer->error);
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

void buffer_patch(struct buffer *buffer, size_t position, uint64_t value, size_t width) {
    if (position <= buffer->size && width <= buffer->size - position)
        store_integer(buffer->data + position, value, width);
}

void buffer_fill(struct buffer *buffer, uint8_t value, size_t count) {
    if (buffer_reserve(buffer, count)) {
        memset(buffer->data + buffer->size, value, count);
        buffer->size += count;
    }
}

void buffer_decimal(struct buffer *buffer, uint64_t value) {
    char digits[20];
    size_t first = sizeof digits;
    do
        digits[--first] = (char)('0' + value % 10);
    while (value /= 10);
    buffer_bytes(buffer, digits + first, sizeof digits - first);
}

void buffer_format_list(struct buffer *buffer, const char *format, va_list arguments) {
    va_list measured;
    va_copy(measured, arguments);
    int length = vsnprintf(NULL, 0, format, measured);
    va_end(measured);
    size_t size = length < 0 ? SIZE_MAX : (size_t)length + 1;
    if (!buffer_reserve(buffer, size))
        return;
    vsnprintf((char *)buffer->data + buffer->size, size, format, arguments);
    buffer->size += size - 1;
}

void buffer_format(struct buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(buffer, format, arguments);
    va_end(arguments);
}

const char *buffer_string(struct buffer *buffer) {
    if (!buffer_reserve(buffer, 1))
        return "";
    buffer->data[buffer->size] = 0;
    return (const char *)buffer->data;
}

void buffer_release(struct buffer *buffer) {
    free(buffer->data);
    *buffer = (struct buffer){.error = buffer->error};
}
