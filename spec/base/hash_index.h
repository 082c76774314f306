/* Finds items of an array by their hash. It holds no keys: the caller compares each candidate.
 *
 *     struct hash_search search = hash_search(hash);
 *     while ((found = hash_index_next(&index, &search)) != NONE && !matches(found))
 *         ;
 *
 * A zeroed index is empty. */
#ifndef SPEC_BASE_HASH_INDEX_H
#define SPEC_BASE_HASH_INDEX_H

#include "spec/base/error.h"

struct hash_slot {
    uint32_t hash;
    uint32_t item_plus_one; /* 0 in an empty slot */
};

struct hash_index {
    struct hash_slot *slots;
    uint32_t count, capacity;
};

struct hash_search {
    uint32_t hash, next;
};

static inline struct hash_search hash_search(uint64_t hash) {
    return (struct hash_search){(uint32_t)hash, (uint32_t)hash};
}

/* The next item that has the hash, or NONE. */
static inline uint32_t hash_index_next(const struct hash_index *index, struct hash_search *search) {
    while (index->count) {
        struct hash_slot slot = index->slots[search->next++ & (index->capacity - 1)];
        if (!slot.item_plus_one || slot.hash == search->hash)
            return slot.item_plus_one - 1;
    }
    return NONE;
}

/* In a large table, the slot and the item of a search are each a cache miss. To let those overlap,
 * gather searches in a batch: fetch each one's slot as it joins, and then all their items. */
static inline struct hash_search hash_index_prefetch_slot(const struct hash_index *index,
                                                          uint64_t hash) {
    if (index->count)
        __builtin_prefetch(&index->slots[hash & (index->capacity - 1)]);
    return hash_search(hash);
}

void hash_index_prefetch_items(const struct hash_index *index, const struct hash_search *searches,
                               uint32_t count, const void *items, size_t item_size);

/* Makes room for so many items in all. */
bool hash_index_reserve(struct hash_index *index, uint64_t count, struct error *error);

bool hash_index_add(struct hash_index *index, struct hash_search search, uint32_t item,
                    struct error *error);
void hash_index_release(struct hash_index *index);

#endif
