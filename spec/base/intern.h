/* Gives each distinct run of bytes an index, counted from 0 in order of first use, and keeps one
 * copy of it. A zeroed table is empty. Keep what belongs to a key in an array with the same
 * indexes. A key that is a struct must have no padding. */
#ifndef SPEC_BASE_INTERN_H
#define SPEC_BASE_INTERN_H

#include "spec/base/arena.h"
#include "spec/base/array.h"
#include "spec/base/hash_index.h"
#include "spec/base/map.h"

struct interned {
    const void *bytes; /* aligned, followed by a zero byte, valid until intern_release */
    size_t size;
};

struct intern_table {
    ARRAY(struct interned) keys;
    struct hash_index by_hash;
    struct arena arena;
};

/* The key is new if the result equals the earlier keys.count. NONE on failure. */
uint32_t intern(struct intern_table *table, const void *bytes, size_t size, struct error *error);

/* NONE if the key is absent. */
uint32_t intern_find(const struct intern_table *table, const void *bytes, size_t size);

/* The table's own copy of a string: equal strings give equal pointers. */
const char *intern_text(struct intern_table *table, const char *text, struct error *error);

void intern_release(struct intern_table *table);

#endif
