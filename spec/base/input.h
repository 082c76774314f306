/* Streaming input from a file, a pipe or memory. Gzip is told by content and inflated on the way,
 * and offsets and the digest are those of the inflated bytes. Look ahead with input_peek, then
 * consume with input_skip. Memory follows the largest peek that the data really satisfies. */
#ifndef SPEC_BASE_INPUT_H
#define SPEC_BASE_INPUT_H

#include "spec/base/bounds.h"

struct input;

/* "-" is standard input. `bounds` may be NULL; it, and `bytes`, must outlive the input. */
struct input *input_open(const char *path, const struct bounds *bounds, struct error *error);
struct input *input_from_memory(const char *name, const void *bytes, size_t size,
                                const struct bounds *bounds, struct error *error);
void input_close(struct input *input);

/* Like input_open, for a file that goes by another name. */
struct input *input_open_as(const char *path, const char *name, const struct bounds *bounds,
                            struct error *error);

/* For messages: the path, or "(standard input)". */
const char *input_name(const struct input *input);
const struct bounds *input_bounds(const struct input *input);

/* Treats the rest as text: drops a byte order mark, and turns UTF-16 of either order, with or
 * without a mark, into UTF-8. Call it before consuming anything; a second call does nothing. */
bool input_use_text(struct input *input, struct error *error);

/* Returns how many bytes are at `*bytes`: at least `wanted`, or fewer at the end of the input and
 * on failure. They stay valid until the next peek. */
size_t input_peek(struct input *input, size_t wanted, const uint8_t **bytes, struct error *error);

/* Consumes bytes that the last peek returned. */
void input_skip(struct input *input, size_t size);

uint64_t input_offset(const struct input *input);

/* Takes a line, without its LF or CRLF. It may hold zero bytes. False at the end and on failure. */
bool input_line(struct input *input, const uint8_t **line, size_t *size, struct error *error);

/* Damaged gzip data ends the input early, and is no error here. Says what was wrong, or NULL. */
const char *input_damage(const struct input *input);

/* Consumes the rest, and gives the XXH3 of everything. */
bool input_digest(struct input *input, uint64_t *digest, struct error *error);

#endif
