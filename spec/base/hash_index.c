#include "spec/base/hash_index.h"

#include "spec/base/array.h"

static void place(struct hash_index *index, struct hash_slot slot) {
    uint32_t mask = index->capacity - 1, at = slot.hash & mask;
    while (index->slots[at].item_plus_one)
        at = (at + 1) & mask;
    index->slots[at] = slot;
    index->count++;
}

bool hash_index_reserve(struct hash_index *index, uint64_t count, struct error *error) {
    if (count <= index->capacity / 2)
        return true;
    if (count > UINT32_MAX / 4)
        return fail_memory(error);
    struct hash_index grown = {.capacity = 16};
    while (grown.capacity / 2 < count)
        grown.capacity *= 2;
    grown.slots = allocate(grown.capacity, sizeof *grown.slots, error);
    if (!grown.slots)
        return false;
    /* A fresh page that is read before it is written costs two faults. */
    memset(grown.slots, 0, grown.capacity * sizeof *grown.slots);
    for (uint32_t i = 0; i < index->capacity; i++)
        if (index->slots[i].item_plus_one)
            place(&grown, index->slots[i]);
    free(index->slots);
    *index = grown;
    return true;
}

void hash_index_prefetch_items(const struct hash_index *index, const struct hash_search *searches,
                               uint32_t count, const void *items, size_t item_size) {
    if (!index->count)
        return;
    uint32_t mask = index->capacity - 1;
    for (uint32_t i = 0; i < count; i++) {
        /* It is nearly always in one of two slots, and a branch could not predict which. */
        const struct hash_slot *slot = &index->slots[searches[i].next & mask];
        slot = &index->slots[(searches[i].next + (slot->hash != searches[i].hash)) & mask];
        size_t item = slot->item_plus_one - (slot->item_plus_one > 0);
        prefetch_item((const uint8_t *)items + item * item_size, item_size);
    }
}

bool hash_index_add(struct hash_index *index, struct hash_search search, uint32_t item,
                    struct error *error) {
    if (!hash_index_reserve(index, (uint64_t)index->count + 1, error))
        return false;
    place(index, (struct hash_slot){search.hash, item + 1});
    return true;
}

void hash_index_release(struct hash_index *index) {
    free(index->slots);
    *index = (struct hash_index){0};
}
