#include "spec/base/intern.h"

#include <xxhash.h>

/* Keys whose hashes collide take the following hash values. Leaves `hash` at the key's own. */
static uint32_t probe(const struct intern_table *table, const void *bytes, size_t size,
                      uint64_t *hash) {
    for (*hash = XXH3_64bits(bytes, size);; ++*hash) {
        uint32_t index = map_get(&table->by_hash, *hash);
        if (index == NONE)
            return NONE;
        const struct interned *key = &table->keys.items[index];
        if (key->size == size && (!size || memcmp(key->bytes, bytes, size) == 0))
            return index;
    }
}

uint32_t intern_find(const struct intern_table *table, const void *bytes, size_t size) {
    uint64_t hash = 0;
    return probe(table, bytes, size, &hash);
}

uint32_t intern(struct intern_table *table, const void *bytes, size_t size, struct error *error) {
    uint64_t hash = 0;
    uint32_t index = probe(table, bytes, size, &hash);
    if (index != NONE)
        return index;
    struct interned key = {arena_copy(&table->arena, bytes, size, error), size};
    index = table->keys.count;
    if (!key.bytes || !ARRAY_APPEND(&table->keys, key, error))
        return NONE;
    if (map_put(&table->by_hash, hash, index, error))
        return index;
    table->keys.count--;
    return NONE;
}

const char *intern_text(struct intern_table *table, const char *text, struct error *error) {
    uint32_t index = intern(table, text, strlen(text), error);
    return index == NONE ? NULL : table->keys.items[index].bytes;
}

void intern_release(struct intern_table *table) {
    ARRAY_RELEASE(&table->keys);
    map_release(&table->by_hash);
    arena_release(&table->arena);
}
