/* One line of a dump, as `key=value` text or as a JSON object. Either is safe on a terminal. */
#ifndef SIMULATOR_DUMP_LINE_H
#define SIMULATOR_DUMP_LINE_H

#include "simulator/nettrace/scanner.h"
#include "spec/base/buffer.h"

/* Start with `{out, json, .scratch.error = error}`, and release `scratch` at the end. */
struct line {
    struct buffer *out;
    bool json;
    bool at_start; /* of an object or list */
    struct buffer scratch;
};

void line_begin(struct line *line, uint64_t offset, const char *record);
void line_end(struct line *line);

/* In each of these, `key` is NULL inside a list. line_key leaves the value to the caller. */
void line_key(struct line *line, const char *key);
void line_open(struct line *line, const char *key, char bracket);
void line_close(struct line *line, char bracket);
void line_number(struct line *line, const char *key, uint64_t number);
void line_signed(struct line *line, const char *key, uint64_t number, size_t width);
void line_boolean(struct line *line, const char *key, bool value);
void line_address(struct line *line, const char *key, uint64_t address);
void line_text(struct line *line, const char *key, const char *text);

/* UTF-16 without a terminator, UTF-8, a GUID, or else bytes in hex. */
void line_encoded(struct line *line, const char *key, enum field_encoding encoding,
                  const uint8_t *bytes, size_t size);

#endif
