#include "spec/base/intern.h"

#include <xxhash.h>

static uint32_t find(const struct intern_table *table, const void *bytes, size_t size,
                     struct hash_search search) {
    for (uint32_t index = 0; (index = hash_index_next(&table->by_hash, &search)) != NONE;) {
        const struct interned *key = &table->keys.items[index];
        if (key->size == size && (!size || memcmp(key->bytes, bytes, size) == 0))
            return index;
    }
    return NONE;
}

uint32_t intern_find(const struct intern_table *table, const void *bytes, size_t size) {
    return find(table, bytes, size, hash_search(XXH3_64bits(bytes, size)));
}

uint32_t intern(struct intern_table *table, const void *bytes, size_t size, struct error *error) {
    struct hash_search search = hash_search(XXH3_64bits(bytes, size));
    uint32_t index = find(table, bytes, size, search);
    if (index != NONE)
        return index;
    struct interned key = {arena_copy(&table->arena, bytes, size, error), size};
    index = table->keys.count;
    if (!key.bytes || !ARRAY_APPEND(&table->keys, key, error))
        return NONE;
    if (hash_index_add(&table->by_hash, search, index, error))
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
    hash_index_release(&table->by_hash);
    arena_release(&table->arena);
}
