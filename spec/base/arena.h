/* Memory for things that share one lifetime. A zeroed arena is ready; what it hands out is zeroed,
 * aligned for any integer or pointer, never moves, and lives until arena_release. */
#ifndef SPEC_BASE_ARENA_H
#define SPEC_BASE_ARENA_H

#include "spec/base/error.h"

struct arena {
    struct arena_chunk *chunks;
    size_t used; /* in the newest chunk */
};

void *arena_array(struct arena *arena, size_t count, size_t item_size, struct error *error);

/* A copy of `size` bytes, followed by a zero byte. */
void *arena_copy(struct arena *arena, const void *bytes, size_t size, struct error *error);

char *arena_text(struct arena *arena, const char *text, struct error *error);
char *arena_format(struct arena *arena, struct error *error, const char *format, ...)
    PRINTF_LIKE(3, 4);

void arena_release(struct arena *arena);

#endif
