/* Writes block YAML a key at a time. A value follows its key on the line; a nested map or list
 * follows yaml_open, up to yaml_close. Any text reads back as it was, and is safe on a terminal. */
#ifndef SPEC_SCENARIO_YAML_OUT_H
#define SPEC_SCENARIO_YAML_OUT_H

#include "spec/base/buffer.h"

struct yaml_out {
    struct buffer *buffer;
    uint32_t indent;
    bool starts_item; /* the next key has a dash before it */
    bool has_lines;
    uint32_t braces;  /* how many {...} and [...] are open */
    bool needs_comma; /* inside them */
};

void yaml_key(struct yaml_out *out, const char *key);
void yaml_text(struct yaml_out *out, const char *text);

/* For numbers and keywords, which need no quotes. */
void yaml_plain(struct yaml_out *out, const char *format, ...) PRINTF_LIKE(2, 3);

void yaml_open(struct yaml_out *out);
void yaml_close(struct yaml_out *out);

/* A map that is an item of a list; yaml_close ends it. */
void yaml_open_item(struct yaml_out *out);

/* A map or a list on one line. Give "{" and "}", or "[" and "]". */
void yaml_open_flow(struct yaml_out *out, const char *bracket);
void yaml_close_flow(struct yaml_out *out, const char *bracket);

#endif
