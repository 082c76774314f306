#include "spec/base/hash_index.h"

#include "spec/base/array.h"

static void place(struct hash_index *index, struct hash_slot slot) {
    uint32_t mask = index->capacity - 1, at = slot.hash & mask;
    while (index->slots[at].item_plus_one)
        at = (at + 1) & mask;
    index->slots[at] = slot;
    index->count++;
}

static bool grow(struct hash_index *index, struct error *error) {
    if (index->capacity > UINT32_MAX / 2)
        return fail_memory(error);
    struct hash_index grown = {.capacity = index->capacity ? index->capacity * 2 : 16};
    grown.slots = allocate(grown.capacity, sizeof *grown.slots, error);
    if (!grown.slots)
        return false;
    for (uint32_t i = 0; i < index->capacity; i++)
        if (index->slots[i].item_plus_one)
            place(&grown, index->slots[i]);
    free(index->slots);
    *index = grown;
    return true;
}

bool hash_index_add(struct hash_index *index, struct hash_search search, uint32_t item,
                    struct error *error) {
    if (index->count >= index->capacity / 2 && !grow(index, error))
        return false;
    place(index, (struct hash_slot){search.hash, item + 1});
    return true;
}

void hash_index_release(struct hash_index *index) {
    free(index->slots);
    *index = (struct hash_index){0};
}
