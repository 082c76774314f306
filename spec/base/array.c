#include "spec/base/array.h"

void *allocate(size_t count, size_t item_size, struct error *error) {
    void *memory = calloc(count ? count : 1, item_size ? item_size : 1);
    if (!memory)
        fail_memory(error);
    return memory;
}

void *array_grow(void *items, uint32_t *capacity, uint64_t wanted, size_t item_size,
                 struct error *error) {
    uint64_t grown = min_u64(max_u64(max_u64(wanted, 8), (uint64_t)*capacity * 2), NONE - 1);
    void *moved = NULL;
    if (grown >= wanted && grown <= SIZE_MAX / item_size)
        moved = realloc(items, (size_t)grown * item_size);
    if (!moved) {
        fail_memory(error);
        return items;
    }
    *capacity = (uint32_t)grown;
    return moved;
}

void sort_items(void *items, size_t count, size_t item_size,
                int (*compare)(const void *, const void *)) {
    if (count > 1)
        qsort(items, count, item_size, compare);
}
