#include "generator/machine/range_heap.h"

/* The index of the first range that ends at `address` or later. */
static uint32_t first_reaching(const struct range_heap *heap, uint64_t address) {
    uint32_t low = 0;
    FIND_BOUNDARY(low, heap->ranges.count, i, heap->ranges.items[i].end < address);
    return low;
}

static bool insert(struct range_heap *heap, uint32_t index, struct free_range range,
                   struct error *error) {
    if (!ARRAY_APPEND(&heap->ranges, range, error))
        return false;
    struct free_range *slot = &heap->ranges.items[index];
    memmove(slot + 1, slot, (heap->ranges.count - 1 - index) * sizeof *slot);
    *slot = range;
    return true;
}

static void erase(struct range_heap *heap, uint32_t index) {
    struct free_range *slot = &heap->ranges.items[index];
    memmove(slot, slot + 1, (--heap->ranges.count - index) * sizeof *slot);
}

bool range_heap_give(struct range_heap *heap, uint64_t start, uint64_t size, struct error *error) {
    uint64_t end = start + size;
    uint32_t index = first_reaching(heap, start);
    if (index == heap->ranges.count || heap->ranges.items[index].start > end)
        return insert(heap, index, (struct free_range){start, end}, error);
    struct free_range *range = &heap->ranges.items[index];
    range->start = min_u64(range->start, start);
    range->end = max_u64(range->end, end);
    if (index + 1 < heap->ranges.count && range[1].start == range->end) {
        range->end = range[1].end;
        erase(heap, index + 1);
    }
    return true;
}

uint64_t range_heap_take(struct range_heap *heap, uint64_t size) {
    for (uint32_t i = 0; i < heap->ranges.count; i++) {
        struct free_range *range = &heap->ranges.items[i];
        uint64_t start = range->start;
        if (range->end - start < size)
            continue;
        range->start += size;
        if (range->start == range->end)
            erase(heap, i);
        return start;
    }
    return 0;
}

bool range_heap_reserve(struct range_heap *heap, uint64_t start, uint64_t size,
                        struct error *error) {
    uint64_t end = add_saturating(start, size);
    uint32_t index = first_reaching(heap, add_saturating(start, 1));
    while (index < heap->ranges.count && heap->ranges.items[index].start < end) {
        struct free_range range = heap->ranges.items[index];
        erase(heap, index);
        if (range.start < start &&
            !insert(heap, index++, (struct free_range){range.start, start}, error))
            return false;
        if (range.end > end)
            return insert(heap, index, (struct free_range){end, range.end}, error);
    }
    return true;
}
