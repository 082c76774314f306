/* Text, and how it leaves the program.
 *
 * Every string is zero-terminated WTF-8: UTF-8 in which a lone surrogate, which a .NET name may
 * hold, takes three bytes like any other code point. Nothing here depends on the locale. */
#ifndef SPEC_BASE_TEXT_H
#define SPEC_BASE_TEXT_H

#include "spec/base/buffer.h"

enum { REPLACEMENT_CHARACTER = 0xFFFD };

static inline bool text_equal(const char *a, const char *b) {
    return strcmp(a, b) == 0;
}

static inline bool is_surrogate(uint32_t code_point) {
    return code_point >= 0xD800 && code_point <= 0xDFFF;
}

static inline char ascii_lower(char letter) {
    return (char)(letter >= 'A' && letter <= 'Z' ? letter + ('a' - 'A') : letter);
}

bool text_equal_ignoring_case(const char *a, const char *b); /* of ASCII letters */
bool text_starts_with(const char *text, const char *prefix);
bool text_ends_with(const char *text, const char *suffix);

/* Takes one code point from a string that is not at its end. A bad byte gives U+FFFD. */
uint32_t text_next(const char **text);

void buffer_code_point(struct buffer *buffer, uint32_t code_point);

/* From the outside in. Bad bytes and zeros become U+FFFD. `size` counts bytes. */
void buffer_from_utf16(struct buffer *buffer, const uint8_t *little_endian, size_t size);
void buffer_from_utf8(struct buffer *buffer, const uint8_t *bytes, size_t size);

/* UTF-16LE, with its terminator. */
void buffer_utf16(struct buffer *buffer, const char *text);

/* A JSON string, with its quotes. It is also safe on a terminal. */
void buffer_json_string(struct buffer *buffer, const char *text);

/* For terminals: controls, direction overrides and lone surrogates become \n, \u001b and so on. */
void buffer_printable(struct buffer *buffer, const char *text);
void text_copy_printable(const char *text, char *copy, size_t size);

/* For the text and attributes of HTML and XML: printable, with & < > " ' as entities. */
void buffer_markup(struct buffer *buffer, const char *text);

/* Digits in base 10, or in base 16 after "0x", and nothing else. False on overflow too. */
bool text_to_u64(const char *text, uint64_t *value);

/* Finds the valid word that a mistyped one was meant to be. Start with `{.typed = word}` and
 * offer each valid word; `best` stays NULL while none is close. */
struct nearest_word {
    const char *typed, *best;
    uint32_t distance;
};

void nearest_word_offer(struct nearest_word *nearest, const char *word);

#endif
