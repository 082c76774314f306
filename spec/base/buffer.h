/* Growing bytes, for building binary records and text. Start with `{.error = error}`. Running out
 * of memory is recorded there and drops the write, so check `failed` once after a run of writes. */
#ifndef SPEC_BASE_BUFFER_H
#define SPEC_BASE_BUFFER_H

#include <stdarg.h>
#include <string.h>

#include "spec/base/error.h"

struct buffer {
    uint8_t *data;
    size_t size, capacity;
    struct error *error;
};

enum { VARINT_MAX_SIZE = 10 };

bool buffer_grow(struct buffer *buffer, size_t more);

/* True once `more` bytes can be written at data + size. */
static inline bool buffer_reserve(struct buffer *buffer, size_t more) {
    return (buffer->data && more <= buffer->capacity - buffer->size) || buffer_grow(buffer, more);
}

static inline void buffer_bytes(struct buffer *buffer, const void *bytes, size_t size) {
    if (size && buffer_reserve(buffer, size)) {
        memcpy(buffer->data + buffer->size, bytes, size);
        buffer->size += size;
    }
}

/* Stores a little-endian integer of `width` bytes, at most 8. */
static inline void store_integer(uint8_t *bytes, uint64_t value, size_t width) {
#pragma GCC unroll 8 /* which lets the compiler make one store of it */
    for (size_t i = 0; i < width; i++)
        bytes[i] = (uint8_t)(value >> (8 * i));
}

/* Stores unsigned LEB128 and returns its size. */
static inline size_t store_varint(uint8_t *bytes, uint64_t value) {
    size_t size = 0;
    for (; value >= 0x80; value >>= 7)
        bytes[size++] = (uint8_t)(value | 0x80);
    bytes[size++] = (uint8_t)value;
    return size;
}

static inline void buffer_integer(struct buffer *buffer, uint64_t value, size_t width) {
    if (buffer_reserve(buffer, width)) {
        store_integer(buffer->data + buffer->size, value, width);
        buffer->size += width;
    }
}

static inline void buffer_byte(struct buffer *buffer, uint8_t value) {
    buffer_integer(buffer, value, 1);
}

static inline void buffer_varint(struct buffer *buffer, uint64_t value) {
    if (buffer_reserve(buffer, VARINT_MAX_SIZE))
        buffer->size += store_varint(buffer->data + buffer->size, value);
}

/* `value` is a signed number in two's complement. */
static inline void buffer_zigzag(struct buffer *buffer, uint64_t value) {
    buffer_varint(buffer, (value << 1) ^ (0 - (value >> 63)));
}

/* Overwrites an integer written earlier, such as a size. */
void buffer_patch(struct buffer *buffer, size_t position, uint64_t value, size_t width);

void buffer_fill(struct buffer *buffer, uint8_t value, size_t count);

/* These append no terminator. */
static inline void buffer_text(struct buffer *buffer, const char *text) {
    buffer_bytes(buffer, text, strlen(text));
}

void buffer_decimal(struct buffer *buffer, uint64_t value);
void buffer_format(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
void buffer_format_list(struct buffer *buffer, const char *format, va_list arguments)
    PRINTF_LIKE(2, 0);

/* The content as a C string, valid until the next write; "" after a failure. */
const char *buffer_string(struct buffer *buffer);

void buffer_release(struct buffer *buffer);

#endif
